#include "assignment/compare/pieces.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <wctype.h>

#include "base/formats/utf8_locale.h"
#include "base/text.h"

enum { LONGEST_NUMBER = 400 }; /* "%f" of the largest double has 316 characters */

static size_t skip_digits(struct bytes text, size_t at)
{
    while (at < text.len && isdigit((unsigned char)text.data[at]))
        at++;
    return at;
}

static size_t skip_sign(struct bytes text, size_t at)
{
    return at + (at < text.len && (text.data[at] == '-' || text.data[at] == '+'));
}

struct number number_read(struct bytes text)
{
    char copy[LONGEST_NUMBER + 1];

    text = bytes_slice(text, 0, sizeof copy);
    size_t start = skip_sign(text, 0), whole_end = skip_digits(text, start), end = whole_end;
    if (end < text.len && text.data[end] == '.' && skip_digits(text, end + 1) > end + 1)
        end = skip_digits(text, end + 1);
    if (end == start)
        return (struct number){0};
    if (end < text.len && tolower((unsigned char)text.data[end]) == 'e') {
        size_t digits = skip_sign(text, end + 1);

        if (skip_digits(text, digits) > digits)
            end = skip_digits(text, digits);
    }
    if (end > LONGEST_NUMBER)
        return (struct number){0};
    memcpy(copy, text.data, end);
    copy[end] = '\0';
    return (struct number){end, end == whole_end, strtod(copy, NULL)};
}

struct character {
    size_t len;
    uint32_t small;
    bool is_letter;
};

/* A byte that is no part of UTF-8 is most likely a letter of another encoding. */
static struct character character_at(struct bytes text, size_t at)
{
    unsigned char byte = (unsigned char)text.data[at];
    uint32_t code_point;

    if (byte < 0x80)
        return (struct character){1, (uint32_t)tolower(byte), isalpha(byte)};

    size_t len = utf8_decode(bytes_slice(text, at, SIZE_MAX), &code_point);
    if (!len)
        return (struct character){1, byte, true};

    locale_t outer = utf8_locale_enter();
    struct character found = {len, towlower(code_point), iswalpha(code_point)};
    utf8_locale_leave(outer);
    return found;
}

static size_t word_length(struct bytes text)
{
    size_t len = 0;

    for (struct character next; len < text.len && (next = character_at(text, len)).is_letter;)
        len += next.len;
    return len;
}

bool piece_next(struct bytes *rest, struct text_piece *piece)
{
    size_t gap = 0;

    while (gap < rest->len && isspace((unsigned char)rest->data[gap]))
        gap++;

    struct bytes text = bytes_slice(*rest, gap, SIZE_MAX);
    /* Straight after a number, a sign is an operator: "5-3" is "5 - 3", and "5 -3" is neither. */
    bool is_operator = piece->kind == PIECE_NUMBER && !gap && skip_sign(text, 0);
    size_t number = is_operator ? 0 : number_read(text).len;
    size_t len = number ? number : skip_digits(text, 0);

    piece->kind = len ? PIECE_NUMBER : text.len ? PIECE_WORD : PIECE_NONE;
    if (piece->kind == PIECE_WORD && (len = word_length(text)) == 0) {
        piece->kind = PIECE_SYMBOL;
        len = character_at(text, 0).len;
    }
    piece->gap = bytes_slice(*rest, 0, gap);
    piece->text = bytes_slice(text, 0, len);
    *rest = bytes_slice(text, len, SIZE_MAX);
    return piece->kind != PIECE_NONE;
}

struct text_piece piece_last(struct bytes text)
{
    struct text_piece last = {0};

    for (struct text_piece piece = {0}; piece_next(&text, &piece);)
        last = piece;
    return last;
}

size_t piece_count(struct bytes text)
{
    size_t count = 0;

    for (struct text_piece piece = {0}; piece_next(&text, &piece);)
        count++;
    return count;
}

uint64_t piece_key(struct text_piece piece)
{
    uint64_t key = 0xCBF29CE484222325U + piece.kind; /* FNV-1a */

    for (size_t at = 0; piece.kind != PIECE_NUMBER && at < piece.text.len;) {
        struct character character = character_at(piece.text, at);

        key = (key ^ character.small) * 0x100000001B3U;
        at += character.len;
    }
    return key;
}

void pieces_skip(struct bytes *rest, struct bytes model)
{
    for (struct text_piece counted = {0}, passed = {0}; piece_next(&model, &counted);)
        piece_next(rest, &passed);
}

bool pieces_take(struct bytes *rest, struct bytes wanted)
{
    struct bytes after = *rest;

    for (struct text_piece next = {0}, got = {0}; piece_next(&wanted, &next);)
        if (!piece_next(&after, &got) || piece_key(next) != piece_key(got))
            return false;
    *rest = after;
    return true;
}
