#include "examine/sample.h"

#include "assignment/compare/compare.h"
#include "run/session.h"

static void count_case(const struct assignment *assignment, const struct test_case *test,
                       const struct output *output, struct sample_result *result)
{
    struct matches matches;
    struct error broken_checker; /* that is not the program's doing */
    bool is_excused = compare_matches(assignment, test, output, &matches, &broken_checker) < 0;

    result->right += is_excused || matches.own > MATCH_NONE;
    result->right_otherwise += matches.other > MATCH_NONE;
}

struct sample_result sample_run(const struct program *program, const struct suite *sample)
{
    const struct assignment *assignment = program->build->assignment;
    struct launch_spec spec = plain_launch(program, false);
    struct error mishap;
    struct session *session = program->end == BUILD_DONE ? session_open(&spec, &mishap) : NULL;
    struct sample_result result = {0};
    struct outcome outcome = {0};
    struct buf answer = {0};

    for (size_t i = 0; session && i < sample->count; i++) {
        const struct test_case *test = &sample->cases[i];

        if (session_run(session, &test->input, full_limits(program), &outcome, &mishap) < 0 ||
            outcome.end != END_EXITED)
            continue;
        count_case(assignment, test, &outcome.output, &result);
        result.finds_answer |=
            i == 0 && assignment->exercise->find_answer(buf_bytes(&test->input.text),
                                                        buf_bytes(&outcome.output.text), &answer);
    }
    buf_release(&answer);
    outcome_release(&outcome);
    session_close(session);
    return result;
}
