#include "grade/publish/looks.h"

#include <stdlib.h>

#include "grade/remarks.h"

static const struct {
    int reason;
    const char *label;
} labels[] = {
    {LOOK_GRADER_ERROR, "the grader failed, so there is no mark"},
    {LOOK_CUT_ADJUSTMENT, "an adjustment was cut at the maximum or at 0"},
    {ATTENTION_STALE_REPAIR, "the source changed, so its repair was set aside"},
    {LOOK_IDLE_MARKS, "an adjustment or hand mark, but no mark to add it to"},
    {ATTENTION_AWAITS_HAND_MARKS, "awaiting hand marks, so not yet for upload"},
    {ATTENTION_LOCKED, "the LMS has locked the mark"},
    {ATTENTION_DRAFT, "a draft that was never submitted"},
    {LOOK_MISSING, "no source file"},
    {LOOK_COMPILE_ERROR, "did not compile"},
    {LOOK_HINT, "one small edit mends it, which `cgrade repair` accepts"},
    {ATTENTION_FAILS_ONLY_UNSEEN, "fails only the cases that students could not see"},
    {ATTENTION_BREAKS_RULE, "breaks a rule of the assignment"},
    {ATTENTION_CUT_SHORT, "some cases were failed on less than their full time"},
    {ATTENTION_PARTLY_CHECKED, "not every case was checked for memory faults"},
    {ATTENTION_NOT_PORTABLE, "written for another compiler"},
    {ATTENTION_SEVERAL_FILES, "several files to choose from"},
    {ATTENTION_WRONG_FORMAT, "right answers in the wrong format"},
    {ATTENTION_FAULT_AND_OUTPUT, "wrong output beside a memory fault"},
    {ATTENTION_IDENTICAL, "identical files"},
    {LOOK_REPAIRED, "repaired"},
    {LOOK_LATE, "late"},
};
/* A held mark is listed apart, and so are the five flags that hold one. */
_Static_assert(COUNT_OF(labels) + 6 == LOOK_COUNT, "each other reason has a label");

struct twin_set {
    const struct student *first;
    struct strlist ids;
};

static void add_twin(struct looks *looks, const struct student *first, const char *id)
{
    size_t i = 0;

    while (i < looks->set_count && looks->sets[i].first != first)
        i++;
    if (i == looks->set_count)
        APPEND(looks->sets, looks->set_count)->first = first;
    strlist_add(&looks->sets[i].ids, id);
}

void looks_add(struct looks *looks, const struct student *student, const struct graded *graded)
{
    const struct record *record = &graded->record;
    const struct hint *hint = &record->hint;
    bool holds[LOOK_COUNT] = {
        [LOOK_GRADER_ERROR] = record->status == STATUS_GRADER_ERROR,
        [LOOK_COMPILE_ERROR] = record->status == STATUS_COMPILE_ERROR,
        [LOOK_MISSING] = record->status == STATUS_MISSING,
        [LOOK_IDLE_MARKS] =
            (record->adjustment || student->hand_mark_count) && !record_has_score(record),
        [LOOK_REPAIRED] = record->repair.reason != NULL,
        [LOOK_LATE] = record->late,
    };

    for (int reason = 0; reason < LOOK_COUNT; reason++)
        if (reason < ATTENTION_COUNT ? record->attention[reason] : holds[reason])
            strlist_add(&looks->students[reason], record->id);
    if (graded->final.cut)
        strlist_take(&looks->students[LOOK_CUT_ADJUSTMENT],
                     xasprintf("%s (%s of %s counts)", record->id,
                               tenths_text(record->adjustment - graded->final.cut).text,
                               tenths_text(record->adjustment).text));
    if (hint->place.line)
        strlist_take(&looks->students[LOOK_HINT],
                     hint->makes_it_compile
                         ? xasprintf("%s (would get %s)", record->id, tenths_text(hint->score).text)
                         : xstrdup(record->id));
    if (student->first_twin)
        add_twin(looks, student->first_twin, record->id);
}

/* Those who share a file are listed together: "a = b, c = d". */
static char *list_twins(const struct looks *looks, const char *label)
{
    size_t count = looks->students[ATTENTION_IDENTICAL].count, listed = 0;
    struct buf line = {0};

    buf_printf(&line, "%s (%zu): ", label, count);
    for (size_t i = 0; i < looks->set_count; i++)
        for (size_t n = 0; n < looks->sets[i].ids.count && listed < MOST_LISTED; n++, listed++)
            buf_printf(&line, "%s%s", n ? " = " : i ? ", " : "", looks->sets[i].ids.items[n]);
    if (count > listed)
        buf_printf(&line, " and %zu more", count - listed);
    return buf_detach(&line);
}

void looks_list(const struct looks *looks, struct strlist *lines)
{
    for (size_t i = 0; i < COUNT_OF(labels); i++) {
        const struct strlist *students = &looks->students[labels[i].reason];

        if (students->count)
            strlist_take(lines, labels[i].reason == ATTENTION_IDENTICAL
                                    ? list_twins(looks, labels[i].label)
                                    : remark_listing(labels[i].label, students));
    }
}

void looks_release(struct looks *looks)
{
    for (int reason = 0; reason < LOOK_COUNT; reason++)
        strlist_release(&looks->students[reason]);
    for (size_t i = 0; i < looks->set_count; i++)
        strlist_release(&looks->sets[i].ids);
    free(looks->sets);
}
