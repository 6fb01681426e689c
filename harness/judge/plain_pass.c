#include "judge/plain_pass.h"

#include <stdlib.h>

#include "base/processes/task.h"
#include "base/processes/workers.h"
#include "judge/refusals.h"
#include "judge/schedule.h"

enum {
    MOST_LANES = 3,
    /* Waking the other passes costs as much as a quick case. */
    QUICK_CASE_US = 2000,
    QUICK_CASES_TOLD_TOGETHER = 16,
};

/* What the lanes share, under the pass's lock. Each lane is a thread with a session of its own. */
struct queue {
    struct plain_pass *pass;
    const struct round *round;
    size_t next;
    bool has_budget, stopped;
    uint64_t used_us, cut_off_us; /* by runs that decided a case, and by trials that did not */
    bool faulted, faulted_otherwise;
};

void plain_pass_prepare(struct plain_pass *pass)
{
    pass->results = xcalloc(pass->assignment->suite.count, sizeof *pass->results);
    pthread_mutex_init(&pass->lock, NULL);
    pthread_cond_init(&pass->progress, NULL);
}

void plain_pass_release(struct plain_pass *pass)
{
    if (!pass->results)
        return;
    for (size_t i = 0; i < pass->assignment->suite.count; i++)
        case_result_release(&pass->results[i]);
    free(pass->results);
    debug_info_close(&pass->info);
    pthread_mutex_destroy(&pass->lock);
    pthread_cond_destroy(&pass->progress);
    *pass = (struct plain_pass){0};
}

const struct case_result *plain_pass_await(struct plain_pass *pass, size_t index)
{
    pthread_mutex_lock(&pass->lock);
    while (!pass->is_over && pass->results[index].end == END_NOT_RUN)
        pthread_cond_wait(&pass->progress, &pass->lock);
    pthread_mutex_unlock(&pass->lock);
    return &pass->results[index];
}

struct time_limits plain_pass_limits_after(const struct plain_pass *pass)
{
    struct time_limits limits = full_limits(pass->program);

    if (!schedule_slowest_us(pass->assignment, pass->results))
        limits.cpu_ms /= 10;
    return limits;
}

struct time_limits plain_pass_short_limits(const struct plain_pass *pass)
{
    enum { SHORTEST_MS = 20, WHERE_NONE_ENDS_MS = 4, FACTOR = 10 };
    struct time_limits full = full_limits(pass->program);
    unsigned slowest_us = schedule_slowest_us(pass->assignment, pass->results);
    unsigned ms = slowest_us ? SHORTEST_MS + slowest_us / 1000 * FACTOR : WHERE_NONE_ENDS_MS;

    return (struct time_limits){ms < full.cpu_ms ? ms : full.cpu_ms,
                                ms < full.wall_ms ? ms : full.wall_ms};
}

/* Wrong text is nearly right, but must lose to right text. */
static size_t credit_of(const struct comparison_result *compared)
{
    return compared->credit - (compared->match == MATCH_ANSWER);
}

size_t plain_pass_credit(const struct plain_pass *pass)
{
    size_t own = 0, other = 0;

    for (size_t i = 0; i < pass->assignment->suite.count; i++) {
        own += credit_of(&pass->results[i].compared);
        other += credit_of(&pass->results[i].otherwise);
    }
    return own > other ? own : other;
}

bool plain_pass_is_flawless(const struct plain_pass *pass)
{
    return plain_pass_credit(pass) == pass->assignment->suite.count * WHOLE_CREDIT;
}

static char *digest_of(const struct output *output, const struct output *expected,
                       const struct case_result *result)
{
    struct files parts = {0};
    char *status = xasprintf("%d", expected->checks_status ? output->status : 0);

    files_put(&parts, "/status", bytes_of(status));
    if (!expected->any_text)
        files_put(&parts, "/text",
                  buf_bytes(result->is_bare ? &result->bare_output : &output->text));
    if (expected->checks_errors)
        files_put(&parts, "/errors", buf_bytes(&output->errors));
    if (expected->files.count)
        files_put_all(&parts, &output->files);

    char *digest = files_hash(&parts);
    files_release(&parts);
    free(status);
    return digest;
}

