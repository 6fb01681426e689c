/* The kind of slip that parts a wrong output from the expected one.
 *
 * Each step undoes one kind of slip in a copy of the two texts, and notes what it undid. The slips
 * account for the difference only if the copies end up the same. */
#ifndef EXPLAIN_SLIPS_SLIP_H
#define EXPLAIN_SLIPS_SLIP_H

#include "assignment/assignment.h"
#include "source/literals.h"

enum slip_kind {
    SLIP_ON_STDERR,
    SLIP_NO_OUTPUT,
    SLIP_PROMPT,
    SLIP_EXTRA_TEXT,
    SLIP_DEBUGGING,
    SLIP_STRAY_BYTES,
    SLIP_EOF_PRINTED,
    SLIP_NUL_PRINTED,
    SLIP_INVISIBLE,
    SLIP_LOOK_ALIKE,
    SLIP_WORDING,
    SLIP_MISSING_TEXT,
    SLIP_FRACTION_LOST,
    SLIP_WRAPPED,
    SLIP_ONE_MORE,
    SLIP_ONE_LESS,
    SLIP_SIGN,
    SLIP_ROUNDING,
    SLIP_DECIMALS,
    SLIP_ZEROS,
    SLIP_SPELLING,
    SLIP_CAPITALS,
    SLIP_PUNCTUATION,
    SLIP_MISSING_LAST_LINE,
    SLIP_MISSING_END,
    SLIP_MISSING_FIRST_LINE,
    SLIP_MISSING_START,
    SLIP_EXTRA_LAST_LINE,
    SLIP_EXTRA_END,
    SLIP_EXTRA_FIRST_LINE,
    SLIP_EXTRA_LINES,
    SLIP_SHORT_LINES,
    SLIP_LONG_LINES,
    SLIP_ORDER,
    SLIP_LOST_CHARACTER,
    SLIP_EXTRA_CHARACTER,
    SLIP_MANY_LINES,
    SLIP_LINE_BREAKS,
    SLIP_INDENT,
    SLIP_SPACING,
    SLIP_TRAILING_SPACE,
    SLIP_FINAL_NEWLINE,
};
enum { SLIP_KIND_COUNT = SLIP_FINAL_NEWLINE + 1 };

/* How far one case can be believed. */
enum slip_trust {
    SLIP_MAY_BE_CHANCE, /* 4 for 5: it takes a second case */
    SLIP_PATTERN,       /* a line too few: most failing cases must show it */
    SLIP_PLAIN,         /* it is there for anyone to see */
    SLIP_OF_FORM,       /* likewise, and the answer itself is untouched */
};

/* The first place where each kind shows. `{0}` is empty. */
struct slips {
    struct slip {
        char *what;       /* a printable clause that quotes the case; NULL if it does not show */
        const char *hint; /* how to mend it; NULL for a symptom, which has many causes */
    } of[SLIP_KIND_COUNT];
    enum slip_kind kinds[SLIP_KIND_COUNT]; /* those that show, in the order that they were met */
    size_t count;
    struct place place;  /* of the text that should not have been printed, if that is known */
    bool complete;       /* nothing else differs */
    char *rest;          /* if something does: a clause on the first such line, or NULL */
    bool rest_has_words; /* that line does, and no expected one */
};

/* What holds for every case of one submission. */
struct slip_scene {
    const struct assignment *assignment;
    /* The first cases of the suite show which words are fixed. They are all visible, or a program
     * could ask whether a hidden one holds a text. */
    size_t sample_count;
    struct literals literals;
    bool *unasked; /* for each literal: no expected output holds its text */
    bool reads_characters, can_print;
    struct place print_before; /* of the last right character */
};

/* `example` is an output of the program, whose reads show which texts are prompts. */
struct slip_scene slip_scene_of(const struct assignment *assignment, const struct files *files,
                                const struct output *example);
void slip_scene_release(struct slip_scene *scene);

struct slip_case {
    struct bytes input, expected, actual, errors;
};

/* Unless they are `complete`, it gives only those that are sure to be part of the difference. */
struct slips slips_find(const struct slip_scene *scene, const struct slip_case *seen);
/* Only those that are sure, and the `rest`. */
struct slips slips_find_sure(const struct slip_scene *scene, const struct slip_case *seen);
/* Whether mending the kinds in `named` would mend `other` too. */
bool slips_cover(const struct slips *named, const struct slips *other);
enum slip_trust slip_trust_of(enum slip_kind kind);
/* The least of any that shows. */
enum slip_trust slips_trust(const struct slips *slips);
void slips_release(struct slips *slips);
/* As in JSON: "extra-prompt". */
const char *slip_id(enum slip_kind kind);
/* A sentence that is true of every program with that diagnosis, or NULL if it is not a slip's. */
const char *slip_summary(const char *id);

#endif
