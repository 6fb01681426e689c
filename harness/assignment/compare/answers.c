#include "assignment/compare/answers.h"

#include <ctype.h>
#include <stdlib.h>

enum { MOST_BYTES = 64 * 1024, MOST_FORMS = 64, LONGEST_FORM = 120 };

/* Each gives a piece another key. */
enum role { ANYWHERE, AT_START, AT_END, AS_LABEL, AS_VERDICT };

static uint64_t key_as(struct text_piece piece, enum role role)
{
    return piece_key(piece) << 3 | role;
}

static void add(struct answers *answers, struct text_piece piece, enum role role)
{
    if (piece.kind == PIECE_WORD || piece.kind == PIECE_SYMBOL)
        *APPEND(answers->keys, answers->key_count) = key_as(piece, role);
}

/* Whether the pieces of `form` all stand in the line, in order, and end it. */
static bool is_within(struct bytes form, struct bytes line)
{
    struct text_piece wanted = {0}, got = {0};

    if (piece_key(piece_last(form)) != piece_key(piece_last(line)))
        return false;
    piece_next(&form, &wanted);
    while (wanted.kind != PIECE_NONE && piece_next(&line, &got))
        if (piece_key(got) == piece_key(wanted))
            piece_next(&form, &wanted);
    return wanted.kind == PIECE_NONE;
}

void answers_add(struct answers *answers, struct bytes text)
{
    text = bytes_slice(text, 0, MOST_BYTES);
    for (struct bytes line; bytes_next_line(&text, &line);) {
        struct text_piece piece = {0}, last = {0};
        bool has_word = false;

        for (struct bytes rest = line; piece_next(&rest, &piece); last = piece) {
            add(answers, piece, ANYWHERE);
            if (last.kind == PIECE_NONE)
                add(answers, piece, AT_START);
            has_word |= piece.kind == PIECE_WORD;
        }
        add(answers, last, AT_END);
        if (has_word && line.len <= LONGEST_FORM && answers->forms.count < MOST_FORMS &&
            !answers_are_within(answers, line))
            strlist_take(&answers->forms, xstrndup(line.data, line.len));
    }
}

void answers_add_copies(struct answers *answers, struct bytes given)
{
    given = bytes_slice(given, 0, MOST_BYTES);
    for (struct text_piece piece = {0}; piece_next(&given, &piece);) {
        add(answers, piece, ANYWHERE);
        add(answers, piece, AT_END);
    }
}

void answers_add_given_at_start(struct answers *answers, const struct input *input)
{
    for (size_t i = 0; i < input->arguments.count; i++)
        answers_add_copies(answers, bytes_of(input->arguments.items[i]));
    for (size_t i = 0; i < input->files.count; i++)
        answers_add_copies(answers, buf_bytes(&input->files.items[i].contents));
}

void answers_add_labels(struct answers *answers, struct bytes text, const struct answers *given)
{
    text = bytes_slice(text, 0, MOST_BYTES);
    for (struct text_piece piece = {0}; piece_next(&text, &piece);)
        if (piece.kind == PIECE_WORD && !answers_have(given, piece))
            add(answers, piece, AS_LABEL);
}

static uint64_t key_of_line(struct bytes line, enum line_verdict verdict)
{
    uint64_t key = 0;

    for (struct text_piece piece = {0}; piece_next(&line, &piece);)
        key = key * 31 + piece_key(piece);
    return key << 3 | ((uint64_t)AS_VERDICT + (uint64_t)verdict);
}

void answers_add_verdict(struct answers *answers, struct bytes line, enum line_verdict verdict)
{
    *APPEND(answers->keys, answers->key_count) = key_of_line(line, verdict);
}

static int by_value(const void *a, const void *b)
{
    uint64_t left = *(const uint64_t *)a, right = *(const uint64_t *)b;

    return (left > right) - (left < right);
}

void answers_sort(struct answers *answers)
{
    if (answers->key_count)
        qsort(answers->keys, answers->key_count, sizeof *answers->keys, by_value);
}

void answers_release(struct answers *answers)
{
    free(answers->keys);
    strlist_release(&answers->forms);
    *answers = (struct answers){0};
}

static bool has_key(const struct answers *answers, uint64_t key)
{
    for (; answers; answers = answers->more)
        if (answers->key_count &&
            bsearch(&key, answers->keys, answers->key_count, sizeof key, by_value))
            return true;
    return false;
}

static bool has(const struct answers *answers, struct text_piece piece, enum role role)
{
    return piece.kind == PIECE_NUMBER || has_key(answers, key_as(piece, role));
}

enum line_verdict answers_verdict(const struct answers *answers, struct bytes line)
{
    if (has_key(answers, key_of_line(line, LINE_IS_ANSWER)))
        return LINE_IS_ANSWER;
    return has_key(answers, key_of_line(line, LINE_IS_PROMPT)) ? LINE_IS_PROMPT : LINE_IS_UNKNOWN;
}

bool answers_have(const struct answers *answers, struct text_piece piece)
{
    return has(answers, piece, ANYWHERE);
}

bool answers_have_label(const struct answers *answers, struct text_piece word)
{
    return has(answers, word, AS_LABEL);
}

struct text_piece answers_first_foreign(const struct answers *answers, struct bytes text)
{
    struct text_piece piece = {0};

    while (piece_next(&text, &piece) && answers_have(answers, piece))
        continue;
    return piece;
}

bool answers_could_be(const struct answers *answers, struct bytes line)
{
    return answers_first_foreign(answers, line).kind == PIECE_NONE &&
           has(answers, piece_last(line), AT_END);
}

size_t answers_leading(const struct answers *answers, struct bytes line)
{
    struct bytes rest = line;
    struct text_piece piece = {0};
    bool only_numbers = true;
    size_t len = 0;

    for (bool is_first = true;
         piece_next(&rest, &piece) && has(answers, piece, is_first ? AT_START : ANYWHERE);
         is_first = false) {
        only_numbers &= piece.kind == PIECE_NUMBER;
        if (!only_numbers && has(answers, piece, AT_END) &&
            (!rest.len || isspace((unsigned char)*rest.data)))
            len = line.len - rest.len + (rest.len > 0);
    }
    return len;
}

bool answers_are_within(const struct answers *answers, struct bytes line)
{
    for (; answers; answers = answers->more)
        for (size_t i = 0; i < answers->forms.count; i++)
            if (is_within(bytes_of(answers->forms.items[i]), line))
                return true;
    return false;
}
