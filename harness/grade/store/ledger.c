#include "grade/store/ledger.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct key submission_identity(const struct submission *details, struct key text)
{
    /* With a time, `late` follows from the deadline, which may move. */
    const char *when = details->submitted_at ? details->submitted_at : details->late ? "late" : "";
    char *facts = xasprintf("%s\n%s\n%s", text.hex, when, details->problem ? details->problem : "");
    struct key identity = key_of(bytes_of(facts));

    free(facts);
    return identity;
}

bool came_together(const struct stored_submission *a, const struct stored_submission *b)
{
    return a == b || (key_is_set(a->together) && key_equal(a->together, b->together) &&
                      a->origin == b->origin && a->order && b->order);
}

struct mark mark_of(const struct record *record)
{
    struct mark mark = {.status = record->status,
                        .has_score = record_has_score(record),
                        .late_penalty = record->late_penalty.points,
                        .adjustment = record->adjustment};

    mark.score = mark.has_score ? record->score : 0;
    for (size_t i = 0; i < record->group_count; i++)
        mark.by_hand += record->groups[i].by_hand ? record->groups[i].score : 0;
    return mark;
}

struct tenths_text mark_text(struct mark mark)
{
    struct tenths_text out = tenths_text(mark.score);

    if (!mark.has_score)
        snprintf(out.text, sizeof out.text, "%s", status_name(mark.status));
    return out;
}

struct stored_submission *student_latest(const struct student *student)
{
    struct stored_submission *latest = student->submissions;

    for (size_t i = 1; i < student->submission_count; i++)
        if (student->submissions[i].order > latest->order)
            latest = &student->submissions[i];
    return latest;
}

const struct stored_submission *student_seen(const struct student *student)
{
    return student->mark.has_score ? &student->submissions[student->counted.submission]
                                   : student_latest(student);
}

struct submission student_submission(const struct student *student, size_t index)
{
    struct submission submission = submission_copy(&student->submissions[index].details);

    replace_string(&submission.id, xstrdup(student->id));
    replace_string(&submission.name, xstrdup(student->name));
    return submission;
}

const struct stored_submission *student_latest_upload(const struct student *student)
{
    const struct stored_submission *latest = NULL;

    for (size_t i = 0; i < student->submission_count; i++)
        if (student->submissions[i].details.lms != LMS_NONE &&
            (!latest || student->submissions[i].order >= latest->order))
            latest = &student->submissions[i];
    return latest;
}

void student_set_download(const struct student *student, struct submission *submission)
{
    const struct stored_submission *upload = student_latest_upload(student);

    if (upload) {
        submission->lms = upload->details.lms;
        replace_string(&submission->download_name, xstrdup(upload->details.download_name));
    }
}

char *student_feedback_name(const char *file_name)
{
    return xasprintf("feedback/%s.txt", file_name);
}

bool student_is_repaired(const struct student *student, const struct judged *judged)
{
    return !key_equal(judged->source, student->submissions[judged->submission].source);
}

/* Where the student is, or would go. */
static size_t place_of(const struct ledger *ledger, const char *id)
{
    size_t low = 0, high = ledger->count;

    while (low < high) {
        size_t middle = low + (high - low) / 2;

        if (strverscmp(ledger->students[middle]->id, id) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

struct student *ledger_find(const struct ledger *ledger, const char *id)
{
    size_t at = place_of(ledger, id);

    return at < ledger->count && strcmp(ledger->students[at]->id, id) == 0 ? ledger->students[at]
                                                                           : NULL;
}

struct student *ledger_enter(struct ledger *ledger, const char *id)
{
    struct student *student = ledger_find(ledger, id);

    if (student)
        return student;
    size_t at = place_of(ledger, id);
    student = xcalloc(1, sizeof *student);
    student->id = xstrdup(id);
    ledger->students = grow_by_one(ledger->students, ledger->count, sizeof(struct student *));
    for (size_t i = ledger->count++; i > at; i--)
        ledger->students[i] = ledger->students[i - 1];
    ledger->students[at] = student;
    return student;
}

void hand_marks_release(struct hand_mark *marks, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        free(marks[i].group);
        free(marks[i].comment);
        free(marks[i].tag);
    }
    free(marks);
}

void repairs_release(struct repair *repairs, size_t count)
{
    for (size_t i = 0; i < count; i++)
        free(repairs[i].path);
    free(repairs);
}

void ledger_remove(struct ledger *ledger, size_t index)
{
    struct student *student = ledger->students[index];
    char *strings[] = {
        student->id,    student->name,  student->section,   student->file_name,
        student->error, student->doubt, student->extension, student->adjustment.reason};

    for (ledger->count--; index < ledger->count; index++)
        ledger->students[index] = ledger->students[index + 1];
    for (size_t i = 0; i < COUNT_OF(strings); i++)
        free(strings[i]);
    for (size_t i = 0; i < student->submission_count; i++)
        submission_release(&student->submissions[i].details);
    free(student->submissions);
    free(student->judged);
    strlist_release(&student->logins);
    strlist_release(&student->released);
    hand_marks_release(student->hand_marks, student->hand_mark_count);
    repairs_release(student->repairs, student->repair_count);
    free(student);
}

void ledger_release(struct ledger *ledger)
{
    while (ledger->count)
        ledger_remove(ledger, ledger->count - 1);
    free(ledger->students);
    ledger_index_names(ledger);
    for (size_t i = 0; i < ledger->origin_count; i++) {
        strlist_release(&ledger->origins[i].paths);
        free(ledger->origins[i].student_depth);
    }
    free(ledger->origins);
    strlist_release(&ledger->option_names);
    strlist_release(&ledger->option_values);
    free(ledger->source_name);
    free(ledger->deadline);
    free(ledger->unlogged_changes);
    *ledger = (struct ledger){0};
}
