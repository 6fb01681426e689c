#include <stdint.h>
#include <stdlib.h>

#include "base/formats/fields.h"
#include "tests/support/unit.h"

enum colour { RED, GREEN, GREY };

struct corner {
    int x;
    char *label;
};

struct shape {
    bool filled;
    uint64_t seed;
    size_t sides;
    enum colour colour;
    char *path, *title;
    struct strlist tags;
    struct corner origin, centre, *corners;
    size_t corner_count;
    struct shape *inner;
    char *secret;
};

static const char *const colour_names[] = {"red", "green", "grey"};

static bool is_filled(const void *shape)
{
    return ((const struct shape *)shape)->filled;
}

static json_t *write_nothing(const void *value)
{
    (void)value;
    return NULL;
}

static bool refuse_any(const json_t *json, void *value)
{
    (void)value;
    return !json;
}

static void release_secret(void *value)
{
    replace_string(value, NULL);
}

static const struct field corner_fields[] = {
    {"x", FIELD_NUMBER, MEMBER(corner, x)},
    {"label", FIELD_TEXT, MEMBER(corner, label)},
    {0},
};

static const struct field shape_fields[] = {
    {"filled", FIELD_FLAG, MEMBER(shape, filled)},
    {"seed", FIELD_NUMBER, MEMBER(shape, seed), .when = is_filled},
    {"sides", FIELD_SIZE, MEMBER(shape, sides), .always = true},
    {"colour", FIELD_CHOICE, MEMBER(shape, colour), NAMES(colour_names), .fallback = GREY},
    {"path", FIELD_STRING, MEMBER(shape, path)},
    {"title", FIELD_TEXT, MEMBER(shape, title), .never_null = true},
    {"tags", FIELD_TEXTS, MEMBER(shape, tags)},
    {NULL, FIELD_OBJECT, MEMBER(shape, origin), .fields = corner_fields},
    {"centre", FIELD_OBJECT, MEMBER(shape, centre), .fields = corner_fields},
    {"corners", FIELD_LIST, ITEMS(shape, corners, corner_count), .fields = corner_fields},
    {"inner", FIELD_POINTER, POINTER(shape, inner), .fields = shape_fields},
    {"secret", FIELD_OTHER, MEMBER(shape, secret), .write = write_nothing, .read = refuse_any,
     .release = release_secret},
    {0},
};

/* With ' for ". */
static json_t *parse(const char *text)
{
    char *copy = xstrdup(text);

    for (char *quote = copy; (quote = strchr(quote, '\''));)
        *quote = '"';
    json_t *json = json_loads(copy, 0, NULL);
    ck_assert_ptr_nonnull(json);
    free(copy);
    return json;
}

static void expect_written(const struct shape *shape, const char *wanted)
{
    json_t *json = fields_write(shape_fields, shape, json_object()), *other = parse(wanted);
    char *text = json_dumps(json, 0), *other_text = json_dumps(other, 0);

    ck_assert_str_eq(text, other_text);
    free(text);
    free(other_text);
    json_decref(json);
    json_decref(other);
}

#define WHOLE                                                                                      \
    "{'filled':true,'seed':9223372036854775807,'sides':3,'colour':'green','path':[255,27],"        \
    "'title':'t','tags':['a'],'x':-1,'label':'o','centre':{'x':2},'corners':[{},{'label':'b'},{}]" \
    ","                                                                                            \
    "'inner':{'sides':4,'colour':'green','title':'u'}}"

static const struct {
    const char *read, *written;
} examples[] = {
    {WHOLE, WHOLE},
    {"{'seed':5,'unknown':1}", "{'sides':0,'title':''}"},
    {"{'filled':true,'colour':'red'}",
     "{'filled':true,'seed':0,'sides':0,'colour':'red','title':''}"},
    {"{'colour':'pink','sides':-1,'filled':1,'label':7,'centre':[],'corners':{}}",
     "{'sides':0,'title':''}"},
    {"{'title':'\\u001b','tags':['\\u001b']}", "{'sides':0,'title':'\\\\x1B','tags':['\\\\x1B']}"},
};

START_TEST(what_is_read_is_written_and_copied_in_order)
{
    json_t *json = parse(examples[_i].read);
    struct shape shape = {0}, copy = {0};

    ck_assert(fields_read(shape_fields, json, &shape));
    expect_written(&shape, examples[_i].written);
    fields_copy(shape_fields, &shape, &copy);
    fields_release(shape_fields, &shape);
    expect_written(&copy, examples[_i].written);
    fields_release(shape_fields, &copy);
    json_decref(json);
}

START_TEST(damage_is_reported_from_any_depth)
{
    json_t *json = parse("{'inner':{'inner':{'secret':1}}}");
    struct shape shape = {.secret = xstrdup("s")};

    ck_assert(!fields_read(shape_fields, json, &shape));
    fields_release(shape_fields, &shape);
    ck_assert_ptr_null(shape.secret);
    json_decref(json);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, what_is_read_is_written_and_copied_in_order, 0, COUNT_OF(examples));
    tcase_add_test(tests, damage_is_reported_from_any_depth);
}
