#include "run/proof.h"

#include <stdlib.h>

#include "base/embedded.h"
#include "base/hash.h"
#include "base/processes/task.h"
#include "compile/instructors_files.h"
#include "run/fault.h"
#include "run/tool_reports.h"
#include "sandbox/tool.h"

extern const struct embedded_file specimens[];
static const char specimen_name[] = "planted_faults.c";
static const struct strlist no_flags;
static const struct time_limits generous = {10000, 10000};

struct planted {
    const char *input, *description;
    enum fault_type type;
};

static const struct check {
    const char *name, *tool, *cure;
    enum program_kind kind;
    bool under_valgrind;
    enum run_mode mode;
    int clean_runs;
    struct planted planted[3];
} checks[] = {
    {"a clean program builds and runs",
     "the compiler",
     "reinstall gcc and libc6-dev",
     PROGRAM_PLAIN,
     false,
     RUN_FORK,
     2,
     {{0}}},
    /* On some kernels ASan fails at only one start in four, so it gets many. */
    {"the sanitizers pass it, and catch a bad index, an overrun and an overflow",
     "the sanitizers",
     "reinstall the compiler with libasan and libubsan",
     PROGRAM_SANITIZED,
     false,
     RUN_FRESH,
     12,
     {{"i", "a bad index", FAULT_BAD_INDEX},
      {"a", "an overrun", FAULT_OVERRUN},
      {"o", "an overflow", FAULT_OVERFLOW}}},
    {"Valgrind passes it, and catches an uninitialised value and a leak",
     "Valgrind",
     "reinstall it (`sudo apt-get install --reinstall valgrind libc6-dbg`)",
     PROGRAM_PLAIN,
     true,
     RUN_FORK,
     1,
     {{"u", "an uninitialised value", FAULT_UNINITIALISED}, {"l", "a leak", FAULT_LEAK}}},
};

struct attempt {
    struct launch_spec spec;
    struct session *session;
    struct outcome outcome;
    struct faults faults;
};

static int run_on(struct attempt *attempt, const char *input, struct error *err)
{
    struct input given = {0};

    buf_add_string(&given.text, input);
    int result = session_run(attempt->session, &given, generous, &attempt->outcome, err);
    faults_read(&attempt->spec, &attempt->outcome, &attempt->faults);
    input_release(&given);
    return result;
}

static int run_cases(const struct check *check, struct attempt *attempt, struct error *err)
{
    for (int i = 0; i < check->clean_runs; i++) {
        if (run_on(attempt, "c", err) < 0)
            return -1;
        if (attempt->outcome.end != END_EXITED || attempt->faults.count ||
            strcmp(buf_string(&attempt->outcome.output.text), "0\n") != 0) {
            (void)fail_grader(err, "%s did not pass a clean program; %s", check->tool, check->cure);
            return fail_quoting_tool(buf_bytes(&attempt->outcome.output.errors), err);
        }
    }
    for (size_t i = 0; i < COUNT_OF(check->planted) && check->planted[i].input; i++) {
        const struct planted *planted = &check->planted[i];

        if (run_on(attempt, planted->input, err) < 0)
            return -1;
        faults_locate(attempt->spec.program, &attempt->faults);
        if (attempt->faults.count == 0 || attempt->faults.items[0].type != planted->type)
            return fail_grader(err, "%s missed %s that was planted as a test; %s", check->tool,
                               planted->description, check->cure);
        if (attempt->faults.items[0].place.line == 0)
            return fail_grader(err, "%s could not name the line of %s; %s", check->tool,
                               planted->description, check->cure);
    }
    return 0;
}

struct job {
    const struct toolchain *toolchain;
    const struct check *check;
    struct task task;
};

static int run_check(void *data, struct error *err)
{
    const struct job *job = data;
    const struct check *check = job->check;
    struct files files = {0};
    struct build build = {
        .toolchain = job->toolchain, .files = &files, .flags = &no_flags, .limits = LIMITS_DEFAULT};
    struct program program = {0};
    struct attempt attempt = {.spec = {.program = &program,
                                       .mode = check->mode,
                                       .under_valgrind = check->under_valgrind}};

    files_put(&files, specimen_name, embedded_find(specimens, specimen_name));
    int result =
        build_open(&build, err) < 0 ? -1 : build_program(&build, check->kind, &program, err);

    if (result == 0 && (program.end != BUILD_DONE || !program.traits.can_fork)) {
        (void)fail_grader(err, "the compiler did not build a clean program; %s", check->cure);
        result = fail_quoting_tool(buf_bytes(&program.messages), err);
    }
    if (result == 0) {
        attempt.session = session_open(&attempt.spec, err);
        result = attempt.session ? run_cases(check, &attempt, err) : -1;
    }
    session_close(attempt.session);
    outcome_release(&attempt.outcome);
    program_release(&program);
    build_close(&build);
    faults_release(&attempt.faults);
    files_release(&files);
    return result;
}

