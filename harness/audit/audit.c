/* Every program is judged by the audited suite. A mutant that survives is then compared with the
 * original by its compiled code, and failing that, judged by the further cases. */
#include "audit/audit.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "assignment/settings/value.h"
#include "audit/report.h"
#include "audit/suites.h"
#include "base/processes/workers.h"
#include "base/text.h"
#include "examine/examiner.h"
#include "model/record_json.h"
#include "model/unit_case.h"

enum { LONGEST_INPUT = 2000 };

/* Judging by one suite: the audited one, or else the further cases. */
struct round {
    const struct audit_request *request;
    struct audit *audit;
    struct examiner *examiner;
    const struct suite *suite;
    bool is_further;
    char *original_reading;

    /* The subjects that are being judged. */
    const char *label;
    struct subject *subjects;
    size_t *open; /* indexes into `subjects` */
    size_t open_count, done;
};

static void judge(const struct round *round, const struct subject *subject, struct record *record)
{
    examine_and_score(round->examiner, &(struct submission){.id = "audit", .files = subject->files},
                      record);
}

/* In the order of running, since the cases after it were not run and count as failed too. */
static const struct test_case *first_failed_case(const struct record *record,
                                                 const struct suite *suite)
{
    for (size_t i = 0; i < suite->count; i++)
        if (strlist_has(&record->failed_cases, suite->cases[i].name))
            return &suite->cases[i];
    return NULL;
}

/* Keeps the first fault. For a failed case, a judge that gives only the status has only its name.
 */
static void note_fault(const struct record *record, const struct suite *suite,
                       struct subject *subject)
{
    const struct finding *first = record->findings.items;
    const struct test_case *test = first_failed_case(record, suite);

    if (record->findings.count && first->kind != FINDING_NOTE) {
        subject->fault = xasprintf("%s: %s", finding_kind_name(first->kind), first->message);
        subject->input = xstrdup(first->input);
    } else if (test) {
        subject->fault = xasprintf("fails the case '%s'", test->name);
        subject->input =
            text_printable(bytes_slice(buf_bytes(&test->input.text), 0, LONGEST_INPUT));
        if (!is_unit_case(test) && test->input.arguments.count) {
            char *typed = value_of_words(&test->input.arguments);

            subject->arguments = text_printable_line(bytes_of(typed), LONGEST_INPUT);
            free(typed);
        }
    } else if (record->penalty) {
        subject->fault = xstrdup("has the right answers in the wrong text");
    }
}

static int require_score(const struct record *record, struct error *err)
{
    if (record_has_score(record))
        return 0;
    return fail_grader(err, "%s", record->error ? record->error : "a program could not be judged");
}

static enum fate by_audited_suite(const struct subject *subject, const struct record *record)
{
    bool passed = record->status == STATUS_PASSED;

    if (subject->is_right)
        return passed ? FATE_PASSED : FATE_RIGHT_REJECTED;
    if (subject->name)
        return passed ? FATE_HOLE : FATE_CAUGHT;
    if (record->status == STATUS_COMPILE_ERROR)
        return FATE_NOT_COMPILED;
    return passed ? FATE_UNDECIDED : FATE_CAUGHT;
}

static enum fate by_further_cases(const char *reading, const struct record *record)
{
    if (record->status != STATUS_PASSED)
        return FATE_HOLE;
    return reading && record->reading && strcmp(reading, record->reading) != 0 ? FATE_OTHER_READING
                                                                               : FATE_NO_DIFFERENCE;
}

static void judge_subject(void *context, size_t job, struct buf *result)
{
    const struct round *round = context;
    struct record record;

    judge(round, &round->subjects[round->open[job]], &record);
    record_serialise(&record, false, result);
    record_release(&record);
}

static void show_progress(const struct round *round)
{
    if (!isatty(STDERR_FILENO))
        return;
    fputs("\r\x1B[K", stderr);
    if (round->done < round->open_count)
        fprintf(stderr, "%s: %zu of %zu", round->label, round->done, round->open_count);
}

