#include "inspect/objects.h"

#include <dwarf.h>
#include <stdlib.h>

enum { MOST_DIMENSIONS = 8, MOST_MEMBERS = 256 };

static bool has_type_of(Dwarf_Die *die, struct object *object)
{
    Dwarf_Die type;

    if (!type_of(die, &type))
        return false;
    object->type = type;
    object->dimension = 0;
    return true;
}

bool object_of(const struct pause *pause, const struct frame *frame, Dwarf_Die *variable,
               struct object *object)
{
    Dwarf_Attribute location;

    *object = (struct object){.pause = pause, .frame = frame};
    return has_type_of(variable, object) && dwarf_attr(variable, DW_AT_location, &location) &&
           frame_evaluate(pause, frame, &location, &object->address);
}

enum object_kind object_kind(const struct object *object)
{
    Dwarf_Die type = object->type;

    switch (dwarf_tag(&type)) {
    case DW_TAG_base_type:
    case DW_TAG_enumeration_type:
        return OBJECT_NUMBER;
    case DW_TAG_pointer_type:
        return OBJECT_POINTER;
    case DW_TAG_array_type:
        return OBJECT_ARRAY;
    case DW_TAG_structure_type:
        return OBJECT_STRUCT;
    default:
        return OBJECT_OTHER;
    }
}

static bool nth_child(Dwarf_Die parent, int tag, size_t index, Dwarf_Die *child)
{
    for (int end = dwarf_child(&parent, child); !end; end = dwarf_siblingof(child, child))
        if (dwarf_tag(child) == tag && index-- == 0)
            return true;
    return false;
}

/* For an array whose length is a variable, gcc gives an expression, and clang a variable. */
static bool read_bound(const struct object *array, Dwarf_Attribute *bound, uint64_t *value)
{
    struct object holder;
    Dwarf_Die variable;

    if (dwarf_formref_die(bound, &variable))
        return object_of(array->pause, array->frame, &variable, &holder) &&
               object_integer(&holder, (int64_t *)value);
    return dwarf_formudata(bound, value) == 0 ||
           frame_evaluate(array->pause, array->frame, bound, value);
}

bool object_length(const struct object *object, uint64_t *length)
{
    Dwarf_Attribute bound;
    Dwarf_Die range;

    if (object_kind(object) != OBJECT_ARRAY ||
        !nth_child(object->type, DW_TAG_subrange_type, object->dimension, &range))
        return false;
    if (dwarf_attr(&range, DW_AT_count, &bound))
        return read_bound(object, &bound, length);
    if (!dwarf_attr(&range, DW_AT_upper_bound, &bound) || !read_bound(object, &bound, length))
        return false;
    ++*length;
    return true;
}

static bool become_first_element(struct object *object)
{
    Dwarf_Die range, type = object->type;

    if (!nth_child(type, DW_TAG_subrange_type, object->dimension + 1, &range))
        return has_type_of(&type, object);
    object->dimension++;
    return true;
}

bool object_size(const struct object *object, uint64_t *size)
{
    struct object element = *object;
    uint64_t count = 1, length;

    for (int i = 0; object_kind(&element) == OBJECT_ARRAY; i++)
        if (i == MOST_DIMENSIONS || !object_length(&element, &length) ||
            __builtin_mul_overflow(count, length, &count) || !become_first_element(&element))
            return false;
    return dwarf_aggregate_size(&element.type, size) == 0 &&
           !__builtin_mul_overflow(count, *size, size);
}

bool object_element(const struct object *object, int64_t index, struct object *part)
{
    struct object first = *object;
    uint64_t length, size;
    Dwarf_Die type = object->type;

    if (object_kind(object) == OBJECT_POINTER) {
        if (!object_integer(object, (int64_t *)&first.address) || !first.address ||
            !has_type_of(&type, &first))
            return false;
    } else if (!object_length(object, &length) || (uint64_t)index >= length ||
               !become_first_element(&first)) {
        return false;
    }
    if (!object_size(&first, &size))
        return false;
    *part = first;
    part->address += (uint64_t)index * size;
    return true;
}

static bool is_alike(const struct object *a, const struct object *b)
{
    uint64_t sizes[2];

    return a->address == b->address && object_kind(a) == object_kind(b) &&
           object_encoding(a) == object_encoding(b) && object_size(a, &sizes[0]) &&
           object_size(b, &sizes[1]) && sizes[0] == sizes[1];
}

