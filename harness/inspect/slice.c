/* Each step has a distance from the last, along the values that it made and the conditions that let
 * others run. The nearest are shown, and a line counts as further off each time that it is. */
#include "inspect/slice.h"

#include <math.h>
#include <stdlib.h>

enum {
    MOST_STEPS = 12,
    MOST_OF_A_SITE = 3,
    FURTHEST = 16,
    UNREACHED = 1000,
    LONGEST_NUMBER = 40,
    /* What each link adds to a distance. */
    TO_SOURCE = 2,
    TO_GUARD = 2,
    TO_DECISION = 5,
    /* Further off: what a condition reads, an index, the start of a call, a site that is shown
     * already, and a loop's `i++`. */
    IN_CONDITION = 1,
    IN_INDEX = 3,
    ENTERING = 3,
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
                  distances[number] + (from == site ? 0
                                                    : link + it->site->is_index * IN_INDEX +
                                                          from->is_loop_step * COUNTING));
        }
    }
}

/* Is the number that `at` lies in how that value would be printed? */
static bool is_printed_at(const char *value, struct bytes output, size_t at)
{
    size_t start = at;
    char *rest;

    while (start && output.data[start - 1] && strchr("-.0123456789", output.data[start - 1]))
        start--;

    double number = strtod(value, &rest);
    struct bytes near = bytes_slice(output, start, LONGEST_NUMBER);
    char *text = xstrndup(near.data, near.len), *end, *point = strchr(text, '.');
    double printed = strtod(text, &end);
    bool is_alike =
        !*rest && end > text &&
        fabs(number - printed) <= pow(10, point && point < end ? (double)(point + 1 - end) : 0) / 2;

    free(text);
    return is_alike;
}

static void reach_wrong_part(const struct recording *recording, const struct access *it,
                             struct bytes output, size_t wrong_at, unsigned *distances)
{
    const char *string = it->event.type == 's' ? recording->strings.data + it->text_at : NULL;
    bool is_character = it->event.value == (unsigned char)output.data[wrong_at];
    struct buf text = {0};

    for (size_t i = 0; string && i <= strlen(string) && i <= wrong_at; i++)
        if (bytes_start_with(bytes_slice(output, wrong_at - i, SIZE_MAX), string))
            reach(distances, recording_setter(recording, it->event.address + i), 0);
    if (!string && !it->site->is_index && access_text(recording, it, &text) == BYTE_SET &&
        (is_character || is_printed_at(text.data, output, wrong_at)))
        for (size_t i = 0; i < it->source_count; i++)
            reach(distances, recording->sources[it->first_source + i], 0);
    buf_release(&text);
}

/* Then where its values came from matters more than why it ran. */
static bool has_sources(const struct recording *recording, const struct recorded_step *step)
{
    for (size_t at = step->last_access; at; at = recording->accesses[at - 1].previous)
        if (recording->accesses[at - 1].source_count)
            return step->site->kind == STEP_STATEMENT;
    return false;
}

/* By the steps' numbers. */
static unsigned *measure(const struct recording *recording, struct bytes output, size_t wrong_at)
{
    unsigned *distances = xcalloc(recording->step_count + 1, sizeof *distances);

    for (size_t i = 0; i < recording->step_count; i++)
        distances[i] = UNREACHED;
    if (recording->step_count && wrong_at < output.len)
        for (size_t at = recording->steps[recording->step_count - 1].last_access; at;
             at = recording->accesses[at - 1].previous)
            reach_wrong_part(recording, &recording->accesses[at - 1], output, wrong_at, distances);
    for (size_t number = recording->step_count; number; number--) {
        const struct recorded_step *step = &recording->steps[number - 1];

        if (distances[number] > FURTHEST)
            continue;
        reach_sources(recording, number, step->last_access, distances);
        reach_sources(recording, number, step->arguments, distances);
        reach(distances, step->guard, distances[number] + TO_GUARD + has_sources(recording, step));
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
        bool is_call = recording->steps[number - 1].site->kind == STEP_CALL;
        unsigned times = shown[site_of(recording, number)];
        unsigned distance = distances[number] + times * REPEATED + (is_call ? ENTERING : 0U);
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

/* A step that only moves pointers has no value to show. */
static bool says_something(const struct step *step, bool is_last)
{
    if (step->kind == STEP_CALL && bytes_start_with(bytes_of(step->code), "main("))
        return false;
    return is_last || step->result || step->value_count || step->set_count;
}

struct steps slice_of(const struct recording *recording, struct bytes output, size_t wrong_at)
{
    unsigned *distances = measure(recording, output, wrong_at);
    unsigned *shown = xcalloc(recording->hooks->site_count, sizeof *shown);
    struct steps steps = {0};

    for (size_t number;
         steps.count < MOST_STEPS && (number = nearest(recording, distances, shown));) {
        struct step step = recording_step(recording, number, NULL);

        distances[number] = UNREACHED;
        shown[site_of(recording, number)]++;
        step.number = number;
        step.rank = steps.count + 1;
        count_turns(recording, &step);
        if (!says_something(&step, number == recording->step_count))
            fields_release(step_fields, &step);
        else
            *APPEND(steps.items, steps.count) = step;
    }
    /* The finding names that line itself. */
    if (steps.count == 1 && !steps.items->value_count && steps.items->kind != STEP_CONDITION)
        steps_release(&steps);
    if (steps.count)
        qsort(steps.items, steps.count, sizeof *steps.items, by_number);
    free(shown);
    free(distances);
    return steps;
}
