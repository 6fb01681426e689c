/* Turning untrusted bytes into text that is safe to show. */
#ifndef BASE_TEXT_H
#define BASE_TEXT_H

#include <stdint.h>

#include "base/buf.h"

/* Decodes the first character and returns its length, or 0 if it is not well-formed UTF-8. */
size_t utf8_decode(struct bytes text, uint32_t *code_point);
void utf8_encode(struct buf *out, uint32_t code_point);
bool utf8_is_valid(struct bytes text);

/* Valid UTF-8 that XML can carry and a terminal will not obey. Tab and newline are kept; other
 * control characters, marks that reorder text and bad bytes become \xNN. The caller frees it. */
char *text_printable(struct bytes raw);
/* The same on one line: tab and newline become \t and \n, and past `limit` bytes comes "...". */
char *text_printable_line(struct bytes raw, size_t limit);
/* The line that holds the byte at `at`, from at most `most_before` bytes before that. */
struct bytes text_line_around(struct bytes text, size_t at, size_t most_before, bool *is_cut);

/* A letter, or any byte of a character that is not ASCII. */
bool text_is_letter(char c);
bool text_has_letter(struct bytes text);
bool text_equal_but_for_case(struct bytes a, struct bytes b);
/* How many bytes must be added, dropped or changed, capitals aside. For short texts. */
size_t text_distance(struct bytes a, struct bytes b);
/* Whether `word` is there, in capitals or not, and is not just part of a longer word or number. */
bool text_holds_word(struct bytes text, struct bytes word);

/* Appends `word` so that a POSIX shell reads it back as one word. */
void text_add_shell_word(struct buf *out, const char *word);

/* "" for 1, else "s". */
const char *plural(size_t count);

#endif
