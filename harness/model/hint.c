#include "model/hint.h"

#include <stdlib.h>

static bool was_found(const void *hint)
{
    return ((const struct hint *)hint)->place.line;
}

static bool has_score(const void *owner)
{
    const struct hint *hint = owner;

    return hint->replacement && hint->makes_it_compile;
}

static json_t *write_lines(const void *owner)
{
    const struct hint *hint = owner;
    json_t *array = hint->line_count ? json_array() : NULL;

    for (size_t i = 0; i < hint->line_count; i++)
        json_array_append_new(array, json_integer((json_int_t)hint->lines[i]));
    return array;
}

static bool read_lines(const json_t *array, void *owner)
{
    struct hint *hint = owner;

    for (size_t i = 0; i < json_array_size(array); i++)
        *APPEND(hint->lines, hint->line_count) =
            (size_t)json_integer_value(json_array_get(array, i));
    return true;
}

static void release_lines(void *hint)
{
    free(((struct hint *)hint)->lines);
}

static const struct field edit_fields[] = {
    {NULL, FIELD_OBJECT, MEMBER(hint, place), .fields = place_fields},
    {"makes_it_compile", FIELD_FLAG, MEMBER(hint, makes_it_compile)},
    {"lines", FIELD_OTHER, .write = write_lines, .read = read_lines, .release = release_lines},
    {"why", FIELD_TEXT, MEMBER(hint, why)},
    {"offset", FIELD_SIZE, MEMBER(hint, offset)},
    {"length", FIELD_SIZE, MEMBER(hint, length)},
    {"replacement", FIELD_STRING, MEMBER(hint, replacement)},
    {"before", FIELD_TEXT, MEMBER(hint, before)},
    {"after", FIELD_TEXT, MEMBER(hint, after)},
    {"score", FIELD_POINTS, MEMBER(hint, score), .when = has_score},
    {0},
};

const struct field hint_fields[] = {
    {"hint_sought", FIELD_FLAG, MEMBER(hint, sought)},
    {"hint_asked", FIELD_FLAG, MEMBER(hint, asked)},
    {"hint", FIELD_OBJECT, .fields = edit_fields, .when = was_found},
    {0},
};

struct hint hint_copy(const struct hint *hint)
{
    struct hint copy = {0};

    fields_copy(hint_fields, hint, &copy);
    return copy;
}

void hint_withhold(struct hint *hint)
{
    replace_string(&hint->replacement, NULL);
    replace_string(&hint->before, NULL);
    replace_string(&hint->after, NULL);
    hint->offset = hint->length = 0;
    hint->score = 0;
}

void hint_release(struct hint *hint)
{
    fields_release(hint_fields, hint);
    *hint = (struct hint){0};
}
