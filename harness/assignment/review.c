#include "assignment/review.h"

#include <stdlib.h>
#include <string.h>

#include "assignment/prompts.h"
#include "assignment/same_text.h"
#include "base/text.h"

int review_limits(const struct assignment *assignment, struct error *err)
{
    for (size_t i = 0; i < assignment->suite.count; i++) {
        const struct test_case *test = &assignment->suite.cases[i];

        if (test->expected[0].text.len > (size_t)assignment->limits.output_kb * 1024)
            return fail_input(err,
                              "no program could pass the case '%s': its expected output is past "
                              "the limit of %u KB; raise output_kb under [limits]",
                              test->name, assignment->limits.output_kb);
    }
    return 0;
}

/* What every expected text starts with, up to the first mark that could end a prompt. */
static struct bytes shared_opening(const struct suite *suite)
{
    struct bytes opening = bytes_of("");

    for (size_t i = 0; i < suite->count; i++) {
        const char *text = buf_string(&suite->cases[i].expected[0].text);
        size_t len = strcspn(text, ":?>\n");

        if (suite->cases[i].expected[0].any_text)
            continue;
        if (!text[len] || text[len] == '\n' ||
            (opening.len && !bytes_equal(opening, (struct bytes){text, len + 1})))
            return bytes_of("");
        opening = (struct bytes){text, len + 1};
    }
    return opening;
}

void review_find_prompts(struct assignment *assignment)
{
    enum { SHOWN_BYTES = 60 };
    const struct suite *suite = &assignment->suite;
    struct bytes opening = shared_opening(suite);

    for (size_t i = 0; i < suite->count; i++)
        prompts_find_requests(buf_bytes(&suite->cases[i].expected[0].text), &assignment->prompts);
    if (!assignment->ignore_prompts || assignment->prompts.count || !opening.len)
        return;

    char *shown = text_printable_line(opening, SHOWN_BYTES);
    strlist_take(&assignment->warnings,
                 xasprintf("every expected output starts with \"%s\", which programs must print. "
                           "If it is a prompt, add `prompts = \"%s\"`; if not, `prompts =` ends "
                           "this warning",
                           shown, shown));
    free(shown);
}

static bool generator_ignores_seed(const struct assignment *assignment)
{
    const struct test_case *first = NULL;
    size_t count = 0;

    for (size_t i = 0; assignment->generator && i < assignment->suite.count; i++) {
        const struct test_case *test = &assignment->suite.cases[i];

        if (test->named || test->path)
            continue;
        first = first ? first : test;
        if (!bytes_equal(buf_bytes(&first->input.text), buf_bytes(&test->input.text)))
            return false;
        count++;
    }
    return count > 1;
}

static const struct test_case *first_drawing(const struct assignment *assignment)
{
    if (assignment->comparison != COMPARE_TOKENS || assignment->checker.count ||
        assignment->exercise->expected_output)
        return NULL;
    for (size_t i = 0; i < assignment->suite.count; i++)
        if (text_is_drawing(buf_bytes(&assignment->suite.cases[i].expected[0].text)))
            return &assignment->suite.cases[i];
    return NULL;
}

void review_complete_suite(struct assignment *assignment)
{
    const struct test_case *drawing = first_drawing(assignment);

    if (generator_ignores_seed(assignment))
        strlist_add(&assignment->warnings, "the generator printed the same input for every seed; "
                                           "it gets the seed as its last argument");
    if (drawing)
        strlist_take(&assignment->warnings,
                     xasprintf("the expected output of '%s' looks like a drawing, and `compare = "
                               "tokens` passes one of any shape; set `compare = lines`",
                               drawing->name));
}
