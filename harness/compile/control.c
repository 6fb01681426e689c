/* Whose fault is it that something does not build? A message can say anything, since the student's
 * text is in it. What settles the matter is a build with no student's text in it. */
#include "compile/control.h"

#include <fnmatch.h>
#include <stdlib.h>

#include "base/text.h"
#include "compile/builder.h"
#include "model/blocked_calls.h"
#include "sandbox/tool.h"
#include "source/c_tokens.h"

enum { LONGEST_QUOTE = 600 };

int control_open(struct control *control, const struct build *like, struct error *err)
{
    const struct assignment *assignment = like->assignment;

    *control = (struct control){.build = *like};
    /* The flags may name one, with -include. */
    for (size_t i = 0; assignment && i < assignment->provided.count; i++) {
        const struct file *file = &assignment->provided.items[i];

        if (bytes_end_with(bytes_of(file->path), ".h"))
            files_put(&control->files, file->path, buf_bytes(&file->contents));
    }
    files_put(&control->files, "empty.c", bytes_of("int main(void)\n{\n    return 0;\n}\n"));
    control->build.files = &control->files;
    control->build.assignment = NULL;
    return build_open(&control->build, err);
}

int control_make(struct control *control, enum program_kind kind, struct error *err)
{
    const struct build *build = &control->build;

    program_release(&control->program);
    if (build_once(build, kind, &control->program, err) < 0)
        return -1;
    if (control->program.end == BUILD_DONE)
        return 0;

    (void)fail_grader(err, "'%s' cannot build even an empty program; %s",
                      build->toolchain->compiler,
                      build->flags->count ? "check the assignment's flags"
                      : program_is_sanitized(&control->program)
                          ? "install its sanitizers (Debian: libasan and libubsan come with gcc, "
                            "libclang-rt-dev for clang; Fedora: libasan libubsan)"
                          : "check the limits of `ulimit -a`, and that gcc, binutils and "
                            "libc6-dev are installed");
    return fail_quoting_tool(buf_bytes(&control->program.messages), err);
}

void control_close(struct control *control)
{
    program_release(&control->program);
    build_close(&control->build);
    files_release(&control->files);
}

int control_build(const struct build *like, enum program_kind kind, struct error *err)
{
    struct control control;
    int result = control_open(&control, like, err) < 0 ? -1 : control_make(&control, kind, err);

    control_close(&control);
    return result;
}

static bool is_handed_in(const struct build *build, const char *name)
{
    const struct strlist *sources = &build->assignment->sources;

    for (size_t i = 0; !build_instructor_file(build, name) && i < sources->count; i++)
        if (fnmatch(sources->items[i], name, 0) == 0)
            return true;
    return false;
}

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

        if (is_handed_in(build, name))
            strlist_add(names, name);
        else if (!build_instructor_file(build, name) && strcmp(name, "check.h") != 0)
            result = fail_input(err,
                                "'%s' includes '%s', which is in neither `provided` nor `sources`; "
                                "add it to one of them",
                                file, name);
    }
    strlist_release(&includes);
    return result;
}

static bool lacks_check(struct bytes said)
{
    return bytes_find(said, " check.h: No such file") ||
           bytes_find(said, "'check.h' file not found");
}

int build_blame_instructor(struct bytes said, const char *file, struct error *err)
{
    char *quote = text_printable(bytes_trim(bytes_slice(said, 0, LONGEST_QUOTE)));

    if (lacks_check(said))
        (void)fail_grader(err, "'%s' needs Check, which is not installed; install it with %s", file,
                          INSTALL_CHECK);
    else
        (void)fail_input(err, "the assignment's file '%s' does not compile:\n%s", file, quote);
    free(quote);
    return -1;
}

/* `imports` is NULL for a file that cannot be compiled alone, whose text must then decide. */
static int refuse_blocked_calls(const struct file *file, const struct strlist *imports,
                                struct error *err)
{
    struct c_tokens tokens = c_tokenise(buf_bytes(&file->contents));
    int result = 0;

    for (size_t at = 1; result == 0 && at < tokens.count; at++) {
        const struct c_token *name = &tokens.items[at];
        bool is_call = name->depth && c_token_is(&tokens, at + 1, "(") &&
                       !c_token_is_one_of(&tokens, at - 1, ". ->");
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
        return unit->owner == OWNER_PROVIDED || strlist_has(&traits->exports, "main")
                   ? 0
                   : fail_input(builder->err, "the assignment's file '%s' has no `main`", name);

    /* One that includes a student's file cannot be judged without it. */
    int result = build_list_students_includes(builder->build, name, &students, builder->err);
    if (result == 0 &&
        (students.count == 0 ||
         (unit->owner == OWNER_TESTS && lacks_check(buf_bytes(&builder->program->messages)))))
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
            program.end = BUILD_DONE;
            if (part_links(&build, build.units[i].owner, i))
                result = check_unit(&builder, i);
        }
        builder_release(&builder);
        program_release(&program);
    }
    build_close(&build);
    return result;
}
