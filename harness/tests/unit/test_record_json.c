#include <stdlib.h>

#include "model/record_json.h"
#include "tests/support/unit.h"

/* It uses every field but `error`. */
static json_t *sample(void)
{
    json_t *json = json_load_file("harness/tests/fixtures/records/failed.json", 0, NULL);

    ck_assert_ptr_nonnull(json);
    return json;
}

/* Takes over `json`. */
static void assert_round_trip(json_t *json)
{
    struct record first, second;
    struct buf text = {0};
    struct error err;

    ck_assert_int_eq(record_from_json(json, &first, &err), 0);
    record_serialise(&first, false, &text);
    ck_assert_int_eq(record_parse(buf_bytes(&text), &second, &err), 0);
    json_t *again = record_to_json(&second);
    ck_assert_msg(json_equal(json, again), "it came back as %s", text.data);
    json_decref(again);
    json_decref(json);
    buf_release(&text);
    record_release(&first);
    record_release(&second);
}

START_TEST(every_field_survives_under_every_status)
{
    json_t *json = sample();

    json_object_set_new(json, "status", json_string(status_name((enum status)_i)));
    json_object_set_new(json, "error", json_string("no \"disk\"\n\xC3\xA9"));
    if (!record_has_score(&(struct record){.status = (enum status)_i}))
        json_object_set_new(json, "score", json_null());
    assert_round_trip(json);
}

START_TEST(every_kind_and_reason_for_attention_survives)
{
    json_t *json = sample(), *attention = json_array();

    for (int kind = 0; kind < FINDING_KIND_COUNT; kind++)
        json_array_append_new(json_object_get(json, "findings"),
                              json_pack("{si ss ss}", "cost", 0, "kind",
                                        finding_kind_name((enum finding_kind)kind), "message", ""));
    for (int reason = 0; reason < ATTENTION_COUNT; reason++)
        json_array_append_new(attention, json_string(attention_name((enum attention)reason)));
    json_object_set_new(json, "attention", attention);
    assert_round_trip(json);
}

START_TEST(a_withheld_seed_stays_out)
{
    json_t *json = sample();

    json_object_del(json, "seed");
    assert_round_trip(json);
}

START_TEST(every_mark_is_written_as_a_person_would_and_read_back_exactly)
{
    for (tenths score = 0; score <= 1000; score++) {
        struct record record = {.id = "a", .status = STATUS_FAILED, .score = score}, read;
        char *field = xasprintf("\"score\":%s,", tenths_text(score).text);
        struct buf text = {0};
        struct error err;

        record_serialise(&record, false, &text);
        ck_assert_ptr_nonnull(strstr(text.data, field));
        ck_assert_int_eq(record_parse(buf_bytes(&text), &read, &err), 0);
        ck_assert_int_eq(read.score, score);
        record_release(&read);
        buf_release(&text);
        free(field);
    }
}

START_TEST(an_edited_record_is_made_printable_and_unknown_keys_are_skipped)
{
    static const char text[] = "{\"schema\":1,\"id\":\"a\\u001b\",\"status\":\"missing\",\"x\":[]}";
    struct record record;
    struct error err;

    ck_assert_int_eq(record_parse(bytes_of(text), &record, &err), 0);
    ck_assert_str_eq(record.id, "a\\x1B");
    record_release(&record);
}

static const char *const refused[][2] = {
    {"{\"schema\":1,", "not JSON"},
    {"{\"schema\":2,\"id\":\"a\",\"status\":\"missing\"}", "schema 2"},
    {"{\"schema\":1,\"status\":\"missing\"}", "an id"},
    {"{\"schema\":1,\"id\":\"a\",\"status\":\"fine\"}", "a known status"},
    {"{\"schema\":1,\"id\":\"a\",\"status\":\"failed\",\"score\":null}", "a score"},
};

START_TEST(a_broken_record_is_refused_with_the_cause)
{
    struct record record;
    struct error err;

    ck_assert_int_eq(record_parse(bytes_of(refused[_i][0]), &record, &err), -1);
    ck_assert_ptr_nonnull(strstr(err.message, refused[_i][1]));
    record_release(&record);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, every_field_survives_under_every_status, 0, STATUS_COUNT);
    tcase_add_test(tests, every_kind_and_reason_for_attention_survives);
    tcase_add_test(tests, a_withheld_seed_stays_out);
    tcase_add_test(tests, every_mark_is_written_as_a_person_would_and_read_back_exactly);
    tcase_add_test(tests, an_edited_record_is_made_printable_and_unknown_keys_are_skipped);
    tcase_add_loop_test(tests, a_broken_record_is_refused_with_the_cause, 0, COUNT_OF(refused));
}
