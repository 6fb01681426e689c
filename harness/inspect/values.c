#include "inspect/values.h"

#include <dwarf.h>
#include <inttypes.h>

#include "base/text.h"

enum {
    MOST_NUMBERS_SHOWN = 16,
    LONGEST_STRING_SHOWN = 40,
    LONGEST_STRING_READ = 16 << 10,
    DEEPEST_PART = 4
};

struct writer {
    struct buf *text;
    size_t numbers_left;
};

static void add_character(struct buf *text, char c, char quote)
{
    static const char plain[] = "\n\t\r\\", escaped[] = "ntr\\";
    const char *special = c ? strchr(plain, c) : NULL;

    if (special || c == quote)
        buf_add_char(text, '\\');
    if (c)
        buf_add_char(text, (char)(special ? escaped[special - plain] : c));
    else
        buf_add_string(text, "\\0");
}

void value_add_char(struct buf *text, int64_t code)
{
    if (code < 0 || code > '~' || (code < ' ' && !strchr("\n\t\r", (int)code))) {
        buf_printf(text, "%" PRId64, code);
        return;
    }
    buf_add_char(text, '\'');
    add_character(text, (char)code, '\'');
    buf_add_char(text, '\'');
}

void value_add_as_character(struct buf *text, int64_t code)
{
    if (code != '\n' && (code < ' ' || code > '~'))
        return;
    buf_add_string(text, " (");
    value_add_char(text, code);
    buf_add_char(text, ')');
}

void value_add_real(struct buf *text, long double real, size_t size)
{
    size_t start = text->len;

    buf_printf(text, "%.*Lg", size == sizeof(float) ? 7 : 12, real);
    if (!strpbrk(text->data + start, ".ein"))
        buf_add_string(text, ".0");
}

void value_add_string(struct buf *text, struct bytes string)
{
    buf_add_char(text, '"');
    for (size_t i = 0; i < string.len && i < LONGEST_STRING_SHOWN; i++)
        add_character(text, string.data[i], '"');
    buf_add_string(text, string.len > LONGEST_STRING_SHOWN ? "\"..." : "\"");
}

static bool is_char(const struct object *object)
{
    Dwarf_Die type = object->type;

    return object_kind(object) == OBJECT_NUMBER && strcmp(variable_name(&type), "char") == 0;
}

static void add_real(struct buf *text, const unsigned char *bytes, size_t size)
{
    union {
        float small;
        double usual;
        long double large;
    } real;

    memcpy(&real, bytes, sizeof real);
    value_add_real(text,
                   size == sizeof(float)    ? real.small
                   : size == sizeof(double) ? real.usual
                                            : real.large,
                   size);
}

static const char *enumerator_named(Dwarf_Die type, int64_t value)
{
    Dwarf_Attribute attribute;
    Dwarf_Sword own;
    Dwarf_Die die;

    for (int end = dwarf_child(&type, &die); !end; end = dwarf_siblingof(&die, &die))
        if (dwarf_formsdata(dwarf_attr(&die, DW_AT_const_value, &attribute), &own) == 0 &&
            own == value)
            return variable_name(&die);
    return NULL;
}

static enum probe_byte add_number(struct writer *writer, const struct object *object)
{
    unsigned encoding = object_encoding(object);
    unsigned char bytes[LARGEST_SCALAR];
    size_t size;
    enum probe_byte state = object_read(object, bytes, &size);
    int64_t value;

    if (state != BYTE_SET)
        return state;
    if (encoding == DW_ATE_float) {
        add_real(writer->text, bytes, size);
    } else if (!object_integer(object, &value)) {
        return BYTE_FOREIGN;
    } else if (is_char(object)) {
        value_add_char(writer->text, value);
    } else if (encoding == DW_ATE_boolean && (value == 0 || value == 1)) {
        buf_add_string(writer->text, value ? "true" : "false");
    } else if (enumerator_named(object->type, value)) {
        buf_add_string(writer->text, enumerator_named(object->type, value));
    } else if (encoding == DW_ATE_unsigned) {
        buf_printf(writer->text, "%" PRIu64, (uint64_t)value);
    } else {
        buf_printf(writer->text, "%" PRId64, value);
    }
    return BYTE_SET;
}

enum string_end { STRING_ENDED, STRING_UNSET, STRING_OUT_OF_ROOM, STRING_TOO_LONG };

static bool is_unset(const struct object *object, const struct memory *memory, size_t at)
{
    return memory->states[at] == BYTE_UNSET ||
           (memory->bytes[at] && memory->bytes[at] == object->pause->filling);
}

/* Of those `count` bytes, as many as were read. */
static bool is_any_set(const struct object *object, const struct memory *memory, size_t first,
                       uint64_t count)
{
    for (size_t at = first; at < PROBE_LONGEST_READ && at - first < count; at++)
        if (memory->states[at] == BYTE_SET && !is_unset(object, memory, at))
            return true;
    return false;
}

/* False if the object is no array of char, and no pointer to one; or if it is an array with a gap
 * of unset elements, which may well have its '\0' further on. */
