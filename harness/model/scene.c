#include "model/scene.h"

static const struct field scene_fields[] = {
    {"values", FIELD_LIST, ITEMS(scene, values, value_count), .fields = value_fields},
    {"calls", FIELD_LIST, ITEMS(scene, calls, call_count), .fields = call_fields},
    {0},
};

void scene_show(const struct scene *scene, struct finding *finding)
{
    for (size_t i = 0; i < scene->value_count; i++)
        *APPEND(finding->values, finding->value_count) =
            (struct value){xstrdup(scene->values[i].name), xstrdup(scene->values[i].text)};
    for (size_t i = 0; i < scene->call_count; i++)
        *APPEND(finding->calls, finding->call_count) =
            (struct call){xstrdup(scene->calls[i].text), scene->calls[i].place};
}

const char *scene_first_unset(const struct scene *scene)
{
    for (size_t i = 0; i < scene->value_count; i++)
        if (!scene->values[i].text)
            return scene->values[i].name;
    return NULL;
}

void scene_move(struct scene *from, struct scene *to)
{
    scene_release(to);
    *to = *from;
    *from = (struct scene){0};
}

void scene_release(struct scene *scene)
{
    fields_release(scene_fields, scene);
    *scene = (struct scene){0};
}
