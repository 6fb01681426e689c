/* Classroom 50's result.json, in which every score is a whole number from 0 to its maximum. */
#include <stdlib.h>
#include <time.h>

#include "base/text.h"
#include "report/hosts/hosts.h"
#include "report/hosts/scorecard.h"

/* Whole points where rounding down to them costs under 1%, and otherwise tenths. */
static tenths unit_of(const struct record *record, const struct scorecard *card)
{
    for (size_t i = 0; i < card->count; i++)
        if (card->items[i].max_score % TENTHS_PER_POINT)
            return 1;
    return record->max_score >= 100 * TENTHS_PER_POINT ? TENTHS_PER_POINT : 1;
}

/* How strong a claim a test has to one more unit: what rounding took from it, though it should
 * not reach full marks that it did not earn while another has room. */
static int claim_of(const struct score_item *item, int given, tenths unit)
{
    bool would_fill = (given + 1) * unit == item->max_score;

    return item->score - given * unit - (would_fill ? unit : 0);
}

/* The test that should get one more unit, or lose one; card->count if none can. */
static size_t next_to_change(const struct scorecard *card, const int *given, tenths unit, bool gain)
{
    size_t best = card->count;
    int best_claim = 0;

    for (size_t i = 0; i < card->count; i++) {
        if (gain ? given[i] >= card->items[i].max_score / unit : given[i] == 0)
            continue;
        int claim = gain ? claim_of(&card->items[i], given[i], unit) : given[i];
        if (best == card->count || claim > best_claim) {
            best = i;
            best_claim = claim;
        }
    }
    return best;
}

/* Shares the total, rounded down, among the tests. The caller frees the result. */
static int *apportion(const struct scorecard *card, tenths unit)
{
    int *given = xcalloc(card->count, sizeof *given), owed = card->score / unit;

    for (size_t i = 0; i < card->count; i++) {
        if (card->items[i].max_score > 0)
            given[i] = card->items[i].score / unit;
        owed -= given[i];
    }
    while (owed) {
        size_t index = next_to_change(card, given, unit, owed > 0);
        int step = owed > 0 ? 1 : -1;

        if (index == card->count)
            break;
        given[index] += step;
        owed -= step;
    }
    return given;
}

static void set_scores(json_t *json, const struct record *record, const struct scorecard *card)
{
    tenths unit = unit_of(record, card);
    int *given = apportion(card, unit), score = 0, max_score = 0;
    json_t *tests = json_array();

    for (size_t i = 0; i < card->count; i++) {
        const struct score_item *item = &card->items[i];

        json_array_append_new(tests,
                              json_pack("{ss sb si si ss}", "test-name", item->name, "passed",
                                        item->state != ITEM_FAILED, "score", given[i], "max-score",
                                        item->max_score / unit, "remark", item->remark));
        score += given[i];
        max_score += item->max_score / unit;
    }
    json_object_set_new(json, "score", json_integer(score));
    json_object_set_new(json, "max-score", json_integer(max_score));
    json_object_set_new(json, "tests", tests);
    free(given);
}

static const char *variable(const char *name)
{
    const char *value = name ? getenv(name) : NULL;

    return value && *value ? value : NULL;
}

static int set_identity(json_t *json, struct error *err)
{
    static const struct {
        const char *key, *variable, *fallback;
        bool optional; /* the host's runner stamps it */
    } fields[] = {
        {"classroom", "CLASSROOM", NULL, false},
        {"assignment", "ASSIGNMENT", NULL, false},
        {"assignment_type", "ASSIGNMENT_TYPE", NULL, true},
        {"owner", "OWNER", NULL, true},
        {"submission", "SUBMISSION_TAG", NULL, false},
        {"commit", "COMMIT_URL", NULL, false},
        {"release", "RELEASE_URL", NULL, false},
        {"review", "REVIEW_URL", "COMMIT_URL", false},
    };

    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        const char *value = variable(fields[i].variable);

        if (!value)
            value = variable(fields[i].fallback);
        if (!value && !fields[i].optional)
            return fail_input(err, "the classroom50 format needs $%s, which Classroom 50 sets",
                              fields[i].variable);
        if (value) {
            char *printable = text_printable(bytes_of(value));

            json_object_set_new(json, fields[i].key, json_string(printable));
            free(printable);
        }
    }
    return 0;
}

static void set_time(json_t *json)
{
    char text[sizeof "YYYY-MM-DDTHH:MM:SSZ"];
    time_t now = time(NULL);
    struct tm utc;

    strftime(text, sizeof text, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&now, &utc));
    json_object_set_new(json, "datetime", json_string(text));
}

int report_classroom50(const struct record *record, const struct report_style *style,
                       struct buf *out, struct error *err)
{
    struct scorecard card = scorecard_of(record);
    json_t *json = json_pack("{ss}", "schema", "classroom50/result/v1");
    /* The schema cannot say "no mark". The host takes a failed run for its own error. */
    int result = card.has_error ? fail_grader(err, "no result for Classroom 50, since %s",
                                              card.items[card.count - 1].remark)
                                : set_identity(json, err);

    (void)style;
    if (result == 0) {
        set_time(json);
        set_scores(json, record, &card);
        host_json(json_incref(json), out);
    }
    json_decref(json);
    scorecard_release(&card);
    return result;
}
