#include "judge/judge.h"

#include <stdlib.h>

#include "base/hash.h"
#include "base/text.h"
#include "explain/explain.h"
#include "judge/score.h"
#include "run/proof.h"

struct judge {
    const struct assignment *assignment;
    struct judge_options options;
    struct toolchain toolchain;
    char *fingerprint;
};

static int check_host(const struct judge *judge, struct error *err)
{
    const struct host *host = &judge->toolchain.sandbox.host;

    if (!judge->toolchain.valgrind && !judge->options.allow_no_valgrind)
        return fail_grader(err, "Valgrind is not installed; " INSTALL_VALGRIND);
    if ((!host->landlock_abi || !host->seccomp) && !judge->options.allow_unconfined)
        return fail_grader(err,
                           "this machine has no %s, so your files cannot be protected from the "
                           "students' programs; use Linux 5.13 or later with it turned on, or give "
                           "--unconfined on a machine that holds nothing of value",
                           host->landlock_abi ? "seccomp" : "Landlock");
    return 0;
}

struct judge *judge_open(const struct assignment *assignment, const struct judge_options *options,
                         struct error *err)
{
    struct judge *judge = xcalloc(1, sizeof *judge);
    struct build sample = build_for(assignment, &judge->toolchain);

    judge->assignment = assignment;
    judge->options = *options;
    if (toolchain_find(&judge->toolchain, assignment->compiler, err) < 0 ||
        check_host(judge, err) < 0 || toolchain_trust(&judge->toolchain, err) < 0 ||
        build_check_flags(&sample, err) < 0) {
        judge_close(judge);
        return NULL;
    }
    char *facts = xasprintf("%s %d", judge->toolchain.fingerprint, options->isolate);
    judge->fingerprint = hash_hex(bytes_of(facts));
    free(facts);
    return judge;
}

void judge_close(struct judge *judge)
{
    if (!judge)
        return;
    toolchain_release(&judge->toolchain);
    free(judge->fingerprint);
    free(judge);
}

const char *judge_fingerprint(const struct judge *judge)
{
    return judge->fingerprint;
}

static void start_record(const struct assignment *assignment, const struct submission *submission,
                         struct record *record)
{
    size_t reading = assignment->reading == ANY_READING ? 0 : (size_t)assignment->reading;

    record_init(record, submission);
    record->assignment = text_printable(bytes_of(assignment->title));
    record->source_name = text_printable(bytes_of(assignment->source_name));
    record->reading = xstrdup(assignment->exercise->readings[reading]);
    record->max_score = assignment_max_score(assignment);
    record->cases.total = assignment->suite.count;
    record->seed = assignment->seed;
}

void judge_failed(const struct assignment *assignment, const struct submission *submission,
                  const char *cause, struct record *record)
{
    start_record(assignment, submission, record);
    record_fail(record, cause);
}

static void judge_without_source(const struct judge *judge, const struct submission *submission,
                                 struct record *record)
{
    bool is_missing = submission->state == SUBMISSION_MISSING;
    struct program nothing = {.end = BUILD_REJECTED};
    struct trial untried = {.assignment = judge->assignment, .unbuilt = &nothing};
    struct findings findings = {0};

    record->status = is_missing ? STATUS_MISSING : STATUS_COMPILE_ERROR;
    if (!is_missing)
        score_trial(&untried, record);
    findings_add(&findings, is_missing ? FINDING_NOTE : FINDING_COMPILE_ERROR,
                 text_printable(bytes_of(submission->problem ? submission->problem
                                                             : "nothing was handed in")));
    findings_take_all(&findings, &record->findings);
    record->findings = findings;
    record->next_step =
        xasprintf("Hand in your program as a plain text file named %s.", record->source_name);
}

static enum status status_of(const struct trial *trial, const struct record *record)
{
    if (trial->unbuilt && trial->unbuilt->end != BUILD_STATIC_LIMIT)
        return STATUS_COMPILE_ERROR;
    if (!trial->build.toolchain->valgrind)
        return STATUS_INCOMPLETE;
    return record->score == record->max_score && record->cases.passed == record->cases.total
               ? STATUS_PASSED
               : STATUS_FAILED;
}

