#include "grade/hand_score.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

struct source_tag source_tag(struct key text)
{
    struct source_tag tag;

    snprintf(tag.text, sizeof tag.text, SOURCE_TAG_START "%.12s",
             key_is_set(text) ? text.hex : "none");
    return tag;
}

bool hand_mark_is_for(const struct hand_mark *mark, struct key text)
{
    return mark->tag ? strcasecmp(mark->tag, source_tag(text).text) == 0
                     : key_equal(mark->text, text);
}

bool hand_marks_share_source(const struct hand_mark *a, const struct hand_mark *b)
{
    if (a->tag && b->tag)
        return strcasecmp(a->tag, b->tag) == 0;
    return a->tag ? hand_mark_is_for(a, b->text) : hand_mark_is_for(b, a->text);
}

bool hand_mark_is_given(const struct hand_mark *mark)
{
    return *mark->group && (!mark->lacks_points || mark->comments.count);
}

static bool has_item(const struct comments *list, const char *name)
{
    for (size_t i = 0; i < list->count; i++)
        if (strings_equal(list->items[i].item, name))
            return true;
    return false;
}

static bool has_items_of(const struct hand_mark *mark, const struct hand_mark *other)
{
    for (size_t i = 0; i < other->comments.count; i++)
        if (!has_item(&mark->comments, other->comments.items[i].item))
            return false;
    return true;
}

bool hand_marks_disagree(const struct hand_mark *a, const struct hand_mark *b)
{
    bool same_start = a->lacks_points || b->lacks_points
                          ? (a->lacks_points || a->is_full) && (b->lacks_points || b->is_full)
                          : a->points == b->points;

    return strcmp(a->group, b->group) == 0 && hand_mark_is_given(a) && hand_mark_is_given(b) &&
           hand_marks_share_source(a, b) && (a->typed_at || b->typed_at) &&
           !(same_start && has_items_of(a, b) && has_items_of(b, a));
}

const struct hand_mark *hand_mark_find(const struct student *student, const char *group,
                                       struct key text)
{
    const struct hand_mark *found = NULL;

    for (size_t i = 0; i < student->hand_mark_count; i++) {
        const struct hand_mark *mark = &student->hand_marks[i];

        if (strcmp(mark->group, group) != 0 || !hand_mark_is_given(mark))
            continue;
        if (!found ||
            (hand_marks_share_source(mark, found) ? found->lacks_points || !mark->lacks_points
                                                  : !hand_mark_is_for(found, text)))
            found = mark;
    }
    return found;
}

/* A line of another version that was never seen may be any line now, so it is to match none. */
static void add_comment(struct record *record, struct comment comment, bool is_stale)
{
    if (is_stale && comment.place.line && !comment.seen)
        comment.seen = "?";
    comments_add(&record->comments, &comment);
}

/* An item counts once, however often it is given. */
static tenths add_item(struct record *record, const struct rubric_item *item,
                       const struct comment *given, bool is_stale)
{
    tenths points = has_item(&record->comments, item->name) ? 0 : item->points;

    add_comment(record,
                (struct comment){item->sentence, given->place, NULL, item->name, item->group,
                                 points, given->seen},
                is_stale);
    return points;
}

static void score_group(const struct student *student, const struct hand_mark *first, bool is_stale,
                        const struct rubric *rubric, struct group_result *group,
                        struct record *record)
{
    tenths points = !first->lacks_points ? first->points : group->is_bonus ? 0 : group->max_score;
    struct strlist words = {0};

    for (size_t i = 0; i < student->hand_mark_count; i++) {
        const struct hand_mark *mark = &student->hand_marks[i];

        if (strcmp(mark->group, group->name) != 0 || !hand_mark_is_given(mark) ||
            !hand_marks_share_source(mark, first))
            continue;
        if (mark->comment && !strlist_has(&words, mark->comment))
            strlist_add(&words, mark->comment);
        for (size_t k = 0; k < mark->comments.count; k++) {
            const struct comment *given = &mark->comments.items[k];
            const struct rubric_item *item = given->item ? rubric_find(rubric, given->item) : NULL;

            points += item ? add_item(record, item, given, is_stale) : 0;
        }
    }
    group->score = tenths_clamped(points, group->max_score);
    group->awaited = false;
    replace_string(&group->comment, words.count ? strlist_join(&words, " ") : NULL);
    strlist_release(&words);
}

void hand_score_apply(const struct student *student, struct key text, const struct rubric *rubric,
                      struct record *record)
{
    for (size_t i = 0; i < record->group_count; i++) {
        struct group_result *group = &record->groups[i];
        const struct hand_mark *mark =
            group->by_hand ? hand_mark_find(student, group->name, text) : NULL;

        if (mark) {
            bool is_stale = !hand_mark_is_for(mark, text);

            score_group(student, mark, is_stale, rubric, group, record);
            record->score += group->score;
            record->attention[ATTENTION_STALE_HAND_MARK] |= is_stale;
        }
        record->attention[ATTENTION_AWAITS_HAND_MARKS] |= group->awaited;
    }
    for (size_t i = 0; i < student->hand_mark_count; i++) {
        const struct hand_mark *mark = &student->hand_marks[i];
        bool is_stale = !hand_mark_is_for(mark, text);

        for (size_t k = 0; !*mark->group && k < mark->comments.count; k++)
            add_comment(record, mark->comments.items[k], is_stale);
    }
}
