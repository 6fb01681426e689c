/* The cases that a claim is held against, and how an edited program fares on them. */
#ifndef DIAGNOSE_YARDSTICK_H
#define DIAGNOSE_YARDSTICK_H

#include "judge/trial.h"

struct gauge {
    const struct test_case *test;
    enum gauge_kind { GAUGE_EXAMPLE, GAUGE_VISIBLE, GAUGE_HIDDEN, GAUGE_FURTHER } kind;
    enum match before; /* of the program as it is */
    unsigned cpu_ms;   /* little more than that took */
};

struct yardstick {
    const struct trial *trial;
    struct gauge *gauges; /* in order of kind; to free() */
    size_t count;
    enum match
        goal; /* a right answer in the wrong text is a second mistake, and need not be mended too */
    bool has_every_case;
};

/* With at most `most` of the suite's cases. It runs the program on the further ones. */
int yardstick_make(struct yardstick *stick, const struct trial *trial,
                   const struct example *example, size_t most, struct error *err);
/* The input that the program gets right and that is nearest to the example's, or NULL. */
const struct test_case *yardstick_nearest_pass(const struct yardstick *stick);

/* Of the gauges of each kind that fell short of the goal: how many now reach it, and how many do
 * not. */
struct showing {
    bool holds;       /* it mends the example, breaks no case, and brings no new kind of fault */
    unsigned slow_ms; /* about what its runs took that were not quick */
    size_t mended[GAUGE_FURTHER + 1], left[GAUGE_FURTHER + 1];
    size_t inexact;  /* cases of the suite whose white space differs, though that is forgiven */
    size_t unpassed; /* cases of the suite that still lose marks */
};

/* Runs the first `count` gauges, unless it stops holding. With the sanitizers, a kind of fault that
 * is not among `allowed` fails a gauge. A failure of ours is a claim that does not hold. */
struct showing yardstick_measure(const struct yardstick *stick, struct session *session,
                                 const struct launch_spec *spec, size_t count, unsigned allowed);
/* Whether the further inputs bear it out. */
bool showing_agrees(const struct showing *showing);
/* A bit for each kind of finding that they make. */
unsigned kinds_of_fault(const struct faults *faults);

#endif
