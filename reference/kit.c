/* Nothing that a student's build links may refer to this file: it carries the solutions. */
#include "reference/exercise.h"

#include "reference/suite/cases.h"

extern const struct embedded_file kit_model_answer[], kit_examples[], kit_starter[];

/* Four tiles that double in turn, and an empty cell, give every pattern of gaps and merges that a
 * line can have. Each line stands alone in each row, and then in each column. */
static void add_every_line(struct suite *suite)
{
    static const int tiles[] = {0, 1, 2, 4, 8};
    enum { KINDS = COUNT_OF(tiles), LINES = KINDS * KINDS * KINDS * KINDS };

    for (int i = 0; i < LINES * SIZE; i++) {
        struct game left = {.moves = {LEFT}, .target = 1 << i % 5};

        for (int place = 0, code = i / SIZE; place < SIZE; place++, code /= KINDS)
            left.start.at[i % SIZE][place] = tiles[code % KINDS];

        struct game up = game_transposed(&left);
        cases_add(suite, &left, "sweep", "alone-%04d-left", i + 1);
        cases_add(suite, &up, "sweep", "alone-%04d-up", i + 1);
    }
}

static void generate_exhaustive(struct suite *suite)
{
    /* Any seed will do that an assignment is unlikely to choose. */
    const struct generate_request request = {.seed = 0x5EED0FA0D17, .random_count = 2500};

    cases_generate(&request, suite);
    add_every_line(suite);
}

const struct exercise_kit built_in_kit = {
    .model_answer = kit_model_answer,
    .examples = kit_examples,
    .starter = kit_starter,
    .generate_exhaustive = generate_exhaustive,
};
