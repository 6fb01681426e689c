#include "diagnose/edited.h"

#include "run/tool_reports.h"

enum { SHORTEST_LIMIT_MS = 6, SANITIZER_SLOWDOWN = 8 };

static struct files files_with(const struct trial *trial, const struct file *file,
                               struct bytes contents)
{
    struct files files = {0};

    files_put_all(&files, trial->build.files);
    files_put(&files, file->path, contents);
    return files;
}

struct files files_with_edit(const struct trial *trial, const struct file *file,
                             const struct mutant *edit)
{
    struct buf edited = {0};

    mutant_apply(edit, buf_bytes(&file->contents), &edited);
    struct files files = files_with(trial, file, buf_bytes(&edited));
    buf_release(&edited);
    return files;
}

int edited_open(struct edited *edited, const struct trial *trial, const struct file *file,
                struct bytes contents, enum program_kind kind, struct error *err)
{
    *edited = (struct edited){.trial = trial,
                              .files = files_with(trial, file, contents),
                              .build = build_for(trial->assignment, trial->build.toolchain)};
    edited->build.files = &edited->files;
    if (build_open(&edited->build, err) < 0 ||
        build_once(&edited->build, kind, &edited->program, err) < 0)
        return -1;
    if (edited->program.end != BUILD_DONE)
        return 0;
    edited->spec = plain_launch(&edited->program, false);
    edited->session = session_open(&edited->spec, err);
    return edited->session ? 0 : -1;
}

int edited_passes(struct edited *edited, size_t index, enum match least,
                  struct failed_readings *failed, struct error *err)
{
    const struct assignment *assignment = edited->trial->assignment;
    const struct test_case *test = &assignment->suite.cases[index];
    const struct case_result *before = &edited->trial->plain.results[index];
    struct outcome *outcome = &edited->outcome;
    unsigned ms = (SHORTEST_LIMIT_MS + 4 * before->cpu_us / 1000 * (before->end == END_EXITED)) *
                  (program_is_sanitized(&edited->program) ? SANITIZER_SLOWDOWN : 1);

    if (session_run(edited->session, &test->input, (struct time_limits){ms, ms}, outcome, err) < 0)
        return -1;
    faults_read(&edited->spec, outcome, &edited->faults);
    if (outcome->end != END_EXITED || edited->faults.count)
        return 0;

    struct matches matches;
    if (compare_matches(assignment, test, &outcome->output, &matches, err) < 0)
        return -1;
    failed->own |= matches.own < least;
    failed->other |= matches.other < least;
    return !failed->own || !failed->other;
}

void edited_close(struct edited *edited)
{
    session_close(edited->session);
    outcome_release(&edited->outcome);
    faults_release(&edited->faults);
    program_release(&edited->program);
    build_close(&edited->build);
    files_release(&edited->files);
}
