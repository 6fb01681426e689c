#include "compile/build.h"

#include "base/embedded.h"
#include "compile/flags.h"
#include "compile/link.h"
#include "compile/objects.h"
#include "compile/patterns.h"
#include "compile/traced.h"
#include "model/unit_case.h"
#include "sandbox/tool.h"

extern const struct embedded_file runner_object[], frameworks_object[];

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
         workspace_put(workspace, "cgrade-frameworks.o", frameworks_object[0].contents, err) < 0))
        return -1;
    return units_prepare(build, err);
}

void build_close(struct build *build)
{
    units_release(build);
    workspace_close(&build->workspace);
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

static int make_part(struct builder *builder, const struct unit *entry)
{
    struct traits *traits = &builder->program->traits;
    size_t earlier_bytes = traits->static_bytes;
    int result = part_compile(builder, entry);

    /* Each part has the student's variables, and a case uses those of only one. */
    traits->static_bytes = 0;
    if (builder_goes_on(builder, result))
        result = part_join(builder, entry, traits);
    if (traits->static_bytes < earlier_bytes)
        traits->static_bytes = earlier_bytes;
    return result;
}

static int assemble(struct builder *builder, bool with_main, bool with_tests)
{
    const struct build *build = builder->build;
    struct program *program = builder->program;
    int result = with_main ? make_part(builder, units_first(build, OWNER_DRIVER)) : 0;

    for (size_t i = 0; with_tests && builder_goes_on(builder, result) && i < build->unit_count; i++)
        if (part_is_of_tests(&build->units[i]))
            result = make_part(builder, &build->units[i]);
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
        if (!is_unit_case(&assignment->suite.cases[i]))
            return true;
    return false;
}

static bool was_refused(const struct program *program)
{
    return program->end == BUILD_REJECTED || program->end == BUILD_UNLINKED;
}

static int attempt_parts(const struct build *build, enum program_kind kind, bool is_retry,
                         bool with_tests, struct program *program, struct error *err)
{
    struct builder builder = builder_for(build, kind, program, err);

    builder.is_retry = is_retry;
    int result = assemble(&builder, !with_tests || has_other_cases(build->assignment), with_tests);
    builder_release(&builder);
    return result;
}

int build_once(const struct build *build, enum program_kind kind, struct program *program,
               struct error *err)
{
    return attempt_parts(build, kind, false, build_has_tests(build), program, err);
}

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

static int control_build(const struct build *like, enum program_kind kind, struct error *err)
{
    struct control control;
    int result = control_open(&control, like, err) < 0 ? -1 : control_make(&control, kind, err);

    control_close(&control);
    return result;
}

/* If it is only the tests that do not build, the other cases can still run. */
static int leave_out_tests(struct program *program, struct error *err)
{
    struct program without;
    int result = attempt_parts(program->build, program->kind, true, false, &without, err);

    if (without.end == BUILD_DONE) {
        buf_add(&without.tests_messages, buf_bytes(&program->messages));
        buf_add_char(&without.tests_messages, '\n');
    }
    program_release(program);
    *program = without;
    return result;
}

int build_program(const struct build *build, enum program_kind kind, struct program *program,
                  struct error *err)
{
    bool with_tests = build_has_tests(build);

    if (attempt_parts(build, kind, false, with_tests, program, err) < 0)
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
    if (attempt_parts(build, kind, true, with_tests, program, err) < 0)
        return -1;
    return was_refused(program) && with_tests && has_other_cases(build->assignment)
               ? leave_out_tests(program, err)
               : 0;
}
