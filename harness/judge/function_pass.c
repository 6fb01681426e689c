#include "judge/function_pass.h"

#include <stdlib.h>

#include "base/text.h"
#include "model/unit_case.h"
#include "model/unit_protocol.h"

enum { LONGEST_COMPLAINT = 1500 };

static void read_state(const struct outcome *outcome, struct function_result *result)
{
    struct bytes said =
        outcome->end == END_EXITED ? unit_case_said(&outcome->output) : bytes_of("");

    result->end = outcome->end;
    result->state = bytes_equal(said, bytes_of(UNIT_PASSED))          ? FUNCTION_RIGHT
                    : bytes_equal(said, bytes_of(FUNCTION_IS_ABSENT)) ? FUNCTION_ABSENT
                                                                      : FUNCTION_WRONG;
    if (result->state == FUNCTION_WRONG && said.len)
        result->complaint = text_printable(bytes_trim(bytes_slice(said, 0, LONGEST_COMPLAINT)));
}

static int test_function(const struct function_pass *pass, struct session *session, size_t index,
                         size_t reading, struct function_result *result, struct error *err)
{
    const struct function_tests *tests = pass->assignment->exercise->functions;
    struct outcome outcome = {0};
    struct input input = {0};

    unit_case_ask(&input, tests->names[index]);
    tests->make_input(index, reading, &input.text);
    int status = session_run(session, &input, pass->limits, &outcome, err);
    read_state(&outcome, result);
    input_release(&input);
    outcome_release(&outcome);
    return status;
}

static int test_readings(struct function_pass *pass, struct session *session, size_t index,
                         struct error *err)
{
    size_t reading = pass->assignment->reading;
    const struct function_result *own = &pass->results[index];
    int result = test_function(pass, session, index, reading, &pass->results[index], err);

    if (result < 0 || !pass->assignment->accepts_either)
        return result;
    /* A function that hangs under one reading need not be waited for again. */
    pass->otherwise[index] = (struct function_result){own->state, own->end, NULL};
    return own->end == END_EXITED
               ? test_function(pass, session, index, !reading, &pass->otherwise[index], err)
               : 0;
}

static int build_and_test(struct function_pass *pass, const struct assignment *with_tests,
                          struct error *err)
{
    struct build build = *pass->program->build;
    struct program program = {0};
    struct session *session = NULL;

    build.assignment = with_tests;
    int result =
        build_open(&build, err) < 0 ? -1 : build_program(&build, PROGRAM_ZEROED, &program, err);
    if (result == 0 && program.end == BUILD_DONE) {
        session = session_open(&(struct launch_spec){.program = &program, .mode = RUN_FRESH}, err);
        result = session ? 0 : -1;
    }
    for (size_t i = 0; session && result == 0 && i < pass->count; i++)
        result = test_readings(pass, session, i, err);
    session_close(session);
    program_release(&program);
    build_close(&build);
    return result;
}

int function_pass_run(struct function_pass *pass, struct error *err)
{
    const struct assignment *assignment = pass->assignment;
    const struct function_tests *tests = assignment->exercise->functions;
    struct assignment with_tests = {.sources = assignment->sources,
                                    .exercise = assignment->exercise};

    if (tests->count == 0)
        return 0;
    pass->count = tests->count;
    pass->results = xcalloc(pass->count, sizeof *pass->results);
    pass->otherwise = xcalloc(pass->count, sizeof *pass->otherwise);
    files_put_all(&with_tests.provided, &assignment->provided);
    tests->add_files(pass->program->build->files->items[0].path, &pass->program->traits.functions,
                     &with_tests.tests, &with_tests.provided);
    int result = with_tests.tests.count ? build_and_test(pass, &with_tests, err) : 0;
    files_release(&with_tests.tests);
    files_release(&with_tests.provided);
    return result;
}

size_t function_pass_count_right(const struct function_pass *pass)
{
    size_t right = 0;

    for (size_t i = 0; i < pass->count; i++)
        right += pass->results[i].state == FUNCTION_RIGHT;
    return right;
}

void function_pass_release(struct function_pass *pass)
{
    for (size_t i = 0; i < pass->count; i++) {
        free(pass->results[i].complaint);
        free(pass->otherwise[i].complaint);
    }
    free(pass->results);
    free(pass->otherwise);
    *pass = (struct function_pass){0};
}
