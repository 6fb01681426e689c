/* Every program is judged by the audited suite. A mutant that survives is then compared with the
 * original by its compiled code, and failing that, judged by the further cases. */
#include "audit/audit.h"

#include <stdlib.h>
#include <string.h>

#include "audit/suites.h"
#include "base/processes/workers.h"
#include "base/text.h"
#include "examine/examiner.h"
#include "model/record_json.h"
#include "model/unit_case.h"

enum { LONGEST_INPUT = 2000 };

struct auditor {
    const struct audit_request *request;
    struct audit *audit;
    struct files original;
    char *original_reading;
};

/* Judging the subjects that are still undecided, by one suite. */
struct round {
    const struct auditor *auditor;
    const struct examiner *examiner;
    const struct suite *suite;
    const char *label;
    enum fate (*decide)(const struct auditor *auditor, const struct subject *subject,
                        const struct record *record);
    struct subject *subjects;
    size_t *open; /* indexes into `subjects` */
    size_t open_count, done;
};

static void subject_release(struct subject *subject)
{
    files_release(&subject->changed);
    free(subject->file);
    free(subject->arguments);
    free(subject->name);
    free(subject->before);
    free(subject->after);
    free(subject->fault);
    free(subject->input);
}

static struct files files_of(const struct auditor *auditor, const struct files *changed)
{
    struct files files = {0};

    files_put_all(&files, &auditor->original);
    files_put_all(&files, changed);
    return files;
}

static void judge_source(const struct auditor *auditor, const struct examiner *examiner,
                         const struct files *changed, struct record *record)
{
    struct submission submission = {.id = xstrdup("audit"), .files = files_of(auditor, changed)};

    examine_and_score(examiner, &submission, record);
    submission_release(&submission);
}