/* Takes over `variables`. */
static bool find_array_among(struct variables variables, const struct frame *frame,
                             const struct object *target, struct object *array)
{
    struct object candidate, first;
    bool found = false;

    for (size_t i = 0; !found && i < variables.count; i++) {
        found = object_of(target->pause, frame, &variables.items[i], &candidate) &&
                object_kind(&candidate) == OBJECT_ARRAY && object_element(&candidate, 0, &first) &&
                is_alike(&first, target);
        if (found)
            *array = candidate;
    }
    free(variables.items);
    return found;
}

bool object_find_array(struct object *pointer)
{
    const struct pause *pause = pointer->pause;
    const struct frame *frame = pointer->frame;
    struct object target;

    if (object_kind(pointer) != OBJECT_POINTER || !object_element(pointer, 0, &target))
        return false;
    /* Blocks that never run together may share their place, so only those in scope will do. */
    for (; frame < pause->frames + pause->frame_count; frame++)
        if (find_array_among(variables_around(frame, false), frame, &target, pointer))
            return true;
    return find_array_among(variables_around(target.frame, true), target.frame, &target, pointer);
}

bool object_next_member(const struct object *object, size_t *index, const char **name,
                        struct object *part)
{
    struct object whole = *object;
    Dwarf_Attribute attribute;
    Dwarf_Word offset;
    Dwarf_Die member;

    while (object_kind(&whole) == OBJECT_STRUCT && *index < MOST_MEMBERS &&
           nth_child(whole.type, DW_TAG_member, (*index)++, &member)) {
        struct object found = whole;

        if (dwarf_hasattr(&member, DW_AT_bit_size) || !has_type_of(&member, &found) ||
            dwarf_formudata(dwarf_attr(&member, DW_AT_data_member_location, &attribute), &offset))
            continue;
        found.address += offset;
        *part = found;
        *name = variable_name(&member);
        return true;
    }
    return false;
}

bool object_member(const struct object *object, struct bytes name, struct object *part)
{
    struct object member;
    const char *own;

    for (size_t index = 0; object_next_member(object, &index, &own, &member);) {
        if (bytes_equal(bytes_of(own), name)) {
            *part = member;
            return true;
        }
    }
    return false;
}

unsigned object_encoding(const struct object *object)
{
    Dwarf_Die type = object->type;
    Dwarf_Attribute attribute;
    Dwarf_Word encoding = 0;

    if (dwarf_tag(&type) == DW_TAG_enumeration_type)
        return DW_ATE_signed;
    if (dwarf_tag(&type) == DW_TAG_base_type)
        dwarf_formudata(dwarf_attr(&type, DW_AT_encoding, &attribute), &encoding);
    return (unsigned)encoding;
}

enum probe_byte object_read(const struct object *object, void *bytes, size_t *size)
{
    enum object_kind kind = object_kind(object);
    unsigned char filling = object->pause->filling;
    struct memory memory;
    uint64_t len;
    size_t filled = 0;

    if ((kind != OBJECT_NUMBER && kind != OBJECT_POINTER) || !object_size(object, &len) || !len ||
        len > LARGEST_SCALAR)
        return BYTE_FOREIGN;
    pause_read(object->pause, object->address, len, &memory);
    memset(bytes, 0, LARGEST_SCALAR);
    memcpy(bytes, memory.bytes, len);
    *size = len;
    while (filling && filled < len && memory.bytes[filled] == filling)
        filled++;
    /* A small number could hold the filling by chance. */
    if (memchr(memory.states, BYTE_FOREIGN, len) || (filled == len && len < sizeof(int)))
        return BYTE_FOREIGN;
    /* The end of a long double is padding. */
    return filled == len || memchr(memory.states, BYTE_UNSET, len < 8 ? len : 8) ? BYTE_UNSET
                                                                                 : BYTE_SET;
}

bool object_integer(const struct object *object, int64_t *value)
{
    unsigned encoding = object_encoding(object);
    unsigned char bytes[LARGEST_SCALAR];
    size_t size;

    if (encoding == DW_ATE_float || encoding == DW_ATE_complex_float ||
        object_read(object, bytes, &size) != BYTE_SET || size > sizeof *value)
        return false;
    if ((encoding == DW_ATE_signed || encoding == DW_ATE_signed_char) && bytes[size - 1] & 0x80)
        memset(bytes + size, 0xFF, sizeof bytes - size);
    memcpy(value, bytes, sizeof *value);
    return true;
}
