/* Every program is judged by the audited suite. A mutant that survives is then compared with the
 * original by its compiled code, and failing that, judged by the further cases. */
#include "course/audit.h"

#include <stdlib.h>

#include "base/text.h"
#include "base/workers.h"
#include "course/audit_programs.h"
#include "course/audit_suites.h"
#include "judge/judge.h"
#include "model/record_json.h"

struct auditor {
    const struct audit_request *request;
    struct audit *audit;
    struct buf original;
    char *original_reading;
};

/* Judging the trials that are still undecided, by one suite. */
struct round {
    const struct auditor *auditor;
    const struct judge *judge;
    const char *label;
    enum outcome (*decide)(const struct auditor *auditor, const struct trial *trial,
                           const struct record *record);
    struct trial *trials;
    size_t *open; /* indexes into `trials` */
    size_t open_count, done;
};

static void judge_source(const struct judge *judge, struct buf source, struct record *record)
{
    char id[] = "audit";

    judge_submission(judge, &(struct submission){.id = id, .source = source}, record);
}

static const struct finding *first_fault(const struct record *record)
{
    for (size_t i = 0; i < record->findings.count; i++)
        if (record->findings.items[i].kind != FINDING_NOTE)
            return &record->findings.items[i];
    return NULL;
}

static void judge_trial(void *context, size_t job, struct buf *result)
{
    const struct round *round = context;
    struct record record;

    judge_source(round->judge, round->trials[round->open[job]].source, &record);
    record_serialise(&record, false, result);
    record_release(&record);
}

static void show_progress(const struct round *round)
{
    FILE *terminal = round->auditor->request->progress;

    if (!terminal)
        return;
    fputs("\r\x1B[K", terminal);
    if (round->done < round->open_count)
        fprintf(terminal, "%s: %zu of %zu", round->label, round->done, round->open_count);
    fflush(terminal);
}

static int take_verdict(void *context, size_t job, const struct buf *result, struct error *err)
{
    struct round *round = context;
    struct trial *trial = &round->trials[round->open[job]];
    struct record record;

    if (!result)
        return -1;
    int status = record_parse(buf_bytes(result), &record, err);
    if (status == 0 && !record_has_score(&record))
        status = fail_grader(err, "%s", record.error ? record.error : "a program got no verdict");
    if (status == 0) {
        const struct finding *fault = record.status == STATUS_PASSED ? NULL : first_fault(&record);

        trial->outcome = round->decide(round->auditor, trial, &record);
        if (fault) {
            trial->fault_kind = finding_kind_name(fault->kind);
            trial->fault = xstrdup(fault->message);
            trial->input = xstrdup(fault->input);
        }
    }
    record_release(&record);
    round->done++;
    show_progress(round);
    return status;
}

static int play_round(struct round round, struct trials *trials, struct error *err)
{
    round.trials = trials->items;
    for (size_t i = 0; i < trials->count; i++)
        if (trials->items[i].outcome == OUTCOME_UNDECIDED)
            *APPEND(round.open, round.open_count) = i;
    show_progress(&round);

    int result = workers_run(&(struct workers){round.open_count, round.auditor->request->at_once,
                                               &round, judge_trial, take_verdict},
                             err);
    free(round.open);
    return result;
}

static enum outcome by_audited_suite(const struct auditor *auditor, const struct trial *trial,
                                     const struct record *record)
{
    bool passed = record->status == STATUS_PASSED;

    (void)auditor;
    if (trial->is_right)
        return passed ? OUTCOME_PASSED : OUTCOME_RIGHT_REJECTED;
    if (trial->name)
        return passed ? OUTCOME_HOLE : OUTCOME_CAUGHT;
    if (record->status == STATUS_COMPILE_ERROR)
        return OUTCOME_NOT_COMPILED;
    return passed ? OUTCOME_UNDECIDED : OUTCOME_CAUGHT;
}

static enum outcome by_further_cases(const struct auditor *auditor, const struct trial *trial,
                                     const struct record *record)
{
    const char *reading = auditor->original_reading;

    (void)trial;
    if (record->status != STATUS_PASSED)
        return OUTCOME_HOLE;
    return reading && record->reading && strcmp(reading, record->reading) != 0
               ? OUTCOME_OTHER_READING
               : OUTCOME_NO_DIFFERENCE;
}

/* A suite that fails the original would seem to catch every mutant. */
static int prove_original(struct auditor *auditor, const struct judge *judge, struct error *err)
{
    struct record record;
    int result = 0;

    judge_source(judge, auditor->original, &record);
    const struct finding *fault = first_fault(&record);
    if (!record_has_score(&record))
        result = fail_grader(err, "%s", record.error ? record.error : "a program got no verdict");
    else if (record.status != STATUS_PASSED)
        result =
            fail_input(err,
                       "the suite fails the right program, %s, so its mutants would prove "
                       "nothing; check the expected output of the case '%s' (%s)",
                       auditor->audit->original, fault && fault->case_name ? fault->case_name : "?",
                       fault ? fault->message : "it loses marks");
    replace_string(&auditor->original_reading, xstrdup(record.reading));
    record_release(&record);
    return result;
}

