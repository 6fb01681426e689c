/* Telling a program's prompts from its answers, by the rule of docs/marks.md.
 *
 * No line is dropped because that would make the output right, or a program could print every
 * answer before some read and have the wrong ones dropped. */
#ifndef ASSIGNMENT_COMPARE_PROMPTS_H
#define ASSIGNMENT_COMPARE_PROMPTS_H

#include "assignment/compare/answers.h"

/* A line that was printed before a read, and is not blank. */
struct prompt_line {
    struct bytes text; /* with its newline, if it has one */
    size_t read;       /* an index into the output's reads */
    size_t depth;      /* how many such lines stand between it and the read */
    bool has_input;    /* the program has arguments or files, or has read before */
    bool comes_round;  /* the program has read at that site before */
    bool ends_alike;   /* with the word or symbol that ends an earlier prompt */
    /* The earlier prompt that it ends in, but for any numbers; empty if none. */
    struct bytes repeats;
    bool has_counted; /* that prompt's numbers have changed before */
};

struct prompt_search {
    const struct input *input;
    const struct output *output;
    const struct answers *answers;
    /* Text in doubt stays: words of the answers that start a prompt's line, and a finished line
     * that is new once input has been read. */
    bool is_wary;
    /* Cuts down the end of a line that does not look like an answer to what is a prompt, in place
     * of the verdicts in `answers`; or NULL. */
    struct bytes (*narrow)(void *data, const struct prompt_line *line, struct bytes prompt);
    void *data;
};

/* The caller frees the `items` of each result. */
struct spans prompts_find(const struct prompt_search *search);
/* The spans of an expected output, and where it has a listed prompt, with any numbers in it. */
struct spans prompts_expected(const struct output *expected, const struct strlist *listed);
/* What was printed between the read before and this one. */
struct bytes prompts_text_before(const struct output *output, size_t read);
/* Takes the last line that is not blank off `rest`. It is empty if there is none. */
struct bytes prompts_take_last_line(struct bytes *rest);

/* Appends the text without its prompts. If `tidy`, the blank lines around them go too. */
void prompts_remove(struct bytes text, struct spans prompts, bool tidy, struct buf *out);

#endif
