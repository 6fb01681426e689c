#include "model/place.h"

#include <stdlib.h>

#include "base/text.h"

static json_t *write_file(const void *file)
{
    return *(const char *)file ? json_of_bytes(bytes_of(file)) : NULL;
}

static bool read_file(const json_t *json, void *file)
{
    char *name = json_printable(json);

    snprintf(file, NAME_MAX + 1, "%s", json_is_string(json) ? name : "");
    free(name);
    return true;
}

const struct field place_fields[] = {
    {"file", FIELD_OTHER, MEMBER(place, file), .write = write_file, .read = read_file},
    {"line", FIELD_SIZE, MEMBER(place, line)},
    {"column", FIELD_SIZE, MEMBER(place, column)},
    {0},
};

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

char *place_line_text(struct bytes line)
{
    enum { LONGEST_LINE = 240 };

    return text_printable(bytes_slice(line, 0, LONGEST_LINE));
}
