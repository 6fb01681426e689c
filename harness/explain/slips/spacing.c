/* Slips in white space, and where they are. */
#include "explain/slips/steps.h"

#include <ctype.h>

/* The white space at one place in a text. */
struct run {
    struct bytes all;
    struct bytes ending, indent; /* before its first newline, and after its last */
    size_t newlines;
};

/* Where two runs differ. */
struct gap {
    struct run wanted, got;
    size_t line;
    struct bytes before; /* the expected line so far */
    bool at_start, at_end;
};

static struct run take_run(struct bytes *rest)
{
    struct run run = {0};
    size_t len = 0, line_start = 0;

    for (; len < rest->len && isspace((unsigned char)rest->data[len]); len++) {
        if (rest->data[len] != '\n')
            continue;
        if (run.newlines++ == 0)
            run.ending = bytes_slice(*rest, 0, len);
        line_start = len + 1;
    }
    run.all = bytes_slice(*rest, 0, len);
    run.indent = bytes_slice(*rest, line_start, len - line_start);
    if (run.newlines == 0)
        run.ending = run.all;
    *rest = bytes_slice(*rest, len, SIZE_MAX);
    return run;
}

/* "no space", "a tab", "3 spaces". */
static struct quotation in_words(struct bytes blanks)
{
    struct quotation words = {"no space"};
    size_t same = 0;

    while (same < blanks.len && blanks.data[same] == blanks.data[0])
        same++;
    if (blanks.len == 0)
        return words;
    if (same < blanks.len || (blanks.data[0] != ' ' && blanks.data[0] != '\t'))
        return quoted(blanks);

    const char *name = blanks.data[0] == ' ' ? "space" : "tab";
    if (same == 1)
        snprintf(words.text, sizeof words.text, "a %s", name);
    else
        snprintf(words.text, sizeof words.text, "%zu %ss", same, name);
    return words;
}

static struct quotation last_words(struct bytes line)
{
    enum { LONGEST = 24 };
    size_t start = line.len > LONGEST ? line.len - LONGEST : 0;

    while (start && start < line.len && !isspace((unsigned char)line.data[start - 1]))
        start++;
    return quoted(bytes_trim(bytes_slice(line, start < line.len ? start : 0, SIZE_MAX)));
}

static void note_line_end(struct mending *mending, const struct gap *gap)
{
    struct bytes wanted = gap->wanted.ending, got = gap->got.ending;

    if (bytes_end_with(got, "\r") && !bytes_end_with(wanted, "\r"))
        slip_note(mending, SLIP_TRAILING_SPACE, "End each line with \\n alone.",
                  "line %zu ends with \\r\\n", gap->line);
    else if (wanted.len == 0)
        slip_note(mending, SLIP_TRAILING_SPACE,
                  "Print the space or tab between items, and not after the last one on a line.",
                  "line %zu ends with %s that should not be there", gap->line, in_words(got).text);
    else
        slip_note(mending, SLIP_TRAILING_SPACE,
                  "Spaces at the end of a line count here, though they cannot be seen. Print "
                  "just those that are expected.",
                  "line %zu should end with %s, and has %s", gap->line, in_words(wanted).text,
                  in_words(got).text);
}

static void note_last_line(struct mending *mending, const struct gap *gap)
{
    size_t wanted = gap->wanted.newlines, got = gap->got.newlines;

    if (got == 0)
        slip_note(mending, SLIP_FINAL_NEWLINE, "Print \\n at the end of the last line.",
                  "the last line should end with a newline (\\n)");
    else if (wanted == 0)
        slip_note(mending, SLIP_FINAL_NEWLINE, "Take the \\n off the last thing that you print.",
                  "the last line should not end with a newline (\\n)");
    else if (got > wanted)
        slip_note(mending, SLIP_LINE_BREAKS,
                  "One \\n too many is printed at the end. Look for a loop that runs once too "
                  "often, or for a line that already has its \\n.",
                  "it ends with a blank line that should not be there");
    else
        slip_note(mending, SLIP_LINE_BREAKS, "Print one more \\n at the end.",
                  "it should end with an empty line");
}

