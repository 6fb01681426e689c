#include "assignment/import/vpl.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>

#include "assignment/import/expressions.h"
#include "assignment/settings/value.h"

#define VPL_TOLERANCE 0.0001
enum { FULL_GRADE = 100, LARGEST_STATUS = 255 };

enum tag {
    TAG_CASE,
    TAG_INPUT,
    TAG_OUTPUT,
    TAG_REDUCTION,
    TAG_ARGUMENTS,
    TAG_STATUS,
    TAG_PROGRAM,
    TAG_VARIATION,
    TAG_INPUT_END,
    TAG_OUTPUT_END,
    TAG_NEXT_END,
    TAG_MESSAGE,
    TAG_OTHER,
    NO_TAG,
};

/* Those of both of VPL's evaluators: the old one, and GIOTES. */
static const struct {
    const char *name;
    enum tag tag;
} tags[] = {
    {"case", TAG_CASE},
    {"input", TAG_INPUT},
    {"output", TAG_OUTPUT},
    {"gradereduction", TAG_REDUCTION},
    {"programarguments", TAG_ARGUMENTS},
    {"expectedexitcode", TAG_STATUS},
    {"programtorun", TAG_PROGRAM},
    {"variation", TAG_VARIATION},
    {"inputend", TAG_INPUT_END},
    {"outputend", TAG_OUTPUT_END},
    {"multilineend", TAG_NEXT_END},
    {"failmessage", TAG_MESSAGE},
    {"failoutputmessage", TAG_MESSAGE},
    {"failexitcodemessage", TAG_MESSAGE},
    {"passmessage", TAG_MESSAGE},
    {"timeoutmessage", TAG_MESSAGE},
    {"finalreportmessage", TAG_MESSAGE},
    {"timelimit", TAG_OTHER},
    {"casetitleformat", TAG_OTHER},
    {"failmark", TAG_OTHER},
    {"passmark", TAG_OTHER},
    {"errormark", TAG_OTHER},
    {"timeoutmark", TAG_OTHER},
};

struct reader {
    struct drafts *drafts;
    struct draft *draft;
    struct bytes rest;
    struct bytes input_end, output_end, next_end; /* the marks that end values, if any were set */
    struct bytes defaults;                        /* the lines that every case starts with */
    /* The case that is being read. */
    struct draft_case one;
    struct strlist outputs; /* any of which is right */
    bool takes_either;      /* of its output and its exit status */
    bool has_program, has_variation;
    const char *left_out; /* why, or NULL */
    size_t case_count;
};

/* Neither spaces nor capitals count in a tag. */
static enum tag tag_of(struct bytes line, struct bytes *value)
{
    const char *mark = bytes_find(line, "=");
    struct buf name = {0};
    enum tag tag = NO_TAG;

    for (const char *at = line.data; mark && at < mark; at++)
        if (!isspace((unsigned char)*at))
            buf_add_char(&name, (char)tolower((unsigned char)*at));
    for (size_t i = 0; i < COUNT_OF(tags); i++)
        tag = strcmp(tags[i].name, buf_string(&name)) == 0 ? tags[i].tag : tag;
    *value = bytes_slice(line, mark ? (size_t)(mark + 1 - line.data) : 0, SIZE_MAX);
    buf_release(&name);
    return tag;
}

/* It goes on to the mark, or with none to the next tag. */
static void read_long_value(struct reader *reader, struct bytes line, struct bytes mark,
                            struct buf *out)
{
    if (reader->next_end.len)
        mark = reader->next_end;
    reader->next_end.len = 0;
    line = bytes_slice(line, bytes_start_with(line, " "), SIZE_MAX);
    for (struct bytes rest = reader->rest, value;; reader->rest = rest) {
        const char *end = mark.len ? memmem(line.data, line.len, mark.data, mark.len) : NULL;

        buf_add(out, bytes_slice(line, 0, end ? (size_t)(end - line.data) : line.len));
        if (end)
            return;
        buf_add_char(out, '\n');
        if (!bytes_next_line(&rest, &line) || (!mark.len && tag_of(line, &value) != NO_TAG))
            return;
    }
}

/* /expression/flags. The flag m keeps '.' within a line. */
static void read_expression(struct reader *reader, struct bytes text, struct buf *out)
{
    size_t end = (size_t)((const char *)memrchr(text.data, '/', text.len) - text.data);
    struct bytes flags = bytes_slice(text, end, SIZE_MAX), pattern = bytes_slice(text, 1, end - 1);

    reader->draft->ignore_case |= bytes_find(flags, "i") != NULL;
    if (bytes_find(flags, "m")) {
        buf_add(out, pattern);
        return;
    }
    expression_across_lines(pattern, out);
    if (bytes_find(pattern, "^") || bytes_find(pattern, "$"))
        drafts_note(reader->drafts, NULL, "In an expression, ^ and $ now match at every line.");
}