static int judge_outcome(const struct assignment *assignment, size_t index,
                         const struct outcome *outcome, struct case_result *result,
                         struct error *err)
{
    const struct test_case *test = &assignment->suite.cases[index];
    struct bytes output = buf_bytes(&outcome->output.text);

    *result = (struct case_result){.end = outcome->end,
                                   .status = outcome->output.status,
                                   .signal_number = outcome->signal_number,
                                   .filled_stack = outcome->filled_stack,
                                   .cpu_us = outcome->cpu_us,
                                   .refusal = outcome->refusal};
    if (outcome->end != END_EXITED)
        return 0;
    result->output_len = output.len;
    buf_add(&result->output, bytes_slice(output, 0, OUTPUT_KEPT));
    result->is_bare = assignment->ignore_prompts && !assignment_finds_answers(assignment) &&
                      output.len <= OUTPUT_KEPT;
    if (result->is_bare)
        compare_texts_to_show(assignment, test, &outcome->output, &result->bare_expected,
                              &result->bare_output);
    if (compare_readings(assignment, test, &outcome->output, &result->compared, &result->otherwise,
                         err) < 0)
        return -1;
    if (result->compared.match < MATCH_SPACING ||
        (assignment->accepts_either && result->otherwise.match < MATCH_SPACING))
        result->digest = digest_of(&outcome->output, &test->expected, result);
    return 0;
}

static int keep(struct plain_pass *pass, size_t index, const struct outcome *outcome,
                bool is_right_on_success, struct error *err)
{
    struct case_result result;
    int status = judge_outcome(pass->assignment, index, outcome, &result, err);

    refusal_settle(&result, is_right_on_success);
    pthread_mutex_lock(&pass->lock);
    if (status == 0)
        status = refusal_locate(pass->program, &pass->info, &result, err);
    case_result_release(&pass->results[index]);
    pass->results[index] = result;
    pthread_mutex_unlock(&pass->lock);
    if (outcome->cpu_us > QUICK_CASE_US || index % QUICK_CASES_TOLD_TOGETHER == 0)
        pthread_cond_broadcast(&pass->progress);
    return status;
}

int plain_pass_keep(struct plain_pass *pass, size_t index, const struct outcome *outcome,
                    struct error *err)
{
    return keep(pass, index, outcome, false, err);
}

static bool take_case(struct queue *queue, size_t *index)
{
    struct plain_pass *pass = queue->pass;
    uint64_t budget_us = (uint64_t)pass->assignment->limits.total_seconds * 1000000;

    pthread_mutex_lock(&pass->lock);
    bool takes = !queue->stopped && queue->next < queue->round->count;
    /* Trials grow so fast that those of a program within its budget stay within twice that. */
    if (takes && queue->has_budget &&
        (queue->used_us >= budget_us || queue->cut_off_us >= 2 * budget_us)) {
        pass->out_of_time = queue->used_us >= budget_us;
        queue->stopped = true;
        takes = false;
    }
    if (takes)
        *index = queue->round->cases[queue->next++];
    pthread_mutex_unlock(&pass->lock);
    return takes;
}

static void account_for(struct queue *queue, size_t index, unsigned cpu_us, bool failed)
{
    const struct case_result *result = &queue->pass->results[index];

    pthread_mutex_lock(&queue->pass->lock);
    *(result->end == END_NOT_RUN ? &queue->cut_off_us : &queue->used_us) += cpu_us;
    queue->faulted |= result->compared.match == MATCH_NONE;
    queue->faulted_otherwise |= result->otherwise.match == MATCH_NONE;
    queue->stopped |=
        failed || (queue->pass->stop_at_first_fault && queue->faulted && queue->faulted_otherwise);
    pthread_mutex_unlock(&queue->pass->lock);
}

