#include "inspect/things.h"

#include <stdlib.h>

#include "base/text.h"

enum {
    LONGEST_ROW = 100,
    LONGEST_SIDE = 20,
    DEEPEST_PART = 5,
    MOST_PARTS = 800,
    MOST_CELLS = 200000,
    LONGEST_NAME = 60
};

static json_t *json_of_name(const char *name)
{
    char *printable = text_printable_line(bytes_of(name), LONGEST_NAME);
    json_t *json = json_string(printable);

    free(printable);
    return json;
}

static json_t *lay_out(struct thing *thing, const struct object *object, int depth, json_t *cells);

static bool is_full(const struct thing *thing, const json_t *cells)
{
    return thing->part_count >= MOST_PARTS || json_array_size(cells) >= MOST_CELLS;
}

static json_t *lay_out_row(struct thing *thing, struct object item, uint64_t count, int depth,
                           json_t *cells)
{
    uint64_t most = depth || object_kind(&item) == OBJECT_ARRAY ? LONGEST_SIDE : LONGEST_ROW,
             size = 0;
    json_t *items = json_array();

    object_size(&item, &size);
    for (uint64_t i = 0; i < count && i < most && !is_full(thing, cells); i++, item.address += size)
        json_array_append_new(items, lay_out(thing, &item, depth + 1, cells));
    return json_pack("{so sI}", "items", items, "length", (json_int_t)count);
}

/* What cannot be shown is null. */
static json_t *lay_out(struct thing *thing, const struct object *object, int depth, json_t *cells)
{
    enum object_kind kind = object_kind(object);
    struct object part;
    const char *name;
    uint64_t size;

    thing->part_count++;
    if (depth > DEEPEST_PART || json_array_size(cells) >= MOST_CELLS || kind == OBJECT_OTHER)
        return json_null();
    if (kind == OBJECT_ARRAY)
        return object_length(object, &size) && object_element(object, 0, &part)
                   ? lay_out_row(thing, part, size, depth, cells)
                   : json_null();
    if (kind == OBJECT_STRUCT) {
        json_t *members = json_array();

        for (size_t next = 0;
             !is_full(thing, cells) && object_next_member(object, &next, &name, &part);)
            json_array_append_new(members, json_pack("[oo]", json_of_name(name),
                                                     lay_out(thing, &part, depth + 1, cells)));
        return json_pack("{so}", "members", members);
    }
    if (!object_size(object, &size) || size > LARGEST_SCALAR)
        return json_null();

    struct thing_cell *cell = APPEND(thing->cells, thing->cell_count);
    *cell = (struct thing_cell){.object = *object,
                                .size = size,
                                .is_pointer = kind == OBJECT_POINTER,
                                .number = json_array_size(cells),
                                .history = json_array()};
    json_array_append_new(cells, cell->history);
    return json_integer((json_int_t)cell->number);
}

struct thing *thing_make(const char *name, const struct object *first, uint64_t count,
                         json_t *things, json_t *cells)
{
    struct thing *thing = xcalloc(1, sizeof *thing);

    thing->address = first->address;
    object_size(first, &thing->size);
    thing->size *= count;
    thing->number = json_array_size(things);
    thing->json = json_pack("{so so*}", "shape",
                            count == 1 ? lay_out(thing, first, 0, cells)
                                       : lay_out_row(thing, *first, count, 0, cells),
                            "name", name ? json_of_name(name) : NULL);
    json_array_append_new(things, thing->json);
    return thing;
}

void thing_free(struct thing *thing)
{
    free(thing->cells);
    free(thing);
}
