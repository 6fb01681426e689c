#include "explain/causes/pattern.h"

#include <ctype.h>
#include <limits.h>
#include <stdlib.h>

#include "base/text.h"
#include "explain/parts.h"

enum { ENOUGH_CASES = 3 };

typedef bool case_test(const struct slip_case *seen, const struct slip_case *first);

static bool holds_on_every_case(const struct evidence *evidence, case_test *test)
{
    struct slip_case first = cause_case_at(evidence, 0);

    for (size_t i = 0; i < evidence->assignment->suite.count; i++) {
        const struct case_result *result = &evidence->results[i];
        struct slip_case seen = cause_case_at(evidence, i);

        if (result->end != END_EXITED || result->output.len < result->output_len ||
            !test(&seen, &first))
            return false;
    }
    return true;
}

static bool prints_the_same(const struct slip_case *seen, const struct slip_case *first)
{
    return bytes_trim(seen->actual).len && bytes_equal(seen->actual, first->actual);
}

static bool expects_the_same(const struct slip_case *seen, const struct slip_case *first)
{
    return bytes_equal_but_for_space(seen->expected, first->expected);
}

static bool prints_the_opposite(const struct slip_case *seen, const struct slip_case *first)
{
    bool like_first = expects_the_same(seen, first);

    return !bytes_equal_but_for_space(first->expected, first->actual) &&
           bytes_equal_but_for_space(seen->actual, like_first ? first->actual : first->expected) &&
           (like_first || bytes_equal_but_for_space(seen->expected, first->actual));
}

static bool prints_the_input(const struct slip_case *seen, const struct slip_case *first)
{
    (void)first;
    return seen->input.len && bytes_equal(bytes_trim(seen->actual), bytes_trim(seen->input));
}

/* All letters are of one kind, and all digits of another. */
static unsigned char kind_of(char c)
{
    return text_is_letter(c) ? 'a' : isdigit((unsigned char)c) ? '0' : (unsigned char)c;
}

static bool prints_another_kind(const struct slip_case *seen, const struct slip_case *first)
{
    bool is_expected[UCHAR_MAX + 1] = {0};

    (void)first;
    for (size_t i = 0; i < seen->expected.len; i++)
        is_expected[kind_of(seen->expected.data[i])] =
            !isspace((unsigned char)seen->expected.data[i]);
    for (size_t i = 0; i < seen->actual.len; i++)
        if (is_expected[kind_of(seen->actual.data[i])])
            return false;
    return bytes_trim(seen->actual).len && bytes_trim(seen->expected).len;
}

bool pattern_of_outputs(const struct evidence *evidence, struct cause *cause)
{
    static const struct {
        case_test *holds;
        const char *id, *clause, *hint;
    } patterns[] = {
        {prints_the_input, "echoes-input", "your program prints its input again, unchanged",
         "Check that you print the result and not what you read, and that the code between the "
         "two really runs. Check too that this is your program for this exercise."},
        {prints_another_kind, "unrelated-output",
         "it is nothing like the expected output, and has no character of the same kind",
         "Check that this is your program for this exercise, and read again what the statement "
         "asks it to print."},
        {prints_the_same, "constant-output",
         "your program prints the same on every case, whatever the input",
         "Check that you read the input into the variables that decide the answer, and that each "
         "condition can go both ways."},
        {prints_the_opposite, "opposite-answer", "your program always gives the opposite answer",
         "Check the condition that chooses between the two answers: it is the wrong way round."},
    };

    if (evidence->assignment->suite.count < ENOUGH_CASES ||
        holds_on_every_case(evidence, expects_the_same))
        return false;
    for (size_t i = 0; i < COUNT_OF(patterns); i++) {
        if (holds_on_every_case(evidence, patterns[i].holds)) {
            *cause = (struct cause){.id = patterns[i].id,
                                    .clause = xstrdup(patterns[i].clause),
                                    .hint = xstrdup(patterns[i].hint)};
            return true;
        }
    }
    return false;
}

/* A letter or a digit that was worked out can be absent by chance, but not one that is copied. */
static bool is_absent(const struct evidence *evidence, char c)
{
    const struct suite *suite = &evidence->assignment->suite;
    size_t expecting = 0;

    for (size_t i = 0; i < suite->count && !suite->cases[i].hidden; i++) {
        struct slip_case seen = cause_case_at(evidence, i);
        bool is_expected = memchr(seen.expected.data, c, seen.expected.len) != NULL;

        if (evidence->results[i].end != END_EXITED ||
            evidence->results[i].output.len < evidence->results[i].output_len ||
            memchr(seen.actual.data, c, seen.actual.len) ||
            (is_expected && !ispunct((unsigned char)c) &&
             !memchr(seen.input.data, c, seen.input.len)))
            return false;
        expecting += is_expected;
    }
    return expecting >= ENOUGH_CASES;
}

bool pattern_of_absence(const struct evidence *evidence, const struct example *example,
                        struct cause *cause)
{
    struct slip_case seen = cause_case_at(evidence, example->case_index);
    bool is_tried[UCHAR_MAX + 1] = {0};

    for (size_t i = 0; i < seen.expected.len && seen.actual.len; i++) {
        unsigned char c = (unsigned char)seen.expected.data[i];
        bool is_sign = c == '-' && i + 1 < seen.expected.len &&
                       isdigit((unsigned char)seen.expected.data[i + 1]);

        if (!is_tried[c] && !is_sign && c > ' ' && c <= '~' && is_absent(evidence, (char)c)) {
            *cause = (struct cause){
                .id = "never-printed",
                .clause =
                    xasprintf("your program never prints a '%c', on any case that you can see", c),
                .hint = xasprintf("Find the line that should print the '%c', or the condition that "
                                  "keeps it from being printed.",
                                  c)};
            return true;
        }
        is_tried[c] = true;
    }
    return false;
}

bool pattern_has_counts(const struct evidence *evidence)
{
    const struct suite *suite = &evidence->assignment->suite;
    size_t i = 0;

    for (; i < suite->count && !suite->cases[i].hidden; i++) {
        char *rest;
        unsigned long count = strtoul(buf_string(&suite->cases[i].input.text), &rest, 10);
        struct bytes values = bytes_of(rest);

        for (struct bytes word; bytes_next_word(&values, &word);)
            count--;
        if (count)
            return false;
    }
    return i >= ENOUGH_CASES;
}