static int hash_code(const struct auditor *auditor, const struct examiner *examiner,
                     const struct files *changed, char **hash, struct error *err)
{
    struct files files = files_of(auditor, changed);
    int result = examiner_code_hash(examiner, &files, hash, err);

    files_release(&files);
    return result;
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

/* As they would be typed, or NULL if there are none. */
static char *arguments_of(const struct input *input)
{
    struct buf words = {0};

    for (size_t i = 0; i < input->arguments.count; i++) {
        buf_add_string(&words, i ? " " : "");
        text_add_shell_word(&words, input->arguments.items[i]);
    }
    char *printable = words.len ? text_printable_line(buf_bytes(&words), LONGEST_INPUT) : NULL;
    buf_release(&words);
    return printable;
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
        if (!is_unit_case(test))
            subject->arguments = arguments_of(&test->input);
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

static void judge_subject(void *context, size_t job, struct buf *result)
{
    const struct round *round = context;
    struct record record;

    judge_source(round->auditor, round->examiner, &round->subjects[round->open[job]].changed,
                 &record);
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
        subject->fate = round->decide(round->auditor, subject, &record);
        if (record.status != STATUS_PASSED)
            note_fault(&record, round->suite, subject);
    }
    record_release(&record);
    round->done++;
    show_progress(round);
    return status;
}

static int play_round(struct round round, struct subjects *subjects, struct error *err)
{
    round.subjects = subjects->items;
    for (size_t i = 0; i < subjects->count; i++)
        if (subjects->items[i].fate == FATE_UNDECIDED)
            *APPEND(round.open, round.open_count) = i;
    show_progress(&round);

    int result = workers_run(&(struct workers){round.open_count, round.auditor->request->at_once,
                                               &round, judge_subject, take_record},
                             err);
    free(round.open);
    return result;
}

static enum fate by_audited_suite(const struct auditor *auditor, const struct subject *subject,
                                  const struct record *record)
{
    bool passed = record->status == STATUS_PASSED;

    (void)auditor;
    if (subject->is_right)
        return passed ? FATE_PASSED : FATE_RIGHT_REJECTED;
    if (subject->name)
        return passed ? FATE_HOLE : FATE_CAUGHT;
    if (record->status == STATUS_COMPILE_ERROR)
        return FATE_NOT_COMPILED;
    return passed ? FATE_UNDECIDED : FATE_CAUGHT;
}

static enum fate by_further_cases(const struct auditor *auditor, const struct subject *subject,
                                  const struct record *record)
{
    const char *reading = auditor->original_reading;

    (void)subject;
    if (record->status != STATUS_PASSED)
        return FATE_HOLE;
    return reading && record->reading && strcmp(reading, record->reading) != 0 ? FATE_OTHER_READING
                                                                               : FATE_NO_DIFFERENCE;
}

/* A suite that fails the original would seem to catch every mutant. */
static int prove_original(struct auditor *auditor, const struct examiner *examiner,
                          const struct suite *suite, struct error *err)
{
    struct record record;
    struct subject subject = {0};

    judge_source(auditor, examiner, &auditor->original, &record);
    note_fault(&record, suite, &subject);
    int result = require_score(&record, err);
    if (result == 0 && record.status != STATUS_PASSED)
        result =
            fail_input(err,
                       "the right program, %s, loses marks (%s), so its mutants would prove "
                       "nothing; check the expected outputs and the settings",
                       auditor->audit->original, subject.fault ? subject.fault : "no cause given");
    subject_release(&subject);
    replace_string(&auditor->original_reading, xstrdup(record.reading));
    record_release(&record);
    return result;
}

static int find_same_code(const struct auditor *auditor, const struct examiner *examiner,
                          struct error *err)
{
    const struct subjects *mutants = &auditor->audit->mutants;
    char *original = NULL;
    int result = hash_code(auditor, examiner, &auditor->original, &original, err);

    for (size_t i = 0; result == 0 && original && i < mutants->count; i++) {
        struct subject *subject = &mutants->items[i];
        char *hash = NULL;

        if (subject->fate == FATE_UNDECIDED)
            result = hash_code(auditor, examiner, &subject->changed, &hash, err);
        if (hash && strcmp(hash, original) == 0)
            subject->fate = FATE_SAME_CODE;
        free(hash);
    }
    free(original);
    return result;
}

static struct examiner *open_judge(const struct assignment *assignment, bool isolate,
                                   const struct audit_request *request, struct error *err)
{
    struct judge_options options = {.isolate = isolate,
                                    .allow_unconfined = request->judge.allow_unconfined,
                                    .status_only = true};

    return examiner_open(assignment, &options, err);
}

static int try_audited_suite(struct auditor *auditor, const struct assignment *audited,
                             struct error *err)
{
    struct audit *audit = auditor->audit;
    struct examiner *examiner =
        open_judge(audited, auditor->request->judge.isolate, auditor->request, err);
    struct round examples = {auditor, examiner, &audited->suite, "Examples",
                             .decide = by_audited_suite};
    struct round mutants = {auditor, examiner, &audited->suite, "Mutants",
                            .decide = by_audited_suite};
    int result = -1;

    if (!examiner)
        return -1;
    audit->case_count = audited->suite.count;
    if (prove_original(auditor, examiner, &audited->suite, err) == 0 &&
        play_round(examples, &audit->examples, err) == 0 &&
        play_round(mutants, &audit->mutants, err) == 0)
        result = find_same_code(auditor, examiner, err);
    examiner_close(examiner);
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
    if (audit->further_case_count && subjects_count(&audit->mutants, FATE_UNDECIDED)) {
        struct examiner *examiner = open_judge(&further.assignment, false, request, err);
        struct round survivors = {auditor, examiner, &further.assignment.suite, "Survivors",
                                  .decide = by_further_cases};

        result = examiner ? play_round(survivors, &audit->mutants, err) : -1;
        if (examiner)
            examiner_close(examiner);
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
    files_release(&auditor.original);
    free(auditor.original_reading);
    return result;
}

static void subjects_release(struct subjects *subjects)
{
    for (size_t i = 0; i < subjects->count; i++)
        subject_release(&subjects->items[i]);
    free(subjects->items);
}

void audit_release(struct audit *audit)
{
    free(audit->title);
    free(audit->original);
    subjects_release(&audit->examples);
    subjects_release(&audit->mutants);
    *audit = (struct audit){0};
}

size_t subjects_count(const struct subjects *subjects, enum fate fate)
{
    size_t count = 0;

    for (size_t i = 0; i < subjects->count; i++)
        count += subjects->items[i].fate == fate;
    return count;
}

bool audit_is_clean(const struct audit *audit)
{
    return subjects_count(&audit->mutants, FATE_CAUGHT) &&
           !subjects_count(&audit->examples, FATE_RIGHT_REJECTED) &&
           !subjects_count(&audit->examples, FATE_HOLE) &&
           !subjects_count(&audit->mutants, FATE_HOLE);
}
