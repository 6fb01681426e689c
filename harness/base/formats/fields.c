#include "base/formats/fields.h"

#include <stdint.h>
#include <stdlib.h>

static size_t *count_of(const struct field *field, const void *owner)
{
    return (size_t *)((const char *)owner + field->count_offset);
}

static void *item_of(const struct field *field, const void *list, size_t index)
{
    return *(char *const *)list + index * field->size;
}

static json_t *write_list(const struct field *field, const void *list, size_t count)
{
    json_t *array = json_array();

    for (size_t i = 0; i < count; i++)
        json_array_append_new(array,
                              fields_write(field->fields, item_of(field, list, i), json_object()));
    return array;
}

static json_t *write_member(const struct field *field, const void *owner)
{
    const void *at = (const char *)owner + field->offset;

    switch (field->type) {
    case FIELD_FLAG:
        return json_boolean(*(const bool *)at);
    case FIELD_NUMBER:
    case FIELD_SIZE:
        return json_integer(field->size == sizeof(int) ? *(const int *)at : *(const int64_t *)at);
    case FIELD_CHOICE:
        if (*(const int *)at == field->fallback && !field->always)
            return NULL;
        return json_string(field->names[*(const int *)at]);
    case FIELD_STRING:
    case FIELD_TEXT:
        return *(char *const *)at ? json_of_bytes(bytes_of(*(char *const *)at)) : json_null();
    case FIELD_STRINGS:
    case FIELD_TEXTS:
        return json_of_strings(at);
    case FIELD_OBJECT:
        return fields_write(field->fields, at, json_object());
    case FIELD_POINTER:
        return *(void *const *)at ? fields_write(field->fields, *(void *const *)at, json_object())
                                  : NULL;
    case FIELD_LIST:
        return write_list(field, at, *count_of(field, owner));
    default:
        return field->write(at);
    }
}

static bool is_empty(const json_t *json)
{
    return !json_is_true(json) && !json_is_string(json) && json_number_value(json) == 0 &&
           !json_array_size(json) && !json_object_size(json);
}

json_t *fields_write(const struct field *fields, const void *owner, json_t *object)
{
    for (const struct field *field = fields; field->type; field++) {
        json_t *json = write_member(field, owner);

        if (!field->name)
            json_object_update(object, json);
        else if (json && (field->when ? field->when(owner) : field->always || !is_empty(json)))
            json_object_set(object, field->name, json);
        json_decref(json);
    }
    return object;
}

static bool read_list(const struct field *field, const json_t *array, void **list, size_t *count)
{
    for (size_t i = 0; i < json_array_size(array); i++) {
        *list = grow_by_one(*list, *count, field->size);
        if (!fields_read(field->fields, json_array_get(array, i), item_of(field, list, (*count)++)))
            return false;
    }
    return true;
}

static bool read_member(const struct field *field, const json_t *object, void *owner)
{
    const json_t *json = field->name ? json_object_get(object, field->name) : object;
    void *at = (char *)owner + field->offset;

    switch (field->type) {
    case FIELD_FLAG:
        *(bool *)at = json_is_true(json);
        return true;
    case FIELD_NUMBER:
        if (field->size == sizeof(int))
            *(int *)at = (int)json_integer_value(json);
        else
            *(int64_t *)at = json_integer_value(json);
        return true;
    case FIELD_SIZE:
        *(size_t *)at = json_get_count(object, field->name);
        return true;
    case FIELD_CHOICE:
        *(int *)at = json_choice(json, field->names, field->name_count, field->fallback);
        return true;
    case FIELD_STRING:
        replace_string(at, json_get_string(object, field->name));
        return true;
    case FIELD_TEXT:
        replace_string(at, json_is_string(json) || field->never_null ? json_printable(json) : NULL);
        return true;
    case FIELD_STRINGS:
        json_get_strings(object, field->name, at);
        return true;
    case FIELD_TEXTS:
        json_get_printables(object, field->name, at);
        return true;
    case FIELD_OBJECT:
        return fields_read(field->fields, json, at);
    case FIELD_POINTER:
        return !json || fields_read(field->fields, json, *(void **)at = xcalloc(1, field->size));
    case FIELD_LIST:
        return read_list(field, json, at, count_of(field, owner));
    default:
        return !field->read || field->read(json, at);
    }
}

bool fields_read(const struct field *fields, const json_t *object, void *owner)
{
    for (const struct field *field = fields; field->type; field++)
        if (!read_member(field, object, owner))
            return false;
    return true;
}

void fields_copy(const struct field *fields, const void *from, void *to)
{
    json_t *json = fields_write(fields, from, json_object());

    fields_read(fields, json, to);
    json_decref(json);
}

static void release_member(const struct field *field, void *owner)
{
    void *at = (char *)owner + field->offset;

    switch (field->type) {
    case FIELD_STRING:
    case FIELD_TEXT:
        free(*(char **)at);
        break;
    case FIELD_STRINGS:
    case FIELD_TEXTS:
        strlist_release(at);
        break;
    case FIELD_OBJECT:
        fields_release(field->fields, at);
        break;
    case FIELD_POINTER:
        if (*(void **)at)
            fields_release(field->fields, *(void **)at);
        free(*(void **)at);
        break;
    case FIELD_LIST:
        fields_release_list(field->fields, *(void **)at, *count_of(field, owner), field->size);
        break;
    default:
        if (field->release)
            field->release(at);
    }
}

void fields_release(const struct field *fields, void *owner)
{
    for (const struct field *field = fields; field->type; field++)
        release_member(field, owner);
}

void fields_release_list(const struct field *fields, void *items, size_t count, size_t size)
{
    for (size_t i = 0; i < count; i++)
        fields_release(fields, (char *)items + i * size);
    free(items);
}
