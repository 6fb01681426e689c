/* Each step has a distance from the last, along the values that it made and the conditions that let
 * others run. The nearest are shown, and a line counts as further off each time that it is. */
#include "inspect/slice.h"

#include <stdlib.h>

enum {
    MOST_STEPS = 12,
    MOST_OF_A_SITE = 3,
    FURTHEST = 16,
    UNREACHED = 1000,
    /* What each link adds to a distance. */
    TO_SOURCE = 2,
    TO_GUARD = 3,
    TO_DECISION = 5,
    /* Further off: what a condition reads, a site that is shown already, and a loop's `i++`. */
    IN_CONDITION = 1,
    REPEATED = 3,
    COUNTING = 7,
};

static void reach(unsigned *distances, size_t step, unsigned distance)
{
    if (distance < distances[step])
        distances[step] = distance;
}

/* The turns of `sum += x` are as near as each other, so that its start is too. */
static void reach_sources(const struct recording *recording, size_t number, size_t access,
                          unsigned *distances)
{
    const struct site *site = recording->steps[number - 1].site;
    unsigned link = TO_SOURCE + (site->kind == STEP_CONDITION) * IN_CONDITION;

    for (; access; access = recording->accesses[access - 1].previous) {
        const struct access *it = &recording->accesses[access - 1];

        for (size_t i = 0; i < it->source_count; i++) {
            size_t source = recording->sources[it->first_source + i];
            const struct site *from = recording->steps[source - 1].site;

            reach(distances, source,
                  distances[number] + (from == site ? 0 : link + from->is_loop_step * COUNTING));
        }
    }
}

/* By the steps' numbers. */
static unsigned *measure(const struct recording *recording)
{
    unsigned *distances = xcalloc(recording->step_count + 1, sizeof *distances);

    for (size_t i = 0; i < recording->step_count; i++)
        distances[i] = UNREACHED;
    for (size_t number = recording->step_count; number; number--) {
        const struct recorded_step *step = &recording->steps[number - 1];

        if (distances[number] > FURTHEST)
            continue;
        reach_sources(recording, number, step->last_access, distances);
        reach_sources(recording, number, step->arguments, distances);
        reach(distances, step->guard, distances[number] + TO_GUARD);
        reach(distances, step->decision, distances[number] + TO_DECISION);
    }
    return distances;
}

static size_t site_of(const struct recording *recording, size_t number)
{
    return (size_t)(recording->steps[number - 1].site - recording->hooks->sites);
}

/* Of equals it takes the last, then the first, and then goes on from the end. 0 if none is left. */
static size_t nearest(const struct recording *recording, const unsigned *distances,
                      const unsigned *shown)
{
    size_t best = 0;
    unsigned least = FURTHEST;

    for (size_t number = 1; number <= recording->step_count; number++) {
        unsigned times = shown[site_of(recording, number)];
        unsigned distance = distances[number] + times * REPEATED;
        bool keeps_first =
            times == 1 && best && site_of(recording, best) == site_of(recording, number);

        if (times < MOST_OF_A_SITE && distance + keeps_first <= least) {
            best = number;
            least = distance;
        }
    }
    return best;
}

static int by_number(const void *a, const void *b)
{
    size_t first = ((const struct step *)a)->number, second = ((const struct step *)b)->number;

    return (first > second) - (first < second);
}

static void count_turns(const struct recording *recording, struct step *step)
{
    for (size_t number = 1; number <= recording->step_count; number++) {
        bool is_same = site_of(recording, number) == site_of(recording, step->number);

        step->turns += is_same;
        step->turn += is_same && number <= step->number;
    }
    if (step->turns == 1 || recording->lacks_start)
        step->turn = step->turns = 0;
}

struct steps slice_of(const struct recording *recording)
{
    unsigned *distances = measure(recording);
    unsigned *shown = xcalloc(recording->hooks->site_count, sizeof *shown);
    struct steps steps = {0};

    for (size_t number;
         steps.count < MOST_STEPS && (number = nearest(recording, distances, shown));) {
        struct step step = recording_step(recording, number, NULL);
        bool is_entry = step.kind == STEP_CALL &&
                        (!step.value_count || bytes_start_with(bytes_of(step.code), "main("));

        distances[number] = UNREACHED;
        shown[site_of(recording, number)]++;
        step.number = number;
        step.rank = steps.count + 1;
        count_turns(recording, &step);
        if (is_entry)
            fields_release(step_fields, &step);
        else
            *APPEND(steps.items, steps.count) = step;
    }
    if (steps.count)
        qsort(steps.items, steps.count, sizeof *steps.items, by_number);
    free(shown);
    free(distances);
    return steps;
}