static void note_line_breaks(struct mending *mending, const struct gap *gap)
{
    size_t wanted = gap->wanted.newlines, got = gap->got.newlines;
    bool follows_input = mending->scene->reads_characters &&
                         bytes_find(bytes_trim(mending->input), "\n") &&
                         bytes_equal_but_for_space(mending->input, buf_bytes(&mending->expected));

    if (got == 0 && !gap->at_start)
        slip_note(mending, SLIP_LINE_BREAKS,
                  follows_input ? "The input has a newline there too. Between items, print the one "
                                  "that you read: a space, or a newline."
                                : "Print \\n at the end of each line.",
                  "a new line should start after %s", last_words(gap->before).text);
    else if (wanted == 0 && !gap->at_start)
        slip_note(mending, SLIP_LINE_BREAKS, "Print \\n only where a line should end.",
                  "line %zu should go on after %s, and yours ends there", gap->line,
                  last_words(gap->before).text);
    else
        slip_note(mending, SLIP_LINE_BREAKS,
                  got > wanted ? "Find the \\n that is printed once too often."
                               : "Print one more \\n there.",
                  got > wanted ? "there is an extra blank line before line %zu"
                               : "an empty line is missing before line %zu",
                  gap->line + wanted);
}

static void note_gap(struct mending *mending, const struct gap *gap)
{
    enum comparison how = mending->scene->assignment->comparison;
    const struct run *wanted = &gap->wanted, *got = &gap->got;
    bool ends_line = gap->at_end || (wanted->newlines && got->newlines);

    if (how != COMPARE_EXACT && gap->at_end)
        return;
    if (how == COMPARE_TOKENS && (gap->at_start || (wanted->all.len && got->all.len)))
        return;
    if (how == COMPARE_EXACT && ends_line && !bytes_equal(wanted->ending, got->ending))
        note_line_end(mending, gap);
    if (wanted->newlines != got->newlines)
        (gap->at_end ? note_last_line : note_line_breaks)(mending, gap);
    else if (bytes_equal(wanted->indent, got->indent) || (gap->at_end && !wanted->newlines))
        return;
    else if (wanted->newlines || gap->at_start)
        slip_note(mending, SLIP_INDENT,
                  "Count the spaces at the start of each expected line, and print just as many.",
                  "line %zu should start with %s, and starts with %s", gap->line + wanted->newlines,
                  in_words(wanted->indent).text, in_words(got->indent).text);
    else
        slip_note(mending, SLIP_SPACING,
                  "Print exactly the spaces or tabs (\\t) that are expected between the items.",
                  "line %zu should have %s after %s, and has %s", gap->line,
                  in_words(wanted->all).text, last_words(gap->before).text,
                  in_words(got->all).text);
}

bool slip_spacing_note(struct mending *mending)
{
    struct bytes expected = buf_bytes(&mending->expected), actual = buf_bytes(&mending->actual);
    const char *line_start = expected.data;
    struct gap gap = {.line = 1, .at_start = true};
    bool lacks_break = false, has_extra_break = false;

    for (; !gap.at_end; gap.at_start = false) {
        gap.before = (struct bytes){line_start, (size_t)(expected.data - line_start)};
        gap.wanted = take_run(&expected);
        gap.got = take_run(&actual);
        gap.at_end = expected.len == 0;
        if (!bytes_equal(gap.wanted.all, gap.got.all))
            note_gap(mending, &gap);
        if (!gap.at_start && !gap.at_end) {
            lacks_break |= gap.wanted.newlines && !gap.got.newlines;
            has_extra_break |= gap.got.newlines && !gap.wanted.newlines;
        }
        gap.line += gap.wanted.newlines;
        if (gap.wanted.newlines)
            line_start = gap.wanted.indent.data;
        expected = bytes_slice(expected, 1, SIZE_MAX);
        actual = bytes_slice(actual, 1, SIZE_MAX);
    }
    return !lacks_break || !has_extra_break ||
           mending->scene->assignment->comparison == COMPARE_TOKENS;
}
