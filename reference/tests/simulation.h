/* Runs models of programs against the default suite, with no compiler or process involved. */
#ifndef REFERENCE_TESTS_SIMULATION_H
#define REFERENCE_TESTS_SIMULATION_H

#include <stdlib.h>
#include <string.h>

#include "reference/diagnose/misconceptions.h"
#include "reference/exercise.h"
#include "tests/support/unit.h"

static inline struct suite default_suite(void)
{
    const struct generate_request request = {.seed = 2048, .random_count = 500};
    struct suite suite = {0};

    built_in_exercise.generate(&request, &suite);
    return suite;
}

static inline struct game game_of_case(const struct test_case *test)
{
    return game_of(buf_bytes(&test->input.text));
}

static inline bool model_passes(const struct model *model, const struct game *game,
                                enum reading reading)
{
    struct answer given = model_answer(model, game), right = game_answer(game, reading);

    return answer_equal(&given, &right);
}

/* The first case that the model fails, or suite->count. */
static inline size_t first_failure(const struct suite *suite, const struct model *model,
                                   enum reading reading, size_t from)
{
    for (; from < suite->count; from++) {
        struct game game = game_of_case(&suite->cases[from]);

        if (!model_passes(model, &game, reading))
            break;
    }
    return from;
}

/* A program with that fault, written tile by tile unless the fault cannot show that way. */
static inline struct model program_with(const struct suite *suite, const struct model *fault,
                                        enum reading reading)
{
    struct model basis = model_basis(reading, false), model = model_union(&basis, fault);

    if (first_failure(suite, &model, reading, 0) < suite->count)
        return model;
    basis = model_basis(reading, true);
    return model_union(&basis, fault);
}

static inline struct model fault_named(const char *id)
{
    for (size_t i = 0; i < misconception_count; i++)
        if (strcmp(misconceptions[i].id, id) == 0)
            return misconceptions[i].variants[0];
    ck_abort_msg("no misconception is called %s", id);
    abort();
}

static const char *const usual_faults[] = {
    "merged-tile-slides-on", "one-step-only",     "no-merge-across-gap",     "merges-from-far-end",
    "one-merge-a-line",      "gaps-after-merge",  "first-move-only",         "stops-at-target",
    "target-at-least",       "search-ends-early", "target-in-starting-grid", "never-formed",
};

#endif
