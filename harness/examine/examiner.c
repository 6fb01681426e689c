#include "examine/examiner.h"

#include <stdlib.h>

#include "base/hash.h"
#include "diagnose/examples.h"
#include "diagnose/hint.h"
#include "diagnose/playback.h"
#include "diagnose/prover.h"
#include "explain/explain.h"
#include "explain/rules.h"
#include "judge/passes.h"
#include "judge/score.h"
#include "run/proof.h"

enum { MOST_FILES_RECORDED = 1000, LARGEST_FILE_RECORDED_KB = 16 << 10, FURTHER_MS = 100 };

struct examiner {
    const struct assignment *assignment;
    struct judge_options options;
    struct toolchain toolchain;
    char *fingerprint;
    const struct suite *fresh;
};

static int check_host(const struct examiner *examiner, struct error *err)
{
    const struct host *host = &examiner->toolchain.sandbox.host;

    if (!examiner->toolchain.valgrind && !examiner->options.allow_no_valgrind)
        return fail_grader(err, "Valgrind is not installed; " INSTALL_VALGRIND);
    if ((!host->landlock_abi || !host->seccomp) && !examiner->options.allow_unconfined)
        return fail_grader(err,
                           "this machine has no %s, so your files cannot be protected from the "
                           "students' programs; use Linux 5.13 or later with it turned on, or give "
                           "--unconfined on a machine that holds nothing of value",
                           host->landlock_abi ? "seccomp" : "Landlock");
    return 0;
}

struct examiner *examiner_open(const struct assignment *assignment,
                               const struct judge_options *options, struct error *err)
{
    struct examiner *examiner = xcalloc(1, sizeof *examiner);
    struct build sample = build_for(assignment, &examiner->toolchain);

    examiner->assignment = assignment;
    examiner->options = *options;
    if (toolchain_find(&examiner->toolchain, assignment->compiler, err) < 0 ||
        check_host(examiner, err) < 0 || toolchain_trust(&examiner->toolchain, err) < 0 ||
        assignment_prove(&sample, err) < 0) {
        examiner_close(examiner);
        return NULL;
    }
    char *facts = xasprintf("%s %d", examiner->toolchain.fingerprint, options->isolate);
    examiner->fingerprint = hash_hex(bytes_of(facts));
    free(facts);
    return examiner;
}

void examiner_close(struct examiner *examiner)
{
    if (!examiner)
        return;
    toolchain_release(&examiner->toolchain);
    free(examiner->fingerprint);
    free(examiner);
}

void examiner_use_fresh_cases(struct examiner *examiner, const struct suite *fresh)
{
    examiner->fresh = fresh->count ? fresh : NULL;
}

const char *examiner_fingerprint(const struct examiner *examiner)
{
    return examiner->fingerprint;
}

void examiner_list_tools(const struct examiner *examiner, struct strlist *tools)
{
    strlist_add(tools, "cgrade " CGRADE_VERSION);
    strlist_add_all(tools, &examiner->toolchain.versions);
}

static int open_trial(const struct examiner *examiner, const struct files *files,
                      struct trial *trial, struct error *err)
{
    return trial_open(trial, &examiner->toolchain, examiner->assignment, &examiner->options, files,
                      err);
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

static struct reading_result list_failures(const struct trial *trial)
{
    struct reading_result result = {.reading = trial->assignment->reading,
                                    .functions_right =
                                        function_pass_count_right(&trial->functions)};
    enum case_end cut_like = trial_cut_like(trial);

