/* A variable of a paused program, or a part of one, and what it holds. Each function that gives a
 * bool gives false if the thing cannot be known, and is safe on any type. */
#ifndef INSPECT_OBJECTS_H
#define INSPECT_OBJECTS_H

#include "inspect/variables.h"

struct object {
    const struct pause *pause;
    const struct frame *frame;
    Dwarf_Die type;
    size_t dimension; /* DWARF has one type for a table and its rows: a row's is 1 */
    uint64_t address;
};

enum object_kind { OBJECT_OTHER, OBJECT_NUMBER, OBJECT_POINTER, OBJECT_ARRAY, OBJECT_STRUCT };

bool object_of(const struct pause *pause, const struct frame *frame, Dwarf_Die *variable,
               struct object *object);
enum object_kind object_kind(const struct object *object);
bool object_size(const struct object *object, uint64_t *size);
/* An array's number of elements. */
bool object_length(const struct object *object, uint64_t *length);

/* Of an array, if it is within it, or through a pointer. `object` may be `part`. */
bool object_element(const struct object *object, int64_t index, struct object *part);
/* Turns a pointer to the start of an array, a caller's or a global one, into that array. */
bool object_find_array(struct object *pointer);
bool object_member(const struct object *object, struct bytes name, struct object *part);
/* The members that can be read, in order. Start with `*index` at 0. */
bool object_next_member(const struct object *object, size_t *index, const char **name,
                        struct object *part);

/* A number's or a pointer's bytes, into `bytes`, which holds LARGEST_SCALAR. */
enum { LARGEST_SCALAR = 16 };
enum probe_byte object_read(const struct object *object, void *bytes, size_t *size);
/* A DW_ATE_ constant for a number; else 0. */
unsigned object_encoding(const struct object *object);
/* Of a whole number or a pointer that has been set. */
bool object_integer(const struct object *object, int64_t *value);

#endif
