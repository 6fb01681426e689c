#include "grade/staff/notes.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/file.h"
#include "grade/records.h"
#include "grade/staff/staff_sheet.h"
#include "grade/store/store.h"

enum { NOTE = 1, SET };

struct reading {
    struct note *notes;
    size_t count;
};

/* The page's `set` is a failure, a '-', and the program that it was typed for. */
static int take_row(void *context, const struct staff_row *row, struct error *err)
{
    struct reading *reading = context;
    const char *set = row->cells[SET];
    struct key failure = key_take(xstrndup(set, strcspn(set, "-")));

    if (*set && (!key_is_set(failure) || !set[KEY_DIGITS]))
        return fail_input(err,
                          "the set is '%s', and not one from the class page; quote a note that has "
                          "a comma, or empty that cell",
                          set);
    if (!*row->cells[NOTE] && !*row->typed_at)
        return 0;

    struct note *note = APPEND(reading->notes, reading->count);
    *note = (struct note){xstrdup(row->student ? row->student->id : row->cells[0]),
                          xstrdup(""),
                          xstrdup(row->marker),
                          staff_words(set),
                          staff_words(row->typed_at),
                          .failure = failure};
    staff_words_add(&note->text, row->cells[NOTE], "");
    if (*set)
        strlist_add(&note->programs, set + KEY_DIGITS + 1);
    return 0;
}

static const struct staff_form form = {
    .columns = {"like", "note", "set"}, .is_made_by_page = true, .needed = 2, .take = take_row};

static bool is_outdated(const struct note *note, const struct reading *reading)
{
    for (const struct note *it = reading->notes; it < reading->notes + reading->count; it++)
        if (note->set && strings_equal(it->set, note->set) &&
            strcasecmp(it->marker, note->marker) == 0 &&
            staff_typed_later(it->typed_at, note->typed_at))
            return true;
    return false;
}

static bool is_of_same_set(const struct note *a, const struct note *b)
{
    return strings_equal(a->set, b->set) && (a->set || strcmp(a->like, b->like) == 0);
}

static const struct note *find_same(const struct reading *among, const struct note *note)
{
    for (const struct note *it = among->notes; it < among->notes + among->count; it++)
        if (is_of_same_set(it, note) && strcmp(it->text, note->text) == 0)
            return it;
    return NULL;
}

/* A note of the last run's that this one may be a rewording of. */
static const struct note *find_vanished(const struct reading *before, const struct reading *now,
                                        const struct note *note)
{
    for (const struct note *it = before->notes; it < before->notes + before->count; it++)
        if (is_of_same_set(it, note) && key_is_set(it->failure) && !find_same(now, it))
            return it;
    return NULL;
}

static void tie(struct note *note, const struct graded *like)
{
    if (like->way_count) {
        note->failure = like->ways[like->way_count - 1].failure;
        strlist_add(&note->programs, like->ways[like->way_count - 1].program.hex);
    }
}

/* Finds the failure that a row means. */
static int recall(struct results *results, const struct reading *before, const struct reading *now,
                  struct note *note, struct error *err)
{
    const struct note *earlier = find_same(before, note);
    const struct student *like = ledger_find(&results->ledger, note->like);
    struct graded seen = {0};

    if (!earlier && !note->set && like && like->is_published &&
        records_build(results, like, &seen, err) == 0)
        tie(note, &seen);
    graded_release(&seen);
    if (!earlier)
        earlier = find_vanished(before, now, note);
    if (!earlier)
        return 0;
    if (!note->set && key_is_set(note->failure) && !key_equal(note->failure, earlier->failure))
        return fail_input(
            err,
            "a note like '%s' has new words, and that student now fails in another way. For those "
            "who have had the note, "
            "name one of them in its row. For the new way, first grade once without the row",
            note->like);
    note->failure = earlier->failure;
    strlist_release(&note->programs);
    strlist_add_all(&note->programs, &earlier->programs);
    return 0;
}

int notes_read(struct results *results, struct remarks *remarks, struct error *err)
{
    struct ledger *ledger = &results->ledger;
    char *folder = path_join(results->dir, NOTES_FOLDER);
    struct reading before = {ledger->notes, ledger->note_count}, now = {0};
    int result = dir_create(folder, err) < 0
                     ? -1
                     : staff_folder_read(folder, &form, ledger, &now, &remarks->doubts, err);

    ledger->notes = NULL;
    ledger->note_count = 0;
    for (struct note *note = now.notes; result == 0 && note < now.notes + now.count; note++) {
        if (is_outdated(note, &now))
            continue;
        result = recall(results, &before, &now, note, err);
        fields_copy(note_fields, note, APPEND(ledger->notes, ledger->note_count));
    }
    notes_release(before.notes, before.count);
    notes_release(now.notes, now.count);
    free(folder);
    return result;
}

/* The first of its programs that is still in the class shows what the failure is under today's
 * cases. Returns one who has it, or NULL. */
static const struct way *follow(struct note *note, const struct way *ways, size_t count)
{
    const struct way *found = NULL;

    for (size_t i = 0; !found && i < note->programs.count; i++)
        for (const struct way *way = ways; way < ways + count; way++)
            if (strcmp(way->program.hex, note->programs.items[i]) == 0)
                found = way;
    if (found)
        note->failure = found->failure;
    for (const struct way *way = ways; way < ways + count; way++) {
        if (!key_equal(way->failure, note->failure))
            continue;
        found = way;
        if (!strlist_has(&note->programs, way->program.hex))
            strlist_add(&note->programs, way->program.hex);
    }
    return found;
}

int notes_settle(struct results *results, struct remarks *remarks, struct error *err)
{
    struct ledger *ledger = &results->ledger;
    struct note *end = ledger->notes + ledger->note_count;
    struct strlist idle = {0}, narrow = {0};
    struct way *ways = NULL;
    size_t count = 0;
    int result = 0;

    for (size_t i = 0; result == 0 && ledger->note_count && i < ledger->count; i++) {
        struct graded graded;

        result = records_build(results, ledger->students[i], &graded, err);
        for (size_t k = 0; k < graded.way_count; k++)
            *APPEND(ways, count) = graded.ways[k];
        for (struct note *note = ledger->notes; note < end; note++)
            if (!key_is_set(note->failure) && strcmp(note->like, ledger->students[i]->id) == 0)
                tie(note, &graded);
        graded_release(&graded);
    }
    for (struct note *note = ledger->notes; note < end; note++) {
        const struct way *way = follow(note, ways, count);

        if (*note->text && (!way || way->is_unknown))
            strlist_add(way ? &narrow : &idle, note->like);
    }
    remark_on(&remarks->notes,
              "No one fails in that way now, so the note on each of these reaches no one", &idle);
    remark_on(&remarks->doubts,
              "An older cgrade judged these, so a note on them reaches others who fail alike only "
              "after a run with --afresh",
              &narrow);
    free(ways);
    return result;
}
