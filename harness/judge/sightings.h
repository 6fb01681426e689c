/* Faults, each with the case that shows it, and what each costs. */
#ifndef JUDGE_SIGHTINGS_H
#define JUDGE_SIGHTINGS_H

#include "model/finding.h"
#include "run/fault.h"

struct sighting {
    enum finding_kind kind;
    size_t case_index;
    struct fault fault;
};

struct sightings {
    struct sighting *items; /* to free() */
    size_t count;
};

/* The faults of one run that count, as sightings. What follows a stray access may be due to it,
 * so does not count; nor does a fault that is merely how a case failed to exit, since the case is
 * lost already. */
void sightings_of_run(const struct faults *faults, size_t case_index, bool case_exited,
                      struct sightings *out);

/* The first of that kind, or NULL. */
const struct sighting *sightings_find(const struct sightings *sightings, enum finding_kind kind);
/* Adds it, unless one of that kind is already on that line. */
void sightings_add(struct sightings *sightings, const struct sighting *sighting);
/* Is there one that can change what a program prints? */
bool sightings_can_sway_output(const struct sightings *sightings);

#endif