/* VPL tells the kind of an output from its form. A star lets anything come first. */
static enum comparison read_output(struct reader *reader, const char *output, struct buf *out)
{
    struct bytes text = bytes_trim(bytes_of(output));
    bool has_star = bytes_start_with(text, "*");
    struct bytes bare = bytes_slice(text, has_star, SIZE_MAX);

    if (bare.len > 1 && bytes_start_with(bare, "\"") && bytes_end_with(bare, "\"")) {
        buf_add(out, bytes_slice(bare, 1, bare.len - 2));
        return has_star ? COMPARE_CONTAINS : COMPARE_LINES;
    }
    if (text.len > 2 && *text.data == '/' && memchr(text.data + 1, '/', text.len - 1)) {
        read_expression(reader, text, out);
        return COMPARE_REGEX;
    }
    if (draft_is_numbers(bare)) {
        buf_add(out, bytes_trim(bare));
        reader->draft->tolerance = VPL_TOLERANCE;
        return has_star ? COMPARE_CONTAINS : COMPARE_NUMBERS;
    }
    buf_add(out, text);
    reader->draft->ignore_case = reader->draft->ignore_punctuation = true;
    return COMPARE_CONTAINS;
}

static void read_outputs(struct reader *reader, struct output *expected)
{
    const struct strlist *outputs = &reader->outputs;

    expected->any_text = outputs->count == 0;
    if (outputs->count == 1)
        expected->comparison = read_output(reader, outputs->items[0], &expected->text);
    if (outputs->count <= 1)
        return;
    expected->comparison = COMPARE_REGEX;
    for (size_t i = 0; i < outputs->count; i++) {
        struct buf text = {0};

        buf_add_string(&expected->text, i ? "|" : "");
        if (read_output(reader, outputs->items[i], &text) == COMPARE_REGEX)
            buf_add(&expected->text, buf_bytes(&text));
        else
            expression_of_words(buf_bytes(&text), &expected->text);
        buf_release(&text);
    }
    drafts_note(reader->drafts, reader->one.title,
                "has several right outputs, which became one "
                "regular expression. Their punctuation and digits now count as they are written.");
}

static void forget_case(struct reader *reader)
{
    draft_case_release(&reader->one);
    strlist_release(&reader->outputs);
    reader->one.points = -1;
    reader->left_out = NULL;
    reader->takes_either = reader->has_program = reader->has_variation = false;
}

static void finish_case(struct reader *reader)
{
    struct output *expected = &reader->one.test.expected;

    if (!reader->one.title)
        reader->one.title = xstrdup("");
    reader->case_count++;
    if (!reader->outputs.count && !expected->checks_status)
        reader->left_out = "expects nothing";
    if (reader->has_program)
        reader->left_out = "runs another program than the student's";
    if (reader->has_variation)
        reader->left_out = "is only for one variation of the exercise";
    if (reader->left_out) {
        drafts_note(reader->drafts, reader->one.title, "is left out: it %s.", reader->left_out);
    } else {
        if (reader->outputs.count && reader->takes_either)
            drafts_note(reader->drafts, reader->one.title,
                        "now needs both its output and its exit status, where VPL took either.");
        read_outputs(reader, expected);
        drafts_add_case(reader->drafts, reader->draft, &reader->one);
    }
    forget_case(reader);
}

static void read_setting(struct reader *reader, enum tag tag, const char *value)
{
    struct draft_case *one = &reader->one;
    struct error unusable;
    uint64_t status = 0;

    if (tag == TAG_REDUCTION) {
        one->points = strtod(value, NULL);
        if (!(one->points >= 0 && isfinite(one->points)))
            reader->left_out = "has a grade reduction below 0";
    } else if (tag == TAG_ARGUMENTS &&
               value_words(value, &one->test.input.arguments, &unusable) < 0) {
        reader->left_out = "has arguments with a quote that is not closed";
    } else if (tag == TAG_STATUS) {
        reader->takes_either = *value != '-';
        if (value_whole(value + !reader->takes_either, 0, LARGEST_STATUS, &status, &unusable) < 0)
            reader->left_out = "expects an exit status that is not from 0 to 255";
        one->test.expected.checks_status = true;
        one->test.expected.status = (int)status;
    } else if (tag == TAG_PROGRAM || tag == TAG_VARIATION) {
        *(tag == TAG_PROGRAM ? &reader->has_program : &reader->has_variation) = *value;
    }
}

