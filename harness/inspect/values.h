/* An object as a student would write it: 3, 'a', "cat", {1, 2, ?}. Never an address. */
#ifndef INSPECT_VALUES_H
#define INSPECT_VALUES_H

#include "inspect/objects.h"

/* Appends the text, if the answer is BYTE_SET: some of it has a value. BYTE_FOREIGN is for what
 * cannot be shown. */
enum probe_byte value_text(const struct object *object, struct buf *text);
/* Appends " ('0')" for 48, and nothing for a code that is no plain character. */
void value_add_as_character(struct buf *text, int64_t code);
/* Append these as value_text() would. */
void value_add_char(struct buf *text, int64_t code);
void value_add_real(struct buf *text, long double real, size_t size);
void value_add_string(struct buf *text, struct bytes string);
/* Is it an array of char with characters in it, and no '\0' after them? */
bool value_is_unended_string(const struct object *object);

#endif
