/* Text as numbers, words and symbols, in any language. */
#ifndef ASSIGNMENT_COMPARE_PIECES_H
#define ASSIGNMENT_COMPARE_PIECES_H

#include <stdint.h>

#include "base/buf.h"

struct number {
    size_t len; /* 0 if the text does not start with a number */
    bool whole;
    double value;
};

struct number number_read(struct bytes text);

enum piece_kind { PIECE_NONE, PIECE_NUMBER, PIECE_WORD, PIECE_SYMBOL };

struct text_piece {
    enum piece_kind kind;
    struct bytes gap, text; /* the white space before it, and itself */
};

/* Replaces `piece`, which starts as `{0}`, with the next. At the end it is PIECE_NONE, and empty.
 */
bool piece_next(struct bytes *rest, struct text_piece *piece);
struct text_piece piece_last(struct bytes text);
size_t piece_count(struct bytes text);
/* A hash that all numbers share, and all spellings of a word in large and small letters. */
uint64_t piece_key(struct text_piece piece);

/* Moves `rest` past as many pieces as `model` has. */
void pieces_skip(struct bytes *rest, struct bytes model);
/* Moves `rest` past pieces with the keys of `wanted`, if it goes on with them all. */
bool pieces_take(struct bytes *rest, struct bytes wanted);

#endif