static int find_same_code(const struct auditor *auditor, const struct judge *judge,
                          struct error *err)
{
    const struct trials *mutants = &auditor->audit->mutants;
    char *original = NULL;
    int result = judge_code_hash(judge, buf_bytes(&auditor->original), &original, err);

    for (size_t i = 0; result == 0 && original && i < mutants->count; i++) {
        struct trial *trial = &mutants->items[i];
        char *hash = NULL;

        if (trial->outcome == OUTCOME_UNDECIDED)
            result = judge_code_hash(judge, buf_bytes(&trial->source), &hash, err);
        if (hash && strcmp(hash, original) == 0)
            trial->outcome = OUTCOME_SAME_CODE;
        free(hash);
    }
    free(original);
    return result;
}

static struct judge *open_judge(const struct assignment *assignment, bool isolate,
                                const struct audit_request *request, struct error *err)
{
    struct judge_options options = {
        .isolate = isolate, .allow_unconfined = request->allow_unconfined, .verdict_only = true};

    return judge_open(assignment, &options, err);
}

static int try_audited_suite(struct auditor *auditor, const struct assignment *audited,
                             struct error *err)
{
    struct audit *audit = auditor->audit;
    struct judge *judge = open_judge(audited, auditor->request->isolate, auditor->request, err);
    struct round examples = {auditor, judge, "Examples", .decide = by_audited_suite};
    struct round mutants = {auditor, judge, "Mutants", .decide = by_audited_suite};
    int result = -1;

    if (!judge)
        return -1;
    audit->case_count = audited->suite.count;
    if (prove_original(auditor, judge, err) == 0 &&
        play_round(examples, &audit->examples, err) == 0 &&
        play_round(mutants, &audit->mutants, err) == 0)
        result = find_same_code(auditor, judge, err);
    judge_close(judge);
    return result;
}

static int try_further_cases(struct auditor *auditor, struct error *err)
{
    const struct audit_request *request = auditor->request;
    struct audit *audit = auditor->audit;
    struct audit_suite further;
    int result = 0;

    audit_suite_further(request->assignment, request->kit, request->cases_dir != NULL, &further);
    audit->further_case_count = further.assignment.suite.count;
    if (audit->further_case_count && trials_count(&audit->mutants, OUTCOME_UNDECIDED)) {
        struct judge *judge = open_judge(&further.assignment, false, request, err);
        struct round survivors = {auditor, judge, "Survivors", .decide = by_further_cases};

        result = judge ? play_round(survivors, &audit->mutants, err) : -1;
        if (judge)
            judge_close(judge);
    }
    audit_suite_release(&further);
    return result;
}

int audit_run(const struct audit_request *request, struct audit *audit, struct error *err)
{
    struct auditor auditor = {.request = request, .audit = audit};
    const struct assignment *audited = request->assignment;
    struct audit_suite given = {0};
    int result = -1;

    *audit = (struct audit){.title = text_printable(bytes_of(request->assignment->title))};
    if (request->cases_dir) {
        if (audit_suite_from_files(request->assignment, request->cases_dir, &given, err) < 0)
            goto out;
        audited = &given.assignment;
    }
    if (audit_gather_programs(request, audit, &auditor.original, err) == 0 &&
        try_audited_suite(&auditor, audited, err) == 0)
        result = try_further_cases(&auditor, err);
out:
    audit_suite_release(&given);
    buf_release(&auditor.original);
    free(auditor.original_reading);
    return result;
}

static void trials_release(struct trials *trials)
{
    for (struct trial *it = trials->items; it < trials->items + trials->count; it++) {
        buf_release(&it->source);
        free(it->name);
        free(it->before);
        free(it->after);
        free(it->fault);
        free(it->input);
    }
    free(trials->items);
}

void audit_release(struct audit *audit)
{
    free(audit->title);
    free(audit->original);
    trials_release(&audit->examples);
    trials_release(&audit->mutants);
    *audit = (struct audit){0};
}

size_t trials_count(const struct trials *trials, enum outcome outcome)
{
    size_t count = 0;

    for (size_t i = 0; i < trials->count; i++)
        count += trials->items[i].outcome == outcome;
    return count;
}

bool audit_is_clean(const struct audit *audit)
{
    return !trials_count(&audit->examples, OUTCOME_RIGHT_REJECTED) &&
           !trials_count(&audit->examples, OUTCOME_HOLE) &&
           !trials_count(&audit->mutants, OUTCOME_HOLE);
}
