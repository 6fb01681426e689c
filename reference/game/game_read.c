#include "reference/game/game.h"

#include <ctype.h>
#include <limits.h>
#include <stdlib.h>

#include "base/formats/encoding.h"
#include "base/text.h"

struct reader {
    struct bytes text, rest;
    struct bytes word; /* the last one taken */
    struct error *err;
};

static size_t line_of_word(const struct reader *reader)
{
    return bytes_line_number(reader->text, reader->word.data);
}

static bool take_word(struct reader *reader)
{
    struct bytes word;

    if (!bytes_next_word(&reader->rest, &word))
        return false;
    reader->word = word;
    return true;
}

/* Fails with "line N: RULE, but found 'WORD'". */
PRINTF_LIKE(2, 3) static int refuse_word(const struct reader *reader, const char *rule, ...)
{
    enum { SHOWN_BYTES = 40 };
    char *word = text_printable_line(reader->word, SHOWN_BYTES);
    struct buf text = {0};
    va_list args;

    va_start(args, rule);
    buf_vprintf(&text, rule, args);
    va_end(args);
    int result = fail_input(reader->err, "line %zu: %s, but found '%s'", line_of_word(reader),
                            buf_string(&text), word);
    buf_release(&text);
    free(word);
    return result;
}

static bool word_is_number(struct bytes word, int least, int most, int *number)
{
    size_t first_digit = word.len > 1 && word.data[0] == '+';
    long long value = 0;

    for (size_t i = first_digit; i < word.len; i++) {
        if (word.data[i] < '0' || word.data[i] > '9')
            return false;
        value = value * 10 + (word.data[i] - '0');
        if (value > most)
            return false;
    }
    *number = (int)value;
    return value >= least;
}

static int read_grid(struct reader *reader, struct grid *grid)
{
    for (int cell = 0; cell < CELLS; cell++) {
        if (!take_word(reader))
            return fail_input(reader->err,
                              "line %zu: the input ends after %d of the grid's %d numbers",
                              line_of_word(reader), cell, CELLS);
        if (!word_is_number(reader->word, 0, MAX_TILE, &grid->cells[cell]))
            return refuse_word(reader,
                               "number %d of the grid's %d must be a whole number from 0 to %d",
                               cell + 1, CELLS, MAX_TILE);
    }
    return 0;
}

static int read_moves(struct reader *reader, char moves[])
{
    if (!take_word(reader))
        return fail_input(reader->err, "line %zu: the input ends before the directions",
                          line_of_word(reader));

    for (size_t i = 0; i < reader->word.len; i++) {
        char move = (char)toupper((unsigned char)reader->word.data[i]);

        if (move != LEFT && move != UP)
            return refuse_word(
                reader, "after the grid's %d numbers, the directions must be one word of U and L",
                CELLS);
        if (i == MAX_MOVES)
            return refuse_word(reader, "the directions may have %d letters at most", MAX_MOVES);
        moves[i] = move;
    }
    return 0;
}

static int read_target(struct reader *reader, int *target)
{
    if (!take_word(reader))
        return fail_input(reader->err, "line %zu: the input ends before the target",
                          line_of_word(reader));
    if (!word_is_number(reader->word, 1, INT_MAX, target))
        return refuse_word(
            reader, "after one word of directions, the target must be a whole number from 1 to %d",
            INT_MAX);
    return 0;
}

static int read_text(struct bytes text, struct game *game, struct error *err)
{
    struct reader reader = {.text = text, .rest = text, .word = {text.data, 0}, .err = err};

    *game = (struct game){0};
    if (read_grid(&reader, &game->start) < 0 || read_moves(&reader, game->moves) < 0 ||
        read_target(&reader, &game->target) < 0)
        return -1;
    return take_word(&reader) ? refuse_word(&reader, "nothing may follow the target") : 0;
}

/* An example copied from a web page or a PDF often has them between its numbers. */
static void replace_no_break_spaces(struct buf *text)
{
    for (size_t i = 0; i + 1 < text->len; i++)
        if (text->data[i] == '\xC2' && text->data[i + 1] == '\xA0')
            text->data[i] = text->data[i + 1] = ' ';
}

int game_read(struct bytes raw, struct game *game, struct error *err)
{
    struct buf text = {0};

    encoding_normalise(raw, &text);
    replace_no_break_spaces(&text);
    int result = read_text(buf_bytes(&text), game, err);
    buf_release(&text);
    return result;
}

struct game game_of(struct bytes input)
{
    struct game game;
    struct error err;

    if (read_text(input, &game, &err) < 0) {
        (void)fail_grader(&err, "a case has an input that was never checked: %s", err.message);
        exit(error_print(&err));
    }
    return game;
}
