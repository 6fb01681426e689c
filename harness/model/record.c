#include "model/record.h"

#include <stdlib.h>

#include "base/hash.h"
#include "base/text.h"

static char *printable_or_null(const char *raw)
{
    enum { LONGEST = 1024 };

    return raw ? text_printable_line(bytes_of(raw), LONGEST) : NULL;
}

void record_init(struct record *record, const struct submission *submission)
{
    *record = (struct record){
        .id = printable_or_null(submission->id),
        .name = printable_or_null(submission->name),
        .source_path = printable_or_null(submission->path),
        .submitted_at = printable_or_null(submission->submitted_at),
        .late = submission->late,
        .attention[ATTENTION_SEVERAL_FILES] = submission->several_candidates,
    };
    if (submission->state == SUBMISSION_READY)
        record->source_sha256 = hash_hex(buf_bytes(&submission->source));
    for (size_t i = 0; i < submission->notes.count; i++)
        findings_add(&record->findings, FINDING_NOTE,
                     printable_or_null(submission->notes.items[i]));
}

static void drop_marks(struct record *record)
{
    for (size_t i = 0; i < record->group_count; i++)
        free(record->groups[i].name);
    free(record->groups);
    record->groups = NULL;
    record->group_count = 0;
    record->score = record->penalty = 0;
    record->cases.passed = record->cases.under_valgrind = 0;
    replace_string(&record->next_step, NULL);
    findings_release(&record->findings);
    strlist_release(&record->failed_cases);
}

void record_fail(struct record *record, const char *cause)
{
    drop_marks(record);
    record->status = STATUS_GRADER_ERROR;
    replace_string(&record->error, text_printable(bytes_of(cause)));
}

void record_release(struct record *record)
{
    char *strings[] = {record->id,          record->name,        record->error,
                       record->reading,     record->assignment,  record->adjustment_reason,
                       record->source_name, record->source_path, record->source_sha256,
                       record->submitted_at};

    for (size_t i = 0; i < COUNT_OF(strings); i++)
        free(strings[i]);
    drop_marks(record);
    view_release(&record->walkthrough);
    strlist_release(&record->tools);
    strlist_release(&record->containment);
    *record = (struct record){0};
}

bool record_has_score(const struct record *record)
{
    return record->status == STATUS_PASSED || record->status == STATUS_FAILED ||
           record->status == STATUS_COMPILE_ERROR;
}

bool group_is_full(const struct group_result *group)
{
    return group->score >= group->max_score && group->passed >= group->total;
}

static bool found_a_fault(const struct record *record)
{
    for (size_t i = 0; i < record->findings.count; i++) {
        enum finding_kind kind = record->findings.items[i].kind;

        if (kind != FINDING_NOTE && kind != FINDING_FUNCTION)
            return true;
    }
    /* A function finding is only advice unless a group lost marks by it. */
    for (size_t i = 0; i < record->group_count; i++)
        if (record->groups[i].score < record->groups[i].max_score)
            return true;
    return false;
}

enum exit_status record_exit_status(const struct record *record)
{
    switch (record->status) {
    case STATUS_PASSED:
        return EXIT_FULL_MARKS;
    case STATUS_FAILED:
    case STATUS_COMPILE_ERROR:
    case STATUS_MISSING:
        return EXIT_MARKS_LOST;
    case STATUS_INCOMPLETE:
        return found_a_fault(record) ? EXIT_MARKS_LOST : EXIT_GRADER_FAILED;
    case STATUS_GRADER_ERROR:
        break;
    }
    return EXIT_GRADER_FAILED;
}

const char *status_name(enum status status)
{
    static const char *const names[STATUS_COUNT] = {
        [STATUS_GRADER_ERROR] = "grader-error",
        [STATUS_PASSED] = "passed",
        [STATUS_FAILED] = "failed",
        [STATUS_COMPILE_ERROR] = "compile-error",
        [STATUS_MISSING] = "missing",
        [STATUS_INCOMPLETE] = "incomplete",
    };

    return names[status];
}

const char *attention_name(enum attention attention)
{
    static const char *const names[ATTENTION_COUNT] = {
        [ATTENTION_SEVERAL_FILES] = "several-files",
        [ATTENTION_WRONG_FORMAT] = "wrong-format",
        [ATTENTION_FAULT_AND_OUTPUT] = "wrong-output-beside-memory-fault",
        [ATTENTION_NOT_PORTABLE] = "not-portable",
        [ATTENTION_IDENTICAL] = "identical-files",
        [ATTENTION_STALE_ADJUSTMENT] = "stale-adjustment",
        [ATTENTION_REGRADE_FAILED] = "regrade-failed",
    };

    return names[attention];
}

struct tenths_text tenths_text(tenths value)
{
    struct tenths_text out;
    int whole = abs(value) / TENTHS_PER_POINT, rest = abs(value) % TENTHS_PER_POINT;

    if (rest)
        snprintf(out.text, sizeof out.text, "%s%d.%d", value < 0 ? "-" : "", whole, rest);
    else
        snprintf(out.text, sizeof out.text, "%d", value / TENTHS_PER_POINT);
    return out;
}
