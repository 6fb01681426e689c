/* An object as a student would write it: 3, 'a', "cat", {1, 2, ?}. Never an address. */
#ifndef INSPECT_VALUES_H
#define INSPECT_VALUES_H

#include "inspect/objects.h"

/* The most numbers that the text of one array or struct shows. */
enum { MOST_NUMBERS_SHOWN = 16 };

/* Appends the text, if the answer is BYTE_SET: some of it has a value. BYTE_FOREIGN is for what
 * cannot be shown. */
enum probe_byte value_text(const struct object *object, struct buf *text);
/* Appends it in quotes, as C spells it. */
void value_add_character(struct buf *text, char c);
/* Is it an array of char with characters in it, and no '\0' after them? */
bool value_is_unended_string(const struct object *object);

#endif
