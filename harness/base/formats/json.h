/* Members of JSON objects. A setter leaves out NULL, 0 and false, and a getter gives them back for
 * a member that is absent or of another type. The caller frees each string. */
#ifndef BASE_FORMATS_JSON_H
#define BASE_FORMATS_JSON_H

#include <jansson.h>

#include "base/strlist.h"

/* Any bytes, with nothing lost: a string if they are UTF-8, else an array of numbers. */
json_t *json_of_bytes(struct bytes raw);
void json_append_bytes(const json_t *json, struct buf *out);
json_t *json_of_strings(const struct strlist *list);

void json_set_string(json_t *object, const char *key, const char *text);
void json_set_strings(json_t *object, const char *key, const struct strlist *list);
void json_set_flag(json_t *object, const char *key, bool flag);

char *json_get_string(const json_t *object, const char *key);
void json_get_strings(const json_t *object, const char *key, struct strlist *list);
size_t json_get_count(const json_t *object, const char *key);
bool json_get_flag(const json_t *object, const char *key);

/* For text that will be shown, since a stored file may have been edited: see text_printable(). */
char *json_printable(const json_t *value); /* never NULL */
char *json_get_printable(const json_t *object, const char *key);
void json_get_printables(const json_t *object, const char *key, struct strlist *list);

bool json_is_text(const json_t *value, const char *text);
/* Its index among the names, or else `fallback`. */
int json_choice(const json_t *value, const char *const *names, int count, int fallback);
/* Appends any value as text, with marks printed as 71.3 and not 71.299999999999997. */
void json_append(const json_t *json, bool indented, struct buf *out);

#endif