    for (size_t i = 0; !trial->unbuilt && i < trial->assignment->suite.count; i++) {
        const struct case_result *ran = &trial->plain.results[i];
        bool only_text = ran->compared.match == MATCH_ANSWER;

        if (ran->compared.match < MATCH_SPACING)
            *APPEND(result.failures, result.failure_count) =
                (struct failure){i, cause_of(ran->end == END_NOT_RUN ? cut_like : ran->end),
                                 only_text, only_text ? 0 : ran->compared.credit};
    }
    return result;
}

/* A reading that no choice of points would favour is not worth explaining. Ties go to the first,
 * and rounding can make one, so that is dropped only beside a flawless second. */
static void keep_contending_readings(struct trial *trial, struct judgement *judgement)
{
    const struct assignment *assignment = trial->assignment;
    struct reading_result *first = judgement->readings;

    *first = list_failures(trial);
    judgement->reading_count = 1;
    if (trial->unbuilt || !assignment->accepts_either)
        return;
    trial_swap_readings(trial);
    struct reading_result second = list_failures(trial);
    if (score_is_never_higher(assignment, &second, first)) {
        free(second.failures);
        return;
    }
    if (second.failure_count == 0 && first->failure_count &&
        score_is_never_higher(assignment, first, &second))
        free(judgement->readings[--judgement->reading_count].failures);
    judgement->readings[judgement->reading_count++] = second;
}

/* What a run printed before it was stopped depends on the machine's speed, so that is left out.
 * Such a run shows so little that what is known of the cause must agree too. */
static char *digest_failures(const struct trial *trial, const struct reading_result *result)
{
    const struct finding *lead = result->findings.items;
    struct buf facts = {0};
    bool was_stopped = false, filled_stack = false;
    int signal_number = 0;

    for (size_t i = 0; i < result->failure_count; i++) {
        const struct failure *failure = &result->failures[i];
        const struct case_result *ran = &trial->plain.results[failure->case_index];

        buf_printf(&facts, "%s %s %s\n", trial->assignment->suite.cases[failure->case_index].name,
                   finding_kind_name(failure->cause), ran->digest ? ran->digest : "");
        was_stopped |= !ran->digest;
        signal_number = signal_number ? signal_number : ran->signal_number;
        filled_stack |= ran->filled_stack;
    }
    if (was_stopped && lead)
        buf_printf(&facts, "%d %d %s %s", signal_number, filled_stack,
                   finding_kind_name(lead->kind), lead->diagnosis ? lead->diagnosis : "");

    char *digest = facts.len ? hash_hex(buf_bytes(&facts)) : NULL;
    buf_release(&facts);
    return digest;
}

static int explain_reading(struct trial *trial, struct reading_result *result,
                           const struct quest *quest, struct error *err)
{
    const struct assignment *assignment = trial->assignment;

    if (result->reading != assignment->reading)
        trial_swap_readings(trial);
    struct evidence evidence = trial_evidence(trial);
    int status = trial->unbuilt ? 0 : examples_gather(trial, &evidence.examples, err);

    if (status == 0 && quest && !trial->unbuilt && !trial->options->status_only)
        prover_run(trial, &evidence.examples, *quest);
    if (!trial->unbuilt)
        explain_rules(assignment, &trial->as_written, &trial->expanded, result);
    if (status == 0)
        explain_evidence(&evidence, result);
    result->digest = digest_failures(trial, result);
    for (size_t i = 0; evidence.results && i < assignment->suite.count; i++) {
        result->attention[ATTENTION_CUT_SHORT] |= evidence.results[i].end == END_NOT_RUN;
        result->attention[ATTENTION_MAY_BE_PROMPT] |= evidence.results[i].compared.lacks_opening;
        result->attention[ATTENTION_MANY_ANSWERS] |= evidence.results[i].compared.hedges;
    }
    result->attention[ATTENTION_PARTLY_CHECKED] =
        trial->partly_sanitized || trial->counts.checked < trial->counts.finished;
    if (trial->options->walk_through)
        assignment->exercise->walk_through(buf_bytes(&assignment->suite.cases[0].input.text),
                                           result->reading, &result->walkthrough);
    if (status == 0 && !trial->unbuilt && trial->options->playbacks)
        json_array_append_new(trial->options->playbacks,
                              playback_of(trial, &evidence.examples, &result->findings));
    examples_release(&evidence.examples);
    return status;
}

static bool answers_every_case(const struct reading_result *result)
{
    for (size_t i = 0; i < result->failure_count; i++)
        if (!result->failures[i].only_text)
            return false;
    return true;
}

static void try_fresh_cases(const struct examiner *examiner, const struct trial *trial,
                            struct judgement *judgement)
{
    struct sample_result sample = {0};
    bool has_run = false;

    for (size_t i = 0; i < judgement->reading_count; i++) {
        struct reading_result *result = &judgement->readings[i];

        if (!answers_every_case(result))
            continue;
        if (!has_run)
            sample = sample_run(trial->plain.program, examiner->fresh);
        has_run = true;
        size_t right = result->reading == examiner->assignment->reading ? sample.right
                                                                        : sample.right_otherwise;
        result->attention[ATTENTION_FAILS_ONLY_UNSEEN] = 2 * right < examiner->fresh->count;
    }
}

/* A claim is worth seeking under this one, and under the other only for a hint. */
static size_t likelier_reading(const struct judgement *judgement)
{
    return judgement->reading_count > 1 &&
           judgement->readings[1].failure_count < judgement->readings[0].failure_count;
}

/* Files that a hint has edited are judged only for their score. */
static int judge_files(const struct examiner *examiner, const struct files *files,
                       struct judgement *judgement, bool is_hinted, struct error *err)
{
    struct trial trial;
    struct budget budget = budget_of(HINT_SECONDS);
    struct files edited = {0};
    int result = open_trial(examiner, files, &trial, err) < 0 ? -1 : trial_run(&trial, err);

