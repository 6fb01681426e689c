/* SplitMix64. One seed gives one sequence on every machine, which rand() does not promise. */
#ifndef BASE_RNG_H
#define BASE_RNG_H

#include <stdint.h>

struct rng {
    uint64_t state; /* start it at the seed */
};

uint64_t rng_next(struct rng *rng);
/* From 0 to bound - 1. */
uint32_t rng_below(struct rng *rng, uint32_t bound);
/* A number from the kernel that nobody can guess. It has 48 bits, so any reader of JSON holds it.
 */
uint64_t rng_secret(void);

#endif
