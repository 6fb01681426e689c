#include "judge/plain_batch.h"

enum { FEWEST_CASES = 128, MOST_RESTARTS = 4, MOST_EXCESS_FAILURES = 32 };
static const struct time_limits quick = {2, 2};

static bool can_batch(const struct plain_pass *pass)
{
    /* Only Valgrind can tell that a program reads what was left on the stack. */
    return pass->assignment->suite.count >= FEWEST_CASES && !pass->isolate &&
           pass->program->traits.can_batch && pass->program->build->toolchain->valgrind;
}

/* False if it gave up. An error of ours will show again in the pass itself. */
static bool run_all(struct plain_pass *batch)
{
    const struct suite *suite = &batch->assignment->suite;
    struct launch_spec spec = {.program = batch->program, .mode = RUN_BATCH};
    struct error ignored;
    struct session *session = session_open(&spec, &ignored);
    struct outcome outcome = {0};
    size_t restarts = 0, failures = 0;
    bool goes_on = session != NULL;

    for (size_t i = 0; goes_on && i < suite->count; i++) {
        goes_on = session_run(session, &suite->cases[i].input, quick, &outcome, &ignored) == 0 &&
                  plain_pass_keep(batch, i, &outcome, &ignored) == 0;
        restarts += outcome.end != END_EXITED;
        failures += !case_has_passed(&batch->results[i]);
        goes_on =
            goes_on && restarts <= MOST_RESTARTS &&
            failures <= (batch->stop_at_first_fault ? restarts : i / 2 + MOST_EXCESS_FAILURES);
    }
    outcome_release(&outcome);
    session_close(session);
    return goes_on;
}

static void take_passes(struct plain_pass *pass, struct plain_pass *batch)
{
    pthread_mutex_lock(&pass->lock);
    for (size_t i = 0; i < pass->assignment->suite.count; i++) {
        if (!case_has_passed(&batch->results[i]))
            continue;
        pass->results[i] = batch->results[i];
        pass->results[i].batched = true;
        batch->results[i] = (struct case_result){0};
    }
    pthread_mutex_unlock(&pass->lock);
    pthread_cond_broadcast(&pass->progress);
}

int plain_batch_run(struct plain_pass *pass, struct error *err)
{
    struct plain_pass batch = {.assignment = pass->assignment,
                               .program = pass->program,
                               .stop_at_first_fault = pass->stop_at_first_fault};

    if (can_batch(pass)) {
        plain_pass_prepare(&batch);
        if (run_all(&batch))
            take_passes(pass, &batch);
        plain_pass_release(&batch);
    }
    return plain_pass_run(pass, err);
}

int plain_batch_undo(struct plain_pass *pass, struct error *err)
{
    bool any = false;

    for (size_t i = 0; i < pass->assignment->suite.count; i++) {
        any |= pass->results[i].batched;
        if (pass->results[i].batched)
            case_result_release(&pass->results[i]);
    }
    return any ? plain_pass_run(pass, err) : 0;
}
