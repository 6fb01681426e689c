#include "base/formats/json.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"

json_t *json_of_bytes(struct bytes raw)
{
    if (utf8_is_valid(raw) && !memchr(raw.data, '\0', raw.len))
        return json_stringn(raw.data, raw.len);

    json_t *numbers = json_array();
    for (size_t i = 0; i < raw.len; i++)
        json_array_append_new(numbers, json_integer((unsigned char)raw.data[i]));
    return numbers;
}

void json_append_bytes(const json_t *json, struct buf *out)
{
    if (json_is_string(json))
        buf_add_string(out, json_string_value(json));
    for (size_t i = 0; i < json_array_size(json); i++)
        buf_add_char(out, (char)json_integer_value(json_array_get(json, i)));
}

static char *string_from_json(const json_t *json)
{
    struct buf text = {0};

    json_append_bytes(json, &text);
    return buf_detach(&text);
}

void json_set_string(json_t *object, const char *key, const char *text)
{
    if (text)
        json_object_set_new(object, key, json_of_bytes(bytes_of(text)));
}

char *json_get_string(const json_t *object, const char *key)
{
    const json_t *json = json_object_get(object, key);

    return json ? string_from_json(json) : NULL;
}

json_t *json_of_strings(const struct strlist *list)
{
    json_t *array = json_array();

    for (size_t i = 0; i < list->count; i++)
        json_array_append_new(array, json_of_bytes(bytes_of(list->items[i])));
    return array;
}

void json_set_strings(json_t *object, const char *key, const struct strlist *list)
{
    json_object_set_new(object, key, json_of_strings(list));
}

void json_get_strings(const json_t *object, const char *key, struct strlist *list)
{
    const json_t *array = json_object_get(object, key);

    for (size_t i = 0; i < json_array_size(array); i++)
        strlist_take(list, string_from_json(json_array_get(array, i)));
}

void json_set_flag(json_t *object, const char *key, bool flag)
{
    if (flag)
        json_object_set_new(object, key, json_true());
}

static int append_chunk(const char *chunk, size_t len, void *out)
{
    buf_add(out, (struct bytes){chunk, len});
    return 0;
}

void json_append(const json_t *json, bool indented, struct buf *out)
{
    size_t layout = indented ? JSON_INDENT(2) : JSON_COMPACT;

    json_dump_callback(json, append_chunk, out, layout | JSON_ENCODE_ANY | JSON_REAL_PRECISION(12));
}

size_t json_get_count(const json_t *object, const char *key)
{
    json_int_t value = json_integer_value(json_object_get(object, key));

    return value < 0 ? 0 : (size_t)value;
}

bool json_get_flag(const json_t *object, const char *key)
{
    return json_is_true(json_object_get(object, key));
}

bool json_is_text(const json_t *value, const char *text)
{
    return json_is_string(value) && strcmp(json_string_value(value), text) == 0;
}

int json_choice(const json_t *value, const char *const *names, int count, int fallback)
{
    for (int i = 0; i < count; i++)
        if (json_is_text(value, names[i]))
            return i;
    return fallback;
}

char *json_printable(const json_t *value)
{
    char *raw = string_from_json(value), *text = text_printable(bytes_of(raw));

    free(raw);
    return text;
}

char *json_get_printable(const json_t *object, const char *key)
{
    const json_t *value = json_object_get(object, key);

    return json_is_string(value) ? json_printable(value) : NULL;
}

void json_get_printables(const json_t *object, const char *key, struct strlist *list)
{
    const json_t *array = json_object_get(object, key);

    for (size_t i = 0; i < json_array_size(array); i++)
        strlist_take(list, json_printable(json_array_get(array, i)));
}
