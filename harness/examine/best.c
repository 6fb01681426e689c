#include "examine/best.h"

#include <stdlib.h>

#include "assignment/parts.h"
#include "base/processes/workers.h"
#include "examine/parts.h"
#include "judge/score.h"

struct contest {
    const struct assignment *assignment;
    struct version *versions;
    struct record *records; /* one for each version */
    size_t count;

    /* One for each part. */
    struct examiner **examiners; /* NULL where the tools cannot be trusted */
    struct error *failures;      /* and why not */
    char **commands;

    size_t *jobs; /* indexes of versions */
};

static size_t part_of(const struct contest *contest, size_t version)
{
    return assignment_find_part(contest->assignment, contest->versions[version].submission->part);
}

static int open_examiner(struct contest *contest, size_t index, struct judge_options options,
                         struct error *err)
{
    const struct assignment *part = assignment_part(contest->assignment, index);

    options.check_command = contest->commands[index];
    examiner_close(contest->examiners[index]);
    contest->examiners[index] = examiner_open(part, &options, err);
    if (contest->examiners[index])
        return 0;
    contest->failures[index] = *err;
    return err->status != EXIT_BAD_INPUT ? 0 : parts_blame(part, err);
}

static void judge(const struct contest *contest, size_t version, struct judgement *judgement)
{
    size_t part = part_of(contest, version);

    *judgement = (struct judgement){0};
    if (contest->examiners[part])
        examine_submission(contest->examiners[part], contest->versions[version].submission,
                           judgement);
    else
        judgement_fail(judgement, contest->failures[part].message);
}

/* Releases `judgement`. */
static void score(struct contest *contest, size_t index, struct judgement *judgement)
{
    struct version *version = &contest->versions[index];

    record_release(&contest->records[index]);
    score_judgement(assignment_part(contest->assignment, part_of(contest, index)),
                    version->submission, judgement, &contest->records[index]);
    version->record = &contest->records[index];
    judgement_release(judgement);
}

static void judge_here(struct contest *contest, size_t version)
{
    struct judgement judgement;

    judge(contest, version, &judgement);
    score(contest, version, &judgement);
}

static void work(void *context, size_t job, struct buf *result)
{
    const struct contest *contest = context;
    struct judgement judgement;

    judge(contest, contest->jobs[job], &judgement);
    judgement_serialise(&judgement, result);
    judgement_release(&judgement);
}

static int finished(void *context, size_t job, const struct buf *result, struct error *err)
{
    struct contest *contest = context;
    struct judgement judgement = {0};

    if (!result || judgement_parse(buf_bytes(result), &judgement, err) < 0)
        judgement_fail(&judgement, err->message);
    score(contest, contest->jobs[job], &judgement);
    return 0;
}

/* A part's next version is tried only while all before it have lost marks. Else it is the count. */
static size_t next_version(const struct contest *contest, size_t part)
{
    for (size_t i = 0; i < contest->count; i++) {
        const struct record *record = contest->versions[i].record;

        if (part_of(contest, i) == part &&
            (!record || record_exit_status(record) != EXIT_MARKS_LOST))
            return record ? contest->count : i;
    }
    return contest->count;
}

static int judge_in_rounds(struct contest *contest, struct error *err)
{
    size_t parts = assignment_part_count(contest->assignment);
    struct workers workers = {.context = contest, .work = work, .finished = finished};

    do {
        workers.job_count = 0;
        for (size_t part = 0; part < parts; part++)
            if ((contest->jobs[workers.job_count] = next_version(contest, part)) < contest->count)
                workers.job_count++;
        if (workers.job_count == 1)
            judge_here(contest, contest->jobs[0]);
        else if (workers.job_count && workers_run(&workers, err) < 0)
            return -1;
    } while (workers.job_count);
    return 0;
}

/* Gives the version that a sheet's record leads with, or NULL. */
static const struct version *conclude(struct contest *contest, const struct submission *whose,
                                      struct record *record)
{
    const struct version **chosen =
        parts_choose(contest->assignment, contest->versions, contest->count);

    record_release(record);
    if (contest->assignment->part_count) {
        parts_join(contest->assignment, chosen, whose, record);
    } else {
        struct record *best = &contest->records[chosen[0] - contest->versions];

        *record = *best;
        *best = (struct record){0};
    }

    const struct version *lead = chosen[record_lead_index(record)];
    free(chosen);
    return lead;
}

static struct contest start(const struct assignment *assignment,
                            const struct submission *submission, const char *command)
{
    size_t parts = assignment_part_count(assignment);
    struct contest contest = {assignment,
                              .records =
                                  xcalloc(submission->rival_count + 1, sizeof(struct record)),
                              .examiners = xcalloc(parts, sizeof(struct examiner *)),
                              .failures = xcalloc(parts, sizeof(struct error)),
                              .commands = xcalloc(parts, sizeof(char *)),
                              .jobs = xcalloc(parts, sizeof(size_t))};
    const char *option = bytes_start_with(bytes_of(command), "make ") ? "PART=" : "--part ";
    const struct submission *version;
    const struct assignment *part;

    for (size_t i = 0; (version = submission_version(submission, i)); i++)
        if (assignment_find_part(assignment, version->part) < parts)
            *APPEND(contest.versions, contest.count) =
                (struct version){version, &version->files, NULL};
    for (size_t i = 0; (part = assignment_part(assignment, i)); i++)
        contest.commands[i] =
            part->part ? xasprintf("%s %s%s", command, option, part->part) : xstrdup(command);
    return contest;
}

static void contest_release(struct contest *contest)
{
    for (size_t i = 0; i < contest->count; i++)
        record_release(&contest->records[i]);
    for (size_t i = 0; i < assignment_part_count(contest->assignment); i++) {
        examiner_close(contest->examiners[i]);
        free(contest->commands[i]);
    }
    free(contest->commands);
    free(contest->versions);
    free(contest->records);
    free(contest->examiners);
    free(contest->failures);
    free(contest->jobs);
}

int examine_best(const struct assignment *assignment, const struct submission *submission,
                 const struct judge_options *options, struct record *record, struct error *err)
{
    struct contest contest = start(assignment, submission, options->check_command);
    struct judge_options first = *options;
    bool looks_again = assignment->part_count > 1 && (options->hint || options->playbacks);
    int result = 0;

    *record = (struct record){0};
    if (looks_again) {
        first.hint = false;
        first.playbacks = NULL;
    }
    for (size_t i = 0; result == 0 && i < assignment_part_count(assignment); i++)
        result = open_examiner(&contest, i, first, err);
    if (result == 0)
        result = judge_in_rounds(&contest, err);

    const struct version *lead = result == 0 ? conclude(&contest, submission, record) : NULL;
    if (lead && looks_again &&
        (result = open_examiner(&contest, record_lead_index(record), *options, err)) == 0) {
        judge_here(&contest, (size_t)(lead - contest.versions));
        conclude(&contest, submission, record);
    }
    contest_release(&contest);
    return result;
}
