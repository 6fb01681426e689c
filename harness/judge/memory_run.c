#include "judge/memory_run.h"

#include "run/tool_reports.h"

enum {
    /* Time is judged in the plain pass. These limits only keep a memory tool from hanging. */
    VALGRIND_SLOWDOWN = 200,
    SANITIZER_SLOWDOWN = 20,
    GRACE_MS = 3000,
    /* Long enough to reach the loop that a program hangs in. */
    VALGRIND_PART_RUN_MS = 500,
    SANITIZER_PART_RUN_MS = 100,
};

struct time_limits memory_pass_limits(const struct memory_pass *pass,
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

struct launch_spec memory_pass_launch(const struct memory_pass *pass, enum run_mode mode)
{
    return (struct launch_spec){.program = pass->program,
                                .mode = mode,
                                .under_valgrind = pass->under_valgrind,
                                .leaks = pass->plain->assignment->leaks};
}

static int run_fresh(const struct memory_pass *pass, const struct input *input,
                     const struct case_result *plain, struct outcome *outcome,
                     struct faults *faults, struct error *err)
{
    struct launch_spec spec = memory_pass_launch(pass, RUN_FRESH);
    int result = session_run_once(&spec, input, memory_pass_limits(pass, plain), outcome, err);

    faults_read(&spec, outcome, faults);
    return result;
}

int memory_pass_examine(const struct memory_pass *pass, const struct input *input,
                        const struct case_result *plain, struct faults *faults, struct error *err)
{
    struct outcome outcome = {0};
    int result = run_fresh(pass, input, plain, &outcome, faults, err);

    outcome_release(&outcome);
    return result;
}

bool case_went_alike(const struct case_result *plain, const struct outcome *outcome)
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

void memory_pass_weigh(const struct memory_pass *pass, size_t index, const struct outcome *outcome,
                       struct faults *faults)
{
    const struct case_result *plain = &pass->plain->results[index];
    bool exited = plain->end == END_EXITED;

    charges_weigh(faults, &(struct run_facts){
                              .case_index = index,
                              .case_exited = exited,
                              .is_bonus = pass->plain->assignment->suite.cases[index].is_bonus,
                              .leaks = pass->plain->assignment->leaks,
                              .valgrind_strayed = pass->under_valgrind && exited &&
                                                  !case_went_alike(plain, outcome),
                              .valgrind_rounds = pass->under_valgrind &&
                                                 uses_long_double(pass->program->build->files)});
}

int memory_pass_rerun(const struct memory_pass *pass, size_t index, struct outcome *outcome,
                      struct faults *faults, struct error *err)
{
    if (run_fresh(pass, &pass->plain->assignment->suite.cases[index].input,
                  &pass->plain->results[index], outcome, faults, err) < 0)
        return -1;
    memory_pass_weigh(pass, index, outcome, faults);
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
