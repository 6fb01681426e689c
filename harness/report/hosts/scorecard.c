#include "report/hosts/scorecard.h"

#include <stdlib.h>
#include <string.h>

#include "report/corrections.h"
#include "report/phrases.h"

static bool has_name(const struct scorecard *card, const char *name)
{
    for (size_t i = 0; i < card->count; i++)
        if (strcmp(card->items[i].name, name) == 0)
            return true;
    return false;
}

/* Takes over `item.remark`. A group may bear any name, and GitLab drops a test that repeats one. */
static void add_item(struct scorecard *card, const char *name, struct score_item item)
{
    item.name = xstrdup(name);
    for (size_t copy = 2; has_name(card, item.name); copy++)
        replace_printf(&item.name, "%s (%zu)", name, copy);
    *APPEND(card->items, card->count) = item;
    card->score += item.score;
    card->has_error |= item.state == ITEM_ERROR;
}

static void add_group(struct scorecard *card, const struct record *record,
                      const struct group_result *group)
{
    struct score_item item = {.remark = phrase_group(record, group)};

    if (group_is_unsettled(record, group))
        item.state = ITEM_SKIPPED;
    else if (!group_is_full(group) && !group->by_hand)
        item.state = group->is_bonus ? ITEM_SKIPPED : ITEM_FAILED;
    if (record_has_score(record)) {
        item.score = group->score;
        item.max_score = group->is_bonus ? 0 : group->max_score;
        replace_printf(&item.remark, "%s / %s%s, %s", tenths_text(item.score).text,
                       tenths_text(group->max_score).text, group->is_bonus ? " bonus" : "",
                       item.remark);
    }
    add_item(card, group->name, item);
}

static void add_corrections(struct scorecard *card, const struct record *record)
{
    struct corrections list = corrections_of(record);

    for (const struct correction *at = list.items; at < list.items + list.count; at++)
        add_item(
            card, at->name,
            (struct score_item){.state = at->points < 0 ? ITEM_FAILED : ITEM_PASSED,
                                .score = at->points,
                                .remark = xasprintf("%s%s, %s", at->points > 0 ? "+" : "",
                                                    tenths_text(at->points).text, at->reason)});
}

/* One test for whatever the groups leave unsaid: a verdict, or points that none of them holds. */
static void add_verdict(struct scorecard *card, const struct record *record, const char *name)
{
    struct score_item item = {.max_score = record->max_score};
    bool failure_shown = false;

    for (size_t i = 0; i < card->count; i++) {
        item.max_score -= card->items[i].max_score;
        failure_shown |= card->items[i].state == ITEM_FAILED;
    }
    if (record->status != STATUS_PASSED)
        item.state = ITEM_FAILED;
    if (card->count && item.max_score <= 0 && (failure_shown || item.state == ITEM_PASSED))
        return;
    item.remark = phrase_verdict(record);
    add_item(card, name, item);
}

static void add_error(struct scorecard *card, const struct record *record)
{
    char *remark = phrase_verdict(record);

    if (record->error)
        append_printf(&remark, ": %s", record->error);
    add_item(card, "grading", (struct score_item){.state = ITEM_ERROR, .remark = remark});
}

static void add_groups(struct scorecard *card, const struct record *record)
{
    for (size_t i = 0; i < record->group_count; i++)
        if (record->status != STATUS_COMPILE_ERROR || record->groups[i].by_hand)
            add_group(card, record, &record->groups[i]);
}

struct scorecard scorecard_of(const struct record *record)
{
    struct scorecard card = {0};

    switch (record->status) {
    case STATUS_PASSED:
    case STATUS_FAILED:
        add_groups(&card, record);
        add_corrections(&card, record);
        add_verdict(&card, record, "overall");
        break;
    case STATUS_COMPILE_ERROR:
        add_groups(&card, record);
        add_verdict(&card, record, "compiles");
        add_corrections(&card, record);
        break;
    case STATUS_MISSING:
        add_verdict(&card, record, "submitted");
        break;
    case STATUS_INCOMPLETE:
        add_groups(&card, record);
        add_error(&card, record);
        break;
    case STATUS_GRADER_ERROR:
        add_error(&card, record);
        break;
    }
    return card;
}

void scorecard_release(struct scorecard *card)
{
    for (size_t i = 0; i < card->count; i++) {
        free(card->items[i].name);
        free(card->items[i].remark);
    }
    free(card->items);
    *card = (struct scorecard){0};
}
