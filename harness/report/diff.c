#include "report/diff.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "report/pen.h"

enum { CONTEXT_ROWS = 2, MOST_ROWS = 12 };
enum { MOST_LISTED = 40, LONGEST_LINE = 200 };

struct comparison {
    struct lines expected, actual;
    size_t first_number;
    size_t context_index; /* the expected line before which differences do not count */
    struct diff diff;
    bool started; /* a difference that counts has been met */
};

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
    memmove(diff->rows, diff->rows + 1, --diff->count * sizeof *diff->rows);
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

static void compare(struct comparison *state)
{
    struct diff *diff = &state->diff;

    while ((lines_left(&state->expected) || lines_left(&state->actual)) &&
           diff->count < MOST_ROWS) {
        if (lines_match(&state->expected, &state->actual)) {
            take_line(state, DIFF_BOTH);
        } else {
            if (!state->started && state->expected.next >= state->context_index) {
                state->started = true;
                diff->first = diff->count;
            }
            enum diff_side side = lines_side_to_take(&state->expected, &state->actual, true);
            if (side == DIFF_BOTH)
                take_pair(state);
            else
                take_line(state, side);
        }
        while (!state->started && diff->count > CONTEXT_ROWS)
            drop_first_row(diff);
        /* Half a pair would read as an extra line. */
        if (diff->count && diff->rows[0].paired && diff->rows[0].side == DIFF_ACTUAL)
            drop_first_row(diff);
    }
    for (; lines_match(&state->expected, &state->actual); state->actual.next++)
        state->expected.next++;
    diff->more = lines_left(&state->expected) || lines_left(&state->actual);
    while (diff->count > 1 && diff->rows[diff->count - 1].side == DIFF_BOTH &&
           diff->rows[diff->count - 2].side == DIFF_BOTH)
        free(diff->rows[--diff->count].text);
}

/* Empty if nothing differs from the expected line `context_index` on. */
static struct diff diff_from(const struct finding *finding, size_t context_index)
{
    struct comparison state = {
        .expected = lines_of(bytes_of(finding->expected), true),
        .actual = lines_of(bytes_of(finding->actual), true),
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

struct listing {
    struct buf text;
    size_t count;
};

static void list_lines(struct listing *listing, char sign, const char *path,
                       const struct lines *lines, size_t from)
{
    for (size_t at = from; at < lines->next; at++) {
        struct bytes line = bytes_slice(bytes_trim(lines->items[at]), 0, LONGEST_LINE);

        if (listing->count++ < MOST_LISTED)
            buf_printf(&listing->text, "%c %s:%zu: %.*s\n", sign, path, at + 1, (int)line.len,
                       line.data);
    }
}

static void list_changes(struct listing *listing, const struct file *before,
                         const struct file *after)
{
    struct lines old = lines_of(before ? buf_bytes(&before->contents) : bytes_of(""), false);
    struct lines new = lines_of(buf_bytes(&after->contents), false);

    for (size_t old_from, new_from; lines_next_change(&old, &new, &old_from, &new_from);) {
        list_lines(listing, '-', after->path, &old, old_from);
        list_lines(listing, '+', after->path, &new, new_from);
    }
    free(old.items);
    free(new.items);
}

char *repair_diff(const struct files *before, const struct files *after)
{
    struct listing listing = {0};

    for (size_t i = 0; i < after->count; i++)
        list_changes(&listing, files_find(before, after->items[i].path), &after->items[i]);
    if (listing.count > MOST_LISTED)
        buf_printf(&listing.text, "... and %zu more lines\n", listing.count - MOST_LISTED);

    char *text = text_printable(buf_bytes(&listing.text));
    buf_release(&listing.text);
    return text;
}
