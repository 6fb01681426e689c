#include "grade/store/ledger.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/hash.h"
#include "base/text.h"

void attempt_release(struct attempt *attempt)
{
    submission_release(&attempt->entry);
    free(attempt->source);
    free(attempt->assignment);
    free(attempt->tools);
    *attempt = (struct attempt){0};
}

char *attempt_verdict_key(const struct attempt *attempt)
{
    const struct submission *submission = &attempt->entry;
    const char *subject = attempt->source ? attempt->source : submission->problem;
    char *text = xasprintf("%s\n%s\n%d\n%s", attempt->assignment, attempt->tools,
                           (int)submission->state, subject ? subject : "");
    char *key = hash_hex(bytes_of(text));

    free(text);
    return key;
}

void adjustment_release(struct adjustment *adjustment)
{
    free(adjustment->reason);
    free(adjustment->source);
    *adjustment = (struct adjustment){0};
}

struct mark mark_of(const struct record *record)
{
    bool has_score = record_has_score(record);

    return (struct mark){record->status, has_score, has_score ? record->score : 0};
}

struct tenths_text mark_text(struct mark mark)
{
    struct tenths_text out = tenths_text(mark.score);

    if (!mark.has_score)
        snprintf(out.text, sizeof out.text, "%s", status_name(mark.status));
    return out;
}

char *student_feedback_name(const char *file_name)
{
    return xasprintf("feedback/%s.txt", file_name);
}

bool student_mark_changed(const struct student *student, const struct record *record)
{
    return !student->is_new &&
           strcmp(mark_text(student->mark).text, mark_text(mark_of(record)).text) != 0;
}

char *student_why_changed(const struct student *student)
{
    return student->changes.count ? strlist_join(&student->changes, "; ")
                                  : xstrdup("it was judged afresh, with nothing changed");
}

/* Where the student is, or would go. */
static size_t place_of(const struct roll *roll, const char *id)
{
    size_t low = 0, high = roll->count;

    while (low < high) {
        size_t middle = low + (high - low) / 2;

        if (strverscmp(roll->students[middle]->id, id) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

struct student *roll_find(const struct roll *roll, const char *id)
{
    size_t at = place_of(roll, id);

    return at < roll->count && strcmp(roll->students[at]->id, id) == 0 ? roll->students[at] : NULL;
}

static bool could_be_typed_as(const char *id, const char *typed)
{
    char *shown = text_printable_line(bytes_of(id), SIZE_MAX);
    bool alike = strcasecmp(shown + strspn(shown, "0"), typed + strspn(typed, "0")) == 0;

    free(shown);
    return alike;
}

struct student *roll_find_typed(const struct roll *roll, const char *typed)
{
    struct student *found = roll_find(roll, typed);
    size_t matches = 0;

    if (found)
        return found;
    for (size_t i = 0; i < roll->count; i++) {
        if (could_be_typed_as(roll->students[i]->id, typed)) {
            found = roll->students[i];
            matches++;
        }
    }
    return matches == 1 ? found : NULL;
}

struct student *roll_enter(struct roll *roll, const char *id)
{
    struct student *student = roll_find(roll, id);

    if (student)
        return student;
    size_t at = place_of(roll, id);
    student = xcalloc(1, sizeof *student);
    student->id = xstrdup(id);
    student->is_new = true;
    roll->students = grow_by_one(roll->students, roll->count, sizeof(struct student *));
    for (size_t i = roll->count++; i > at; i--)
        roll->students[i] = roll->students[i - 1];
    roll->students[at] = student;
    return student;
}

void roll_remove(struct roll *roll, size_t index)
{
    struct student *student = roll->students[index];

    for (roll->count--; index < roll->count; index++)
        roll->students[index] = roll->students[index + 1];
    if (student->offered)
        attempt_release(student->offered);
    free(student->offered);
    attempt_release(&student->attempt);
    adjustment_release(&student->adjustment);
    strlist_release(&student->changes);
    free(student->error);
    free(student->file_name);
    free(student->id);
    free(student);
}

static int by_source_then_id(const void *a, const void *b)
{
    const struct student *first = *(struct student *const *)a,
                         *second = *(struct student *const *)b;
    int order = strcmp(first->attempt.source, second->attempt.source);

    return order ? order : strverscmp(first->id, second->id);
}

void roll_find_twins(const struct roll *roll)
{
    struct student **sorted = xcalloc(roll->count, sizeof(struct student *));
    size_t count = 0;

    for (size_t i = 0; i < roll->count; i++)
        if (roll->students[i]->attempt.source)
            sorted[count++] = roll->students[i];
    qsort(sorted, count, sizeof(struct student *), by_source_then_id);
    for (size_t i = 1, first = 0; i < count; i++) {
        if (strcmp(sorted[i]->attempt.source, sorted[first]->attempt.source) == 0)
            sorted[i]->first_twin = sorted[first]->first_twin = sorted[first];
        else
            first = i;
    }
    free(sorted);
}

void roll_release(struct roll *roll)
{
    while (roll->count)
        roll_remove(roll, roll->count - 1);
    free(roll->students);
    free(roll->source_name);
    free(roll->adjustments_path);
    *roll = (struct roll){0};
}
