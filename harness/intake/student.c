#include "intake/student.h"

#include <stdlib.h>
#include <string.h>

#include "intake/blackboard.h"
#include "intake/choose/choose.h"
#include "intake/tree.h"
#include "intake/versions.h"

/* One student's submissions, oldest first. */
struct history {
    struct submission *items;
    size_t count;
};

int part_compare_times(const struct part *left, const struct part *right)
{
    int order = strcmp(left->label.time.text, right->label.time.text);

    return order ? order : left->label.late - right->label.late;
}

/* A commit says when it was made; for anything else only the LMS does. */
static void label(const struct scan *scan, const struct part *part, struct submission *version)
{
    const char *time = part->label.time.text;
    struct deadline handed_in;
    struct error unreadable;

    version->id = xstrdup(*part->label.id ? part->label.id : part->node->name);
    version->name = xstrdup(part->label.student);
    version->lms = part->label.lms;
    version->download_name = xstrdup(part->node->name);
    if (*time && !version->submitted_at)
        version->submitted_at = xstrdup(time);
    if (version->submitted_at && scan->deadline &&
        deadline_parse(version->submitted_at, &handed_in, &unreadable) == 0)
        version->late = handed_in.instant > scan->deadline->instant;
    else
        version->late |= part->label.late;
}

static bool has_packed_clone(const struct search *search)
{
    for (size_t i = 0; i < search->count; i++) {
        const struct node *node = search->items[i].node;

        if (node->is_repository && !search->items[i].part->label.lms &&
            (node->spool || node->kind == NODE_ARCHIVE))
            return true;
    }
    return false;
}

/* Reads parts that came together. */
static int add_submission(struct scan *scan, const struct part *parts, size_t count,
                          struct history *history, struct error *err)
{
    struct submission *submission = APPEND(history->items, history->count), *version;
    const struct part *chosen = NULL;
    struct search search;
    int result = search_parts(&scan->tree, parts, count, &search, err);

    if (result == 0)
        result = choose_files(&scan->tree, &search, submission, &chosen, err);
    if (result == 0)
        result = versions_from_clones(&scan->tree, &search, scan->deadline, submission, err);
    if (scan->deadline && has_packed_clone(&search))
        replace_string(&submission->doubt, xstrdup("the clone is in an archive, so the deadline "
                                                   "was not applied: unpack it first"));
    for (size_t i = 0; (version = submission_version(submission, i)); i++)
        label(scan, chosen ? chosen : parts, version);
    search_release(&search);
    for (size_t i = 0; i < count; i++)
        node_close(parts[i].node);
    return result;
}

static int add_submissions(struct scan *scan, const struct part *parts, size_t count,
                           struct history *history, struct error *err)
{
    for (size_t start = 0, end = 1; start < count; start = end++) {
        while (end < count && part_compare_times(&parts[start], &parts[end]) == 0)
            end++;
        if (add_submission(scan, parts + start, end - start, history, err) < 0)
            return -1;
    }
    return 0;
}

static int by_time(const void *a, const void *b)
{
    return part_compare_times(a, b);
}

/* Some systems keep a student's attempts in folders named by their times. Returns how many parts
 * that makes of `whole`, which borrow its strings; 0 if anything else is in it. */
static size_t split_by_time(struct tree *tree, const struct part *whole, struct part **parts)
{
    struct allowance allowance = allowance_for_student();
    struct node *folder = whole->node;
    struct error unused; /* listing a folder cannot fail */
    size_t count = 0;

    if (whole->label.lms || folder->kind != NODE_FOLDER ||
        tree_open(tree, folder, &allowance, &unused) < 0 || folder->is_repository)
        return 0;
    for (size_t i = 0; i < folder->count; i++) {
        struct part *part = APPEND(*parts, count);

        *part = *whole;
        part->node = &folder->children[i];
        if (part->node->kind != NODE_FOLDER || !name_has_date(part->node->name) ||
            !timestamp_parse(bytes_of(part->node->name), &part->label.time))
            return 0;
    }
    if (count)
        qsort(*parts, count, sizeof **parts, by_time);
    return count;
}

static void note_attempts(const struct history *history, struct submission *used)
{
    const struct submission *last = &history->items[history->count - 1];

    if (used == last) {
        if (history->count > 1 && used->submitted_at && !used->part)
            strlist_take(&used->notes, xasprintf("Of %zu attempts, the latest (%s) was used.",
                                                 history->count, used->submitted_at));
        return;
    }
    if (last->state != SUBMISSION_READY) {
        used->several_files = true;
        strlist_take(&used->notes,
                     xasprintf("The latest attempt (%s) has no source to grade, so the one of %s "
                               "was used. %s",
                               last->submitted_at ? last->submitted_at : "late",
                               used->submitted_at ? used->submitted_at : "before the deadline",
                               last->problem));
    }
}

/* Takes over the history. */
static void keep_those_that_count(struct history *history, struct submission *latest)
{
    size_t last = history->count - 1;

    while (last > 0 && history->items[last].state != SUBMISSION_READY)
        last--;
    if (history->items[last].state != SUBMISSION_READY)
        last = history->count - 1;
    note_attempts(history, &history->items[last]);
    *latest = history->items[last];
    for (size_t i = 0; i < history->count; i++) {
        if (i < last && history->items[i].state == SUBMISSION_READY)
            *APPEND(latest->earlier, latest->earlier_count) = history->items[i];
        else if (i != last)
            submission_release(&history->items[i]);
    }
    free(history->items);
}

int student_read(struct scan *scan, const struct part *parts, size_t count,
                 struct submission *latest, struct error *err)
{
    struct history history = {0};
    struct part *timed = NULL;
    size_t timed_count = count == 1 ? split_by_time(&scan->tree, parts, &timed) : 0;

    /* What was opened to survey it did not count against the student's allowance. */
    for (size_t i = 0; !timed_count && i < count; i++)
        node_close(parts[i].node);
    int result = timed_count ? add_submissions(scan, timed, timed_count, &history, err)
                             : add_submissions(scan, parts, count, &history, err);
    if (history.count)
        keep_those_that_count(&history, latest);
    if (history.count && blackboard_titles_differ(parts, count))
        replace_string(&latest->doubt,
                       xstrdup("the names of its attempts have different assignments' titles"));
    node_close(parts[0].node);
    free(timed);
    return result;
}
