#include "judge/memory_pass.h"

#include <stdlib.h>

enum {
    /* Time is judged in the plain pass. These limits only keep a memory tool from hanging. */
    VALGRIND_SLOWDOWN = 200,
    SANITIZER_SLOWDOWN = 20,
    GRACE_MS = 3000,
    MOST_TIMEOUTS = 2,
    /* Long enough to reach the loop that a program hangs in. */
    VALGRIND_PART_RUN_MS = 500,
    SANITIZER_PART_RUN_MS = 100,

    FEWEST_UNDER_VALGRIND = 20,
    MOST_BATCH_RESTARTS = 1,
    SUSPECTS_FOR_KIND = 6,
    SUSPECTS_FOR_LINE = 3,
    CRASHES_SANITIZED = 8,
    QUICK_CRASH_US = 50000,
};

struct sweep {
    struct memory_pass *pass;
    struct launch_spec spec;
    struct session *session;
    struct outcome outcome;
    struct faults seen, suspects;
    size_t timeouts, restarts;
    uint64_t cpu_us;
    size_t examined[CASE_END_COUNT];
    const char *group_of_last_crash;
};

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
                                        ? ms + pass->plain->assignment->limits.wall_ms
                                        : SANITIZER_PART_RUN_MS};
}

int memory_pass_examine(const struct memory_pass *pass, const struct input *input,
                        const struct case_result *plain, bool track_origins, struct faults *faults,
                        struct error *err)
{
    struct launch_spec spec = {pass->program, RUN_FRESH, .under_valgrind = pass->under_valgrind,
                               .track_origins = track_origins};
    struct outcome outcome = {0};
    int result = session_run_once(&spec, input, limits_for(pass, plain), &outcome, err);

    faults_read(&spec, &outcome, faults);
    outcome_release(&outcome);
    return result;
}

static const struct input *input_of(const struct sweep *sweep, size_t index)
{
    return &sweep->pass->plain->assignment->suite.cases[index].input;
}

/* Leaves what the case showed in `seen`, and adds that to the pass's faults. */
static int examine(struct sweep *sweep, size_t index, bool track_origins, struct error *err)
{
    struct memory_pass *pass = sweep->pass;
    const struct case_result *plain = &pass->plain->results[index];

    if (memory_pass_examine(pass, input_of(sweep, index), plain, track_origins, &sweep->seen, err) <
        0)
        return -1;
    charges_of_run(&sweep->seen, index, plain->end == END_EXITED);
    for (size_t i = 0; i < sweep->seen.count; i++) {
        if (fault_locate(pass->program, &sweep->seen.items[i], err) < 0)
            return -1;
        charges_add(&pass->faults, &sweep->seen.items[i]);
    }
    return 0;
}

static void suspect(struct sweep *sweep, const struct fault *fault)
{
    size_t of_kind = 0, on_line = 0;

    for (size_t i = 0; i < sweep->suspects.count; i++) {
        const struct fault *other = &sweep->suspects.items[i];

        if (fault_kind(other) != fault_kind(fault))
            continue;
        if (other->case_index == fault->case_index)
            return;
        of_kind++;
        on_line += place_same_line(&other->place, &fault->place);
    }
    if (of_kind < SUSPECTS_FOR_KIND && on_line < SUSPECTS_FOR_LINE)
        *APPEND(sweep->suspects.items, sweep->suspects.count) = *fault;
}

static int confirm_suspects(struct sweep *sweep, struct error *err)
{
    struct memory_pass *pass = sweep->pass;
    size_t leaks_cleared = 0;

    for (size_t i = 0; i < sweep->suspects.count; i++) {
        const struct fault *suspected = &sweep->suspects.items[i];

        if (faults_find(&pass->faults, fault_kind(suspected)))
            continue;
        if (examine(sweep, suspected->case_index, fault_kind(suspected) == FINDING_UNINITIALISED,
                    err) < 0)
            return -1;
        leaks_cleared +=
            fault_kind(suspected) == FINDING_LEAK && !faults_find(&pass->faults, FINDING_LEAK);
        pass->in_doubt |= sweep->seen.count == 0 || leaks_cleared == MOST_LEAK_SUSPICIONS;
    }
    return 0;
}

static int switch_mode(struct sweep *sweep, enum run_mode mode, struct error *err)
{
    session_close(sweep->session);
    sweep->spec.mode = mode;
    sweep->session = session_open(&sweep->spec, err);
    return sweep->session ? 0 : -1;
}

