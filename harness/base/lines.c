#include "base/lines.h"

enum { OUTPUT_LOOK_AHEAD = 40, SOURCE_LOOK_AHEAD = 100 };

struct lines lines_of(struct bytes text, bool is_output)
{
    struct lines lines = {0};

    for (struct bytes rest = text, line; bytes_next_line(&rest, &line); text = rest)
        *APPEND(lines.items, lines.count) =
            is_output ? bytes_slice(text, 0, line.len + 1) : bytes_trim_end(line);
    return lines;
}

size_t lines_left(const struct lines *lines)
{
    return lines->count - lines->next;
}

bool lines_match(const struct lines *expected, const struct lines *actual)
{
    return lines_left(expected) && lines_left(actual) &&
           bytes_equal(expected->items[expected->next], actual->items[actual->next]);
}

/* How many lines the two sides have in common from these places on, within the look-ahead. */
static size_t common_lines(const struct lines *a, const struct lines *b, bool is_output,
                           size_t skip_expected, size_t skip_actual)
{
    size_t look_ahead = is_output ? OUTPUT_LOOK_AHEAD : SOURCE_LOOK_AHEAD;
    size_t row[SOURCE_LOOK_AHEAD + 1] = {0}, best = 0;

    for (size_t i = skip_expected; i < lines_left(a) && i < look_ahead; i++) {
        size_t diagonal = 0;

        for (size_t j = skip_actual; j < lines_left(b) && j < look_ahead; j++) {
            size_t above = row[j + 1];
            bool equal = bytes_equal(a->items[a->next + i], b->items[b->next + j]);

            best = row[j + 1] = equal ? diagonal + 1 : above > row[j] ? above : row[j];
            diagonal = above;
        }
    }
    return best;
}

enum diff_side lines_side_to_take(const struct lines *expected, const struct lines *actual,
                                  bool is_output)
{
    size_t expected_left = lines_left(expected), actual_left = lines_left(actual);
    size_t if_paired = common_lines(expected, actual, is_output, 1, 1);
    /* With as many lines in each output, a chance match must not pull them out of step. */
    size_t needed = if_paired + (is_output && expected_left == actual_left ? 2 : 1);

    if (!actual_left ||
        (expected_left && common_lines(expected, actual, is_output, 1, 0) >= needed))
        return DIFF_EXPECTED;
    return !expected_left || common_lines(expected, actual, is_output, 0, 1) >= needed ? DIFF_ACTUAL
                                                                                       : DIFF_BOTH;
}

bool lines_next_change(struct lines *old, struct lines *new, size_t *old_from, size_t *new_from)
{
    for (; lines_match(old, new); new->next++)
        old->next++;
    *old_from = old->next;
    *new_from = new->next;
    while ((lines_left(old) || lines_left(new)) && !lines_match(old, new)) {
        enum diff_side side = lines_side_to_take(old, new, false);

        old->next += side != DIFF_ACTUAL;
        new->next += side != DIFF_EXPECTED;
    }
    return old->next > *old_from || new->next > *new_from;
}
