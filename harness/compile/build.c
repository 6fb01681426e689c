#include "compile/build.h"

#include <stdlib.h>

#include "base/embedded.h"
#include "base/file.h"
#include "compile/builder.h"
#include "compile/control.h"
#include "compile/patterns.h"
#include "compile/traced.h"
#include "model/check_case.h"
#include "sandbox/tool.h"

extern const struct embedded_file runner_object[], check_object[];

/* The limits are on the program as the student wrote it. The sanitizers can make ten times the work
 * of that, which is our doing. */
enum { EXTRA_TIME_FACTOR = 12, EXTRA_MEMORY_FACTOR = 6 };

static const char *const kind_names[] = {
    [PROGRAM_PLAIN] = "plain",         [PROGRAM_ZEROED] = "zeroed",
    [PROGRAM_PATTERNED] = "patterned", [PROGRAM_SANITIZED] = "sanitized",
    [PROGRAM_OPTIMISED] = "optimised", [PROGRAM_TRACED] = "traced",
    [PROGRAM_EXTENDED] = "extended",   [PROGRAM_SANITIZED_PATTERNED] = "sanitized-patterned",
};

bool build_has_tests(const struct build *build)
{
    return build->assignment && build->assignment->tests.count;
}

int build_open(struct build *build, struct error *err)
{
    struct workspace *workspace = &build->workspace;

    build->units = NULL;
    build->unit_count = 0;
    if (workspace_open(workspace, &build->toolchain->sandbox, err) < 0 ||
        workspace_check_space(workspace, err) < 0 ||
        workspace_put(workspace, "cgrade-runner.o", runner_object[0].contents, err) < 0 ||
        workspace_put(workspace, "cgrade-tracer.o", tracer_object[0].contents, err) < 0 ||
        (build_has_tests(build) &&
         workspace_put(workspace, "cgrade-check.o", check_object[0].contents, err) < 0))
        return -1;
    return units_prepare(build, err);
}

void build_close(struct build *build)
{
    units_release(build);
    workspace_close(&build->workspace);
}

const struct file *build_instructor_file(const struct build *build, const char *name)
{
    const struct assignment *assignment = build->assignment;
    const struct file *file = assignment ? files_find(&assignment->provided, name) : NULL;

    if (assignment && !file)
        file = files_find(&assignment->driver, name);
    return assignment && !file ? files_find(&assignment->tests, name) : file;
}

struct builder builder_for(const struct build *build, enum program_kind kind,
                           struct program *program, struct error *err)
{
    *program = (struct program){.build = build,
                                .kind = kind,
                                .end = BUILD_DONE,
                                .path = path_join(build->workspace.build_dir, kind_names[kind])};
    return (struct builder){.build = build,
                            .program = program,
                            .name = kind_names[kind],
                            .objects = xcalloc(build->unit_count + 1, sizeof(struct unit_object)),
                            .err = err};
}

void builder_release(struct builder *builder)
{
    for (size_t i = 0; i < builder->build->unit_count; i++) {
        free(builder->objects[i].name);
        traits_release(&builder->objects[i].traits);
    }
    free(builder->objects);
}

bool builder_goes_on(const struct builder *builder, int result)
{
    return result == 0 && builder->program->end == BUILD_DONE;
}

static bool hit_size_limit(struct bytes messages)
{
    static const char *const signs[] = {"cc1: out of memory", "virtual memory exhausted",
                                        "memory exhausted",   "LLVM ERROR: out of memory",
                                        "as: out of memory",  "File size limit exceeded"};

    for (size_t i = 0; i < COUNT_OF(signs); i++)
        if (bytes_find(messages, signs[i]))
            return true;
    return false;
}

int builder_run(struct builder *builder, struct strlist *argv, enum build_end if_refused)
{
    const struct build *build = builder->build;
    bool is_extra = builder->program->kind != PROGRAM_PLAIN;
    struct tool_result step = {0};
    int result = tool_run_within(
        &build->workspace, argv, build->limits.compile_seconds * (is_extra ? EXTRA_TIME_FACTOR : 1),
        TOOL_MEMORY_MB * (is_extra ? EXTRA_MEMORY_FACTOR : 1), &step, builder->err);

    builder->program->end = step.succeeded                              ? BUILD_DONE
                            : step.timed_out                            ? BUILD_TOO_SLOW
                            : hit_size_limit(buf_bytes(&step.messages)) ? BUILD_TOO_LARGE
                                                                        : if_refused;
    buf_add(&builder->program->messages, buf_bytes(&step.messages));
    buf_release(&step.messages);
    strlist_release(argv);
    return result;
}

