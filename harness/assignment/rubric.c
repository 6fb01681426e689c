#include "assignment/rubric.h"

#include <strings.h>

const struct field rubric_item_fields[] = {
    {"name", FIELD_TEXT, MEMBER(rubric_item, name), .never_null = true},
    {"group", FIELD_TEXT, MEMBER(rubric_item, group), .never_null = true},
    {"sentence", FIELD_TEXT, MEMBER(rubric_item, sentence), .never_null = true},
    {"points", FIELD_POINTS, MEMBER(rubric_item, points), .always = true},
    {"marker", FIELD_TEXT, MEMBER(rubric_item, marker)},
    {"typed_at", FIELD_TEXT, MEMBER(rubric_item, typed_at)},
    {"is_added", FIELD_FLAG, MEMBER(rubric_item, is_added)},
    {"edited_at", FIELD_TEXT, MEMBER(rubric_item, edited_at)},
    {0},
};

struct rubric_item *rubric_find(const struct rubric *rubric, const char *name)
{
    for (size_t i = 0; i < rubric->count; i++)
        if (strcasecmp(rubric->items[i].name, name) == 0)
            return &rubric->items[i];
    return NULL;
}

void rubric_release(struct rubric *rubric)
{
    fields_release_list(rubric_item_fields, rubric->items, rubric->count, sizeof *rubric->items);
    *rubric = (struct rubric){0};
}
