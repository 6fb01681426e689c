#include "base/raw_json.h"

#include <string.h>

#include "base/text.h"

json_t *raw_to_json(struct bytes raw)
{
    if (utf8_is_valid(raw) && !memchr(raw.data, '\0', raw.len))
        return json_stringn(raw.data, raw.len);

    json_t *numbers = json_array();
    for (size_t i = 0; i < raw.len; i++)
        json_array_append_new(numbers, json_integer((unsigned char)raw.data[i]));
    return numbers;
}

void raw_from_json(const json_t *json, struct buf *out)
{
    if (json_is_string(json))
        buf_add_string(out, json_string_value(json));
    for (size_t i = 0; i < json_array_size(json); i++)
        buf_add_char(out, (char)json_integer_value(json_array_get(json, i)));
}

static char *string_from_json(const json_t *json)
{
    struct buf text = {0};

    raw_from_json(json, &text);
    return buf_detach(&text);
}

void raw_set_string(json_t *object, const char *key, const char *text)
{
    if (text)
        json_object_set_new(object, key, raw_to_json(bytes_of(text)));
}

char *raw_get_string(const json_t *object, const char *key)
{
    const json_t *json = json_object_get(object, key);

    return json ? string_from_json(json) : NULL;
}

void raw_set_strings(json_t *object, const char *key, const struct strlist *list)
{
    json_t *array = json_array();

    for (size_t i = 0; i < list->count; i++)
        json_array_append_new(array, raw_to_json(bytes_of(list->items[i])));
    json_object_set_new(object, key, array);
}

void raw_get_strings(const json_t *object, const char *key, struct strlist *list)
{
    const json_t *array = json_object_get(object, key);

    for (size_t i = 0; i < json_array_size(array); i++)
        strlist_take(list, string_from_json(json_array_get(array, i)));
}