    if (result == 0) {
        judgement->end = !trial.unbuilt                             ? JUDGEMENT_RAN
                         : trial.unbuilt->end == BUILD_STATIC_LIMIT ? JUDGEMENT_UNRUN
                                                                    : JUDGEMENT_UNCOMPILED;
        judgement->under_valgrind = trial.counts.checked;
        judgement->batched = trial.counts.batched;
        judgement->lacks_valgrind = !examiner->toolchain.valgrind;
        keep_contending_readings(&trial, judgement);
    }
    for (size_t i = 0; result == 0 && i < judgement->reading_count; i++) {
        bool lacks_hint = judgement->hint.sought && !judgement->hint.place.line;
        struct quest quest = {lacks_hint ? &judgement->hint : NULL, budget,
                              i == likelier_reading(judgement)};

        result = explain_reading(&trial, &judgement->readings[i],
                                 !is_hinted && (lacks_hint || quest.may_ask) ? &quest : NULL, err);
    }
    if (result == 0 && !is_hinted && !trial.unbuilt && examiner->fresh)
        try_fresh_cases(examiner, &trial, judgement);
    if (result == 0 && !is_hinted && examiner->options.hint && trial.unbuilt)
        result = hint_for_syntax(&trial, budget, &judgement->hint, &edited, err);
    trial_release(&trial);
    if (result == 0 && judgement->hint.makes_it_compile) {
        judgement->hinted = xcalloc(1, sizeof *judgement->hinted);
        result = judge_files(examiner, &edited, judgement->hinted, true, err);
    }
    files_release(&edited);
    return result;
}

void examine_submission(const struct examiner *examiner, const struct submission *submission,
                        struct judgement *judgement)
{
    const struct assignment *assignment = examiner->assignment;
    struct error err;

    *judgement = (struct judgement){
        .hint = {.sought = examiner->options.hint,
                 .asked = examiner->options.hint && assignment->suggester.count}};
    examiner_list_tools(examiner, &judgement->tools);
    host_name_layers(&examiner->toolchain.sandbox.host, &judgement->containment);
    if (submission->state == SUBMISSION_READY) {
        if (judge_files(examiner, &submission->files, judgement, false, &err) < 0) {
            judgement_fail(judgement, err.message);
            judgement->blames_assignment = err.status == EXIT_BAD_INPUT;
        }
        return;
    }
    judgement->end =
        submission->state == SUBMISSION_MISSING ? JUDGEMENT_MISSING : JUDGEMENT_UNCOMPILED;
    judgement->reading_count = 1;
    judgement->readings[0].reading = assignment->reading;
    explain_unusable(assignment, submission, &judgement->readings[0]);
}

void examine_and_score(const struct examiner *examiner, const struct submission *submission,
                       struct record *record)
{
    struct judgement judgement;

    examine_submission(examiner, submission, &judgement);
    score_judgement(examiner->assignment, submission, &judgement, record);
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
        output_release(&test->expected);
        test->expected = output_copy(&outcome.output);
    }
    outcome_release(&outcome);
    session_close(session);
    return result;
}

int examiner_record_outputs(const struct examiner *examiner, const struct files *files,
                            struct suite *suite, struct error *err)
{
    struct trial trial;
    struct program *program = &trial.as_written;
    int result = open_trial(examiner, files, &trial, err) < 0
                     ? -1
                     : build_program(&trial.build, PROGRAM_PLAIN, program, err);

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

int examiner_record_further(const struct examiner *examiner, enum program_kind kind,
                            struct suite *further, struct error *err)
{
    struct trial trial;
    struct launch_spec spec;
    struct session *session = NULL;
    struct outcome outcome = {0};
    size_t kept = 0;
    int result = open_trial(examiner, &examiner->assignment->solution_files, &trial, err) < 0
                     ? -1
                     : build_program(&trial.build, kind, &trial.as_written, err);

    if (result == 0 && trial.as_written.end == BUILD_DONE) {
        spec = plain_launch(&trial.as_written, false);
        result = (session = session_open(&spec, err)) ? 0 : -1;
    }
    for (struct test_case *test = further->cases; test < further->cases + further->count; test++) {
        if (session && result == 0)
            result = session_run(session, &test->input,
                                 (struct time_limits){FURTHER_MS, 10 * FURTHER_MS}, &outcome, err);
        if (result == 0 && outcome.end == END_EXITED && !outcome.output.status &&
            (kind == PROGRAM_PLAIN || !outcome.report.len)) {
            output_release(&test->expected);
            test->expected = output_copy(&outcome.output);
            further->cases[kept++] = *test;
        } else {
            test_case_release(test);
        }
    }
    further->count = kept;
    outcome_release(&outcome);
    session_close(session);
    trial_release(&trial);
    return result;
}

struct sample_result examiner_run_sample(const struct examiner *examiner, const struct files *files,
                                         const struct suite *sample)
{
    struct trial trial;
    struct sample_result result = {0};
    struct error mishap; /* grading it will say so */

    if (open_trial(examiner, files, &trial, &mishap) == 0 &&
        build_program(&trial.build, PROGRAM_PLAIN, &trial.as_written, &mishap) == 0)
        result = sample_run(&trial.as_written, sample);
    trial_release(&trial);
    return result;
}

int examiner_code_hash(const struct examiner *examiner, const struct files *files, char **hash,
                       struct error *err)
{
    struct trial trial;
    struct program *program = &trial.as_written;
    int result = open_trial(examiner, files, &trial, err) < 0
                     ? -1
                     : build_program(&trial.build, PROGRAM_OPTIMISED, program, err);

    *hash = result == 0 && program->end == BUILD_DONE ? xstrdup(program->traits.code_hash) : NULL;
    trial_release(&trial);
    return result;
}
