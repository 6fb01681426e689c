/* The steps of one run of a hooked program (hooks.h), and what each follows from. */
#ifndef INSPECT_RECORDING_H
#define INSPECT_RECORDING_H

#include "inspect/hooks.h"
#include "inspect/probe.h"

/* Steps and accesses are numbered from 1 where they refer to each other, and 0 is none. */

/* One value that a step read or set, or its result. */
struct access {
    const struct site *site;
    struct probe_event event;
    size_t text_at;                    /* of a string, in `strings` */
    size_t step;                       /* 0 until that is over */
    size_t previous;                   /* of the same step */
    size_t first_source, source_count; /* in `sources`: the steps that made the value */
};

/* A step is listed once it is over, so the steps of a call come before the one that made it. */
struct recorded_step {
    const struct site *site;
    size_t last_access;
    size_t arguments; /* for a call: the last access that its caller had made */
    size_t guard;     /* the latest condition of the same call; else that call's first step */
    size_t decision;  /* the latest condition of any call */
};

/* Start with only `hooks` set. */
struct recording {
    const struct hooks *hooks;
    struct recorded_step *steps;
    size_t step_count;
    struct access *accesses;
    size_t access_count;
    size_t *sources, source_count;
    struct buf strings;
    bool lacks_start;
    unsigned char filling; /* as in `struct pause` */
    struct reader *reader;
};

bool access_sets(const struct access *access);
/* As value_text(). */
enum probe_byte access_text(const struct recording *recording, const struct access *access,
                            struct buf *text);
/* The step that last set that byte, if any is known to have. */
size_t recording_setter(const struct recording *recording, uint64_t address);

/* Adds what has happened since the last pause, or as much of its end as the program has kept. */
void recording_follow(struct recording *recording, const struct pause *pause);
/* Adds the step that is under way, if any is known to be. */
bool recording_add_unfinished(struct recording *recording);
/* The step of that number, for the caller to release. `sources` may be NULL; else it gets, for each
 * of the step's values, the latest step that made it. */
enum { MOST_STEP_VALUES = 8 };
struct step recording_step(const struct recording *recording, size_t number, size_t *sources);
void recording_release(struct recording *recording);

#endif
