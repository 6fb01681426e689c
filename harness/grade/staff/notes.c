#include "grade/staff/notes.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/file.h"
#include "base/text.h"
#include "grade/records.h"
#include "grade/staff/staff_sheet.h"
#include "grade/store/store.h"

enum { NOTE = 1, SET, PROGRAM };

struct reading {
    struct note *notes;
    size_t count;
};

static int take_row(void *context, const struct staff_row *row, struct error *err)
{
    struct reading *reading = context;
    char *text = staff_words(row->cells[NOTE]);
    struct note note = {row->student ? row->student->id : (char *)row->cells[0],
                        text,
                        (char *)row->marker,
                        *row->cells[SET] ? (char *)row->cells[SET] : NULL,
                        *row->typed_at ? (char *)row->typed_at : NULL,
                        .failure = key_parse(row->cells[SET]),
                        .program = key_parse(row->cells[PROGRAM])};
    int result = note.set && !key_is_set(note.failure)
                     ? fail_input(err,
                                  "the set is '%s', and not one from the class page; quote a note "
                                  "that has a comma, or empty that cell",
                                  note.set)
                     : 0;

    if (result == 0 && (text || note.typed_at))
        fields_copy(note_fields, &note, APPEND(reading->notes, reading->count));
    free(text);
    return result;
}

static const struct staff_form form = {.columns = {"like", "note", "set", "program"},
                                       .is_made_by_page = true,
                                       .needed = 2,
                                       .take = take_row};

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

/* The note as it was at the last run: with the same words, or else with similar ones that are gone.
 */
static const struct note *find_earlier(const struct reading *before, const struct reading *now,
                                       const struct note *note)
{
    const struct note *found = find_same(before, note);

    for (const struct note *it = before->notes; !found && it < before->notes + before->count; it++)
        if (is_of_same_set(it, note) && !find_same(now, it) &&
            (it->set ||
             2 * text_distance(bytes_of(it->text), bytes_of(note->text)) < strlen(it->text)))
            found = it;
    return found;
}

static void tie(struct note *note, const struct graded *like)
{
    if (like->way_count) {
        note->failure = like->ways[like->way_count - 1].failure;
        note->program = like->ways[like->way_count - 1].program;
    }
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
    for (struct note *note = now.notes; note < now.notes + now.count; note++) {
        const struct note *earlier = find_earlier(&before, &now, note);
        const struct student *like = ledger_find(ledger, note->like);
        struct graded seen = {0};
        struct error damaged;

        if (is_outdated(note, &now))
            continue;
        if (earlier) {
            note->failure = earlier->failure;
            note->program = earlier->program;
        } else if (!note->set && like && like->is_published &&
                   records_build(results, like, &seen, &damaged) == 0) {
            tie(note, &seen);
        }
        graded_release(&seen);
        fields_copy(note_fields, note, APPEND(ledger->notes, ledger->note_count));
    }
    notes_release(before.notes, before.count);
    notes_release(now.notes, now.count);
    free(folder);
    return result;
}

/* Its own program shows what the failure is under today's cases. With that gone, any other that has
 * the failure stands for it from now on. Returns the way, or NULL if no one has it. */
static const struct way *follow(struct note *note, const struct way *ways, size_t count)
{
    const struct way *found = NULL;

    for (const struct way *way = ways; way < ways + count; way++)
        if (key_equal(way->program, note->program) ||
            (!found && key_equal(way->failure, note->failure)))
            found = way;
    if (found) {
        note->failure = found->failure;
        note->program = found->program;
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