static int check_case(struct sweep *sweep, size_t index, struct error *err)
{
    struct memory_pass *pass = sweep->pass;
    const struct case_result *plain = &pass->plain->results[index];
    struct outcome *outcome = &sweep->outcome;

    if (session_run(sweep->session, input_of(sweep, index), limits_for(pass, plain), outcome, err) <
        0)
        return -1;
    faults_read(&sweep->spec, outcome, &sweep->seen);
    charges_of_run(&sweep->seen, index, true);
    for (size_t i = 0; i < sweep->seen.count; i++)
        suspect(sweep, &sweep->seen.items[i]);
    if (outcome->may_leak)
        suspect(sweep, &(struct fault){.type = FAULT_LEAK, .case_index = index});

    bool exited = outcome->end == END_EXITED;
    bool seen_through = !pass->under_valgrind || sweep->spec.mode == RUN_BATCH ||
                        valgrind_xml_is_finished(buf_bytes(&outcome->report));
    pass->checked += (exited && seen_through) || sweep->seen.count > 0;
    pass->in_doubt |= !exited || !case_printed(plain, buf_bytes(&outcome->output.text));
    sweep->cpu_us += outcome->cpu_us;
    sweep->timeouts += outcome->end == END_CPU_LIMIT || outcome->end == END_WALL_LIMIT;
    /* Each death of a batch costs a whole start, which forks do not. */
    if (!exited && sweep->spec.mode == RUN_BATCH && ++sweep->restarts > MOST_BATCH_RESTARTS)
        return switch_mode(sweep, RUN_FORK, err);
    return 0;
}

/* The first case of each ending; and for the sanitizers, which start quickly, more crashes. */
static bool deserves_examining(struct sweep *sweep, size_t index)
{
    const struct plain_pass *plain = sweep->pass->plain;
    const char *group = plain->assignment->suite.cases[index].group;
    enum case_end end = plain->results[index].end;
    bool deserves = end != END_NOT_RUN && sweep->examined[end] == 0;

    if (end == END_CRASHED && !sweep->pass->under_valgrind) {
        deserves |= sweep->examined[end] < CRASHES_SANITIZED &&
                    plain->results[index].cpu_us < QUICK_CRASH_US &&
                    (!sweep->group_of_last_crash || strcmp(group, sweep->group_of_last_crash) != 0);
        sweep->group_of_last_crash = group;
    }
    sweep->examined[end] += deserves;
    return deserves;
}

static bool can_afford(const struct sweep *sweep, size_t index)
{
    const struct plain_pass *plain = sweep->pass->plain;

    if (plain->isolate)
        return sweep->timeouts < MOST_TIMEOUTS;
    /* Outside a batch, a case under Valgrind costs hundreds of times as much. */
    if (sweep->pass->under_valgrind && sweep->spec.mode != RUN_BATCH &&
        !plain->assignment->suite.cases[index].named &&
        sweep->pass->checked >= FEWEST_UNDER_VALGRIND)
        return false;
    return sweep->timeouts < MOST_TIMEOUTS &&
           sweep->cpu_us / 1000000 < plain->assignment->limits.total_seconds;
}

static int run_cases(struct sweep *sweep, struct error *err)
{
    struct memory_pass *pass = sweep->pass;

    if (sweep->spec.mode != RUN_FRESH && session_warm_up(sweep->session, err) < 0)
        return -1;
    for (size_t i = 0; i < pass->plain->assignment->suite.count; i++) {
        enum case_end end = plain_pass_await(pass->plain, i)->end;

        if (end != END_EXITED) {
            if (deserves_examining(sweep, i) && examine(sweep, i, end == END_CRASHED, err) < 0)
                return -1;
            continue;
        }
        pass->eligible++;
        if (can_afford(sweep, i) && check_case(sweep, i, err) < 0)
            return -1;
    }
    if (pass->eligible && !pass->checked && !pass->batched && !sweep->timeouts)
        return fail_grader(err, "%s could not finish any case of this program; run `cgrade doctor`",
                           pass->under_valgrind ? "Valgrind" : "the sanitizers");
    return 0;
}

int memory_pass_run(struct memory_pass *pass, struct error *err)
{
    /* The sanitizers add sections and imports of their own, so the plain object decides. */
    const struct traits *traits = &pass->plain->program->traits;
    enum run_mode mode =
        pass->plain->isolate || !traits->can_fork || !pass->program->traits.can_fork ? RUN_FRESH
        : traits->can_batch && !pass->avoid_batch                                    ? RUN_BATCH
                                                                                     : RUN_FORK;
    struct sweep sweep = {.pass = pass,
                          .spec = {pass->program, mode, .under_valgrind = pass->under_valgrind}};

    pass->faults.count = pass->eligible = pass->checked = 0;
    pass->batched = mode == RUN_BATCH;
    pass->in_doubt = false;

    int result = switch_mode(&sweep, mode, err) < 0 ? -1 : run_cases(&sweep, err);
    session_close(sweep.session);
    if (result == 0)
        result = confirm_suspects(&sweep, err);
    outcome_release(&sweep.outcome);
    free(sweep.seen.items);
    free(sweep.suspects.items);
    return result;
}

void memory_pass_release(struct memory_pass *pass)
{
    free(pass->faults.items);
    *pass = (struct memory_pass){0};
}
