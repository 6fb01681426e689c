#include "report/corrections.h"

static void add(struct corrections *list, const char *name, tenths points, const char *reason)
{
    list->items[list->count++] = (struct correction){name, reason, points};
}

struct corrections corrections_of(const struct record *record)
{
    struct corrections list = {0};
    tenths rest = record->score;

    if (!record_has_score(record))
        return list;
    if (record->penalty)
        add(&list, "output text", -record->penalty, "wrong text around right answers");
    if (record->repair.reason)
        add(&list, "repair", -record->repair.points, record->repair.reason);
    if (record->late_penalty.reason)
        add(&list, "late", -record->late_penalty.points, record->late_penalty.reason);
    if (record->adjustment || record->adjustment_reason)
        add(&list, "adjustment", record->adjustment,
            record->adjustment_reason ? record->adjustment_reason : "no reason given");
    for (size_t i = 0; i < record->group_count; i++)
        rest -= record->groups[i].score;
    for (size_t i = 0; i < list.count; i++)
        rest -= list.items[i].points;
    if (rest)
        add(&list, "limit", rest, "a mark stays between 0 and the maximum");
    return list;
}
