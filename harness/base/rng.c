#include "base/rng.h"

#include <stdlib.h>
#include <unistd.h>

uint64_t rng_next(struct rng *rng)
{
    uint64_t mixed = rng->state += 0x9E3779B97F4A7C15U;

    mixed = (mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9U;
    mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EBU;
    return mixed ^ mixed >> 31;
}

uint32_t rng_below(struct rng *rng, uint32_t bound)
{
    return (uint32_t)((rng_next(rng) >> 32) * bound >> 32);
}

uint64_t rng_secret(void)
{
    uint64_t bits;

    if (getentropy(&bits, sizeof bits) < 0)
        abort();
    return bits >> 16;
}
