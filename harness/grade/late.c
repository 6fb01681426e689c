#include "grade/late.h"

#include <string.h>

#include "base/formats/timestamp.h"
#include "base/text.h"

enum { DAY = 24 * 60 * 60, PERCENT = 100 };

static unsigned days_begun(long seconds)
{
    return seconds > 0 ? (unsigned)((seconds + DAY - 1) / DAY) : 0;
}

/* By the clock, so that a day is still one day where the clocks change. */
static unsigned days_after(time_t handed_in, time_t due)
{
    unsigned days = days_begun(handed_in + local_offset(handed_in) - due - local_offset(due));

    return handed_in <= due ? 0 : days ? days : 1;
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
    const char *deadline = extension ? extension : class_deadline;
    struct deadline handed_in, due;
    struct error ignored;

    if (submission->submitted_at && deadline &&
        deadline_parse(submission->submitted_at, &handed_in, &ignored) == 0 &&
        deadline_parse(deadline, &due, &ignored) == 0) {
        unsigned days = days_after(handed_in.instant, due.instant);

        return (struct lateness){.late = days > 0,
                                 .days = days,
                                 .zone_unknown =
                                     !submission->commit &&
                                     days != days_after(handed_in.instant - due.skew, due.instant)};
    }
    /* Canvas marks what is late, so the rest of its download is known to be on time. */
    if (submission->late_seconds <= 0)
        return (struct lateness){.late = submission->late,
                                 .time_unknown = submission->late || submission->lms != LMS_CANVAS};

    unsigned days =
        days_begun(submission->late_seconds - seconds_of_extension(class_deadline, extension));
    return (struct lateness){.late = days > 0, .days = days};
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

size_t late_contenders(const struct student *student, const struct late_rule *rule,
                       const char *part, size_t *indexes)
{
    const struct stored_submission *latest = student_latest(student), *group = latest;
    size_t count = 0, later = 0;
    bool had_on_time = false, has_on_time = false, has_work = false;

    for (size_t i = before(student, SIZE_MAX); i < student->submission_count;
         i = before(student, student->submissions[i].order)) {
        const struct stored_submission *stored = &student->submissions[i];
        bool late = lateness_of(&stored->details, rule->deadline, student->extension).late;
        bool is_work = !part || (stored->details.state == SUBMISSION_READY &&
                                 stored->details.claim != CLAIM_IF_MOSTLY_RIGHT);

        if (!strings_equal(stored->details.part, part))
            continue;
        if (!came_together(stored, group)) {
            group = stored;
            latest = has_work ? latest : stored;
            later = count;
            had_on_time = has_on_time;
        }
        /* A clone's latest reading has all of its late commits. */
        bool counts =
            group == latest || (late ? rule->amount && !stored->details.commit
                                     : !had_on_time && (rule->amount || latest->details.commit));
        has_work = has_work || is_work;
        has_on_time = has_on_time || (is_work && !late);
        if (counts && !is_among(student, indexes, count, stored->identity)) {
            size_t at = count++ - later;

            memmove(indexes + at + 1, indexes + at, later * sizeof *indexes);
            indexes[at] = i;
        }
    }
    return count;
}
