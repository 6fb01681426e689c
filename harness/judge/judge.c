#include "judge/judge.h"

#include <stdlib.h>

#include "base/hash.h"
#include "base/text.h"
#include "explain/explain.h"
#include "explain/rules.h"
#include "judge/examples.h"
#include "judge/hint.h"
#include "judge/score.h"
#include "run/proof.h"

enum { MOST_FILES_RECORDED = 1000, LARGEST_FILE_RECORDED_KB = 16 << 10 };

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
        assignment_prove(&sample, err) < 0) {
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

void judge_list_tools(const struct judge *judge, struct strlist *tools)
{
    strlist_add(tools, "cgrade " CGRADE_VERSION);
    strlist_add_all(tools, &judge->toolchain.versions);
}

static int open_trial(const struct judge *judge, const struct files *files, struct trial *trial,
                      struct error *err)
{
    return trial_open(trial, &judge->toolchain, judge->assignment, &judge->options, files, err);
}

static enum finding_kind cause_of(enum case_end end)
{
    static const enum finding_kind causes[CASE_END_COUNT] = {
        [END_NOT_RUN] = FINDING_TIMEOUT,
        [END_EXITED] = FINDING_WRONG_OUTPUT,
        [END_CRASHED] = FINDING_CRASH,
        [END_BLOCKED] = FINDING_BLOCKED_CALL,
        [END_CPU_LIMIT] = FINDING_TIMEOUT,
        [END_WALL_LIMIT] = FINDING_TIMEOUT,
        [END_OUTPUT_LIMIT] = FINDING_OUTPUT_LIMIT,
        [END_MEMORY_LIMIT] = FINDING_MEMORY_LIMIT};

    return causes[end];
}

static struct reading_result list_failures(const struct trial *trial, size_t reading)
{
    struct reading_result result = {.reading = reading,
                                    .functions_right =
                                        function_pass_count_right(&trial->functions, reading)};
    enum case_end cut_like = trial_cut_like(trial);

    for (size_t i = 0; !trial->unbuilt && i < trial->assignment->suite.count; i++) {
        const struct case_result *ran = &trial->plain.results[i];
        bool only_text = ran->compared[reading].match == MATCH_ANSWER;

        if (ran->compared[reading].match < MATCH_SPACING)
            *APPEND(result.failures, result.failure_count) =
                (struct failure){i, cause_of(ran->end == END_NOT_RUN ? cut_like : ran->end),
                                 only_text, only_text ? 0 : ran->compared[reading].credit};
    }
    return result;
}

/* A reading that no choice of points would favour is not worth explaining. Ties go to the first,
 * and rounding can make one, so that is dropped only beside a flawless second. */
static void keep_contending_readings(const struct trial *trial, struct judgement *judgement)
{
    const struct assignment *assignment = trial->assignment;

    for (size_t reading = 0; reading < MAX_READINGS; reading++) {
        if (!assignment_accepts_reading(assignment, reading))
            continue;
        struct reading_result result = list_failures(trial, reading), *first = judgement->readings;
        if (judgement->reading_count && score_is_never_higher(assignment, &result, first)) {
            free(result.failures);
            continue;
        }
        if (judgement->reading_count && result.failure_count == 0 && first->failure_count &&
            score_is_never_higher(assignment, first, &result))
            free(judgement->readings[--judgement->reading_count].failures);
        judgement->readings[judgement->reading_count++] = result;
    }
}
_Static_assert(MAX_READINGS == 2, "each is held against the first only");

static int explain_reading(const struct trial *trial, struct reading_result *result,
                           struct error *err)
{
    const struct assignment *assignment = trial->assignment;
    struct evidence evidence = trial_evidence(trial, result->reading);
    int status =
        trial->unbuilt ? 0 : examples_gather(trial, result->reading, &evidence.examples, err);

    if (!trial->unbuilt)
        explain_rules(assignment, &trial->as_written, &trial->expanded, result);
    if (status == 0)
        explain_evidence(&evidence, result);
    for (size_t i = 0; evidence.results && i < assignment->suite.count; i++) {
        result->attention[ATTENTION_CUT_SHORT] |= evidence.results[i].end == END_NOT_RUN;
        result->attention[ATTENTION_MAY_BE_PROMPT] |=
            evidence.results[i].compared[result->reading].lacks_opening;
    }
    result->attention[ATTENTION_PARTLY_CHECKED] =
        trial->partly_sanitized || trial->counts.checked < trial->counts.finished;
    if (trial->options->walk_through && assignment->exercise->walk_through)
        assignment->exercise->walk_through(buf_bytes(&assignment->suite.cases[0].input.text),
                                           result->reading, &result->walkthrough);
    examples_release(&evidence.examples);
    return status;
}

static int judge_files(const struct judge *judge, const struct files *files,
                       struct judgement *judgement, bool with_hint, struct error *err)
{
    struct trial trial;
    struct budget budget = budget_of(HINT_SECONDS);
    struct files edited = {0};
    int result = open_trial(judge, files, &trial, err) < 0 ? -1 : trial_run(&trial, err);

    if (result == 0) {
        judgement->end = !trial.unbuilt                             ? JUDGEMENT_RAN
                         : trial.unbuilt->end == BUILD_STATIC_LIMIT ? JUDGEMENT_UNRUN
                                                                    : JUDGEMENT_UNCOMPILED;
        judgement->under_valgrind = trial.counts.checked;
        judgement->batched = trial.counts.batched;
        judgement->lacks_valgrind = !judge->toolchain.valgrind;
        keep_contending_readings(&trial, judgement);
    }
    for (size_t i = 0; result == 0 && i < judgement->reading_count; i++)
        result = explain_reading(&trial, &judgement->readings[i], err);
    if (result == 0 && with_hint)
        result = hint_search(&trial, budget, &judgement->hint, &edited, err);
    trial_release(&trial);
    if (result == 0 && judgement->hint.makes_it_compile) {
        judgement->hinted = xcalloc(1, sizeof *judgement->hinted);
        result = judge_files(judge, &edited, judgement->hinted, false, err);
    }
    files_release(&edited);
    return result;
}

void judge_submission(const struct judge *judge, const struct submission *submission,
                      struct judgement *judgement)
{
    const struct assignment *assignment = judge->assignment;
    struct error err;

    *judgement = (struct judgement){.hint.sought = judge->options.hint};
    judge_list_tools(judge, &judgement->tools);
    host_name_layers(&judge->toolchain.sandbox.host, &judgement->containment);
    if (submission->state == SUBMISSION_READY) {
        if (judge_files(judge, &submission->files, judgement, judge->options.hint, &err) < 0) {
            judgement_fail(judgement, err.message);
            judgement->blames_assignment = err.status == EXIT_BAD_INPUT;
        }
        return;
    }
    judgement->end =
        submission->state == SUBMISSION_MISSING ? JUDGEMENT_MISSING : JUDGEMENT_UNCOMPILED;
    judgement->reading_count = 1;
    judgement->readings[0].reading =
        assignment->reading == ANY_READING ? 0 : (size_t)assignment->reading;
    explain_unusable(assignment, submission, &judgement->readings[0]);
}

void judge_and_score(const struct judge *judge, const struct submission *submission,
                     struct record *record)
{
    struct judgement judgement;

    judge_submission(judge, submission, &judgement);
    score_judgement(judge->assignment, submission, &judgement, record);
    judgement_release(&judgement);
}

void judge_failed(const struct assignment *assignment, const struct submission *submission,
                  const char *cause, struct record *record)
{
    struct judgement judgement = {0};

    judgement_fail(&judgement, cause);
    score_judgement(assignment, submission, &judgement, record);
    judgement_release(&judgement);
}

static int record_outputs(const struct program *program, struct suite *suite, struct error *err)
{
    static const char *const mishaps[CASE_END_COUNT] = {
        [END_CRASHED] = "crashes",
        [END_BLOCKED] = "makes a call that is not allowed",
        [END_CPU_LIMIT] = "goes past the CPU time limit",
        [END_WALL_LIMIT] = "goes past the wall-clock time limit",
        [END_OUTPUT_LIMIT] = "goes past the output limit",
        [END_MEMORY_LIMIT] = "goes past the memory limit"};
    struct launch_spec spec = plain_launch(program, false);
    struct session *session = session_open(&spec, err);
    struct outcome outcome = {0};
    int result = session ? 0 : -1;

    for (size_t i = 0; result == 0 && i < suite->count; i++) {
        struct test_case *test = &suite->cases[i];

        result = session_run(session, &test->input, full_limits(program), &outcome, err);
        if (result == 0 && outcome.end != END_EXITED)
            result = fail_input(err, "it %s on the case '%s'", mishaps[outcome.end], test->name);
        output_release(&test->expected[0]);
        test->expected[0] = output_copy(&outcome.output);
    }
    outcome_release(&outcome);
    session_close(session);
    return result;
}

int judge_record_outputs(const struct judge *judge, const struct files *files, struct suite *suite,
                         struct error *err)
{
    struct trial trial;
    struct program *program = &trial.as_written;
    int result = open_trial(judge, files, &trial, err) < 0
                     ? -1
                     : build_program(&trial.build, PROGRAM_PLAIN, NULL, program, err);

    if (result == 0 && program->end != BUILD_DONE)
        result = fail_input(err, "it does not compile, or not within the limits:\n%s",
                            buf_string(&program->messages));
    /* What it writes is not known yet. */
    trial.build.limits.more_files += MOST_FILES_RECORDED;
    trial.build.limits.more_file_kb += LARGEST_FILE_RECORDED_KB;
    if (result == 0)
        result = record_outputs(program, suite, err);
    trial_release(&trial);
    return result;
}

int judge_code_hash(const struct judge *judge, const struct files *files, char **hash,
                    struct error *err)
{
    struct trial trial;
    struct program *program = &trial.as_written;
    int result = open_trial(judge, files, &trial, err) < 0
                     ? -1
                     : build_program(&trial.build, PROGRAM_OPTIMISED, NULL, program, err);

    *hash = result == 0 && program->end == BUILD_DONE ? xstrdup(program->traits.code_hash) : NULL;
    trial_release(&trial);
    return result;
}