int toolchain_prove(const struct toolchain *toolchain, proof_listener *listener, struct error *err)
{
    struct job jobs[COUNT_OF(checks)];
    size_t count = 0;
    int result = 0;

    for (size_t i = 0; i < COUNT_OF(checks); i++) {
        if (checks[i].under_valgrind && !toolchain->valgrind)
            continue;
        struct job *job = &jobs[count++];
        *job = (struct job){.toolchain = toolchain, .check = &checks[i]};
        task_start(&job->task, run_check, job);
    }
    for (struct job *job = jobs; job < jobs + count; job++) {
        result = task_join(&job->task, result, err);
        if (listener)
            listener(job->check->name, job->task.result < 0 ? job->task.err.message : NULL);
    }
    return result;
}

int toolchain_prefer_better(struct toolchain *toolchain, bool *changed, struct error *err)
{
    char *better = toolchain_find_better(toolchain);
    int result = 0;

    *changed = better;
    if (better) {
        toolchain_release(toolchain);
        result = toolchain_find(toolchain, better, err);
    }
    free(better);
    return result;
}

int toolchain_trust(struct toolchain *toolchain, struct error *err)
{
    bool changed;

    if (!toolchain_recall(toolchain)) {
        if (toolchain_probe(toolchain, err) < 0 || toolchain_prove(toolchain, NULL, err) < 0)
            return -1;
        toolchain_remember(toolchain);
    }
    if (toolchain_prefer_better(toolchain, &changed, err) < 0)
        return -1;
    return changed ? toolchain_trust(toolchain, err) : 0;
}

static int run_empty_program(const struct program *program, struct error *err)
{
    struct launch_spec spec = plain_launch(program, true);
    struct outcome outcome = {0};
    int result = session_run_once(&spec, &(struct input){0}, generous, &outcome, err);

    if (result < 0 || outcome.end != END_EXITED)
        result = fail_grader(err, "even an empty program does not run; check the assignment's "
                                  "flags, which must make an ordinary program for this machine");
    outcome_release(&outcome);
    return result;
}

static int try_flags(const struct build *like, struct error *err)
{
    struct control control;
    bool failed = control_open(&control, like, err) < 0 ||
                  control_make(&control, PROGRAM_PLAIN, err) < 0 ||
                  run_empty_program(&control.program, err) < 0 ||
                  control_make(&control, PROGRAM_SANITIZED, err) < 0;

    control_close(&control);
    return failed ? -1 : 0;
}

static int check_flags(const struct build *like, struct error *err)
{
    struct build without_flags = *like;
    struct error with_flags;

    if (like->flags->count == 0 || try_flags(like, &with_flags) == 0)
        return 0;
    without_flags.flags = &no_flags;
    if (try_flags(&without_flags, err) < 0)
        return -1;
    return fail_input(err, "%s", with_flags.message);
}

char *assignment_build_hash(const struct build *like)
{
    const struct assignment *assignment = like->assignment;
    const struct files *code[] = {&assignment->provided, &assignment->driver, &assignment->tests};
    struct buf facts = {0};

    for (size_t i = 0; i < like->flags->count; i++)
        buf_printf(&facts, "flag %s\n", like->flags->items[i]);
    for (size_t i = 0; i < COUNT_OF(code); i++) {
        char *hash = files_hash(code[i]);

        if (code[i]->count)
            buf_printf(&facts, "%zu %s %s\n", i, code[i]->items[0].path, hash);
        free(hash);
    }
    for (size_t i = 0; facts.len && i < assignment->sources.count; i++)
        buf_printf(&facts, "source %s\n", assignment->sources.items[i]);

    char *hash = facts.len ? hash_hex(buf_bytes(&facts)) : NULL;
    buf_release(&facts);
    return hash;
}

int assignment_prove(const struct build *like, struct error *err)
{
    char *hash = assignment_build_hash(like);
    struct buf nothing = {0};
    int result = 0;

    if (hash && !toolchain_recall_entry(like->toolchain, hash, &nothing)) {
        result = check_flags(like, err) < 0 ? -1 : build_check_instructors_files(like, err);
        if (result == 0)
            toolchain_remember_entry(like->toolchain, hash, bytes_of(""));
    }
    buf_release(&nothing);
    free(hash);
    return result;
}
