#include "assignment/cases/generator.h"

#include <stdlib.h>

#include "assignment/settings/value.h"
#include "base/processes/helper.h"
#include "base/processes/workers.h"
#include "base/rng.h"

/* There is one job for each awaited case, and a last one that makes the first case again. */
struct generation {
    const struct assignment *assignment;
    struct strlist command;
    struct test_case **cases;
    size_t count;
    struct buf repeat;
    size_t total_bytes;
};

/* Small enough for atoi(), srand() and a shell's arithmetic. */
static unsigned seed_of_case(uint64_t seed, size_t number)
{
    struct rng rng = {seed};

    rng.state = rng_next(&rng) + number;
    return (unsigned)(rng_next(&rng) >> 33);
}

static int make_input(const struct generation *generation, size_t number, struct buf *input,
                      struct error *err)
{
    char *seed = xasprintf("%u", seed_of_case(generation->assignment->seed, number));
    struct strlist argv = {0}, variables = {0};
    struct helper_result ran = {0};

    strlist_add_all(&argv, &generation->command);
    strlist_take(&argv, seed);
    strlist_take(&variables, xasprintf("CGRADE_SEED=%s", seed));
    strlist_take(&variables, xasprintf("CGRADE_CASE=%zu", number));
    strlist_add(&variables, "PYTHONHASHSEED=0"); /* else the order of a set changes at each run */
    int result = helper_run(&(struct helper){.argv = (const char *const *)argv.items,
                                             .dir = generation->assignment->dir,
                                             .variables = (const char *const *)variables.items,
                                             .output_bytes = MOST_CASE_BYTES},
                            &ran, err);
    if (result == 0 && ran.status != 0)
        result = fail_input(err, "the generator (`%s %s`) %s", generation->assignment->generator,
                            seed, ran.ending);
    buf_add(input, buf_bytes(&ran.output));
    buf_release(&ran.output);
    strlist_release(&variables);
    strlist_release(&argv);
    return result;
}

/* The result is a 0 and the input, or an exit status and a message. */
static void work(void *context, size_t job, struct buf *result)
{
    const struct generation *generation = context;
    size_t number = generation->cases[job % generation->count]->awaited_number;
    struct error err;

    buf_add_char(result, 0);
    if (make_input(generation, number, result, &err) < 0) {
        buf_release(result);
        buf_printf(result, "%c%s", (char)err.status, err.message);
    }
}

static int finished(void *context, size_t job, const struct buf *result, struct error *err)
{
    struct generation *generation = context;

    if (!result)
        return -1;
    if (result->data[0] != 0) {
        error_set(err, (enum exit_status)result->data[0], 0, "%s", result->data + 1);
        return -1;
    }
    generation->total_bytes += result->len;
    if (generation->total_bytes > MOST_SUITE_BYTES)
        return fail_input(err, "the generator's inputs are past %d MB in all; lower random_count",
                          MOST_SUITE_BYTES / (1024 * 1024));
    buf_add(job < generation->count ? &generation->cases[job]->input.text : &generation->repeat,
            bytes_slice(buf_bytes(result), 1, result->len));
    return 0;
}

static int run_all(struct generation *generation, struct error *err)
{
    const char *text = generation->assignment->generator;
    struct workers workers = {.job_count = generation->count + 1,
                              .context = generation,
                              .work = work,
                              .finished = finished};

    if (value_words(text, &generation->command, err) < 0 ||
        value_check_no_shell(&generation->command, err) < 0)
        return fail_input(err, "the generator (`%s`) cannot be used: %s", text, err->message);
    if (workers_run(&workers, err) < 0)
        return -1;
    if (!bytes_equal(buf_bytes(&generation->repeat), buf_bytes(&generation->cases[0]->input.text)))
        return fail_input(err,
                          "the generator (`%s`) printed two different inputs for one seed, so "
                          "marks would not repeat; seed it from its last argument",
                          text);
    if (generation->total_bytes == workers.job_count)
        return fail_input(err,
                          "the generator (`%s`) printed nothing; it must print one input on "
                          "standard output",
                          text);
    return 0;
}

int generator_make_inputs(struct assignment *assignment, struct error *err)
{
    struct generation generation = {.assignment = assignment};

    generation.cases = xcalloc(assignment->suite.count, sizeof(struct test_case *));
    for (size_t i = 0; i < assignment->suite.count; i++)
        if (assignment->suite.cases[i].awaited_number)
            generation.cases[generation.count++] = &assignment->suite.cases[i];

    int result = generation.count ? run_all(&generation, err) : 0;
    for (size_t i = 0; result == 0 && i < generation.count; i++)
        generation.cases[i]->awaited_number = 0;
    free(generation.cases);
    strlist_release(&generation.command);
    buf_release(&generation.repeat);
    return result;
}

void generator_review(struct assignment *assignment)
{
    const struct test_case *first = NULL;
    size_t count = 0;

    for (size_t i = 0; assignment->generator && i < assignment->suite.count; i++) {
        const struct test_case *test = &assignment->suite.cases[i];

        if (test->named || test->path)
            continue;
        first = first ? first : test;
        if (!bytes_equal(buf_bytes(&first->input.text), buf_bytes(&test->input.text)))
            return;
        count++;
    }
    if (count > 1)
        strlist_add(&assignment->warnings, "the generator printed the same input for every seed; "
                                           "it gets the seed as its last argument");
}
