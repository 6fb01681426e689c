#include "judge/function_pass.h"

#include <stdlib.h>

#include "base/text.h"
#include "model/unit_case.h"
#include "model/unit_protocol.h"

enum { LONGEST_COMPLAINT = 1500 };

static void read_state(const struct outcome *outcome, size_t reading,
                       struct function_result *result)
{
    struct bytes said =
        outcome->end == END_EXITED ? unit_case_said(&outcome->output) : bytes_of("");

    result->end[reading] = outcome->end;
    result->state[reading] = bytes_equal(said, bytes_of(UNIT_PASSED))          ? FUNCTION_RIGHT
                             : bytes_equal(said, bytes_of(FUNCTION_IS_ABSENT)) ? FUNCTION_ABSENT
                                                                               : FUNCTION_WRONG;
    if (result->state[reading] == FUNCTION_WRONG && said.len)
        result->complaint[reading] =
            text_printable(bytes_trim(bytes_slice(said, 0, LONGEST_COMPLAINT)));
}

static int test_function(struct function_pass *pass, struct session *session, size_t index,
                         struct error *err)
{
    const struct function_tests *tests = pass->assignment->exercise->function_tests;
    struct outcome outcome = {.end = END_EXITED};
    struct input input = {0};
    int result = 0;

    unit_case_ask(&input, tests->names[index]);
    for (size_t reading = 0; result == 0 && reading < MAX_READINGS; reading++) {
        if (!assignment_accepts_reading(pass->assignment, reading))
            continue;
        buf_set_len(&input.text, 0);
        tests->make_input(index, reading, &input.text);
        /* A function that hangs under one reading need not be waited for again. */
        if (outcome.end == END_EXITED)
            result = session_run(session, &input, full_limits(pass->program), &outcome, err);
        read_state(&outcome, reading, &pass->results[index]);
    }
    input_release(&input);
    outcome_release(&outcome);
    return result;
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
        result = test_function(pass, session, i, err);
    session_close(session);
    program_release(&program);
    build_close(&build);
    return result;
}

int function_pass_run(struct function_pass *pass, struct error *err)
{
    const struct assignment *assignment = pass->assignment;
    const struct function_tests *tests = assignment->exercise->function_tests;
    struct assignment with_tests = {.sources = assignment->sources,
                                    .exercise = assignment->exercise};

    if (!tests)
        return 0;
    pass->count = tests->count;
    pass->results = xcalloc(pass->count + 1, sizeof *pass->results);
    files_put_all(&with_tests.provided, &assignment->provided);
    tests->add_files(pass->program->build->files->items[0].path, &pass->program->traits.functions,
                     &with_tests.tests, &with_tests.provided);
    int result = with_tests.tests.count ? build_and_test(pass, &with_tests, err) : 0;
    files_release(&with_tests.tests);
    files_release(&with_tests.provided);
    return result;
}

size_t function_pass_count_right(const struct function_pass *pass, size_t reading)
{
    size_t right = 0;

    for (size_t i = 0; i < pass->count; i++)
        right += pass->results[i].state[reading] == FUNCTION_RIGHT;
    return right;
}

void function_pass_release(struct function_pass *pass)
{
    for (size_t i = 0; i < pass->count; i++)
        for (size_t reading = 0; reading < MAX_READINGS; reading++)
            free(pass->results[i].complaint[reading]);
    free(pass->results);
    *pass = (struct function_pass){0};
}
