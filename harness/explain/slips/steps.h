/* The steps of slips_find(), each in the file of its name. Only this folder includes it. */
#ifndef EXPLAIN_SLIPS_STEPS_H
#define EXPLAIN_SLIPS_STEPS_H

#include "explain/slips/slip.h"

enum { SAMPLE_BYTES = 16 << 10 };

/* The two texts, as far as they have been mended. */
struct mending {
    const struct slip_scene *scene;
    struct bytes input;
    struct buf expected, actual;
    struct slips slips;
};

/* A word or a number, with the spaces and punctuation before it. At the end, `text` is empty. */
struct item {
    struct bytes gap, text;
    bool is_number;
    size_t decimals;
};

struct item take_item(struct bytes *rest);
/* The start of what a case of the sample expects. */
struct bytes sample_text(const struct slip_scene *scene, size_t index);
/* How many of the scene's sample of cases have that word in their expected output. */
size_t cases_expecting(const struct slip_scene *scene, struct bytes word);
/* `word`, which lies in `text`, and the next one if only a space parts them. */
struct bytes phrase_from(struct bytes text, struct bytes word);

/* How much of the text that nobody asked for is taken out. */
enum removal { REMOVE_NOTHING, REMOVE_PROMPTS, REMOVE_LABELS, REMOVE_WITH_VALUES };

/* Whether every piece of fixed text in a printf format is somewhere in `text`. */
bool slip_text_is_within(struct bytes format, struct bytes text);
void slip_text_remove(struct mending *mending, enum removal removal);
void slip_characters_mend(struct mending *mending);
/* False, and the mending is spoilt, unless the words and numbers pair up. */
bool slip_words_mend(struct mending *mending);
/* Whether the answers agree, and only the words that every case has around them differ. */
bool slip_wording_find(struct mending *mending);
/* Whether the numbers agree, and the expected words are ones that the program cannot print. */
bool slip_wording_find_missing(struct mending *mending);
/* For texts that differ in white space alone. False if line breaks have moved, as they have in
 * another drawing made of the same marks. */
bool slip_spacing_note(struct mending *mending);
/* Whether whole parts are missing, extra or out of order, and the rest is right. */
bool slip_shape_find(struct mending *mending);
/* For texts that the steps above cannot account for. It is always true. */
bool slip_rest_note(struct mending *mending);

/* It keeps only the first of a kind. */
void slip_note(struct mending *mending, enum slip_kind kind, const char *hint, const char *format,
               ...) PRINTF_LIKE(4, 5);
/* Short, printable and in quotes. Use it as quoted(...).text. */
struct quotation {
    char text[64];
};
struct quotation quoted(struct bytes text);

#endif
