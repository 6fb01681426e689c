#include "model/place.h"

struct place place_at(const char *file, size_t line, size_t column)
{
    struct place place = {.line = line, .column = column};

    snprintf(place.file, sizeof place.file, "%s", file ? file : "");
    return place;
}

bool place_same_line(const struct place *a, const struct place *b)
{
    return a->line == b->line && strcmp(a->file, b->file) == 0;
}
