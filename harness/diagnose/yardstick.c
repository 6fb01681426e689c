#include "diagnose/yardstick.h"

#include <stdlib.h>

#include "base/text.h"
#include "run/tool_reports.h"

enum {
    SHORTEST_LIMIT_MS = 3,
    SANITIZER_SLOWDOWN = 10,
    SLOWEST_CASE_US = 50000,
    LONGEST_COMPARED = 400,
    MOST_FURTHER = 30
};

unsigned kinds_of_fault(const struct faults *faults)
{
    unsigned kinds = 0;

    for (size_t i = 0; i < faults->count; i++)
        kinds |= 1U << fault_kind(&faults->items[i]);
    return kinds & ~(1U << FINDING_NOTE);
}

static enum match run_gauge(const struct yardstick *stick, const struct gauge *gauge,
                            struct session *session, const struct launch_spec *spec,
                            unsigned allowed, struct showing *showing)
{
    unsigned ms = gauge->cpu_ms * (program_is_sanitized(spec->program) ? SANITIZER_SLOWDOWN : 1);
    struct matches matches = {0};
    struct outcome outcome = {0};
    struct faults faults = {0};
    struct error ignored;

    /* Only the CPU's clock is the same on a busy machine. */
    if (session_run(session, &gauge->test->input, (struct time_limits){ms, 20 * ms}, &outcome,
                    &ignored) == 0 &&
        outcome.end == END_EXITED) {
        faults_read(spec, &outcome, &faults);
        showing->holds = !(kinds_of_fault(&faults) & ~allowed);
        if (showing->holds)
            (void)compare_matches(stick->trial->assignment, gauge->test, &outcome.output, &matches,
                                  &ignored);
    }
    showing->slow_ms += outcome.end > END_CRASHED
                            ? ms
                            : outcome.cpu_us / 1000 * (outcome.cpu_us > SHORTEST_LIMIT_MS * 1000);
    faults_release(&faults);
    outcome_release(&outcome);
    return matches.own;
}

static struct gauge gauge_of(const struct test_case *test, enum gauge_kind kind,
                             const struct case_result *result)
{
    return (struct gauge){test, kind, result->compared.match,
                          SHORTEST_LIMIT_MS +
                              (result->end == END_EXITED) * (3 * result->cpu_us / 1000)};
}

/* Where one case was asked for, the assignment's others serve too. */
static int add_further(struct yardstick *stick, unsigned cpu_ms, struct error *err)
{
    const struct assignment *assignment = stick->trial->assignment;
    const struct suite *suites[] = {&assignment->left_out, &assignment->further};
    struct launch_spec spec = plain_launch(stick->trial->plain.program, false);
    struct session *session = session_open(&spec, err);

    for (size_t k = 0; session && k < COUNT_OF(suites); k++) {
        for (size_t i = 0; i < suites[k]->count && i < MOST_FURTHER; i++) {
            struct gauge gauge = {&suites[k]->cases[i], GAUGE_FURTHER, MATCH_NONE, cpu_ms};

            if (gauge.test->hidden || gauge.test->lacks_expected)
                continue;
            gauge.before = run_gauge(stick, &gauge, session, &spec, 0, &(struct showing){0});
            *APPEND(stick->gauges, stick->count) = gauge;
        }
    }
    session_close(session);
    return session ? 0 : -1;
}

int yardstick_make(struct yardstick *stick, const struct trial *trial,
                   const struct example *example, size_t most, struct error *err)
{
    const struct suite *suite = &trial->assignment->suite;
    const struct case_result *results = trial->plain.results;
    size_t stride = (suite->count + most - 1) / most;
    unsigned longest_ms = 0;

    *stick = (struct yardstick){.trial = trial,
                                .has_every_case = true,
                                .goal = results[example->case_index].compared.match == MATCH_NONE
                                            ? MATCH_ANSWER
                                            : MATCH_SPACING};
    *APPEND(stick->gauges, stick->count) =
        gauge_of(&example->test, GAUGE_EXAMPLE, &results[example->case_index]);
    for (size_t i = 0; i < suite->count; i++) {
        if (i % stride || (results[i].end == END_EXITED && results[i].cpu_us > SLOWEST_CASE_US)) {
            stick->has_every_case = false;
            continue;
        }
        struct gauge gauge = gauge_of(
            &suite->cases[i], suite->cases[i].hidden ? GAUGE_HIDDEN : GAUGE_VISIBLE, &results[i]);

        *APPEND(stick->gauges, stick->count) = gauge;
        longest_ms = gauge.cpu_ms > longest_ms ? gauge.cpu_ms : longest_ms;
    }
    /* A case that never ended may need as long as any that did. */
    for (size_t i = 0; i < stick->count; i++)
        if (stick->gauges[i].before == MATCH_NONE && stick->gauges[i].cpu_ms == SHORTEST_LIMIT_MS &&
            longest_ms)
            stick->gauges[i].cpu_ms = longest_ms;
    return longest_ms ? add_further(stick, longest_ms, err) : 0;
}

const struct test_case *yardstick_nearest_pass(const struct yardstick *stick)
{
    const struct input *failing = &stick->gauges->test->input;
    const struct test_case *nearest = NULL;
    size_t least = SIZE_MAX;

    /* Only the text is shown, so nothing else may differ. */
    for (const struct gauge *it = stick->gauges; it < stick->gauges + stick->count; it++) {
        const struct input *input = &it->test->input;

        if (it->before < MATCH_SPACING ||
            !assignment_case_is_public(stick->trial->assignment, it->test) ||
            input->arguments.count || failing->arguments.count || input->files.count ||
            failing->files.count || input->text.len > LONGEST_COMPARED ||
            failing->text.len > LONGEST_COMPARED)
            continue;
        size_t distance = text_distance(buf_bytes(&failing->text), buf_bytes(&input->text));

        if (distance < least) {
            least = distance;
            nearest = it->test;
        }
    }
    return nearest;
}

struct showing yardstick_measure(const struct yardstick *stick, struct session *session,
                                 const struct launch_spec *spec, size_t count, unsigned allowed)
{
    struct showing showing = {.holds = true};

    for (const struct gauge *it = stick->gauges; it < stick->gauges + count && showing.holds;
         it++) {
        enum match now = run_gauge(stick, it, session, spec, allowed, &showing);
        enum match least = it->kind == GAUGE_EXAMPLE    ? stick->goal
                           : it->before < MATCH_SPACING ? it->before
                                                        : MATCH_SPACING;

        showing.holds &= now >= least;
        if (it->before < stick->goal)
            (now < stick->goal ? showing.left : showing.mended)[it->kind]++;
        showing.inexact +=
            it->kind != GAUGE_FURTHER && now == MATCH_SPACING && it->before != MATCH_SPACING;
        showing.unpassed += it->kind != GAUGE_FURTHER && now < MATCH_SPACING;
    }
    return showing;
}

bool showing_agrees(const struct showing *showing)
{
    return showing->holds && showing->left[GAUGE_FURTHER] <= showing->mended[GAUGE_FURTHER];
}
