#include "diagnose/shrink.h"

#include <stdlib.h>

#include "judge/charges.h"
#include "run/debug_info.h"
#include "run/tool_reports.h"

/* The budget is in runs, so that the result is the same on any machine. A slow run counts for more.
 */
enum { BUDGET = 600, COST_OF_A_LIMIT = 30, COST_WITH_A_TOOL = 8 };
enum { SANITIZED_MS = 200, VALGRIND_MS = 2000 };

struct shrinker {
    const struct plain_pass *pass;
    const struct case_result *original;
    const char *mistake;
    /* For a fault: as it last showed, and how its memory tool is run. */
    struct fault *fault;
    struct launch_spec tool;
    struct debug_info info;
    /* For an unset value: the same program with another filling. */
    struct session *other;

    struct session *session;
    struct outcome outcome;
    size_t spent;
};

size_t case_size(const struct test_case *test)
{
    size_t size = test->input.text.len + files_size(&test->input.files);

    for (size_t i = 0; i < test->input.arguments.count; i++)
        size += strlen(test->input.arguments.items[i]) + 1;
    return size;
}

bool shows_mistake(const struct assignment *assignment, const char *mistake,
                   const struct test_case *test, struct bytes output)
{
    return !mistake ||
           assignment->exercise->shows(mistake, assignment->reading,
                                       (struct observation){buf_bytes(&test->input.text), output});
}

bool can_shrink_inputs(const struct assignment *assignment)
{
    /* Someone who asks for one case wants to see that one. */
    return assignment_knows_answers(assignment) && assignment->suite.count > 1;
}

static struct test_case with_input(const struct assignment *assignment,
                                   const struct test_case *original, struct bytes input)
{
    struct test_case test = {.name = xstrdup(original->name),
                             .group = xstrdup(original->group),
                             .hidden = original->hidden};

    buf_add(&test.input.text, input);
    assignment_work_out(assignment, &test);
    return test;
}

/* Returns 1 if so. A wrong answer must stay wrong under every reading that it was wrong under, so
 * that the student is not shown a mere difference of readings. */
static int fails_alike(const struct shrinker *shrinker, const struct test_case *test,
                       const struct outcome *outcome, struct error *err)
{
    const struct assignment *assignment = shrinker->pass->assignment;
    const struct case_result *original = shrinker->original;
    bool alike = outcome->end == original->end;

    if (outcome->end == END_CRASHED)
        return alike && outcome->signal_number == original->signal_number;
    if (!alike || outcome->end != END_EXITED)
        return alike;

    struct matches now;
    if (compare_matches(assignment, test, &outcome->output, &now, err) < 0)
        return -1;
    return now.own == original->compared.match &&
           shows_mistake(assignment, shrinker->mistake, test, buf_bytes(&outcome->output.text)) &&
           (original->otherwise.match != MATCH_NONE || now.other == MATCH_NONE);
}

static bool faults_alike(struct shrinker *shrinker)
{
    struct fault *wanted = shrinker->fault;
    struct faults faults = {0};
    bool alike = false;

    faults_read(&shrinker->tool, &shrinker->outcome, &faults);
    charges_weigh(&faults, &(struct run_facts){.case_index = wanted->case_index,
                                               .case_exited = shrinker->original->end == END_EXITED,
                                               .leaks = shrinker->pass->assignment->leaks});
    for (size_t i = 0; i < faults.count && !alike; i++) {
        struct fault *fault = &faults.items[i];

        fault_locate_in(&shrinker->info, fault);
        alike = fault->type == wanted->type && place_same_line(&fault->place, &wanted->place);
        if (alike)
            *wanted = *fault;
    }
    faults_release(&faults);
    return alike;
}

static int fillings_differ(struct shrinker *shrinker, const struct test_case *test,
                           struct time_limits limits, struct error *err)
{
    struct outcome other = {0};
    int result = session_run(shrinker->other, &test->input, limits, &other, err);

    shrinker->spent += other.end == END_EXITED || other.end == END_CRASHED ? 1 : COST_OF_A_LIMIT;
    if (result == 0)
        result =
            other.end != shrinker->outcome.end ||
            (other.end == END_EXITED && !bytes_equal(buf_bytes(&other.output.text),
                                                     buf_bytes(&shrinker->outcome.output.text)));
    outcome_release(&other);
    return result;
}

