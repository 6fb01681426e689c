/* Any bytes in JSON, with nothing lost: a string if they are UTF-8, else an array of numbers. */
#ifndef BASE_RAW_JSON_H
#define BASE_RAW_JSON_H

#include <jansson.h>

#include "base/strlist.h"

json_t *raw_to_json(struct bytes raw);
/* Appends the bytes; nothing for NULL or a value of another type. */
void raw_from_json(const json_t *json, struct buf *out);

/* NULL leaves the key out, and comes back as NULL. The caller frees the result. */
void raw_set_string(json_t *object, const char *key, const char *text);
char *raw_get_string(const json_t *object, const char *key);

void raw_set_strings(json_t *object, const char *key, const struct strlist *list);
void raw_get_strings(const json_t *object, const char *key, struct strlist *list);

#endif
