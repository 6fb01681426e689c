/* A SHA-256 in hex, held by value. */
#ifndef GRADE_STORE_KEY_H
#define GRADE_STORE_KEY_H

#include "base/formats/fields.h"

enum { KEY_DIGITS = 64 };

/* `{0}` is no key. Its text is always safe as a file name. */
struct key {
    char hex[KEY_DIGITS + 1];
};

struct key key_of(struct bytes data);
/* No key, unless `hex` is a whole hash. It may be NULL. */
struct key key_parse(const char *hex);
/* The same, and frees `hex`. */
struct key key_take(char *hex);
/* A hash of the two. */
struct key key_join(struct key a, struct key b);
bool key_is_set(struct key key);
bool key_equal(struct key a, struct key b);

#define FIELD_KEY FIELD_OTHER, .write = key_write, .read = key_read
json_t *key_write(const void *key);
bool key_read(const json_t *json, void *key);

#endif
