#include "judge/memory_pass.h"

#include <stdlib.h>

#include "judge/schedule.h"
#include "judge/suspects.h"

enum {
    /* Time is judged in the plain pass. These limits only keep a memory tool from hanging. */
    VALGRIND_SLOWDOWN = 200,
    SANITIZER_SLOWDOWN = 20,
    GRACE_MS = 3000,
    MOST_TIMEOUTS = 2,
    /* Long enough to reach the loop that a program hangs in. */
    VALGRIND_PART_RUN_MS = 500,
    SANITIZER_PART_RUN_MS = 100,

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

static struct time_limits limits_for(const struct memory_pass *pass,
                                     const struct case_result *plain)
{
    unsigned slowdown = pass->under_valgrind ? VALGRIND_SLOWDOWN : SANITIZER_SLOWDOWN;
    unsigned ms = GRACE_MS + plain->cpu_us / 1000 * slowdown;

    /* Only the sanitizers need reach a crash: Valgrind is after what led up to it. */
    if (plain->end != END_EXITED && (plain->end != END_CRASHED || pass->under_valgrind))
        ms = pass->under_valgrind ? VALGRIND_PART_RUN_MS : SANITIZER_PART_RUN_MS;
    /* With no word from the runner, the memory tool's own start-up is part of the case. */
    if (!pass->program->traits.can_fork)
        ms += GRACE_MS / 3;
    return (struct time_limits){ms, plain->end == END_EXITED
                                        ? ms + assignment_of(pass)->limits.wall_ms
                                        : SANITIZER_PART_RUN_MS};
}

static struct launch_spec launch_for(const struct memory_pass *pass, enum run_mode mode)
{
    return (struct launch_spec){.program = pass->program,
                                .mode = mode,
                                .under_valgrind = pass->under_valgrind,
                                .leaks = assignment_of(pass)->leaks};
}

static int run_fresh(const struct memory_pass *pass, const struct launch_spec *spec,
                     const struct input *input, const struct case_result *plain,
                     struct outcome *outcome, struct faults *faults, struct error *err)
{
    int result = session_run_once(spec, input, limits_for(pass, plain), outcome, err);

    faults_read(spec, outcome, faults);
    return result;
}

int memory_pass_examine(const struct memory_pass *pass, const struct input *input,
                        const struct case_result *plain, bool track_origins, struct faults *faults,
                        struct error *err)
{
    struct launch_spec spec = launch_for(pass, RUN_FRESH);
    struct outcome outcome = {0};

    spec.track_origins = track_origins;
    int result = run_fresh(pass, &spec, input, plain, &outcome, faults, err);
    outcome_release(&outcome);
    return result;
}

static bool went_alike(const struct case_result *plain, const struct outcome *outcome)
{
    return outcome->end == END_EXITED && case_printed(plain, buf_bytes(&outcome->output.text));
}

static bool uses_long_double(const struct files *files)
{
    for (size_t i = 0; i < files->count; i++)
        if (bytes_find(buf_bytes(&files->items[i].contents), "long double"))
            return true;
    return false;
}

/* Leaves in `faults` those of the run that count. */
static void weigh(const struct memory_pass *pass, size_t index, const struct outcome *outcome,
                  struct faults *faults)
{
    const struct case_result *plain = &pass->plain->results[index];
    bool exited = plain->end == END_EXITED;

    charges_weigh(faults, &(struct run_facts){.case_index = index,
                                              .case_exited = exited,
                                              .leaks = assignment_of(pass)->leaks,
                                              .valgrind_strayed = pass->under_valgrind && exited &&
                                                                  !went_alike(plain, outcome),
                                              .valgrind_rounds =
                                                  pass->under_valgrind &&
                                                  uses_long_double(pass->program->build->files)});
}

int memory_pass_rerun(const struct memory_pass *pass, size_t index, struct outcome *outcome,
                      struct faults *faults, struct error *err)
{
    struct launch_spec spec = launch_for(pass, RUN_FRESH);

    if (run_fresh(pass, &spec, &assignment_of(pass)->suite.cases[index].input,
                  &pass->plain->results[index], outcome, faults, err) < 0)
        return -1;
    weigh(pass, index, outcome, faults);
    return 0;
}

int memory_pass_add_faults_of(struct memory_pass *pass, size_t index, struct error *err)
{
    struct outcome outcome = {0};
    struct faults seen = {0};
    int result = memory_pass_rerun(pass, index, &outcome, &seen, err);

    faults_locate(pass->program, &seen);
    for (size_t i = 0; result == 0 && i < seen.count; i++)
        charges_add(&pass->faults, &seen.items[i]);
    outcome_release(&outcome);
    faults_release(&seen);
    return result;
}

static int switch_mode(struct sweep *sweep, enum run_mode mode, struct error *err)
{
    session_close(sweep->session);
    sweep->spec = launch_for(sweep->pass, mode);
    sweep->session = session_open(&sweep->spec, err);
    return sweep->session ? 0 : -1;
}

static void take_outcome(struct sweep *sweep, size_t index)
{
    struct memory_pass *pass = sweep->pass;
    const struct outcome *outcome = &sweep->outcome;
    bool in_batch = sweep->spec.mode == RUN_BATCH, exited = outcome->end == END_EXITED;
    bool alike = went_alike(&pass->plain->results[index], outcome);
    bool seen_through = exited && (!pass->under_valgrind || in_batch ||
                                   valgrind_xml_is_finished(buf_bytes(&outcome->report)));
    struct faults seen = {0};

    faults_read(&sweep->spec, outcome, &seen);
    for (size_t i = 0; i < seen.count && pass->stored_unset.type != FAULT_STORED_UNSET; i++)
        if (seen.items[i].type == FAULT_STORED_UNSET)
            pass->stored_unset = seen.items[i];
    weigh(pass, index, outcome, &seen);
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
                    limits_for(pass, &pass->plain->results[index]), outcome, err) < 0)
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
