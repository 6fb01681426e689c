/* The suite. Each group tests one skill, so that one fault is charged in few of them:
 *
 *   sliding     one move, and no two tiles that merge
 *   merging     one move, with as little sliding as the case allows
 *   sequences   several moves, with few merges
 *   target      grids on which little or nothing moves
 *   sweep       every line of small tiles, in every row and column
 *   random      seeded games that use every skill
 *
 * The first three take a target that is out of reach, which a faulty search still answers rightly.
 * Few cases leave the grid as it was, so that doing nothing earns little. */
#ifndef REFERENCE_SUITE_CASES_H
#define REFERENCE_SUITE_CASES_H

#include "assignment/exercise.h"
#include "base/rng.h"
#include "reference/game/game.h"

/* The `generate` hook. */
void cases_generate(const struct generate_request *request, struct suite *suite);

void cases_add_named(struct suite *suite);
/* With `count` raised, the earlier cases stay as they were. */
void cases_add_random(uint64_t seed, size_t count, struct suite *suite);

/* Adds `game` as GROUP-NAME. The pointer lasts until the next case is added. */
struct test_case *cases_add(struct suite *suite, const struct game *game, const char *group,
                            const char *name_format, ...) PRINTF_LIKE(4, 5);
/* A game in which at least two tiles merge. */
struct game random_game(struct rng *rng);
/* More than all the tiles together. */
int target_out_of_reach(const struct grid *grid);

#endif
