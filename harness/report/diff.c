#include "report/diff.h"

#include <stdlib.h>
#include <string.h>

#include "report/pen.h"

enum { CONTEXT_ROWS = 2, MOST_ROWS = 12, LOOK_AHEAD = 40 };

/* Each line keeps its '\n', so that a missing last one is a difference. */
struct lines {
    struct bytes *items;
    size_t count;
    size_t next; /* the first that has not been compared */
};

struct comparison {
    struct lines expected, actual;
    size_t first_number;
    size_t context_index; /* the expected line before which differences do not count */
    struct diff diff;
    bool started; /* a difference that counts has been met */
};

static struct lines split_lines(const char *text)
{
    struct lines lines = {0};

    while (*text) {
        size_t len = strcspn(text, "\n");

        len += text[len] == '\n';
        *APPEND(lines.items, lines.count) = (struct bytes){text, len};
        text += len;
    }
    return lines;
}

static char *with_visible_space(struct bytes line)
{
    static const char *const marks[][2] = {
        {" ", "·"}, {"\t", "→"}, {"\n", "↵"}, {"\xC2\xA0", "\\xC2\\xA0"}, {"\\x0D", "\\r"}};
    struct buf out = {0};

    while (line.len) {
        size_t mark = 0;

        while (mark < COUNT_OF(marks) && !bytes_start_with(line, marks[mark][0]))
            mark++;
        bool found = mark < COUNT_OF(marks);
        buf_add(&out, found ? bytes_of(marks[mark][1]) : bytes_slice(line, 0, 1));
        line = bytes_slice(line, found ? strlen(marks[mark][0]) : 1, line.len);
    }
    return buf_detach(&out);
}

static void drop_first_row(struct diff *diff)
{
    free(diff->rows[0].text);
    diff->count--;
    for (size_t i = 0; i < diff->count; i++)
        diff->rows[i] = diff->rows[i + 1];
}

/* Takes the next line of one side, or of both, into the rows. */
static void take_line(struct comparison *state, enum diff_side side)
{
    struct lines *lines = side == DIFF_ACTUAL ? &state->actual : &state->expected;
    struct diff *diff = &state->diff;

    diff->rows[diff->count++] = (struct diff_row){
        .side = side,
        .number = state->first_number + lines->next,
        .text = with_visible_space(lines->items[lines->next]),
    };
    lines->next++;
    state->actual.next += side == DIFF_BOTH;
}

static void take_pair(struct comparison *state)
{
    take_line(state, DIFF_EXPECTED);
    take_line(state, DIFF_ACTUAL);

    struct diff_row *pair = &state->diff.rows[state->diff.count - 2];
    size_t same = 0;
    while (pair[0].text[same] && pair[0].text[same] == pair[1].text[same])
        same++;
    while (same && (pair[0].text[same] & 0xC0) == 0x80)
        same--;
    pair[0].paired = pair[1].paired = true;
    pair[0].focus = pair[1].focus = columns_of((struct bytes){pair[0].text, same});
}

static size_t left(const struct lines *lines)
{
    return lines->count - lines->next;
}

/* How many lines the two sides have in common from these places on, within the look-ahead. */
static size_t common_lines(const struct comparison *state, size_t skip_expected, size_t skip_actual)
{
    const struct lines *a = &state->expected, *b = &state->actual;
    size_t row[LOOK_AHEAD + 1] = {0}, best = 0;

    for (size_t i = skip_expected; i < left(a) && i < LOOK_AHEAD; i++) {
        size_t diagonal = 0;

        for (size_t j = skip_actual; j < left(b) && j < LOOK_AHEAD; j++) {
            size_t above = row[j + 1];
            bool equal = bytes_equal(a->items[a->next + i], b->items[b->next + j]);

            best = row[j + 1] = equal ? diagonal + 1 : above > row[j] ? above : row[j];
            diagonal = above;
        }
    }
    return best;
}

/* Pairs the next two lines, unless one is plainly missing or extra. */
static void take_difference(struct comparison *state)
{
    size_t expected_left = left(&state->expected), actual_left = left(&state->actual);
    size_t if_paired = common_lines(state, 1, 1);
    /* With as many lines on each side, a chance match must not pull them out of step. */
    size_t needed = if_paired + (expected_left == actual_left ? 2 : 1);

    if (!actual_left || (expected_left && common_lines(state, 1, 0) >= needed))
        take_line(state, DIFF_EXPECTED);
    else if (!expected_left || common_lines(state, 0, 1) >= needed)
        take_line(state, DIFF_ACTUAL);
    else
        take_pair(state);
}

static bool next_lines_match(const struct comparison *state)
{
    return left(&state->expected) && left(&state->actual) &&
           bytes_equal(state->expected.items[state->expected.next],
                       state->actual.items[state->actual.next]);
}

static void compare(struct comparison *state)
{
    struct diff *diff = &state->diff;

    while ((left(&state->expected) || left(&state->actual)) && diff->count < MOST_ROWS) {
        if (next_lines_match(state)) {
            take_line(state, DIFF_BOTH);
        } else {
            if (!state->started && state->expected.next >= state->context_index) {
                state->started = true;
                diff->first = diff->count;
            }
            take_difference(state);
        }
        while (!state->started && diff->count > CONTEXT_ROWS)
            drop_first_row(diff);
        /* Half a pair would read as an extra line. */
        if (diff->count && diff->rows[0].paired && diff->rows[0].side == DIFF_ACTUAL)
            drop_first_row(diff);
    }
    for (; next_lines_match(state); state->actual.next++)
        state->expected.next++;
    diff->more = left(&state->expected) || left(&state->actual);
    while (diff->count > 1 && diff->rows[diff->count - 1].side == DIFF_BOTH &&
           diff->rows[diff->count - 2].side == DIFF_BOTH)
        free(diff->rows[--diff->count].text);
}

/* Empty if nothing differs from the expected line `context_index` on. */
static struct diff diff_from(const struct finding *finding, size_t context_index)
{
    struct comparison state = {
        .expected = split_lines(finding->expected),
        .actual = split_lines(finding->actual),
        .first_number = finding->lines_skipped + 1,
        .context_index = context_index,
        .diff.rows = xcalloc(MOST_ROWS + 1, sizeof(struct diff_row)), /* a pair may end it */
    };

    compare(&state);
    if (!state.started)
        diff_release(&state.diff);
    free(state.expected.items);
    free(state.actual.items);
    return state.diff;
}

struct diff diff_of(const struct finding *finding)
{
    struct diff diff = {0};

    if (!finding->expected || !finding->actual)
        return diff;
    /* Lines before the differing one may differ in ways that the comparison allows. */
    if (finding->differing_line > finding->lines_skipped)
        diff = diff_from(finding, finding->differing_line - finding->lines_skipped - 1);
    return diff.count ? diff : diff_from(finding, 0);
}

void diff_release(struct diff *diff)
{
    for (size_t i = 0; i < diff->count; i++)
        free(diff->rows[i].text);
    free(diff->rows);
    *diff = (struct diff){0};
}
