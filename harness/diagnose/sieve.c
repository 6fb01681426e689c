#include "diagnose/sieve.h"

#include <stdlib.h>

#include "base/processes/task.h"
#include "base/processes/workers.h"
#include "diagnose/edited.h"
#include "explain/compiler/messages.h"
#include "source/edits/switchboard.h"

enum {
    MOST_LANES = 4,
    /* The compiler's time goes by the first, and that of the runs by the second. */
    BYTES_TOGETHER = 40 << 10,
    CLAIMS_TOGETHER = 400,
    MOST_COMPILES = 3,
    ENOUGH_THAT_MEND = 3,
    MOST_SLOW_MS = 250,
};

/* What the lanes share. */
struct queue {
    const struct sieve *sieve;
    struct showing *showings;
    pthread_mutex_t lock;
    size_t next, builds;
    size_t end; /* of the claims that are still wanted */
    bool is_blind;
};

/* Claims that are compiled into one program. */
struct batch {
    size_t first, count;
    bool is_alone;                                    /* it is one claim, made in place */
    const struct edit_claim *claims[CLAIMS_TOGETHER]; /* NULL for one that is left out */
};

static bool is_wanted(struct queue *queue, size_t claim)
{
    pthread_mutex_lock(&queue->lock);
    bool wanted = claim < queue->end;
    pthread_mutex_unlock(&queue->lock);
    return wanted && !budget_is_spent(queue->sieve->budget);
}

static void stop_at(struct queue *queue, size_t end, bool is_blind)
{
    pthread_mutex_lock(&queue->lock);
    queue->end = end < queue->end ? end : queue->end;
    queue->is_blind |= is_blind;
    pthread_mutex_unlock(&queue->lock);
}

static bool take_batch(struct queue *queue, struct batch *batch)
{
    const struct sieve *sieve = queue->sieve;
    size_t bytes = 0;

    pthread_mutex_lock(&queue->lock);
    *batch = (struct batch){.first = queue->next};
    while (queue->builds < sieve->most_builds && queue->next < queue->end && !batch->is_alone &&
           bytes < BYTES_TOGETHER && batch->count < CLAIMS_TOGETHER) {
        const struct edit_claim *claim = &sieve->claims->items[queue->next];
        size_t cost = switchboard_cost(sieve->tree, claim);
        bool needs_build = !cost && (sieve->is_thorough || claim->rule->rank == RANK_NAMED);

        batch->is_alone = needs_build && !batch->count;
        if (needs_build && batch->count)
            break;
        batch->claims[batch->count++] = cost || batch->is_alone ? claim : NULL;
        queue->next++;
        bytes += cost;
    }
    queue->builds += !batch->is_alone;
    pthread_mutex_unlock(&queue->lock);
    return batch->count && is_wanted(queue, batch->first);
}

static void run_batch(struct queue *queue, const struct batch *batch, const struct edited *edited)
{
    const struct yardstick *stick = queue->sieve->stick;
    size_t flawless = 0, slow_ms = 0;

    if (!batch->is_alone && yardstick_measure(stick, edited->session, &edited->spec, 1, 0).holds)
        stop_at(queue, 0, true);
    for (size_t i = 0; i < batch->count && flawless < ENOUGH_THAT_MEND &&
                       (slow_ms < MOST_SLOW_MS || queue->sieve->is_thorough) &&
                       is_wanted(queue, batch->first + i);
         i++) {
        struct showing *showing = &queue->showings[batch->first + i];

        if (!batch->claims[i])
            continue;
        session_choose_edit(edited->session, (int)i + 1);
        *showing = yardstick_measure(stick, edited->session, &edited->spec, stick->count, 0);
        slow_ms += showing->slow_ms;
        if (showing->holds && !showing->inexact && !showing->left[GAUGE_VISIBLE] &&
            !showing->left[GAUGE_HIDDEN] && !showing->left[GAUGE_FURTHER] &&
            (!showing->unpassed || !queue->sieve->is_thorough)) {
            flawless++;
            stop_at(queue, batch->first + batch->count, false);
        }
    }
}

/* Returns false if the compiler blames no claim that was still in. */
static bool leave_out_refused(struct batch *batch, const struct program *program)
{
    struct compiler_messages messages = compiler_messages_parse(buf_bytes(&program->messages));
    bool any = false;

    for (size_t i = 0; i < messages.count; i++) {
        size_t number = switchboard_claim_on_line(messages.items[i].place.line);

        if (messages.items[i].is_error && number && number <= batch->count &&
            batch->claims[number - 1]) {
            batch->claims[number - 1] = NULL;
            any = true;
        }
    }
    compiler_messages_release(&messages);
    return any;
}

/* Returns 1 if it should be tried again, without the claims that do not compile. */
static int try_batch(struct queue *queue, struct batch *batch, struct error *err)
{
    const struct sieve *sieve = queue->sieve;
    struct edited edited;
    struct buf source = {0};

    if (batch->is_alone)
        claim_apply(batch->claims[0], sieve->tree->source, &source);
    else
        switchboard_write(sieve->tree, batch->claims, batch->count, &source);

    int result = edited_open(&edited, sieve->stick->trial, sieve->file, buf_bytes(&source),
                             sieve->kind, err);
    if (result == 0 && edited.session)
        run_batch(queue, batch, &edited);
    else if (result == 0)
        result = leave_out_refused(batch, &edited.program);
    edited_close(&edited);
    buf_release(&source);
    return result;
}

static int run_lane(void *queue, struct error *err)
{
    int result = 0;

    for (struct batch batch; result >= 0 && take_batch(queue, &batch);)
        for (int tries = 0; tries < MOST_COMPILES && (result = try_batch(queue, &batch, err)) > 0;
             tries++)
            continue;
    return result < 0 ? -1 : 0;
}

int sieve_run(const struct sieve *sieve, struct showing *showings, struct error *err)
{
    struct queue queue = {sieve, showings, PTHREAD_MUTEX_INITIALIZER, .end = sieve->claims->count};
    struct task others[MOST_LANES] = {0};

    for (size_t i = 1; i < cpu_count() && i < MOST_LANES; i++)
        task_start(&others[i], run_lane, &queue);
    int result = run_lane(&queue, err);
    for (size_t i = 1; i < MOST_LANES; i++)
        result = task_join(&others[i], result, err);
    /* How far the other lanes had got is a matter of chance. */
    memset(showings + queue.end, 0, (sieve->claims->count - queue.end) * sizeof *showings);
    return result < 0 ? -1 : queue.is_blind;
}