/* Returns 1 if the case gets its answer where the refused calls seem to succeed. */
static int try_with_success(struct plain_pass *pass, struct session *session, size_t index,
                            struct error *err)
{
    const struct input *input = &pass->assignment->suite.cases[index].input;
    struct outcome outcome = {0};
    struct case_result result = {0};

    session_feign_success(session, true);
    bool failed = session_run(session, input, full_limits(pass->program), &outcome, err) < 0 ||
                  judge_outcome(pass->assignment, index, &outcome, &result, err) < 0;
    session_feign_success(session, false);

    bool is_right = case_has_answer(&result);
    case_result_release(&result);
    outcome_release(&outcome);
    return failed ? -1 : is_right;
}

static int run_case(struct queue *queue, struct session *session, size_t index,
                    struct outcome *outcome, struct error *err)
{
    const struct input *input = &queue->pass->assignment->suite.cases[index].input;
    const struct round *round = queue->round;

    if (session_run(session, input, round->limits, outcome, err) < 0)
        return -1;
    /* The runner's signal says that the program slept without end; anything else that holds a
     * process up may be the machine. */
    bool was_stopped = outcome->end == END_CPU_LIMIT ||
                       (outcome->end == END_WALL_LIMIT && outcome->signal_number == 0);
    if (was_stopped && !round->is_full)
        return 0;
    if (was_stopped && outcome->end == END_WALL_LIMIT &&
        session_run(session, input, round->limits, outcome, err) < 0)
        return -1;

    int is_right = outcome->end == END_EXITED && outcome->refusal.weight == REFUSED_EFFECT
                       ? try_with_success(queue->pass, session, index, err)
                       : 0;
    return is_right < 0 ? -1 : keep(queue->pass, index, outcome, is_right, err);
}

static int run_lane(void *data, struct error *err)
{
    struct queue *queue = data;
    struct launch_spec spec = plain_launch(queue->pass->program, queue->pass->isolate);
    struct session *session = session_open(&spec, err);
    struct outcome outcome = {0};
    int result = session ? 0 : -1;

    for (size_t index; result == 0 && take_case(queue, &index);) {
        result = run_case(queue, session, index, &outcome, err);
        account_for(queue, index, outcome.cpu_us, result < 0);
    }
    outcome_release(&outcome);
    session_close(session);
    return result;
}

static int run_round(struct queue *queue, const struct round *round, size_t lanes,
                     struct error *err)
{
    struct task others[MOST_LANES] = {0};

    queue->round = round;
    queue->next = 0;
    for (size_t i = 1; i < lanes && i < MOST_LANES && i < round->count; i++)
        task_start(&others[i], run_lane, queue);
    int result = run_lane(queue, err);
    for (size_t i = 1; i < MOST_LANES; i++)
        result = task_join(&others[i], result, err);
    pthread_cond_broadcast(&queue->pass->progress);
    return result;
}

int plain_pass_run(struct plain_pass *pass, struct error *err)
{
    struct schedule schedule = {.assignment = pass->assignment,
                                .in_full = pass->stop_at_first_fault};
    struct queue queue = {.pass = pass, .has_budget = schedule.in_full};
    size_t lanes = pass->stop_at_first_fault ? 1 : cpu_count();
    int result = 0;

    for (const struct round *round;
         result == 0 && !queue.stopped && (round = schedule_next(&schedule, pass->results));) {
        /* On two CPUs, three cases that hang would take as long as four. */
        result = run_round(&queue, round,
                           lanes > 1 && round->count <= MOST_LANES ? MOST_LANES : lanes, err);
        queue.has_budget = true;
    }
    schedule_release(&schedule);
    pthread_mutex_lock(&pass->lock);
    pass->is_over = true;
    pthread_mutex_unlock(&pass->lock);
    pthread_cond_broadcast(&pass->progress);
    return result;
}