static int open_trial(const struct judge *judge, struct bytes source, struct trial *trial,
                      struct error *err)
{
    return trial_open(trial, &judge->toolchain, judge->assignment, &judge->options, source, err);
}

static int judge_source(const struct judge *judge, struct bytes source, struct record *record,
                        struct error *err)
{
    const struct assignment *assignment = judge->assignment;
    struct trial trial;
    int result = open_trial(judge, source, &trial, err) < 0 ? -1 : trial_run(&trial, err);

    if (result == 0) {
        struct explainer explainer = {&trial, score_trial(&trial, record), source, record};

        record->status = status_of(&trial, record);
        result = explain_trial(&explainer, err);
        if (judge->options.walk_through && assignment->exercise->walk_through)
            assignment->exercise->walk_through(buf_bytes(&assignment->suite.cases[0].input),
                                               explainer.reading, &record->walkthrough);
    }
    trial_release(&trial);
    return result;
}

void judge_submission(const struct judge *judge, const struct submission *submission,
                      struct record *record)
{
    struct error err;

    start_record(judge->assignment, submission, record);
    strlist_add(&record->tools, "cgrade " CGRADE_VERSION);
    strlist_add_all(&record->tools, &judge->toolchain.versions);
    host_name_layers(&judge->toolchain.sandbox.host, &record->containment);
    if (submission->state != SUBMISSION_READY)
        judge_without_source(judge, submission, record);
    else if (judge_source(judge, buf_bytes(&submission->source), record, &err) < 0)
        record_fail(record, err.message);
}

static int record_outputs(const struct program *program, struct suite *suite, struct error *err)
{
    static const char *const mishaps[CASE_END_COUNT] = {
        [END_CRASHED] = "crashes",
        [END_CPU_LIMIT] = "goes past the CPU time limit",
        [END_WALL_LIMIT] = "goes past the wall-clock time limit",
        [END_OUTPUT_LIMIT] = "goes past the output limit",
        [END_MEMORY_LIMIT] = "goes past the memory limit"};
    struct time_limits limits = {program->build->limits.cpu_ms, program->build->limits.wall_ms};
    struct launch_spec spec = {.program = program,
                               .mode = program->traits.can_fork ? RUN_FORK : RUN_FRESH};
    struct session *session = session_open(&spec, err);
    struct outcome outcome = {0};
    int result = session ? 0 : -1;

    for (size_t i = 0; result == 0 && i < suite->count; i++) {
        struct test_case *test = &suite->cases[i];

        result = session_run(session, buf_bytes(&test->input), limits, &outcome, err);
        if (result == 0 && outcome.end != END_EXITED)
            result = fail_input(err, "it %s on the case '%s'", mishaps[outcome.end], test->name);
        buf_set_len(&test->expected[0], 0);
        buf_add(&test->expected[0], buf_bytes(&outcome.output));
    }
    outcome_release(&outcome);
    session_close(session);
    return result;
}

int judge_record_outputs(const struct judge *judge, struct bytes source, struct suite *suite,
                         struct error *err)
{
    struct trial trial;
    struct program *program = &trial.as_written;
    int result = open_trial(judge, source, &trial, err) < 0
                     ? -1
                     : build_program(&trial.build, PROGRAM_PLAIN, NULL, program, err);

    if (result == 0 && program->end != BUILD_DONE)
        result = fail_input(err, "it does not compile, or not within the limits:\n%s",
                            buf_string(&program->messages));
    if (result == 0)
        result = record_outputs(program, suite, err);
    trial_release(&trial);
    return result;
}

int judge_code_hash(const struct judge *judge, struct bytes source, char **hash, struct error *err)
{
    struct trial trial;
    struct program *program = &trial.as_written;
    int result = open_trial(judge, source, &trial, err) < 0
                     ? -1
                     : build_program(&trial.build, PROGRAM_OPTIMISED, NULL, program, err);

    *hash = result == 0 && program->end == BUILD_DONE ? xstrdup(program->traits.code_hash) : NULL;
    trial_release(&trial);
    return result;
}
