#include "compile/program.h"

#include <stdlib.h>

bool build_has_tests(const struct build *build)
{
    return build->assignment && build->assignment->tests.count;
}

const struct file *build_instructor_file(const struct build *build, const char *name)
{
    return build->assignment ? assignment_own_file(build->assignment, name) : NULL;
}

void program_release(struct program *program)
{
    buf_release(&program->messages);
    buf_release(&program->c17_messages);
    buf_release(&program->tests_messages);
    strlist_release(&program->own_functions);
    strlist_release(&program->own_imports);
    strlist_release(&program->own_variables);
    traits_release(&program->traits);
    free(program->path);
    *program = (struct program){0};
}

bool program_is_sanitized(const struct program *program)
{
    return program->kind == PROGRAM_SANITIZED || program->kind == PROGRAM_SANITIZED_PATTERNED;
}

int program_heap_filling(const struct program *program)
{
    enum { GCC_PATTERN = 0xFE };

    if (program->kind == PROGRAM_PATTERNED || program->kind == PROGRAM_SANITIZED_PATTERNED)
        return GCC_PATTERN;
    return program->kind == PROGRAM_PLAIN || program->kind == PROGRAM_TRACED ? -1 : 0;
}
