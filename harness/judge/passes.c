#include "judge/passes.h"

#include "judge/fillings.h"
#include "judge/own_code.h"
#include "judge/plain_batch.h"
#include "judge/survey.h"
#include "judge/unset_values.h"

/* Filling has made an unset value the same in any process. */
static bool batch_may_mislead(const struct trial *trial)
{
    const struct faults *faults = &trial->faults;

    return faults_find(faults, FINDING_OUT_OF_BOUNDS) ||
           faults_find(faults, FINDING_UNDEFINED_BEHAVIOUR) ||
           (faults_find(faults, FINDING_UNINITIALISED) && trial->filling == FILLING_NONE) ||
           trial->sanitizers.differs || trial->valgrind.differs || trial->partly_sanitized ||
           trial->counts.checked < trial->counts.finished;
}

static int run_passes(struct trial *trial, struct error *err)
{
    trial->valgrind = (struct memory_pass){.plain = &trial->plain, .under_valgrind = true};
    trial->sanitizers = (struct memory_pass){.plain = &trial->plain, .program = &trial->sanitized};
    trial->plain = trial_plain_pass(trial, &trial->as_written);
    plain_pass_prepare(&trial->plain);
    if (trial->options->status_only && plain_batch_run(&trial->plain, err) < 0)
        return -1;
    if (trial->options->status_only && !plain_pass_is_flawless(&trial->plain))
        return 0;
    if (trial_run_memory_passes(trial, true, err) < 0)
        return -1;
    trial->counts = memory_pass_count(&trial->valgrind);
    trial->varies = trial->sanitizers.differs && !trial_faults_explain(trial);
    /* Or a program could escape the sanitizers by refusing to build with them. */
    if (trial->sanitized.end == BUILD_REJECTED || trial->sanitized.end == BUILD_UNLINKED) {
        trial->unbuilt = &trial->sanitized;
        return 0;
    }
    if (unset_values_judge(trial, err) < 0)
        return -1;
    struct pass_counts sanitized = memory_pass_count(&trial->sanitizers);
    trial->partly_sanitized =
        trial->sanitizers.program->end != BUILD_DONE || sanitized.checked < sanitized.finished;
    charges_merge(&trial->sanitizers.faults, &trial->valgrind.faults, &trial->faults);
    if (batch_may_mislead(trial) && plain_batch_undo(&trial->plain, err) < 0)
        return -1;
    return faults_find(&trial->faults, FINDING_OUT_OF_BOUNDS) ? fillings_try_room(trial, err) : 0;
}

int trial_run(struct trial *trial, struct error *err)
{
    if (build_program(&trial->build, PROGRAM_PLAIN, &trial->as_written, err) < 0)
        return -1;
    if (trial->as_written.end != BUILD_DONE) {
        trial->unbuilt = &trial->as_written;
        return 0;
    }
    trial->assignment = &trial->surveyed;
    if (survey_prompts(&trial->as_written, &trial->surveyed, err) < 0 ||
        own_code_read(trial, err) < 0 || run_passes(trial, err) < 0 ||
        trial_run_functions(trial, err) < 0)
        return -1;
    return workspace_check_space(&trial->build.workspace, err);
}
