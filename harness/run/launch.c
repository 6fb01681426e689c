#include "run/launch.h"

#include <stdlib.h>

#include "base/file.h"

enum {
    STACK_MB = 8,
    SANITIZED_STACK_MB = 64, /* its frames are larger, and a right program must still fit */
    LIBRARIES_MB = 8,
    CHECKER_MB = 256,
    CHECKER_FILE_MB = 8, /* for its reports */
};

/* Without --max-stackframe, a local array of 2 MB is taken for a change of stack. */
static const char valgrind_options[] =
    "-q --tool=memcheck --command-line-only=yes --xml=yes --xml-fd=4 --vgdb=no --error-limit=no "
    "--leak-check=full --show-leak-kinds=all --read-inline-info=no --num-callers=16 "
    "--max-stackframe=16777216 --run-cxx-freeres=no";
_Static_assert(REPORT_FD == 4, "--xml-fd names it");

/* Leaks are left to Valgrind, since LeakSanitizer needs ptrace. addr2line names the lines. */
static char asan_options[] =
    "ASAN_OPTIONS=detect_leaks=0:symbolize=0:halt_on_error=0:handle_abort=2:handle_sigill=1:"
    "detect_stack_use_after_return=1:allocator_may_return_null=1:print_legend=0:"
    "max_uar_stack_size_log=16:quarantine_size_mb=16:detect_odr_violation=0";
static char ubsan_options[] = "UBSAN_OPTIONS=symbolize=0";

enum runner_checker launch_checker(const struct launch_spec *spec)
{
    if (spec->under_valgrind)
        return RUNNER_UNDER_MEMCHECK;
    return spec->program->variant == VARIANT_SANITIZED ? RUNNER_SANITIZED : RUNNER_UNCHECKED;
}

uint64_t launch_memory_limit(const struct launch_spec *spec)
{
    uint64_t limit_mb = spec->program->project->limits.memory_mb;

    if (launch_checker(spec) == RUNNER_UNCHECKED)
        return (limit_mb + STACK_MB + LIBRARIES_MB) << 20;
    return (2 * limit_mb + CHECKER_MB) << 20;
}

int launch(const struct launch_spec *spec, const char *dir, const int *fds, struct process *process,
           struct error *err)
{
    const struct project *project = spec->program->project;
    enum runner_checker checker = launch_checker(spec);
    /* Check looks for its temporary folder in TEMP. */
    char *environment[] = {
        "PATH=/usr/bin:/bin", "LC_ALL=C", "TZ=UTC",
        "TMPDIR=.",           "TEMP=.",   checker == RUNNER_SANITIZED ? asan_options : NULL,
        ubsan_options,        NULL};
    struct strlist argv = {0};
    /* The harness watches CPU time itself. This limit holds should the harness be stopped. */
    struct spawn_spec child = {.sandbox = &project->toolchain->sandbox,
                               .role = ROLE_PROGRAM,
                               .may_fork = spec->mode == RUN_FORK,
                               .environment = environment,
                               .dir = dir,
                               .executable = spec->program->path,
                               .fd_count = RUNNER_FD_COUNT,
                               .cpu_seconds = 10 * (rlim_t)project->limits.total_seconds +
                                              project->limits.cpu_ms / 10,
                               .file_bytes = ((rlim_t)project->limits.output_kb << 10) + 1,
                               .stack_bytes = STACK_MB << 20};

    memcpy(child.fds, fds, RUNNER_FD_COUNT * sizeof *fds);
    if (checker == RUNNER_UNCHECKED)
        child.address_bytes = launch_memory_limit(spec);
    else
        child.file_bytes += CHECKER_FILE_MB << 20;
    if (checker == RUNNER_SANITIZED) {
        child.role = ROLE_SANITIZED;
        child.stack_bytes = SANITIZED_STACK_MB << 20;
    }
    if (checker == RUNNER_UNDER_MEMCHECK) {
        child.role = ROLE_VALGRIND;
        strlist_add(&argv, project->toolchain->valgrind);
        strlist_add_words(&argv, valgrind_options);
        if (spec->track_origins)
            strlist_add(&argv, "--track-origins=yes");
    }
    /* The path lies on the stack, so its length must not depend on TMPDIR. */
    strlist_take(&argv, xasprintf("../%s/%s", path_base(project->workspace.build_dir),
                                  path_base(spec->program->path)));
    child.argv = argv.items;

    int result = spawn(&child, process, err);
    strlist_release(&argv);
    return result;
}
