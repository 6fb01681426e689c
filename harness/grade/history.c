#include "grade/history.h"

#include <stdlib.h>

/* One that no origin holds is taken for the same only while it is the latest: otherwise it has come
 * back after another. Returns the count if there is none. */
static size_t find_known(const struct student *student, struct key identity, size_t origin)
{
    size_t i = 0;

    for (; i < student->submission_count; i++) {
        const struct stored_submission *known = &student->submissions[i];

        if (known->order && key_equal(known->identity, identity) &&
            (known->origin == origin || (!known->origin && known == student_latest(student))))
            break;
    }
    return i;
}

/* So that a run which changes nothing leaves the ledger as it was. */
static void renumber(struct student *student)
{
    size_t *orders = xcalloc(student->submission_count, sizeof *orders);

    for (size_t i = 0; i < student->submission_count; i++)
        for (size_t j = 0; j < student->submission_count; j++)
            orders[i] += student->submissions[j].order &&
                         student->submissions[j].order <= student->submissions[i].order;
    for (size_t i = 0; i < student->submission_count; i++)
        student->submissions[i].order = orders[i];
    free(orders);
}

static void refresh(struct stored_submission *known, const struct stored_submission *found,
                    bool named)
{
    struct submission details = submission_copy(&found->details);

    /* A remembered path may be spelt otherwise than it was typed. */
    if (!named && known->details.path)
        replace_string(&details.path, xstrdup(known->details.path));
    /* A time that the files do not carry came from a gradebook. */
    if (!details.submitted_at && known->details.submitted_at) {
        details.submitted_at = xstrdup(known->details.submitted_at);
        details.due_at = xstrdup(known->details.due_at);
        details.late = known->details.late;
    }
    submission_release(&known->details);
    known->details = details;
    known->source = found->source;
    known->text = found->text;
    known->identity = found->identity;
    known->together = found->together;
}

bool history_add(struct student *student, const struct stored_submission *found, size_t count,
                 size_t origin, bool named)
{
    size_t *indexes = xcalloc(count, sizeof *indexes), held = 0;
    size_t last = student->submission_count ? student_latest(student)->order : 0;
    bool any_new = false;

    for (size_t i = 0; i < count; i++) {
        indexes[i] = find_known(student, found[i].identity, origin);
        bool is_new = indexes[i] == student->submission_count;
        struct stored_submission *known =
            is_new ? APPEND(student->submissions, student->submission_count)
                   : &student->submissions[indexes[i]];

        /* An earlier one keeps what a gradebook said of it while it was the latest. */
        if (is_new || named || known->order == last)
            refresh(known, &found[i], named);
        any_new = any_new || is_new;
    }
    for (size_t i = 0; i < student->submission_count; i++) {
        if (student->submissions[i].origin == origin) {
            student->submissions[i].origin = 0;
            held++;
        }
    }
    for (size_t i = 0; i < count; i++) {
        student->submissions[indexes[i]].origin = origin;
        if (named || any_new || held > count)
            student->submissions[indexes[i]].order = ++last;
    }
    renumber(student);
    free(indexes);
    return any_new;
}

static bool is_held_by(const struct student *student, size_t origin)
{
    for (size_t i = 0; i < student->submission_count; i++)
        if (student->submissions[i].origin == origin)
            return true;
    return false;
}

size_t history_outlasting_origin(const struct ledger *ledger, const struct student *student,
                                 struct key identity, size_t class_size)
{
    const struct stored_submission *latest = student_latest(student);
    size_t size = 0;
    bool is_older = false;

    for (size_t i = 0; i < student->submission_count; i++) {
        const struct stored_submission *known = &student->submissions[i];

        is_older = is_older || (known->origin && known->origin != latest->origin &&
                                key_equal(known->identity, identity));
    }
    if (!is_older || key_equal(latest->identity, identity))
        return 0;
    for (size_t i = 0; i < ledger->count; i++)
        size += is_held_by(ledger->students[i], latest->origin);
    return 2 * size <= class_size ? latest->origin : 0;
}

void history_put_last(struct student *student, size_t origin)
{
    for (size_t i = 0; i < student->submission_count; i++)
        if (student->submissions[i].origin == origin && student->submissions[i].order)
            student->submissions[i].order += student->submission_count;
    renumber(student);
}

void history_withdraw_unheld(struct student *student)
{
    for (size_t i = 0; i < student->submission_count; i++)
        if (!student->submissions[i].origin)
            student->submissions[i].order = 0;
    renumber(student);
}

static bool has_all(const struct strlist *paths, const struct strlist *some)
{
    for (size_t i = 0; i < some->count; i++)
        if (!strlist_has(paths, some->items[i]))
            return false;
    return true;
}

const struct origin *origin_find(const struct ledger *ledger, const struct strlist *paths)
{
    for (size_t i = 0; i < ledger->origin_count; i++)
        if (ledger->origins[i].paths.count == paths->count &&
            has_all(paths, &ledger->origins[i].paths))
            return &ledger->origins[i];
    return NULL;
}

static void move_submissions(const struct ledger *ledger, size_t from, size_t to)
{
    for (size_t i = 0; i < ledger->count; i++)
        for (size_t j = 0; j < ledger->students[i]->submission_count; j++)
            if (ledger->students[i]->submissions[j].origin == from)
                ledger->students[i]->submissions[j].origin = to;
}

size_t origin_add(struct ledger *ledger, struct origin origin, bool alone)
{
    const struct origin *same = origin_find(ledger, &origin.paths);
    struct origin *old = ledger->origins;
    size_t old_count = ledger->origin_count;

    origin.number = 1;
    for (size_t i = 0; i < old_count; i++)
        if (old[i].number >= origin.number)
            origin.number = old[i].number + 1;
    if (same)
        origin.number = same->number;
    ledger->origins = NULL;
    ledger->origin_count = 0;
    for (size_t i = 0; i < old_count; i++) {
        bool is_covered = has_all(&origin.paths, &old[i].paths);

        if (!is_covered && !alone) {
            *APPEND(ledger->origins, ledger->origin_count) = old[i];
            continue;
        }
        move_submissions(ledger, old[i].number, is_covered ? origin.number : 0);
        strlist_release(&old[i].paths);
        free(old[i].student_depth);
    }
    free(old);
    *APPEND(ledger->origins, ledger->origin_count) = origin;
    return origin.number;
}
