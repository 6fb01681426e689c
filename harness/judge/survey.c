#include "judge/survey.h"

#include <stdlib.h>

#include "assignment/compare/habits.h"
#include "assignment/compare/loose.h"
#include "model/unit_case.h"
#include "run/session.h"

/* A program that hangs must not be waited for twice. */
enum { MOST_CASES = 32, MOST_MS = 100 };

static bool prompts_matter(const struct assignment *assignment)
{
    bool matter = assignment->ignore_prompts || assignment->has_format_penalty;

    for (size_t i = 0; !matter && i < assignment->suite.count; i++)
        matter =
            comparison_is_loose(assignment_comparison_of(assignment, &assignment->suite.cases[i]));
    return matter && !assignment_finds_answers(assignment);
}

static int run_sample(const struct program *program, const struct suite *suite, struct suite *runs,
                      struct error *err)
{
    struct launch_spec spec = plain_launch(program, false);
    struct time_limits limits = {MOST_MS, full_limits(program).wall_ms};
    struct session *session = session_open(&spec, err);
    size_t count = suite->count < MOST_CASES ? suite->count : MOST_CASES;
    int result = session ? 0 : -1;

    for (size_t i = 0; result == 0 && i < count; i++) {
        const struct test_case *test = &suite->cases[i * suite->count / count];
        struct outcome outcome = {0};

        if (is_unit_case(test))
            continue;
        result = session_run(session, &test->input, limits, &outcome, err);
        if (result == 0 && outcome.end == END_EXITED)
            *APPEND(runs->cases, runs->count) =
                (struct test_case){.input = test->input, .expected = output_copy(&outcome.output)};

        bool goes_on = outcome.end == END_EXITED || outcome.end == END_CRASHED;
        outcome_release(&outcome);
        if (!goes_on)
            break;
    }
    session_close(session);
    return result;
}

int survey_prompts(const struct program *program, struct assignment *own, struct error *err)
{
    const struct assignment *assignment = program->build->assignment;
    const struct suite *suite =
        assignment->left_out.count ? &assignment->left_out : &assignment->suite;
    struct suite runs = {0}; /* it borrows the inputs */
    int result =
        prompts_matter(assignment) && suite->count > 1 ? run_sample(program, suite, &runs, err) : 0;

    *own = *assignment;
    own->answers = (struct answers){.more = &assignment->answers};
    habits_learn(&runs, &own->answers);
    for (size_t i = 0; i < runs.count; i++)
        output_release(&runs.cases[i].expected);
    free(runs.cases);
    return result;
}
