#include "diagnose/edit_search.h"

#include <stdlib.h>

#include "base/processes/task.h"
#include "base/processes/workers.h"
#include "explain/compiler/messages.h"
#include "source/edits/switchboard.h"

enum {
    MOST_LANES = 4,
    /* A larger program takes the compiler longer for each edit; a smaller one, the linker. */
    BYTES_TOGETHER = 90 << 10,
    EDITS_TOGETHER = 150,
    MOST_COMPILES = 4,
};

/* What the lanes share. Each takes the next few edits, until one before them has been accepted. */
struct queue {
    const struct edit_search *search;
    struct switchboard board;
    pthread_mutex_t lock;
    size_t next, found;
    bool stopped;
};

/* Edits that are compiled into one program. */
struct chunk {
    size_t first, count;
    bool is_alone; /* it is one edit, made in place */
    bool left_out[EDITS_TOGETHER];
};

struct lane {
    struct queue *queue;
    size_t *order; /* of the cases: the one that last failed an edit comes first */
};

static bool is_wanted(struct queue *queue, size_t edit)
{
    pthread_mutex_lock(&queue->lock);
    bool wanted = !queue->stopped && edit < queue->found;
    pthread_mutex_unlock(&queue->lock);
    return wanted && !budget_is_spent(queue->search->budget);
}

static bool take_chunk(struct queue *queue, struct chunk *chunk)
{
    const struct mutants *edits = queue->search->edits;
    size_t bytes = 0;

    pthread_mutex_lock(&queue->lock);
    *chunk = (struct chunk){.first = queue->next};
    while (queue->next < edits->count && !chunk->is_alone && bytes < BYTES_TOGETHER &&
           chunk->count < EDITS_TOGETHER) {
        size_t cost = switchboard_cost(&queue->board, &edits->items[queue->next]);

        if (!cost && chunk->count)
            break;
        chunk->is_alone = !cost;
        chunk->count++;
        queue->next++;
        bytes += cost;
    }
    pthread_mutex_unlock(&queue->lock);
    return chunk->count && is_wanted(queue, chunk->first);
}

/* Returns 1 if so. */
static int passes_every_case(struct lane *lane, struct edited *edited, struct error *err)
{
    const struct assignment *assignment = lane->queue->search->trial->assignment;
    struct failed_readings failed = {0};

    for (size_t at = 0; at < assignment->suite.count; at++) {
        size_t index = lane->order[at];
        int passes = edited_passes(edited, index, MATCH_SPACING, &failed, err);

        if (passes > 0 && !budget_is_spent(lane->queue->search->budget))
            continue;
        memmove(&lane->order[1], &lane->order[0], at * sizeof *lane->order);
        lane->order[0] = index;
        return passes < 0 ? -1 : 0;
    }
    return 1;
}

static int prove(struct queue *queue, size_t edit, struct error *err)
{
    const struct edit_search *search = queue->search;
    struct files edited = files_with_edit(search->trial, search->file, &search->edits->items[edit]);
    int accepted = search->prove(search->trial, &edited, err);

    pthread_mutex_lock(&queue->lock);
    if (accepted > 0 && edit < queue->found)
        queue->found = edit;
    pthread_mutex_unlock(&queue->lock);
    files_release(&edited);
    return accepted < 0 ? -1 : 0;
}

static int run_chunk(struct lane *lane, const struct chunk *chunk, struct edited *edited,
                     struct error *err)
{
    struct queue *queue = lane->queue;
    int result = 0;

    if (!chunk->is_alone && (result = passes_every_case(lane, edited, err)) > 0) {
        pthread_mutex_lock(&queue->lock);
        queue->stopped = true;
        pthread_mutex_unlock(&queue->lock);
    }
    for (size_t i = 0; result == 0 && i < chunk->count && is_wanted(queue, chunk->first + i); i++) {
        if (chunk->left_out[i])
            continue;
        session_choose_edit(edited->session, (int)i + 1);
        if ((result = passes_every_case(lane, edited, err)) > 0)
            result = prove(queue, chunk->first + i, err);
    }
    return result < 0 ? -1 : 0;
}

/* Returns false if the compiler blames no edit that was still in. */
static bool leave_out_refused(struct chunk *chunk, const struct program *program)
{
    struct compiler_messages messages = compiler_messages_parse(buf_bytes(&program->messages));
    bool any = false;

    for (size_t i = 0; i < messages.count; i++) {
        size_t edit = switchboard_edit_on_line(messages.items[i].place.line);

        if (messages.items[i].is_error && edit && edit <= chunk->count &&
            !chunk->left_out[edit - 1])
            any = chunk->left_out[edit - 1] = true;
        /* The compiler has lost count of the braces, and would blame the later edits too. */
        if (bytes_start_with(bytes_of(messages.items[i].text), "expected '}'"))
            break;
    }
    compiler_messages_release(&messages);
    return any;
}

/* Returns 1 if it should be tried again, without the edits that do not compile. */
static int try_chunk(struct lane *lane, struct chunk *chunk, struct error *err)
{
    const struct edit_search *search = lane->queue->search;
    const struct mutant *edits = &search->edits->items[chunk->first];
    struct edited edited;
    struct buf source = {0};

    if (chunk->is_alone)
        mutant_apply(edits, buf_bytes(&search->file->contents), &source);
    else
        switchboard_write(&lane->queue->board, edits, chunk->left_out, chunk->count, &source);

    int result =
        edited_open(&edited, search->trial, search->file, buf_bytes(&source), search->kind, err);
    if (result == 0)
        result = edited.session ? run_chunk(lane, chunk, &edited, err)
                                : leave_out_refused(chunk, &edited.program);
    edited_close(&edited);
    buf_release(&source);
    return result;
}

static int run_lane(void *data, struct error *err)
{
    struct lane lane = {.queue = data};
    const struct trial *trial = lane.queue->search->trial;
    size_t count = trial->assignment->suite.count, front = 0, back = count;
    int result = 0;

    lane.order = xcalloc(count, sizeof *lane.order);
    for (size_t i = 0; i < count; i++)
        lane.order[trial->plain.results[i].compared.match < MATCH_SPACING ? front++ : --back] = i;
    for (struct chunk chunk; result >= 0 && take_chunk(lane.queue, &chunk);)
        for (int tries = 0; tries < MOST_COMPILES && (result = try_chunk(&lane, &chunk, err)) > 0;
             tries++)
            continue;
    free(lane.order);
    return result < 0 ? -1 : 0;
}

int edit_search_run(const struct edit_search *search, size_t *found, struct error *err)
{
    struct queue queue = {search, switchboard_open(buf_bytes(&search->file->contents)),
                          PTHREAD_MUTEX_INITIALIZER, .found = search->edits->count};
    struct task others[MOST_LANES] = {0};

    for (size_t i = 1; i < cpu_count() && i < MOST_LANES; i++)
        task_start(&others[i], run_lane, &queue);
    int result = run_lane(&queue, err);
    for (size_t i = 1; i < MOST_LANES; i++)
        result = task_join(&others[i], result, err);
    switchboard_close(&queue.board);
    *found = queue.found;
    return result < 0 ? -1 : !queue.stopped && queue.found < search->edits->count;
}
