#include "assignment/compare/shown.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "assignment/compare/prompts.h"
#include "assignment/compare/same_text.h"
#include "base/text.h"
#include "model/unit_case.h"

enum { MOST_BYTES_READ = 256 * 1024, MOST_CASES_READ = 256, LONGEST_OPENING = 200 };

/* Of the first cases whose text is compared. */
struct sample {
    struct sampled {
        const struct test_case *test;
        struct buf answer, copy;
    } items[MOST_CASES_READ];
    size_t count;
};

void shown_copy_of(const struct input *input, struct buf *out)
{
    buf_add(out, buf_bytes(&input->text));
    for (size_t i = 0; !input->text.len && i < input->files.count; i++)
        buf_add(out, buf_bytes(&input->files.items[i].contents));
    for (size_t i = 0; !input->text.len && !input->files.count && i < input->arguments.count; i++)
        buf_printf(out, "%s%s", i ? " " : "", input->arguments.items[i]);
}

void shown_answer_of(const struct assignment *assignment, const struct test_case *test,
                     struct buf *out)
{
    struct spans prompts = prompts_expected(&test->expected, &assignment->prompts);

    prompts_remove(buf_bytes(&test->expected.text), prompts, true, out);
    free(prompts.items);
}

/* An exercise knows its own answers. One large case does not use up the share of the rest. */
static void sample_take(const struct assignment *assignment, struct sample *sample)
{
    const struct suite *suite = &assignment->suite;
    size_t bytes = 0;

    for (size_t i = 0; !assignment_knows_answers(assignment) && i < suite->count &&
                       sample->count < MOST_CASES_READ;
         i++) {
        const struct test_case *test = &suite->cases[i];
        size_t size = test->input.text.len + test->expected.text.len;

        if (is_unit_case(test) || test->expected.any_text ||
            assignment_comparison_of(assignment, test) == COMPARE_REGEX ||
            (sample->count && bytes + size > MOST_BYTES_READ))
            continue;

        struct sampled *one = &sample->items[sample->count++];
        one->test = test;
        shown_answer_of(assignment, test, &one->answer);
        shown_copy_of(&test->input, &one->copy);
        bytes += size > MOST_BYTES_READ ? 0 : size;
    }
}

static void sample_release(struct sample *sample)
{
    for (size_t i = 0; i < sample->count; i++) {
        buf_release(&sample->items[i].answer);
        buf_release(&sample->items[i].copy);
    }
}

static void gather_answers(const struct sample *sample, struct answers *answers)
{
    answers_release(answers);
    for (const struct sampled *it = sample->items; it < sample->items + sample->count; it++) {
        struct answers given = {0};

        answers_add_copies(&given, buf_bytes(&it->copy));
        answers_sort(&given);
        answers_add(answers, buf_bytes(&it->answer));
        answers_add_labels(answers, buf_bytes(&it->answer), &given);
        answers_release(&given);
    }
    answers_sort(answers);
    answers->is_gathered = true;
}

void shown_gather_answers(struct assignment *assignment)
{
    struct sample sample = {0};

    sample_take(assignment, &sample);
    gather_answers(&sample, &assignment->answers);
    sample_release(&sample);
}

/* Whether the text has all of `part`, with any white space or none between its characters. */
static bool holds_but_for_space(struct bytes text, struct bytes part)
{
    struct buf packed[2] = {0};

    for (struct bytes word; bytes_next_word(&text, &word);)
        buf_add(&packed[0], word);
    for (struct bytes word; bytes_next_word(&part, &word);)
        buf_add(&packed[1], word);

    bool holds = packed[1].len && bytes_find(buf_bytes(&packed[0]), packed[1].data);
    buf_release(&packed[0]);
    buf_release(&packed[1]);
    return holds;
}

/* An answer with a label has dropped blanks of its input only if there were some to spare. */
static bool drops_blanks(struct bytes answer, struct bytes copy)
{
    bool has_word = false;

    for (struct bytes line; bytes_next_line(&copy, &line);) {
        bool has_spare =
            bytes_find(line, "  ") || bytes_find(line, "\t") || bytes_start_with(line, " ");

        has_word |= text_has_letter(line);
        if (has_word && has_spare && !memmem(answer.data, answer.len, line.data, line.len))
            return true;
    }
    return false;
}

/* If most answers are their input but for white space, then changing that is the exercise. */
static enum text_layout layout_of_copies(const struct sample *sample)
{
    size_t holding = 0, dropping = 0, copies = 0, other_lines = 0, other_ends = 0;

    for (const struct sampled *it = sample->items; it < sample->items + sample->count; it++) {
        struct bytes answer = buf_bytes(&it->answer), copy = buf_bytes(&it->copy);

        if (bytes_equal_but_for_space(answer, copy)) {
            copies++;
            other_lines +=
                !same_under(&(struct text_rules){.comparison = COMPARE_LINES}, answer, copy);
            other_ends += !bytes_equal(bytes_trim_end(answer), bytes_trim_end(copy));
        } else if (holds_but_for_space(answer, copy)) {
            holding++;
            dropping += drops_blanks(answer, copy);
        }
    }
    if ((copies + holding) * 2 <= sample->count)
        return LAYOUT_FREE;
    if (dropping || (other_lines && (copies == sample->count || other_lines * 2 > sample->count)))
        return LAYOUT_LINES;
    return other_ends > other_lines ? LAYOUT_EXACT : LAYOUT_FREE;
}