int builder_read(struct builder *builder, const char *object, struct traits *traits)
{
    char *path = path_join(builder->build->workspace.build_dir, object);
    struct buf contents = {0};
    int result = file_read_regular(path, TOOL_FILE_MB << 20, &contents, builder->err);

    if (result < 0)
        (void)fail_grader(builder->err,
                          "the compiler wrote no object file (%s); check the assignment's flags, "
                          "or reinstall it",
                          builder->err->message);
    traits_add(buf_bytes(&contents), traits);
    buf_release(&contents);
    free(path);
    return result;
}

/* A batch puts back the state of libc and libm, and of no other library. */
static bool links_other_library(const struct build *build)
{
    struct strlist flags = {0};
    bool found = false;

    flags_of_instructor(build, true, &flags);
    for (size_t i = 0; i < flags.count; i++)
        found |= patterns_match("-l* *.[ao] *.so *.so.* -fopenmp*", flags.items[i]) &&
                 !patterns_match("-l[cm] -lrt -lpthread", flags.items[i]);
    strlist_release(&flags);
    return found;
}

static int make_part(struct builder *builder, enum owner entry)
{
    int result = part_compile(builder, entry);

    return builder_goes_on(builder, result) ? part_join(builder, entry, &builder->program->traits)
                                            : result;
}

static int assemble(struct builder *builder, bool with_main, bool with_tests)
{
    struct program *program = builder->program;
    int result = with_main ? make_part(builder, OWNER_DRIVER) : 0;

    if (builder_goes_on(builder, result) && with_tests)
        result = make_part(builder, OWNER_TESTS);
    program->traits.can_batch &= !links_other_library(builder->build);
    if (builder_goes_on(builder, result) && program->kind == PROGRAM_PLAIN &&
        program->traits.static_bytes >> 20 >= builder->build->limits.memory_mb)
        program->end = BUILD_STATIC_LIMIT;
    if (builder_goes_on(builder, result) && program->kind != PROGRAM_OPTIMISED)
        result = parts_link(builder, with_main, with_tests);
    return result;
}

static bool has_other_cases(const struct assignment *assignment)
{
    for (size_t i = 0; i < assignment->suite.count; i++)
        if (!is_check_case(&assignment->suite.cases[i]))
            return true;
    return false;
}

static bool was_refused(const struct program *program)
{
    return program->end == BUILD_REJECTED || program->end == BUILD_UNLINKED;
}

static int attempt_parts(const struct build *build, enum program_kind kind,
                         const struct extension *extension, bool is_retry, bool with_tests,
                         struct program *program, struct error *err)
{
    struct builder builder = builder_for(build, kind, program, err);

    builder.extension = extension;
    builder.is_retry = is_retry;
    int result = assemble(&builder, !with_tests || has_other_cases(build->assignment), with_tests);
    builder_release(&builder);
    return result;
}

int build_once(const struct build *build, enum program_kind kind, struct program *program,
               struct error *err)
{
    return attempt_parts(build, kind, NULL, false, build_has_tests(build), program, err);
}

/* If it is only the tests that do not build, the other cases can still run. */
static int leave_out_tests(struct program *program, struct error *err)
{
    struct program without;
    int result = attempt_parts(program->build, program->kind, NULL, true, false, &without, err);

    if (without.end == BUILD_DONE) {
        buf_add(&without.tests_messages, buf_bytes(&program->messages));
        buf_add_char(&without.tests_messages, '\n');
    }
    program_release(program);
    *program = without;
    return result;
}

static int put_extension(const struct build *build, const struct extension *extension,
                         struct error *err)
{
    char *code =
        xasprintf("#include \"%s\"\n%s", build->files->items[0].path, extension->appended_code);
    int result = workspace_put(&build->workspace, EXTENDED_SOURCE, bytes_of(code), err);

    free(code);
    return result < 0
               ? -1
               : workspace_put(&build->workspace, "cgrade-extension.o", extension->object, err);
}

int build_program(const struct build *build, enum program_kind kind,
                  const struct extension *extension, struct program *program, struct error *err)
{
    bool with_tests = build_has_tests(build) && !extension;

    *program = (struct program){0};
    if ((extension && put_extension(build, extension, err) < 0) ||
        attempt_parts(build, kind, extension, false, with_tests, program, err) < 0)
        return -1;
    /* No mark hangs on the traced program. */
    if (program->end == BUILD_DONE || program->end == BUILD_STATIC_LIMIT || kind == PROGRAM_TRACED)
        return 0;
    if (control_build(build, program_is_sanitized(program) ? kind : PROGRAM_PLAIN, err) < 0)
        return -1;
    if (!was_refused(program))
        return 0;
    /* The tools work now, but may not have a moment ago: a failed fork, say. */
    program_release(program);
    if (attempt_parts(build, kind, extension, true, with_tests, program, err) < 0)
        return -1;
    return was_refused(program) && with_tests && has_other_cases(build->assignment)
               ? leave_out_tests(program, err)
               : 0;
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
