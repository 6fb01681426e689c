#include "run/launch.h"

#include "base/file.h"

enum {
    SANITIZED_SPARE_STACK_MB = 56, /* its frames are larger, and a right program must still fit */
    LIBRARIES_MB = 8,
    MEMORY_TOOL_MB = 256,
    SPARE_BYTES = 64,
    REPORT_MB = 8, /* for its reports */
};

/* Without --max-stackframe, a local array of 2 MB is taken for a change of stack. */
static const char valgrind_options[] =
    "-q --tool=memcheck --command-line-only=yes --xml=yes --xml-fd=4 --vgdb=no --error-limit=no "
    "--leak-check=full --show-leak-kinds=all --read-inline-info=no --num-callers=16 "
    "--max-stackframe=16777216 --run-cxx-freeres=no --fair-sched=try --sanity-level=0";
_Static_assert(REPORT_FD == 4, "--xml-fd names it");

/* Leaks are left to Valgrind, since LeakSanitizer needs ptrace. */
static char asan_options[] =
    "ASAN_OPTIONS=detect_leaks=0:symbolize=0:halt_on_error=0:handle_abort=2:handle_sigill=1:"
    "detect_stack_use_after_return=1:allocator_may_return_null=1:print_legend=0:"
    "max_uar_stack_size_log=16:quarantine_size_mb=16:detect_odr_violation=0";
static char ubsan_options[] = "UBSAN_OPTIONS=symbolize=0";

enum memory_tool launch_memory_tool(const struct launch_spec *spec)
{
    if (spec->under_valgrind)
        return TOOL_VALGRIND;
    return program_is_sanitized(spec->program) ? TOOL_SANITIZERS : TOOL_NONE;
}

static uint64_t plain_memory_limit(const struct program *program)
{
    return ((uint64_t)program->build->limits.memory_mb + STACK_MB + LIBRARIES_MB) << 20;
}

uint64_t launch_memory_limit(const struct launch_spec *spec)
{
    uint64_t limit_mb = spec->program->build->limits.memory_mb;

    if (launch_memory_tool(spec) == TOOL_NONE)
        return plain_memory_limit(spec->program);
    return (2 * limit_mb + MEMORY_TOOL_MB) << 20;
}

size_t launch_file_limit(const struct launch_spec *spec)
{
    const struct limits *limits = &spec->program->build->limits;

    return ((size_t)limits->output_kb + limits->more_file_kb) << 10;
}

/* An exercise that can find its own answer has no need of them. */
static bool needs_prompts(const struct assignment *assignment)
{
    return assignment && (assignment->ignore_prompts || !assignment_finds_answers(assignment));
}

struct runner_setup launch_setup(const struct launch_spec *spec)
{
    const struct program *program = spec->program;
    bool watches = spec->mode == RUN_BATCH && spec->under_valgrind && spec->leaks != LEAKS_IGNORE;
    bool is_judged = launch_memory_tool(spec) == TOOL_NONE || program->is_roomy;

    return (struct runner_setup){
        .mode = (int32_t)spec->mode,
        .filter_forks = program->build->toolchain->sandbox.host.seccomp,
        .watch_leaks = watches,
        .count_held = spec->leaks == LEAKS_UNFREED,
        .frees_held_blocks = watches && !program->traits.allocates_indirectly,
        .heap_filling = program_heap_filling(program),
        .spare_bytes = program->is_roomy ? SPARE_BYTES : 0,
        .beside_arrays = program->beside_arrays,
        .reports_prompts = is_judged && needs_prompts(program->build->assignment),
        .probed = spec->probe_fd > 0,
        .largest_block = plain_memory_limit(program)};
}

int launch(const struct launch_spec *spec, const char *dir, const int *fds, struct process *process,
           struct error *err)
{
    const struct build *build = spec->program->build;
    enum memory_tool tool = launch_memory_tool(spec);
    char *environment[] = {"PATH=/usr/bin:/bin",
                           "LC_ALL=C.UTF-8",
                           "TZ=UTC",
                           "TMPDIR=.",
                           "TEMP=.",
                           tool == TOOL_SANITIZERS ? asan_options : NULL,
                           ubsan_options,
                           NULL};
    struct strlist argv = {0};
    /* The harness watches CPU time itself. This limit holds should the harness be stopped. */
    struct spawn_spec child = {.sandbox = &build->toolchain->sandbox,
                               .role = ROLE_PROGRAM,
                               .may_fork = spec->mode == RUN_FORK,
                               .environment = environment,
                               .dir = dir,
                               .executable = spec->program->path,
                               .fd_count = RUNNER_FD_COUNT,
                               .cpu_seconds = build->limits.cpu_ms / 1000 + 2,
                               .spare_cpu_seconds = 10 * (rlim_t)build->limits.total_seconds +
                                                    build->limits.cpu_ms / 10,
                               .file_bytes = launch_file_limit(spec) + 1,
                               .stack_bytes = STACK_MB << 20};

    memcpy(child.fds, fds, RUNNER_FD_COUNT * sizeof *fds);
    if (spec->probe_fd > 0)
        child.fds[child.fd_count++] = spec->probe_fd;
    if (tool == TOOL_NONE)
        child.address_bytes = launch_memory_limit(spec);
    else
        child.file_bytes += REPORT_MB << 20;
    if (tool == TOOL_SANITIZERS) {
        child.role = ROLE_SANITIZED;
        child.spare_stack_bytes = SANITIZED_SPARE_STACK_MB << 20;
    }
    if (tool == TOOL_VALGRIND) {
        child.role = ROLE_VALGRIND;
        strlist_add(&argv, build->toolchain->valgrind);
        strlist_add_words(&argv, valgrind_options);
        if (spec->track_origins)
            strlist_add(&argv, "--track-origins=yes");
    }
    /* The path lies on the stack, so its length must not depend on TMPDIR. */
    strlist_take(&argv, xasprintf("../%s/%s", path_base(build->workspace.build_dir),
                                  path_base(spec->program->path)));
    child.argv = argv.items;

    int result = spawn(&child, process, err);
    strlist_release(&argv);
    return result;
}
