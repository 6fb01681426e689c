#include "assignment/compare/layout.h"

#include <string.h>

#include "assignment/compare/pieces.h"

struct line_shape {
    size_t columns, marks; /* marks are symbols, and letters that stand as one */
    bool has_word, has_number;
    char letter; /* the one that it draws with */
    bool has_other_letter;
};

/* "x" and "XXX" are marks. */
static bool is_one_letter(struct bytes word)
{
    return word.len == 1 || memcmp(word.data, word.data + 1, word.len - 1) == 0;
}

static struct line_shape shape_of(struct bytes line)
{
    struct line_shape shape = {0};

    for (struct text_piece piece = {0}; !shape.has_word && piece_next(&line, &piece);) {
        shape.columns += !shape.columns || piece.gap.len;
        shape.has_number |= piece.kind == PIECE_NUMBER;
        shape.marks += piece.kind == PIECE_WORD ? piece.text.len : piece.kind == PIECE_SYMBOL;
        if (piece.kind != PIECE_WORD)
            continue;
        shape.has_word = !is_one_letter(piece.text);
        shape.has_other_letter |= shape.letter && shape.letter != *piece.text.data;
        shape.letter = *piece.text.data;
    }
    return shape;
}

static bool is_drawn(struct line_shape line)
{
    return line.marks && !line.has_word && !line.has_number && !line.has_other_letter;
}

static bool is_row(struct line_shape line)
{
    return line.columns > 1 && !line.has_word;
}

/* Three depths of indentation, which do not come of lining the first words up on the right. */
static bool is_staircase(struct bytes text)
{
    enum { DEPTHS = 3, WIDEST = 63 };
    uint64_t starts = 0, ends = 0;

    for (struct bytes line, word; bytes_next_line(&text, &line);) {
        struct bytes rest = line;

        if (!bytes_next_word(&rest, &word) || word.data + word.len - line.data > WIDEST)
            continue;
        starts |= (uint64_t)1 << (word.data - line.data);
        ends |= (uint64_t)(word.data > line.data) << (word.data + word.len - line.data);
    }
    return __builtin_popcountll(starts) >= DEPTHS && __builtin_popcountll(ends) > 1;
}

enum text_layout layout_of(struct bytes expected)
{
    enum text_layout layout = LAYOUT_FREE;
    struct line_shape above = {0};

    if (is_staircase(expected))
        return LAYOUT_LINES;
    for (struct bytes line; bytes_next_line(&expected, &line);) {
        struct line_shape shape = shape_of(line);
        bool has_two_letters = shape.letter && above.letter && shape.letter != above.letter;

        if (is_drawn(shape) && is_drawn(above) && !has_two_letters && shape.marks + above.marks > 2)
            return LAYOUT_DRAWN;
        if (is_row(shape) && is_row(above))
            layout = LAYOUT_ROWS;
        above = shape;
    }
    return layout;
}

/* What stands before a piece on its own line. */
static struct bytes indent_of(struct bytes gap)
{
    const char *newline = memrchr(gap.data, '\n', gap.len);

    return newline ? bytes_slice(gap, (size_t)(newline + 1 - gap.data), SIZE_MAX) : gap;
}

static bool breaks_line(struct bytes gap)
{
    return memchr(gap.data, '\n', gap.len) != NULL;
}

bool same_layout(enum text_layout layout, struct bytes expected, struct bytes actual,
                 struct difference *at)
{
    struct text_piece wanted = {0}, got = {0};
    struct line_shape line = {.has_word = true};

    for (bool is_first = true;
         layout != LAYOUT_FREE && piece_next(&expected, &wanted) && piece_next(&actual, &got);
         is_first = false) {
        bool follows_words = line.has_word;

        if (is_first || breaks_line(wanted.gap)) {
            struct bytes rest = {wanted.text.data, wanted.text.len + expected.len}, text;

            bytes_next_line(&rest, &text);
            line = shape_of(text);
        }
        if (line.has_word)
            continue;
        *at = (struct difference){wanted.gap.data, got.gap.data};
        if (!follows_words && breaks_line(wanted.gap) != breaks_line(got.gap))
            return false;
        *at = (struct difference){indent_of(wanted.gap).data, indent_of(got.gap).data};
        if (layout == LAYOUT_DRAWN && is_drawn(line) &&
            !bytes_equal(indent_of(wanted.gap), indent_of(got.gap)))
            return false;
    }
    *at = (struct difference){expected.data + expected.len, actual.data + actual.len};
    return true;
}
