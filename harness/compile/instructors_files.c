#include "compile/instructors_files.h"

#include <stdlib.h>

#include "compile/objects.h"
#include "model/blocked_calls.h"
#include "source/c_tokens.h"

int build_list_students_includes(const struct build *build, const char *file, struct strlist *names,
                                 struct error *err)
{
    struct strlist includes = {0};
    int result = 0;

    for (size_t i = 0; i < build->unit_count; i++)
        if (strcmp(build->units[i].file->path, file) == 0)
            result = unit_list_includes(build, &build->units[i], &includes, err);
    for (size_t i = 0; result == 0 && i < includes.count; i++) {
        const char *name = includes.items[i];

        if (build_instructor_file(build, name))
            continue;
        if (assignment_asks_for(build->assignment, name))
            strlist_add(names, name);
        else if (strcmp(name, "check.h") != 0)
            result = fail_input(err,
                                "'%s' includes '%s', which is in neither `provided` nor `sources`; "
                                "add it to one of them",
                                file, name);
    }
    strlist_release(&includes);
    return result;
}

/* `imports` is NULL for a file that cannot be compiled alone, whose text must then decide. */
static int refuse_blocked_calls(const struct file *file, const struct strlist *imports,
                                struct error *err)
{
    struct c_tokens tokens = c_tokenise(buf_bytes(&file->contents));
    int result = 0;

    for (size_t at = 1; result == 0 && at < tokens.count; at++) {
        const struct c_token *name = &tokens.items[at];
        bool is_call = name->depth && c_token_is_called(&tokens, at);
        enum blocked_call call = is_call ? blocked_call_always(name->text) : CALL_NONE;

        if (call == CALL_system && at + 2 < tokens.count && c_token_is(&tokens, at + 3, ")") &&
            *tokens.items[at + 2].text.data == '"' &&
            command_is_decoration(tokens.items[at + 2].text.data))
            continue;
        if (call == CALL_NONE || (imports && !strlist_has(imports, blocked_call_symbol(call))))
            continue;
        char *why = blocked_call_describe(call);
        result = fail_input(err, "the assignment's file '%s' is refused at line %zu: %s",
                            file->path, name->line, why);
        free(why);
    }
    free(tokens.items);
    return result;
}

static int check_unit(struct builder *builder, size_t index)
{
    const struct unit *unit = &builder->build->units[index];
    const char *name = unit->file->path;
    struct strlist students = {0};

    if (unit_compile(builder, index, true) < 0)
        return -1;

    bool is_built = builder->program->end == BUILD_DONE;
    const struct traits *traits = &builder->objects[index].traits;
    /* A provided file may be a library, of which the course uses only a part. */
    if (unit->owner != OWNER_PROVIDED &&
        refuse_blocked_calls(unit->file, is_built ? &traits->imports : NULL, builder->err) < 0)
        return -1;
    if (is_built)
        return unit->owner == OWNER_PROVIDED || unit->owner == OWNER_TEST_HELPER ||
                       strlist_has(&traits->exports, "main")
                   ? 0
                   : fail_input(builder->err, "the assignment's file '%s' has no `main`", name);

    /* One that includes a student's file cannot be judged without it. */
    int result = build_list_students_includes(builder->build, name, &students, builder->err);
    if (result == 0 &&
        (students.count == 0 || (unit->owner == OWNER_TESTS &&
                                 messages_lack_check(buf_bytes(&builder->program->messages)))))
        result = build_blame_instructor(buf_bytes(&builder->program->messages), name, builder->err);
    buf_set_len(&builder->program->messages, 0);
    strlist_release(&students);
    return result;
}

int build_check_instructors_files(const struct build *like, struct error *err)
{
    static const struct files none;
    struct build build = *like;
    struct program program;

    build.files = &none;
    int result = build_open(&build, err);
    if (result == 0) {
        struct builder builder = builder_for(&build, PROGRAM_PLAIN, &program, err);

        for (size_t i = 0; result == 0 && i < build.unit_count; i++) {
            const struct unit *unit = &build.units[i];

            program.end = BUILD_DONE;
            if (part_links(
                    &build,
                    unit->owner == OWNER_TEST_HELPER ? units_first(&build, OWNER_TESTS) : unit, i))
                result = check_unit(&builder, i);
        }
        builder_release(&builder);
        program_release(&program);
    }
    build_close(&build);
    return result;
}
