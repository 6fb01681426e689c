#include "grade/wholes.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "examine/parts.h"
#include "grade/late.h"

struct making {
    const struct assignment *sheet;
    const struct graded *graded;
    struct version *versions; /* one for each of those */
    size_t count;
    struct graded *wholes;
    size_t whole_count;
};

/* 0 if it was on time, and then a step for each day. */
static unsigned delay_of(const struct graded *version)
{
    struct lateness lateness = lateness_of(&version->stored->details, version->rules.late.deadline,
                                           version->student->extension);

    return lateness.late + lateness.days;
}

/* One that may not count comes last, since it is why its whole may not. */
static bool comes_after(const struct graded *one, const struct graded *other)
{
    const char *time = one->submission.submitted_at, *other_time = other->submission.submitted_at;
    int order = time && other_time ? strcmp(time, other_time) : 0;

    if (one->may_count != other->may_count)
        return other->may_count;
    if (delay_of(one) != delay_of(other))
        return delay_of(one) > delay_of(other);
    return order ? order > 0 : one->stored->order > other->stored->order;
}

static const struct graded *graded_of(const struct making *making, const struct version *version)
{
    return version ? &making->graded[version - making->versions] : NULL;
}

static void take_part(struct graded *whole, size_t index, const struct graded *part)
{
    whole->parts[index] = *part->judged;
    whole->lacks_files |= part->lacks_files;
    whole->fails_fresh_cases |= part->fails_fresh_cases;
    if (!whole->submission.doubt)
        whole->submission.doubt = xstrdup(part->submission.doubt);
    if (student_is_repaired(part->student, part->judged))
        whole->whole->source = key_join(whole->whole->source, part->judged->source);
    if (part->way_count)
        *APPEND(whole->ways, whole->way_count) = *part->ways;

    const struct submission *own = &part->submission;
    for (size_t i = 0; i < own->read_from.count && i < own->read_as.count; i++) {
        char *path = path_join(own->part, own->read_as.items[i]);

        strlist_add(&whole->submission.read_from, own->read_from.items[i]);
        strlist_add(&whole->submission.read_as,
                    files_find(&whole->files, path) ? path : own->read_as.items[i]);
        free(path);
    }
}

static void join_ways(struct graded *whole)
{
    struct way all = {0};

    for (size_t i = 0; i < whole->way_count; i++) {
        all.failure = key_join(all.failure, whole->ways[i].failure);
        all.program = key_join(all.program, whole->ways[i].program);
    }
    if (whole->way_count > 1)
        *APPEND(whole->ways, whole->way_count) = all;
}

static struct key text_of(const struct making *making, const struct version **chosen)
{
    struct files texts = {0}; /* only for its order */

    for (size_t i = 0; i < making->sheet->part_count; i++) {
        const struct graded *part = graded_of(making, chosen[i]);

        if (part && key_is_set(part->stored->text))
            files_put(&texts, part->stored->text.hex, bytes_of(part->stored->text.hex));
    }

    struct key text = key_take(texts.count ? files_hash(&texts) : NULL);
    files_release(&texts);
    return text;
}

static void add_whole(struct making *making, const struct version **chosen,
                      const struct graded *last)
{
    const struct assignment *sheet = making->sheet;
    struct graded *whole = APPEND(making->wholes, making->whole_count);

    *whole = (struct graded){.student = last->student,
                             .stored = last->stored,
                             .rules = last->rules,
                             .assignment = sheet,
                             .submission = submission_copy(&last->submission),
                             .may_count = last->may_count || making->whole_count == 1,
                             .is_solution = last->is_solution,
                             .parts = xcalloc(sheet->part_count, sizeof *whole->parts),
                             .whole = xcalloc(1, sizeof *whole->whole)};
    whole->judged = whole->whole;
    *whole->whole = *last->judged;
    whole->whole->source = last->stored->source;
    whole->whole->text = text_of(making, chosen);
    whole->submission.claim = CLAIM_ALWAYS;
    parts_gather_files(sheet, chosen, false, &whole->submission.files);
    parts_gather_files(sheet, chosen, true, &whole->files);
    strlist_release(&whole->submission.read_from);
    strlist_release(&whole->submission.read_as);
    for (size_t i = 0; i < sheet->part_count; i++)
        if (chosen[i])
            take_part(whole, i, graded_of(making, chosen[i]));
    join_ways(whole);
    parts_join(sheet, chosen, &last->submission, &whole->record);
    for (size_t i = 0; i < sheet->part_count; i++)
        if (chosen[i] && chosen[i]->files->count &&
            !came_together(graded_of(making, chosen[i])->stored, last->stored))
            findings_add(&whole->record.findings, FINDING_NOTE,
                         xstrdup("This part is from another of your submissions than the last."))
                ->part = xstrdup(sheet->parts[i].part);
}

/* Adds none if the last whole was just the same. */
static void try_whole(struct making *making, unsigned delay, bool of_any)
{
    const struct graded *last = NULL;

    for (size_t i = 0; i < making->count; i++) {
        const struct graded *it = &making->graded[i];
        bool is_open = (it->may_count || of_any) && delay_of(it) <= delay;

        making->versions[i] = (struct version){
            &it->submission, &it->files,
            is_open || it->record.status == STATUS_GRADER_ERROR ? &it->record : NULL};
    }

    const struct version **chosen = parts_choose(making->sheet, making->versions, making->count);
    for (size_t i = 0; i < making->sheet->part_count; i++) {
        const struct graded *part = graded_of(making, chosen[i]);

        if (part && part->record.status != STATUS_MISSING && (!last || comes_after(part, last)))
            last = part;
    }
    if (!making->whole_count || (last && (of_any ? !last->may_count : delay_of(last) == delay)))
        add_whole(making, chosen, last ? last : making->graded);
    free(chosen);
}

/* The least delay of any version that is above `delay`, or else UINT_MAX. */
static unsigned next_delay(const struct making *making, unsigned delay)
{
    unsigned next = UINT_MAX;

    for (size_t i = 0; i < making->count; i++)
        if (delay_of(&making->graded[i]) > delay && delay_of(&making->graded[i]) < next)
            next = delay_of(&making->graded[i]);
    return next;
}

struct graded *wholes_make(const struct assignment *sheet, const struct graded *versions,
                           size_t version_count, size_t *count)
{
    struct making making = {sheet, versions, xcalloc(version_count, sizeof(struct version)),
                            .count = version_count};

    if (!versions->rules.late.amount)
        try_whole(&making, UINT_MAX, false);
    else
        for (unsigned delay = 0; delay < UINT_MAX; delay = next_delay(&making, delay))
            try_whole(&making, delay, false);
    try_whole(&making, UINT_MAX, true);
    free(making.versions);
    *count = making.whole_count;
    return making.wholes;
}
