#include "grade/late.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "base/timestamp.h"

enum { DAY = 24 * 60 * 60, PERCENT = 100 };

static time_t seconds_on_clock(const struct timestamp *clock)
{
    struct tm fields = {0};

    strptime(clock->text, "%Y-%m-%dT%H:%M:%S", &fields);
    return timegm(&fields);
}

/* A time with no zone is held against the deadline as that is written. */
static bool seconds_after(const char *submitted_at, const char *deadline, long *seconds)
{
    struct deadline handed_in, due;
    struct error ignored;

    if (!submitted_at || !deadline || deadline_parse(submitted_at, &handed_in, &ignored) < 0 ||
        deadline_parse(deadline, &due, &ignored) < 0)
        return false;
    bool has_zone = strlen(submitted_at) > strlen(handed_in.clock.text);
    *seconds = has_zone ? handed_in.instant - due.instant
                        : seconds_on_clock(&handed_in.clock) - seconds_on_clock(&due.clock);
    return true;
}

static long seconds_of_extension(const char *class_deadline, const char *extension)
{
    struct deadline common, own;
    struct error ignored;

    if (!class_deadline || !extension || deadline_parse(class_deadline, &common, &ignored) < 0 ||
        deadline_parse(extension, &own, &ignored) < 0)
        return 0;
    return own.instant - common.instant;
}

struct lateness lateness_of(const struct submission *submission, const char *class_deadline,
                            const char *extension)
{
    long seconds;

    if (!seconds_after(submission->submitted_at, extension ? extension : class_deadline,
                       &seconds)) {
        /* Canvas marks what is late, so the rest of its download is known to be on time. */
        bool is_on_time = !submission->late && submission->lms == LMS_CANVAS;

        if (submission->late_seconds <= 0)
            return (struct lateness){.late = submission->late, .time_unknown = !is_on_time};
        seconds = submission->late_seconds - seconds_of_extension(class_deadline, extension);
    }
    if (seconds <= 0)
        return (struct lateness){0};
    return (struct lateness){.late = true, .days = (unsigned)((seconds + DAY - 1) / DAY)};
}

tenths late_penalty(const struct late_rule *rule, unsigned days, tenths max_score)
{
    int64_t penalty = (int64_t)rule->amount * (rule->per_day ? days : days > 0);

    if (rule->is_percent)
        penalty = penalty * max_score / ((int64_t)PERCENT * TENTHS_PER_POINT);
    return penalty < max_score ? (tenths)penalty : max_score;
}

void late_add_time(struct buf *out, const char *words, const char *time)
{
    size_t date = strlen("2026-03-02");
    bool has_t = strlen(time) > date && time[date] == 'T';

    buf_add_string(out, words);
    buf_add_string(out, time);
    if (has_t)
        out->data[out->len - strlen(time) + date] = ' ';
}

char *late_reason(const struct late_rule *rule, unsigned days, const char *submitted_at,
                  const char *deadline)
{
    struct buf reason = {0};

    if (rule->per_day)
        buf_printf(&reason, "%u day%s ", days, plural(days));
    buf_printf(&reason, "late, at %s%s%s", tenths_text(rule->amount).text,
               rule->is_percent                   ? "%"
               : rule->amount == TENTHS_PER_POINT ? " point"
                                                  : " points",
               rule->per_day ? " for each day begun" : "");
    if (submitted_at && deadline) {
        late_add_time(&reason, ": due ", deadline);
        late_add_time(&reason, ", handed in ", submitted_at);
    }

    char *text = text_printable(buf_bytes(&reason));
    buf_release(&reason);
    return text;
}

static bool is_among(const struct student *student, const size_t *indexes, size_t count,
                     struct key identity)
{
    for (size_t i = 0; i < count; i++)
        if (key_equal(student->submissions[indexes[i]].identity, identity))
            return true;
    return false;
}

/* The index of the submission that came just before `order`, or the count if there is none. */
static size_t before(const struct student *student, size_t order)
{
    size_t found = student->submission_count, found_order = 0;

    for (size_t i = 0; i < student->submission_count; i++) {
        if (student->submissions[i].order < order && student->submissions[i].order > found_order) {
            found = i;
            found_order = student->submissions[i].order;
        }
    }
    return found;
}

size_t late_contenders(const struct student *student, const struct late_rule *rule, size_t *indexes)
{
    size_t count = 0;
    bool has_on_time = false;

    for (size_t i = before(student, SIZE_MAX); i < student->submission_count;
         i = before(student, student->submissions[i].order)) {
        const struct stored_submission *stored = &student->submissions[i];
        bool late = lateness_of(&stored->details, rule->deadline, student->extension).late;
        /* Commits between the deadline and the last are there only for others' extensions. */
        bool late_counts = stored->details.commit ? rule->amount && !count : rule->amount || !count;
        bool counts = late ? late_counts : !has_on_time && (rule->amount || !count);

        has_on_time = has_on_time || !late;
        if (counts && !is_among(student, indexes, count, stored->identity)) {
            memmove(indexes + 1, indexes, count++ * sizeof *indexes);
            indexes[0] = i;
        }
    }
    if (count == 0)
        indexes[count++] = before(student, SIZE_MAX);
    return count;
}
