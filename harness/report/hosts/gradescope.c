/* Gradescope's results.json. */
#include <stdlib.h>

#include "report/hosts/hosts.h"
#include "report/hosts/scorecard.h"

static json_t *tests_of(const struct scorecard *card)
{
    json_t *tests = json_array();

    for (size_t i = 0; i < card->count; i++) {
        const struct score_item *item = &card->items[i];

        json_array_append_new(tests, json_pack("{ss so so ss ss}", "name", item->name, "score",
                                               tenths_to_json(item->score), "max_score",
                                               tenths_to_json(item->max_score), "status",
                                               item->state == ITEM_FAILED ? "failed" : "passed",
                                               "output", item->remark));
    }
    return tests;
}

int report_gradescope(const struct record *record, const struct report_style *style,
                      struct buf *out, struct error *err)
{
    struct scorecard card = scorecard_of(record);
    char *report = host_report(record);
    /* Unless told otherwise, Gradescope reads `output` as HTML. */
    json_t *json = json_pack("{ss ss ss ss s{ss}}", "output", report, "output_format", "text",
                             "test_output_format", "text", "test_name_format", "text", "extra_data",
                             "status", status_name(record->status));

    (void)style, (void)err;
    /* A result with neither key counts as the autograder's failure, and not as a zero. */
    if (!card.has_error) {
        json_object_set_new(json, "score", tenths_to_json(card.score));
        json_object_set_new(json, "tests", tests_of(&card));
    }
    host_json(json, out);
    free(report);
    scorecard_release(&card);
    return 0;
}
