#include "judge/memory_pass.h"

#include <stdlib.h>

#include "judge/schedule.h"
#include "judge/suspects.h"
#include "run/tool_reports.h"

enum {
    MOST_TIMEOUTS = 2,
    MOST_BATCH_RESTARTS = 1,
    MOST_FORKS_AFTER_REPORT = 256, /* about a second's worth */
    CRASHES_SANITIZED = 8,
};

/* Running cases one after another in one session. */
struct sweep {
    struct memory_pass *pass;
    struct launch_spec spec;
    struct session *session;
    struct outcome outcome;
    size_t timeouts, restarts;
};

static const struct assignment *assignment_of(const struct memory_pass *pass)
{
    return pass->plain->assignment;
}

static int switch_mode(struct sweep *sweep, enum run_mode mode, struct error *err)
{
    session_close(sweep->session);
    sweep->spec = memory_pass_launch(sweep->pass, mode);
    sweep->session = session_open(&sweep->spec, err);
    return sweep->session ? 0 : -1;
}

static void take_outcome(struct sweep *sweep, size_t index)
{
    struct memory_pass *pass = sweep->pass;
    const struct outcome *outcome = &sweep->outcome;
    bool in_batch = sweep->spec.mode == RUN_BATCH, exited = outcome->end == END_EXITED;
    bool alike = case_went_alike(&pass->plain->results[index], outcome);
    bool seen_through = exited && (!pass->under_valgrind || in_batch ||
                                   valgrind_xml_is_finished(buf_bytes(&outcome->report)));
    struct faults seen = {0};

    faults_read(&sweep->spec, outcome, &seen);
    for (size_t i = 0; i < seen.count && pass->stored_unset.type != FAULT_STORED_UNSET; i++)
        if (seen.items[i].type == FAULT_STORED_UNSET)
            pass->stored_unset = seen.items[i];
    memory_pass_weigh(pass, index, outcome, &seen);
    for (size_t i = 0; i < seen.count; i++)
        suspects_add(pass, &seen.items[i]);
    pass->coverage[index] = (struct coverage){.checked = seen_through || seen.count,
                                              .batched = in_batch,
                                              .in_doubt = in_batch && !alike,
                                              .leaks_unseen = in_batch && pass->leak_suspicions >=
                                                                              MOST_LEAK_SUSPICIONS};
    if (outcome->may_leak) {
        pass->leak_suspicions++;
        suspects_add(pass, &(struct fault){.type = FAULT_LEAK, .case_index = index});
    }
    pass->differs |= !in_batch && exited && !alike;
    faults_release(&seen);
}

static int check_case(struct sweep *sweep, size_t index, struct error *err)
{
    struct memory_pass *pass = sweep->pass;
    const struct assignment *assignment = assignment_of(pass);
    struct outcome *outcome = &sweep->outcome;

    if (sweep->timeouts == MOST_TIMEOUTS ||
        (!pass->plain->isolate && pass->cpu_us / 1000000 >= assignment->limits.total_seconds))
        return 0;
    if (session_run(sweep->session, &assignment->suite.cases[index].input,
                    memory_pass_limits(pass, &pass->plain->results[index]), outcome, err) < 0)
        return -1;
    take_outcome(sweep, index);
    if (pass->under_valgrind)
        suspects_start_early(pass, sweep->session);
    pass->cpu_us += outcome->cpu_us;
    sweep->timeouts += outcome->end == END_CPU_LIMIT || outcome->end == END_WALL_LIMIT;
    if (sweep->spec.mode != RUN_BATCH)
        return 0;
    /* Each death of a batch costs a whole start, which forks do not. And ASan reports a place once
     * in a process, so a fault of another kind there would go unseen. */
    bool is_spent = outcome->end != END_EXITED
                        ? ++sweep->restarts > MOST_BATCH_RESTARTS
                        : assignment->suite.count - index <= MOST_FORKS_AFTER_REPORT &&
                              sanitizer_report_is_from_asan(buf_bytes(&outcome->report));
    return is_spent ? switch_mode(sweep, RUN_FORK, err) : 0;
}

/* Of the cases that ended so, the smallest; and for crashes under the sanitizers, which start
 * quickly, a spread up to the largest. */