static int take_record(void *context, size_t job, const struct buf *result, struct error *err)
{
    struct round *round = context;
    struct subject *subject = &round->subjects[round->open[job]];
    struct record record;

    if (!result)
        return -1;
    int status = record_parse(buf_bytes(result), &record, err);
    if (status == 0)
        status = require_score(&record, err);
    if (status == 0) {
        subject->fate = round->is_further ? by_further_cases(round->original_reading, &record)
                                          : by_audited_suite(subject, &record);
        if (record.status != STATUS_PASSED)
            note_fault(&record, round->suite, subject);
    }
    record_release(&record);
    round->done++;
    show_progress(round);
    return status;
}

static int judge_undecided(struct round round, const char *label, struct subjects *subjects,
                           struct error *err)
{
    round.label = label;
    round.subjects = subjects->items;
    for (size_t i = 0; i < subjects->count; i++)
        if (subjects->items[i].fate == FATE_UNDECIDED)
            *APPEND(round.open, round.open_count) = i;
    show_progress(&round);

    int result = workers_run(&(struct workers){round.open_count, round.request->at_once, &round,
                                               judge_subject, take_record},
                             err);
    free(round.open);
    return result;
}

/* A suite that fails the original would seem to catch every mutant. */
static int prove_original(struct round *round, struct error *err)
{
    struct subject *original = &round->audit->original;
    struct record record;

    judge(round, original, &record);
    note_fault(&record, round->suite, original);
    int result = require_score(&record, err);
    if (result == 0 && record.status != STATUS_PASSED)
        result = fail_input(err,
                            "the right program, %s, loses marks (%s), so its mutants would prove "
                            "nothing; check the expected outputs and the settings",
                            original->name, original->fault ? original->fault : "no cause given");
    round->original_reading = xstrdup(record.reading);
    record_release(&record);
    return result;
}

static int find_same_code(const struct round *round, struct error *err)
{
    const struct subjects *mutants = &round->audit->mutants;
    char *original = NULL;
    int result = examiner_code_hash(round->examiner, &round->audit->original.files, &original, err);

    for (size_t i = 0; result == 0 && original && i < mutants->count; i++) {
        struct subject *subject = &mutants->items[i];
        char *hash = NULL;

        if (subject->fate == FATE_UNDECIDED)
            result = examiner_code_hash(round->examiner, &subject->files, &hash, err);
        if (hash && strcmp(hash, original) == 0)
            subject->fate = FATE_SAME_CODE;
        free(hash);
    }
    free(original);
    return result;
}

static int play_round(struct round *round, const struct assignment *assignment, struct error *err)
{
    struct judge_options options = round->request->judge;
    struct audit *audit = round->audit;
    int result = -1;

    options.status_only = true;
    options.isolate = options.isolate && !round->is_further;
    round->suite = &assignment->suite;
    round->examiner = examiner_open(assignment, &options, err);
    if (!round->examiner)
        return -1;
    if (round->is_further)
        result = judge_undecided(*round, "Survivors", &audit->mutants, err);
    else if (prove_original(round, err) == 0 &&
             judge_undecided(*round, "Examples", &audit->examples, err) == 0 &&
             judge_undecided(*round, "Mutants", &audit->mutants, err) == 0)
        result = find_same_code(round, err);
    examiner_close(round->examiner);
    return result;
}

int audit_run(const struct audit_request *request, struct buf *report, struct error *err)
{
    struct audit audit = {0};
    struct round round = {request, .audit = &audit};
    struct audit_suite given = {0}, further = {0};
    const struct assignment *audited = request->cases_dir ? &given.assignment : request->assignment;
    int status = -1;

    if ((request->cases_dir &&
         audit_suite_from_files(request->assignment, request->cases_dir, &given, err) < 0) ||
        audit_gather(request, &audit, err) < 0 || play_round(&round, audited, err) < 0)
        goto out;
    audit_suite_further(request->assignment, request->kit, request->cases_dir != NULL, &further);
    audit.case_count = audited->suite.count;
    audit.further_case_count = further.assignment.suite.count;
    round.is_further = true;
    if (audit.further_case_count && subjects_count(&audit.mutants, FATE_UNDECIDED) &&
        play_round(&round, &further.assignment, err) < 0)
        goto out;
    (request->as_json ? audit_report_json : audit_report_text)(&audit, report);
    status = audit_is_clean(&audit) ? EXIT_FULL_MARKS : EXIT_MARKS_LOST;
out:
    suite_release(&further.assignment.suite);
    suite_release(&given.assignment.suite);
    free(round.original_reading);
    audit_release(&audit);
    return status;
}