static void read_line(struct reader *reader, struct bytes line)
{
    struct bytes value;
    enum tag tag = tag_of(line, &value);
    struct bytes trimmed = bytes_trim(value);
    char *text = xstrndup(trimmed.data, trimmed.len);
    struct buf long_value = {0};

    if (tag == TAG_INPUT) {
        buf_release(&reader->one.test.input.text);
        read_long_value(reader, value, reader->input_end, &reader->one.test.input.text);
    } else if (tag == TAG_OUTPUT) {
        read_long_value(reader, value, reader->output_end, &long_value);
        strlist_take(&reader->outputs, buf_detach(&long_value));
    } else if (tag == TAG_MESSAGE) {
        read_long_value(reader, value, bytes_of(""), &long_value);
        drafts_note(reader->drafts, NULL,
                    "The messages are not kept. To keep a case from being "
                    "shown, list it under `hidden`.");
    } else if (tag == TAG_INPUT_END || tag == TAG_OUTPUT_END) {
        *(tag == TAG_INPUT_END ? &reader->input_end : &reader->output_end) = trimmed;
    } else if (tag == TAG_NEXT_END) {
        reader->next_end = trimmed;
    } else if (tag < TAG_OTHER) {
        read_setting(reader, tag, text);
    } else if (*text && !bytes_start_with(bytes_trim(line), "#")) {
        drafts_note(reader->drafts, NULL, "The line `%.*s` is not read.", (int)line.len, line.data);
    }
    buf_release(&long_value);
    free(text);
}

/* What comes before the first title is a case if it has an output, and else holds defaults. */
static void start_case(struct reader *reader, struct bytes before, struct bytes title)
{
    struct bytes rest = reader->rest;

    if (reader->one.title || reader->outputs.count)
        finish_case(reader);
    else
        reader->defaults = before;
    forget_case(reader);
    reader->one.title = xstrndup(title.data, title.len);
    reader->rest = reader->defaults;
    for (struct bytes line; bytes_next_line(&reader->rest, &line);)
        read_line(reader, line);
    reader->rest = rest;
}

/* VPL takes each failed case's reduction off the full grade, and by default an equal share. */
static void weigh_cases(struct reader *reader)
{
    struct draft *draft = reader->draft;
    double sum = 0;

    for (struct draft_case *one = draft->cases; one < draft->cases + draft->count; one++) {
        if (one->points < 0)
            one->points = (double)FULL_GRADE / (double)reader->case_count;
        else
            draft->has_points = true;
        sum += one->points;
    }
    draft->has_points &= sum > 0;
    for (size_t i = 0; draft->has_points && i < draft->count; i++)
        draft->cases[i].points *= (double)FULL_GRADE / sum;
    if (draft->has_points && fabs(sum - (double)FULL_GRADE) > 1)
        drafts_note(reader->drafts, NULL,
                    "The grade reductions add up to %g, and not to 100%%. The "
                    "cases share 100 points in the same proportions: check [points].",
                    sum);
}

int vpl_read(struct bytes text, struct drafts *drafts, struct error *err)
{
    struct reader reader = {drafts, APPEND(drafts->items, drafts->count), .rest = text,
                            .defaults = bytes_of(""), .one.points = -1};

    for (struct bytes line, title; bytes_next_line(&reader.rest, &line);) {
        if (tag_of(line, &title) == TAG_CASE)
            start_case(&reader, bytes_slice(text, 0, (size_t)(line.data - text.data)),
                       bytes_trim(title));
        else
            read_line(&reader, line);
    }
    if (reader.one.title || reader.outputs.count)
        finish_case(&reader);
    forget_case(&reader);
    if (reader.case_count == 0) {
        strlist_release(&drafts->notes);
        return fail_input(err, "is neither an autograding.json nor a vpl_evaluate.cases: it has no "
                               "line such as `case = first`");
    }
    weigh_cases(&reader);
    if (reader.draft->ignore_punctuation)
        drafts_note(drafts, NULL,
                    "Text that VPL wanted at the end of the output may now stand "
                    "anywhere in it.");
    for (size_t i = 0; reader.draft->ignore_case && i < reader.draft->count; i++)
        if (reader.draft->cases[i].test.expected.comparison == COMPARE_LINES)
            drafts_note(drafts, NULL, "Some cases ignore capitals, so now the quoted ones do too.");
    return 0;
}