static bool read_string(const struct object *object, struct buf *string, enum string_end *end)
{
    uint64_t room = UINT64_MAX;
    struct object first;
    struct memory memory;

    if (!object_element(object, 0, &first) || !is_char(&first))
        return false;
    object_length(object, &room);
    for (*end = STRING_TOO_LONG; *end == STRING_TOO_LONG && string->len < LONGEST_STRING_READ;) {
        size_t at = string->len % PROBE_LONGEST_READ;

        if (at == 0)
            pause_read(object->pause, first.address + string->len, PROBE_LONGEST_READ, &memory);
        if (string->len == room || memory.states[at] == BYTE_FOREIGN)
            *end = STRING_OUT_OF_ROOM;
        else if (is_unset(object, &memory, at))
            *end = STRING_UNSET;
        else if (!memory.bytes[at])
            *end = STRING_ENDED;
        else
            buf_add_char(string, (char)memory.bytes[at]);
    }
    if (*end == STRING_UNSET && room != UINT64_MAX &&
        is_any_set(object, &memory, string->len % PROBE_LONGEST_READ, room - string->len)) {
        buf_release(string);
        return false;
    }
    return true;
}

bool value_is_unended_string(const struct object *object)
{
    struct buf string = {0};
    enum string_end end;
    bool unended = read_string(object, &string, &end) && string.len &&
                   (end == STRING_UNSET || end == STRING_OUT_OF_ROOM);

    buf_release(&string);
    return unended;
}

static enum probe_byte add_string(struct writer *writer, struct bytes string, enum string_end end)
{
    struct buf *text = writer->text;
    size_t shown = string.len < LONGEST_STRING_SHOWN ? string.len : LONGEST_STRING_SHOWN;

    if (!string.len && end != STRING_ENDED)
        return end == STRING_UNSET ? BYTE_UNSET : BYTE_FOREIGN;
    value_add_string(text, string);
    if (end == STRING_UNSET || end == STRING_OUT_OF_ROOM)
        buf_add_string(text, " with no '\\0'");
    writer->numbers_left -= writer->numbers_left < shown / 4 ? writer->numbers_left : shown / 4;
    return BYTE_SET;
}

static enum probe_byte add_object(struct writer *writer, const struct object *object, int depth);

/* An unset part is "?", and parts that are left out are "...". */
static enum probe_byte add_parts(struct writer *writer, const struct object *object, int depth)
{
    struct buf *text = writer->text;
    bool is_array = object_kind(object) == OBJECT_ARRAY, any_set = false, any_unset = false;
    size_t start = text->len, kept = start, next = 0, unset_in_a_row = 0;
    const char *name = NULL;
    struct object part;
    bool cut = false;

    while (is_array ? object_element(object, (int64_t)next++, &part)
                    : object_next_member(object, &next, &name, &part)) {
        if ((cut = writer->numbers_left == 0))
            break;
        buf_add_string(text, text->len == start ? "{" : ", ");
        if (name)
            buf_printf(text, ".%s = ", name);
        enum probe_byte state = add_object(writer, &part, depth + 1);
        if (state != BYTE_SET)
            buf_add_string(text, state == BYTE_UNSET ? "?" : "...");
        any_set |= state == BYTE_SET;
        any_unset |= state == BYTE_UNSET;
        unset_in_a_row = is_array && state == BYTE_UNSET ? unset_in_a_row + 1 : 0;
        kept = unset_in_a_row > 1 ? kept : text->len;
    }
    if (!any_set) {
        buf_set_len(text, start);
        /* What was cut off may have a value. */
        return any_unset && !cut ? BYTE_UNSET : BYTE_FOREIGN;
    }
    if (cut)
        buf_set_len(text, kept);
    buf_add_string(text, cut ? ", ...}" : "}");
    return BYTE_SET;
}

static enum probe_byte add_pointer(struct writer *writer, const struct object *object)
{
    static const unsigned char null[LARGEST_SCALAR];
    unsigned char bytes[LARGEST_SCALAR];
    size_t size;
    enum probe_byte state = object_read(object, bytes, &size);

    if (state != BYTE_SET || memcmp(bytes, null, size) != 0)
        return state == BYTE_UNSET ? BYTE_UNSET : BYTE_FOREIGN;
    buf_add_string(writer->text, "NULL");
    return BYTE_SET;
}

static enum probe_byte add_object(struct writer *writer, const struct object *object, int depth)
{
    enum object_kind kind = object_kind(object);
    enum probe_byte state = BYTE_FOREIGN;
    struct buf string = {0};
    enum string_end end;

    if (read_string(object, &string, &end)) {
        state = add_string(writer, buf_bytes(&string), end);
        /* The pointer itself has a value, and may point to a single char. */
        if (kind == OBJECT_POINTER && state == BYTE_UNSET)
            state = BYTE_FOREIGN;
    } else if (kind == OBJECT_NUMBER) {
        state = add_number(writer, object);
    } else if (kind == OBJECT_POINTER) {
        state = add_pointer(writer, object);
    } else if (kind != OBJECT_OTHER && depth < DEEPEST_PART) {
        size_t before = writer->numbers_left;

        state = add_parts(writer, object, depth);
        if (writer->numbers_left < before)
            return state;
    }
    buf_release(&string);
    writer->numbers_left -= writer->numbers_left > 0;
    return state;
}

enum probe_byte value_text(const struct object *object, struct buf *text)
{
    return add_object(&(struct writer){text, MOST_NUMBERS_SHOWN}, object, 0);
}
