/* A table of a struct's members, from which it is written as JSON, read back, copied and released.
 *
 * Members are written in the table's order, and one that is NULL, 0, false or empty is left out.
 * One that is absent, or of another type, reads as that. A table ends with `{0}`. */
#ifndef BASE_FORMATS_FIELDS_H
#define BASE_FORMATS_FIELDS_H

#include "base/formats/json.h"

enum field_type {
    FIELD_END,
    FIELD_FLAG,    /* bool */
    FIELD_NUMBER,  /* an integer of 32 or 64 bits */
    FIELD_SIZE,    /* size_t */
    FIELD_CHOICE,  /* an enum, by its `names` */
    FIELD_STRING,  /* char *, with any bytes */
    FIELD_TEXT,    /* char *, made printable when it is read, since the file may have been edited */
    FIELD_STRINGS, /* struct strlist */
    FIELD_TEXTS,   /* likewise, made printable */
    /* Structs that have the table `fields`. */
    FIELD_OBJECT,
    FIELD_POINTER, /* to one, or NULL */
    FIELD_LIST,    /* an array that grows by APPEND */
    FIELD_OTHER,   /* by the row's own functions */
};

struct field {
    const char *name; /* with NULL, the members of its object stand among those of its owner */
    enum field_type type;
    /* From one of the macros below. A row with none of them is about the whole struct. */
    size_t offset, size, count_offset;

    bool always;                     /* it is written even if it is empty */
    bool (*when)(const void *owner); /* it is written just when this holds, empty or not */
    bool never_null;                 /* a text that is absent reads as "" */

    const struct field *fields;
    const char *const *names;
    int name_count, fallback; /* which counts as empty, and stands for a name that is not known */

    json_t *(*write)(const void *value);           /* NULL leaves it out */
    bool (*read)(const json_t *json, void *value); /* false for damage; `json` may be NULL */
    void (*release)(void *value);
};

#define MEMBER(tag, member)                                                                        \
    .offset = offsetof(struct tag, member), .size = sizeof((struct tag *)0)->member
#define POINTER(tag, member)                                                                       \
    .offset = offsetof(struct tag, member), .size = sizeof *((struct tag *)0)->member
#define ITEMS(tag, member, count) POINTER(tag, member), .count_offset = offsetof(struct tag, count)
#define NAMES(array) .names = (array), .name_count = COUNT_OF(array)

/* Adds the members to `object`, and returns that. */
json_t *fields_write(const struct field *fields, const void *owner, json_t *object);
/* Lists are added to. False if a row's `read` found damage; the caller releases `owner` even so. */
bool fields_read(const struct field *fields, const json_t *object, void *owner);
/* Gives `to` what would be stored of `from`. */
void fields_copy(const struct field *fields, const void *from, void *to);
/* Frees what the members own, and does not clear them. */
void fields_release(const struct field *fields, void *owner);
/* The same for each of `count` structs of that size, and frees their array. */
void fields_release_list(const struct field *fields, void *items, size_t count, size_t size);

#endif
