#include "grade/publish/looks.h"

#include <stdlib.h>
#include <string.h>

#include "grade/hand_score.h"
#include "grade/remarks.h"

#define IDENTICAL "identical files"

struct listing {
    char *label;
    struct strlist students;
};

static struct strlist *listed_under(struct listings *listings, const char *label)
{
    for (size_t i = 0; i < listings->count; i++)
        if (strcmp(listings->items[i].label, label) == 0)
            return &listings->items[i].students;

    struct listing *listing = APPEND(listings->items, listings->count);
    listing->label = xstrdup(label);
    return &listing->students;
}

/* "alee (ex2 ex4)", or NULL if no part that is no bonus has that status. The caller frees it. */
static char *with_parts(const struct record *record, enum status status)
{
    char *shown = NULL;

    for (size_t i = 0; record_has_score(record) && i < record->group_count; i++) {
        const struct group_result *group = &record->groups[i];

        if (group->part && group->part->status == status && !group->is_bonus)
            append_printf(&shown, "%s%s%s", shown ? "" : record->id, shown ? " " : " (",
                          group->name);
    }
    if (shown)
        append_printf(&shown, ")");
    return shown;
}

static bool has_hand_mark(const struct student *student)
{
    for (size_t i = 0; i < student->hand_mark_count; i++)
        if (hand_mark_is_given(&student->hand_marks[i]))
            return true;
    return false;
}

/* "alee (sum.c:99)", or NULL if the source has every line that has a comment. The caller frees it.
 */
static char *with_lost_line(const struct record *record)
{
    for (size_t i = 0; i < record->comments.count; i++) {
        const struct comment *it = &record->comments.items[i];

        if (it->place.line && !it->source_line)
            return xasprintf("%s (%s:%zu)", record->id, it->place.file, it->place.line);
    }
    return NULL;
}

static void add_reasons(struct listings *listings, const struct graded *graded)
{
    const struct record *record = &graded->record;
    const bool *flags = record->attention;
    char *cut = xasprintf("%s (%s of %s counts)", record->id,
                          tenths_text(record->adjustment - graded->final.cut).text,
                          tenths_text(record->adjustment).text);
    char *mended = xasprintf("%s (would get %s)", record->id, tenths_text(record->hint.score).text);
    char *lacking = with_parts(record, STATUS_MISSING);
    char *broken = with_parts(record, STATUS_COMPILE_ERROR);
    char *lost = with_lost_line(record);
    const struct {
        const char *label;
        bool holds;
        const char *shown; /* in place of the bare id */
    } reasons[] = {
        {"the grader failed, so there is no mark", .holds = record->status == STATUS_GRADER_ERROR},
        {"an adjustment was cut at the maximum or at 0", .holds = graded->final.cut, .shown = cut},
        {"the source changed, so its repair was set aside", .holds = flags[ATTENTION_STALE_REPAIR]},
        {"an adjustment or hand mark, but no mark to add it to",
         .holds =
             (record->adjustment || has_hand_mark(graded->student)) && !record_has_score(record)},
        {"a comment is on a file or line that the work lacks", .holds = lost, .shown = lost},
        {"awaiting hand marks, so not yet for upload", .holds = flags[ATTENTION_AWAITS_HAND_MARKS]},
        {"the LMS has locked the mark", .holds = flags[ATTENTION_LOCKED]},
        {"a draft that was never submitted", .holds = flags[ATTENTION_DRAFT]},
        {"no source file", .holds = record->status == STATUS_MISSING},
        {"a part is missing", .holds = lacking, .shown = lacking},
        {"did not compile", .holds = record->status == STATUS_COMPILE_ERROR},
        {"a part did not compile", .holds = broken, .shown = broken},
        {"one small edit mends it, which `cgrade repair` accepts", .holds = record->hint.place.line,
         .shown = record->hint.makes_it_compile ? mended : NULL},
        {"fails only the cases that students could not see",
         .holds = flags[ATTENTION_FAILS_ONLY_UNSEEN]},
        {"breaks a rule of the assignment", .holds = flags[ATTENTION_BREAKS_RULE]},
        {"some cases were failed on less than their full time",
         .holds = flags[ATTENTION_CUT_SHORT]},
        {"not every case was checked for memory faults", .holds = flags[ATTENTION_PARTLY_CHECKED]},
        {"written for another compiler", .holds = flags[ATTENTION_NOT_PORTABLE]},
        {"several files to choose from", .holds = flags[ATTENTION_SEVERAL_FILES]},
        {"right answers in the wrong format", .holds = flags[ATTENTION_WRONG_FORMAT]},
        {"wrong output beside a memory fault", .holds = flags[ATTENTION_FAULT_AND_OUTPUT]},
        {IDENTICAL, .holds = flags[ATTENTION_IDENTICAL]},
        {"repaired", .holds = record->repair.reason},
        {"late", .holds = record->late},
    };
    /* Eleven rows are not flags. A held mark is listed apart, and so are the six that hold one. */
    _Static_assert(COUNT_OF(reasons) - 11 + 7 == ATTENTION_COUNT, "each other flag has a row");

    for (size_t i = 0; i < COUNT_OF(reasons); i++) {
        /* Even a reason that does not hold takes its place in the order. */
        struct strlist *students = listed_under(listings, reasons[i].label);

        if (reasons[i].holds)
            strlist_add(students, reasons[i].shown ? reasons[i].shown : record->id);
    }
    free(lost);
    free(broken);
    free(lacking);
    free(mended);
    free(cut);
}

void looks_add(struct looks *looks, const struct graded *graded)
{
    const struct record *record = &graded->record;

    add_reasons(&looks->reasons, graded);
    for (size_t i = 0; i < record->held.count; i++)
        strlist_add(listed_under(&looks->held, record->held.items[i]), record->id);
    if (graded->student->first_twin)
        strlist_add(listed_under(&looks->twins, graded->student->first_twin->id), record->id);
}

/* Those who share a file are listed together: "a = b, c = d". */
static char *list_twins(const struct listings *twins, size_t count)
{
    struct buf line = {0};
    size_t listed = 0;

    buf_printf(&line, IDENTICAL " (%zu): ", count);
    for (size_t i = 0; i < twins->count; i++) {
        const struct strlist *ids = &twins->items[i].students;

        for (size_t n = 0; n < ids->count && listed < MOST_LISTED; n++, listed++)
            buf_printf(&line, "%s%s", n ? " = " : i ? ", " : "", ids->items[n]);
    }
    if (count > listed)
        buf_printf(&line, " and %zu more", count - listed);
    return buf_detach(&line);
}

void looks_list(const struct looks *looks, struct strlist *held, struct strlist *reasons)
{
    for (size_t i = 0; i < looks->held.count; i++)
        strlist_take(held,
                     remark_listing(looks->held.items[i].label, &looks->held.items[i].students));
    for (size_t i = 0; i < looks->reasons.count; i++) {
        const struct listing *reason = &looks->reasons.items[i];

        if (reason->students.count)
            strlist_take(reasons, strcmp(reason->label, IDENTICAL) == 0
                                      ? list_twins(&looks->twins, reason->students.count)
                                      : remark_listing(reason->label, &reason->students));
    }
}

static void listings_release(struct listings *listings)
{
    for (size_t i = 0; i < listings->count; i++) {
        free(listings->items[i].label);
        strlist_release(&listings->items[i].students);
    }
    free(listings->items);
}

void looks_release(struct looks *looks)
{
    listings_release(&looks->held);
    listings_release(&looks->reasons);
    listings_release(&looks->twins);
}