/* A table is the weakest sign, so an instructor who asks for tokens is believed. */
static enum text_layout layout_shown(const struct assignment *assignment,
                                     const struct sample *sample)
{
    enum text_layout most = layout_of_copies(sample);

    for (size_t i = 0; i < sample->count; i++) {
        enum text_layout layout = layout_of(buf_bytes(&sample->items[i].answer));

        most = layout > most ? layout : most;
    }
    return most == LAYOUT_ROWS && assignment->sets_comparison &&
                   assignment->comparison == COMPARE_TOKENS
               ? LAYOUT_FREE
               : most;
}

static int kind_of(char c)
{
    return isupper((unsigned char)c) ? 'A' : islower((unsigned char)c) ? 'a' : ' ';
}

/* As a cipher does: most answers end with a capital for each capital of their input's longest line,
 * and a small letter for each small one. */
static bool keep_capitals_in_place(const struct sample *sample)
{
    size_t keeping = 0, mixed = 0;

    for (const struct sampled *it = sample->items; it < sample->items + sample->count; it++) {
        struct bytes answer = bytes_trim(buf_bytes(&it->answer)), longest = bytes_of("");
        bool has_capital = false, has_small = false;
        size_t same = 0;

        for (struct bytes rest = buf_bytes(&it->copy), line; bytes_next_line(&rest, &line);)
            longest = bytes_trim(line).len > longest.len ? bytes_trim(line) : longest;
        answer = bytes_slice(answer, answer.len - longest.len, SIZE_MAX);
        for (; same < answer.len && kind_of(answer.data[same]) == kind_of(longest.data[same]);
             same++) {
            has_capital |= kind_of(answer.data[same]) == 'A';
            has_small |= kind_of(answer.data[same]) == 'a';
        }
        keeping += same == longest.len;
        mixed += same == longest.len && has_capital && has_small;
    }
    return mixed && keeping * 2 > sample->count;
}

static bool differ_only_in_capitals(const struct sample *sample)
{
    for (size_t i = 0; i < sample->count; i++) {
        for (size_t k = 0; k < i; k++) {
            struct bytes a = buf_bytes(&sample->items[i].answer);
            struct bytes b = buf_bytes(&sample->items[k].answer);

            if (same_under(&(struct text_rules){.any_case = true}, a, b) &&
                !same_under(&(struct text_rules){0}, a, b))
                return true;
        }
    }
    return false;
}

/* What every answer starts with, up to the last symbol that ends a word. */
static struct bytes shared_opening(const struct sample *sample)
{
    struct bytes rest = bytes_slice(buf_bytes(&sample->items[0].answer), 0, LONGEST_OPENING);
    struct bytes opening = {rest.data, 0};
    bool has_word = false;

    for (size_t i = 1; i < sample->count; i++) {
        struct bytes other = buf_bytes(&sample->items[i].answer);
        size_t len = 0;

        while (len < rest.len && len < other.len && rest.data[len] == other.data[len])
            len++;
        rest.len = len;
    }
    for (struct text_piece piece = {0}; piece_next(&rest, &piece);) {
        has_word |= piece.kind == PIECE_WORD;
        if (has_word && piece.kind == PIECE_SYMBOL)
            opening.len = (size_t)(rest.data - opening.data);
    }
    return opening;
}

/* "Sum:" may well be a label, but "Enter n: Sum:" has two parts that end alike. */
static bool has_two_parts(struct bytes opening)
{
    struct bytes line, last = piece_last(opening).text;

    bytes_next_line(&opening, &line);
    return !opening.len && memmem(line.data, line.len - last.len, last.data, last.len);
}

static int settle_opening(struct assignment *assignment, const struct sample *sample,
                          struct error *err)
{
    if (!assignment->ignore_prompts || assignment->sets_prompts || assignment->solution ||
        !sample->count || !sample->items[0].copy.len)
        return 0;

    struct bytes opening = shared_opening(sample);
    if (!opening.len || opening.len == bytes_trim_end(buf_bytes(&sample->items[0].answer)).len)
        return 0;

    char *shown = text_printable_line(opening, SIZE_MAX);
    char *question = xasprintf(
        "every expected output starts with \"%s\", and nothing shows how much of that is a prompt. "
        "Give the assignment a `solution`, or list its prompts, as in `prompts = \"Width:\" "
        "\"Height:\"`. If programs must print all of it, add `prompts =` alone",
        shown);
    int result = has_two_parts(opening) ? fail_input(err, "%s", question) : 0;

    replace_string(&assignment->shown.opening, xstrndup(opening.data, opening.len));
    strlist_take(&assignment->warnings, question);
    free(shown);
    return result;
}

int shown_settle(struct assignment *assignment, struct error *err)
{
    struct sample sample = {0};
    int result = 0;

    if (assignment->answers.is_gathered)
        return 0;
    sample_take(assignment, &sample);
    gather_answers(&sample, &assignment->answers);
    if (!assignment->checker.count) {
        assignment->shown.layout = layout_shown(assignment, &sample);
        assignment->shown.capitals =
            differ_only_in_capitals(&sample) || keep_capitals_in_place(&sample);
        result = settle_opening(assignment, &sample, err);
    }
    sample_release(&sample);
    return result;
}
