#include "assignment/exercise.h"

static void generate(const struct generate_request *request, struct suite *suite)
{
    (void)request, (void)suite;
}

static int tidy_input(struct bytes raw, struct buf *input, struct error *err)
{
    (void)err;
    buf_add(input, raw);
    return 0;
}

static bool find_answer(struct bytes input, struct bytes output, struct buf *answer)
{
    (void)input, (void)output, (void)answer;
    return false;
}

static unsigned part_credit(const struct test_case *test, struct bytes output)
{
    (void)test, (void)output;
    return 0;
}

static void diagnose(const struct diagnose_request *request, struct diagnosis *diagnosis)
{
    (void)request, (void)diagnosis;
}

static bool draw(struct bytes input, size_t reading, const struct bytes *output, struct view *view)
{
    (void)input, (void)reading, (void)output, (void)view;
    return false;
}

static void walk_through(struct bytes input, size_t reading, struct view *view)
{
    (void)input, (void)reading, (void)view;
}

const struct exercise plain_exercise = {
    .settings = &(const struct embedded_file){.path = "", .contents = {"", 0}},
    .generate = generate,
    .tidy_input = tidy_input,
    .find_answer = find_answer,
    .part_credit = part_credit,
    .diagnose = diagnose,
    .draw = draw,
    .walk_through = walk_through,
    .functions = &(const struct function_tests){0},
};
