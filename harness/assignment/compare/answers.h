/* What the answers of a suite look like: their words and symbols, and how their lines end.
 * Capitals do not count, and every number is taken to be among them. */
#ifndef ASSIGNMENT_COMPARE_ANSWERS_H
#define ASSIGNMENT_COMPARE_ANSWERS_H

#include "assignment/compare/pieces.h"
#include "model/case.h"

/* `{0}` knows only numbers. Sort it after adding to it, and before asking it anything. */
struct answers {
    uint64_t *keys;
    size_t key_count;
    struct strlist forms;       /* some different lines that have words */
    const struct answers *more; /* is asked too; or NULL */
    bool is_gathered;           /* from a whole suite */
};

/* Of a long text, these take only the start. */
void answers_add(struct answers *answers, struct bytes text);
/* An answer may be a copy of any part of what a program was given. */
void answers_add_copies(struct answers *answers, struct bytes given);
/* The same for the input's arguments and files. */
void answers_add_given_at_start(struct answers *answers, const struct input *input);
/* Adds as labels the words of `text` that `given` lacks. */
void answers_add_labels(struct answers *answers, struct bytes text, const struct answers *given);
/* What a program's other runs have shown of a line that it prints, with any numbers in it. */
enum line_verdict { LINE_IS_UNKNOWN, LINE_IS_PROMPT, LINE_IS_ANSWER };
void answers_add_verdict(struct answers *answers, struct bytes line, enum line_verdict verdict);
void answers_sort(struct answers *answers);
void answers_release(struct answers *answers);

bool answers_have(const struct answers *answers, struct text_piece piece);
bool answers_have_label(const struct answers *answers, struct text_piece word);
enum line_verdict answers_verdict(const struct answers *answers, struct bytes line);
/* The first piece of the text that no answer has; PIECE_NONE if there is none. */
struct text_piece answers_first_foreign(const struct answers *answers, struct bytes text);
/* It has nothing that they lack, and ends as one of them does. */
bool answers_could_be(const struct answers *answers, struct bytes line);
/* The length of the longest start of the line that could be a whole answer, with the space after
 * it. Numbers alone do not count, since prompts start with them too. */
size_t answers_leading(const struct answers *answers, struct bytes line);
/* It is one of them with more words, as "8 is not prime" is beside "7 is prime". */
bool answers_are_within(const struct answers *answers, struct bytes line);

#endif
