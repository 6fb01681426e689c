#include "base/rng.h"

#include <stdlib.h>
#include <unistd.h>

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