static int examine_ending(struct memory_pass *pass, enum case_end end, struct error *err)
{
    const struct suite *suite = &assignment_of(pass)->suite;
    size_t *cases = NULL, count = 0;
    int result = 0;

    for (size_t i = 0; i < suite->count; i++)
        if (pass->plain->results[i].end == end)
            *APPEND(cases, count) = i;
    schedule_sort_by_input(suite, cases, count);

    size_t most = end == END_CRASHED && !pass->under_valgrind ? CRASHES_SANITIZED : 1;
    size_t taken = count < most ? count : most;
    for (size_t i = 0; result == 0 && i < taken; i++)
        result = memory_pass_add_faults_of(pass, cases[i ? i * (count - 1) / (taken - 1) : 0], err);
    free(cases);
    return result;
}

static int sweep_suite(struct sweep *sweep, struct error *err)
{
    struct memory_pass *pass = sweep->pass;

    if (sweep->spec.mode != RUN_FRESH && session_warm_up(sweep->session, err) < 0)
        return -1;
    for (size_t i = 0; i < assignment_of(pass)->suite.count; i++)
        if (plain_pass_await(pass->plain, i)->end == END_EXITED && check_case(sweep, i, err) < 0)
            return -1;

    struct pass_counts counts = memory_pass_count(pass);
    if (counts.finished && !counts.checked && !sweep->restarts && !sweep->timeouts)
        return fail_grader(err, "%s could not finish any case of this program; run `cgrade doctor`",
                           pass->under_valgrind ? "Valgrind" : "the sanitizers");
    return 0;
}

static int sweep_doubts(struct sweep *sweep, struct error *err)
{
    struct memory_pass *pass = sweep->pass;

    for (size_t i = 0; i < assignment_of(pass)->suite.count; i++) {
        if (!pass->coverage[i].in_doubt)
            continue;
        pass->coverage[i] = (struct coverage){0};
        if (check_case(sweep, i, err) < 0)
            return -1;
    }
    return 0;
}

static int sweep_with(struct memory_pass *pass, enum run_mode mode,
                      int (*run)(struct sweep *sweep, struct error *err), struct error *err)
{
    struct sweep sweep = {.pass = pass};
    int result = switch_mode(&sweep, mode, err) < 0 ? -1 : run(&sweep, err);

    session_close(sweep.session);
    outcome_release(&sweep.outcome);
    return result;
}

int memory_pass_sweep(struct memory_pass *pass, struct error *err)
{
    /* The sanitizers add sections and imports of their own, so the plain object decides. */
    const struct traits *traits = &pass->plain->program->traits;
    enum run_mode mode =
        pass->plain->isolate || !traits->can_fork || !pass->program->traits.can_fork ? RUN_FRESH
        : traits->can_batch                                                          ? RUN_BATCH
                                                                                     : RUN_FORK;

    memory_pass_release(pass);
    pass->coverage = xcalloc(assignment_of(pass)->suite.count, sizeof *pass->coverage);
    return sweep_with(pass, mode, sweep_suite, err);
}

int memory_pass_finish(struct memory_pass *pass, int result_so_far, struct error *err)
{
    if (suspects_confirm(pass, result_so_far, err) < 0)
        return -1;
    for (int end = END_CRASHED; end < CASE_END_COUNT; end++)
        if (examine_ending(pass, (enum case_end)end, err) < 0)
            return -1;
    return 0;
}

int memory_pass_settle_doubts(struct memory_pass *pass, bool faults_explain, struct error *err)
{
    bool has_leak = faults_find(&pass->faults, FINDING_LEAK), any = false;

    for (size_t i = 0; pass->coverage && i < assignment_of(pass)->suite.count; i++) {
        struct coverage *coverage = &pass->coverage[i];

        coverage->in_doubt =
            (coverage->in_doubt && !faults_explain) || (coverage->leaks_unseen && !has_leak);
        any |= coverage->in_doubt;
    }
    return any ? suspects_confirm(pass, sweep_with(pass, RUN_FORK, sweep_doubts, err), err) : 0;
}

struct pass_counts memory_pass_count(const struct memory_pass *pass)
{
    struct pass_counts counts = {0};

    for (size_t i = 0; pass->coverage && i < assignment_of(pass)->suite.count; i++) {
        bool finished = pass->plain->results[i].end == END_EXITED;

        counts.finished += finished;
        counts.checked += finished && pass->coverage[i].checked;
        counts.batched += finished && pass->coverage[i].checked && pass->coverage[i].batched;
    }
    return counts;
}

void memory_pass_release(struct memory_pass *pass)
{
    faults_release(&pass->faults);
    faults_release(&pass->suspects);
    free(pass->coverage);
    *pass =
        (struct memory_pass){pass->plain, pass->program, .under_valgrind = pass->under_valgrind};
}
