/* SplitMix64. One seed gives one sequence on every machine, which rand() does not promise. */
#ifndef BASE_RNG_H
#define BASE_RNG_H

#include <stdint.h>

struct rng {
    uint64_t state; /* start it at the seed */
};

/* Inline, since the runner uses it too, and links nothing of ours. */
static inline uint64_t rng_next(struct rng *rng)
{
    uint64_t mixed = rng->state += 0x9E3779B97F4A7C15U;

    mixed = (mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9U;
    mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EBU;
    return mixed ^ mixed >> 31;
}

/* From 0 to bound - 1. */
uint32_t rng_below(struct rng *rng, uint32_t bound);
/* A number from the kernel that nobody can guess. It has 48 bits, so any reader of JSON holds it.
 */
uint64_t rng_secret(void);

#endif
