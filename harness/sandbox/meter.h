/* What a running process has used, sampled from outside, where it cannot interfere.
 *
 * Time that it spends waiting for a CPU counts as neither `cpu_us` nor `asleep_us`, so the load
 * on the machine changes no verdict. */
#ifndef SANDBOX_METER_H
#define SANDBOX_METER_H

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

enum { METER_TICK_MS = 4 };

/* Start with `{0}`. */
struct meter {
    uint64_t cpu_us, asleep_us;
    uint64_t watched_us; /* real time, leaving out any time that we ourselves were stopped */
    uint64_t resident_bytes;
    uint64_t sampled_at_us;
};

/* Call it about once a tick. */
void meter_sample(struct meter *meter, pid_t pid);

#endif