/* Returns 1 if it fails as the original did. */
static int try_case(struct shrinker *shrinker, const struct test_case *test, struct error *err)
{
    struct outcome *outcome = &shrinker->outcome;
    unsigned tool_ms = shrinker->tool.under_valgrind ? VALGRIND_MS : SANITIZED_MS;
    struct time_limits limits = shrinker->fault ? (struct time_limits){tool_ms, tool_ms}
                                                : plain_pass_short_limits(shrinker->pass);

    if (session_run(shrinker->session, &test->input, limits, outcome, err) < 0)
        return -1;
    shrinker->spent += (shrinker->fault ? COST_WITH_A_TOOL : 1) *
                       (outcome->end == END_EXITED || outcome->end == END_CRASHED
                            ? 1 + shrinker->original->cpu_us / 2000
                            : COST_OF_A_LIMIT);
    if (shrinker->other)
        return fillings_differ(shrinker, test, limits, err);
    return shrinker->fault ? faults_alike(shrinker) : fails_alike(shrinker, test, outcome, err);
}

/* Returns 1 if it replaced `test` with a smaller one, and 0 if it found none. */
static int shrink_once(struct shrinker *shrinker, struct test_case *test, struct error *err)
{
    const struct assignment *assignment = shrinker->pass->assignment;
    struct strlist smaller = {0};
    int found = 0;

    assignment->exercise->smaller_inputs(buf_bytes(&test->input.text), &smaller);
    for (size_t i = 0; found == 0 && i < smaller.count && shrinker->spent < BUDGET; i++) {
        struct test_case candidate = with_input(assignment, test, bytes_of(smaller.items[i]));

        found = try_case(shrinker, &candidate, err);
        test_case_release(found > 0 ? test : &candidate);
        if (found > 0)
            *test = candidate;
    }
    strlist_release(&smaller);
    return found;
}

static int run_fresh(const struct plain_pass *pass, struct time_limits limits,
                     struct example *example, struct error *err)
{
    struct launch_spec fresh = {.program = pass->program, .mode = RUN_FRESH};

    return session_run_once(&fresh, &example->test.input, limits, &example->outcome, err);
}

/* Returns 1 if the example's case is now a smaller one, which fails alike in a fresh process. */
static int shrink(struct shrinker *shrinker, struct example *example, struct error *err)
{
    struct launch_spec spec = plain_launch(shrinker->pass->program, shrinker->pass->isolate);
    int step = (shrinker->session = session_open(&spec, err)) ? 0 : -1;
    bool is_smaller = false;

    while (step >= 0 && (step = shrink_once(shrinker, &example->test, err)) > 0)
        is_smaller = true;
    session_close(shrinker->session);
    outcome_release(&shrinker->outcome);
    if (step < 0 ||
        (is_smaller &&
         run_fresh(shrinker->pass, plain_pass_limits_after(shrinker->pass), example, err) < 0))
        return -1;
    return is_smaller ? fails_alike(shrinker, &example->test, &example->outcome, err) : 0;
}

int shrink_case(const struct plain_pass *pass, size_t index, const char *mistake,
                struct example *example, struct error *err)
{
    const struct test_case *test = &pass->assignment->suite.cases[index];
    const struct case_result *original = &pass->results[index];
    struct shrinker shrinker = {.pass = pass, .original = original, .mistake = mistake};
    bool is_quick = original->end == END_EXITED || original->end == END_CRASHED;
    bool can_shrink = can_shrink_inputs(pass->assignment) && !test->hidden;

