#include "model/case.h"

#include <stdlib.h>
#include <string.h>

const char *const comparison_names[COMPARISON_COUNT] = {"tokens",  "lines",    "exact",
                                                        "numbers", "contains", "regex"};

struct test_case *suite_add(struct suite *suite, const char *name, const char *group,
                            struct bytes input)
{
    struct test_case *test = APPEND(suite->cases, suite->count);

    test->name = xstrdup(name);
    test->group = xstrdup(group);
    buf_add(&test->input.text, input);
    return test;
}

const struct test_case *suite_find(const struct suite *suite, const char *name)
{
    for (size_t i = 0; i < suite->count; i++)
        if (strcmp(suite->cases[i].name, name) == 0)
            return &suite->cases[i];
    return NULL;
}

struct output output_copy(const struct output *output)
{
    struct output copy = {.status = output->status,
                          .has_more_reads = output->has_more_reads,
                          .any_text = output->any_text,
                          .checks_errors = output->checks_errors,
                          .checks_status = output->checks_status,
                          .has_comparison = output->has_comparison,
                          .comparison = output->comparison,
                          .may_hold_others = output->may_hold_others};

    buf_add(&copy.text, buf_bytes(&output->text));
    buf_add(&copy.errors, buf_bytes(&output->errors));
    files_put_all(&copy.files, &output->files);
    for (size_t i = 0; i < output->read_count; i++)
        *APPEND(copy.reads, copy.read_count) = output->reads[i];
    for (size_t i = 0; i < output->prompts.count; i++)
        *APPEND(copy.prompts.items, copy.prompts.count) = output->prompts.items[i];
    return copy;
}

struct test_case test_case_copy(const struct test_case *test)
{
    struct test_case copy = *test;

    copy.name = xstrdup(test->name);
    copy.group = xstrdup(test->group);
    copy.description = xstrdup(test->description);
    copy.refusal = xstrdup(test->refusal);
    copy.path = xstrdup(test->path);
    copy.input = (struct input){0};
    strlist_add_all(&copy.input.arguments, &test->input.arguments);
    buf_add(&copy.input.text, buf_bytes(&test->input.text));
    files_put_all(&copy.input.files, &test->input.files);
    copy.expected = output_copy(&test->expected);
    copy.other_answer = (struct buf){0};
    buf_add(&copy.other_answer, buf_bytes(&test->other_answer));
    return copy;
}

bool input_equal(const struct input *a, const struct input *b)
{
    return bytes_equal(buf_bytes(&a->text), buf_bytes(&b->text)) &&
           strlist_equal(&a->arguments, &b->arguments) && files_equal(&a->files, &b->files);
}

void input_release(struct input *input)
{
    strlist_release(&input->arguments);
    buf_release(&input->text);
    files_release(&input->files);
}

void output_release(struct output *output)
{
    buf_release(&output->text);
    buf_release(&output->errors);
    files_release(&output->files);
    free(output->reads);
    free(output->prompts.items);
    *output = (struct output){0};
}

void test_case_release(struct test_case *test)
{
    free(test->name);
    free(test->group);
    free(test->description);
    free(test->refusal);
    free(test->path);
    input_release(&test->input);
    output_release(&test->expected);
    buf_release(&test->other_answer);
    *test = (struct test_case){0};
}

void suite_release(struct suite *suite)
{
    for (size_t i = 0; i < suite->count; i++)
        test_case_release(&suite->cases[i]);
    free(suite->cases);
    *suite = (struct suite){0};
}

void test_case_swap_answers(struct test_case *test)
{
    struct buf own = test->expected.text;

    test->expected.text = test->other_answer;
    test->other_answer = own;
}