    *example = (struct example){.case_index = index, .test = test_case_copy(test)};
    int shrunk = can_shrink && (is_quick || original->end == END_CPU_LIMIT)
                     ? shrink(&shrinker, example, err)
                     : 0;
    example->is_shrunk = shrunk > 0;
    if (shrunk)
        return shrunk < 0 ? -1 : 0;
    test_case_release(&example->test);
    example->test = test_case_copy(test);
    outcome_release(&example->outcome);
    if ((is_quick || original->end == END_OUTPUT_LIMIT) &&
        run_fresh(pass, full_limits(pass->program), example, err) < 0)
        return -1;
    /* What was judged is what is shown, even if the program does not repeat itself. */
    if (original->end == END_EXITED && original->output.len == original->output_len &&
        (example->outcome.end != END_EXITED ||
         !case_printed(original, buf_bytes(&example->outcome.output.text)))) {
        outcome_release(&example->outcome);
        example->outcome = (struct outcome){.end = END_EXITED, .output.status = original->status};
        buf_add(&example->outcome.output.text, buf_bytes(&original->output));
    }
    return 0;
}

struct ranked_case {
    size_t size, index;
};

static int by_size(const void *a, const void *b)
{
    const struct ranked_case *first = a, *second = b;

    return first->size != second->size ? (first->size > second->size ? 1 : -1)
                                       : (first->index > second->index ? 1 : -1);
}

/* Returns 1 if a smaller or a visible case of the suite shows the fault too. */
static int find_smaller_case(struct shrinker *shrinker, struct example *example, struct error *err)
{
    const struct suite *suite = &shrinker->pass->assignment->suite;
    struct ranked_case *ranked = NULL;
    size_t count = 0;
    int found = 0;

    for (size_t i = 0; i < suite->count; i++)
        if (!suite->cases[i].hidden && shrinker->pass->results[i].end == shrinker->original->end &&
            (example->test.hidden || case_size(&suite->cases[i]) < case_size(&example->test)))
            *APPEND(ranked, count) = (struct ranked_case){case_size(&suite->cases[i]), i};
    if (count)
        qsort(ranked, count, sizeof *ranked, by_size);
    for (size_t i = 0; found == 0 && i < count && shrinker->spent < BUDGET; i++) {
        found = try_case(shrinker, &suite->cases[ranked[i].index], err);
        if (found > 0) {
            example->fault.case_index = example->case_index = ranked[i].index;
            test_case_release(&example->test);
            example->test = test_case_copy(&suite->cases[ranked[i].index]);
        }
    }
    free(ranked);
    return found;
}

int shrink_fault(const struct memory_pass *found_by, struct example *example, struct error *err)
{
    const struct plain_pass *pass = found_by->plain;
    struct shrinker shrinker = {.pass = pass,
                                .original = &pass->results[example->case_index],
                                .fault = &example->fault,
                                .tool = plain_launch(found_by->program, pass->isolate)};
    bool by_steps = can_shrink_inputs(pass->assignment) && !example->test.hidden;

    shrinker.tool.under_valgrind = found_by->under_valgrind;
    /* With no forks, each try would cost a whole start of Valgrind. */
    if (found_by->under_valgrind && shrinker.tool.mode != RUN_FORK)
        return 0;
    int step = (shrinker.session = session_open(&shrinker.tool, err)) ? 0 : -1;
    debug_info_open(found_by->program, &shrinker.info);
    if (step == 0 && !by_steps)
        step = find_smaller_case(&shrinker, example, err);
    while (by_steps && step >= 0 && (step = shrink_once(&shrinker, &example->test, err)) > 0)
        example->is_shrunk = true;
    session_close(shrinker.session);
    outcome_release(&shrinker.outcome);
    debug_info_close(&shrinker.info);
    return step < 0 ? -1 : 0;
}

int shrink_unset_value(const struct plain_pass *pass, const struct program *zeroed,
                       const struct program *patterned, struct example *example, struct error *err)
{
    struct shrinker shrinker = {.pass = pass, .original = &pass->results[example->case_index]};
    struct launch_spec specs[] = {plain_launch(zeroed, pass->isolate),
                                  plain_launch(patterned, pass->isolate)};
    int step = (shrinker.session = session_open(&specs[0], err)) &&
                       (shrinker.other = session_open(&specs[1], err))
                   ? try_case(&shrinker, &example->test, err)
                   : -1;

    while (step > 0 && (step = shrink_once(&shrinker, &example->test, err)) > 0)
        example->is_shrunk = true;
    session_close(shrinker.session);
    session_close(shrinker.other);
    outcome_release(&shrinker.outcome);
    return step < 0 ? -1 : 0;
}
