#include "intake/choose.h"

#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "intake/source_file.h"
#include "intake/tree.h"

enum { MOST_READ = 64, MOST_NAMED = 5 };

struct candidate {
    const struct find *find;
    struct submission reading; /* what the submission would be with this file */
};

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

/* Canvas renames an upload whose name is taken, so there the exact name is no better. */
static enum file_role rank(const struct find *find)
{
    return find->part->label.upload && find->role == ROLE_EXACT ? ROLE_RENAMED : find->role;
}

static int best_first(const void *a, const void *b)
{
    const struct find *left = ((const struct candidate *)a)->find;
    const struct find *right = ((const struct candidate *)b)->find;
    const int orders[] = {
        strcmp(right->part->label.time.text, left->part->label.time.text),
        COMPARE(rank(left), rank(right)),
        COMPARE(right->part->label.upload, left->part->label.upload),
        COMPARE(name_suggests_backup(left->shown), name_suggests_backup(right->shown)),
        COMPARE(left->depth, right->depth),
        strverscmp(right->shown, left->shown), /* "v2" before "v1" */
        COMPARE(right->part->order, left->part->order),
    };

    for (size_t i = 0; i < COUNT_OF(orders); i++)
        if (orders[i])
            return orders[i];
    return COMPARE(right, left);
}

static bool is_link_or_special(const struct find *find)
{
    return find->node->kind != NODE_FILE && !node_is_container(find->node);
}

static int read_candidate(const struct tree *tree, struct candidate *candidate, struct error *err)
{
    const struct find *find = candidate->find;
    struct submission *reading = &candidate->reading;
    struct buf raw = {0};
    int result = 0;

    /* A backup tool can make hard links, and permissions are not the student's doing either, so
     * neither gives a zero. */
    if (find->node->kind == NODE_HARD_LINK) {
        reading->state = SUBMISSION_MISSING;
        reading->problem = xasprintf("'%s' is a hard link, so it was not read. If it is the "
                                     "student's own file, grade a plain copy.",
                                     find->shown);
    } else if (is_link_or_special(find)) {
        source_file_refuse(reading, find->shown,
                           find->node->kind == NODE_LINK ? "a link" : "a pipe or device");
    } else if (find->role == ROLE_DOCUMENT) {
        source_file_refuse(reading, find->shown, file_description(find->shown));
    } else if (node_read(find->node, source_file_read_size(tree->source_limit), &raw, err) == 0) {
        source_file_decode(reading, find->shown, buf_bytes(&raw), tree->source_limit);
    } else if (err->status == EXIT_BAD_INPUT) {
        reading->state = SUBMISSION_MISSING;
        reading->problem = xasprintf("The file could not be graded: %s.", err->message);
    } else {
        result = -1;
    }
    buf_release(&raw);
    return result;
}

static bool is_program(const struct candidate *candidate)
{
    return source_has_main(submission_source(&candidate->reading));
}

/* Reads the likeliest files, best first. Text files that are not programs are left out. */
static int gather(const struct tree *tree, const struct search *search, struct candidate **list,
                  size_t *count, struct error *err)
{
    size_t found = 0;

    for (size_t i = 0; i < search->count; i++) {
        const struct find *find = &search->finds[i];

        if (!node_is_container(find->node) &&
            (find->role <= ROLE_DOCUMENT ||
             (is_link_or_special(find) && (find->depth == 0 || find->role == ROLE_ARCHIVE))))
            APPEND(*list, found)->find = find;
    }
    if (found)
        qsort(*list, found, sizeof **list, best_first);
    for (size_t i = 0; i < found && *count < MOST_READ; i++) {
        struct candidate *candidate = &(*list)[(*count)++];

        *candidate = (struct candidate){.find = (*list)[i].find};
        if (read_candidate(tree, candidate, err) < 0)
            return -1;
        if (candidate->find->role == ROLE_TEXT && !is_program(candidate)) {
            submission_release(&candidate->reading);
            --*count;
        }
    }
    return 0;
}

static struct candidate *pick(struct candidate *list, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (list[i].reading.state == SUBMISSION_READY &&
            (list[i].find->role <= ROLE_RENAMED || is_program(&list[i])))
            return &list[i];
    return count ? &list[0] : NULL;
}

static bool same_attempt(const struct candidate *a, const struct candidate *b)
{
    return strcmp(a->find->part->label.time.text, b->find->part->label.time.text) == 0;
}

/* Could the student have meant this file, and would it matter? */
static bool is_rival(const struct candidate *other, const struct candidate *chosen)
{
    if (bytes_equal(submission_source(&other->reading), submission_source(&chosen->reading)))
        return false;
    if (other->find->role <= ROLE_SIMILAR)
        return true;
    return chosen->find->role > ROLE_RENAMED && is_program(other);
}

static void add_name(struct buf *names, size_t *count, const char *name)
{
    if (++*count <= MOST_NAMED)
        buf_printf(names, "%s'%s'", names->len ? ", " : "", name);
    else if (*count == MOST_NAMED + 1)
        buf_add_string(names, " and more");
}

static void explain_choice(const struct tree *tree, const struct candidate *list, size_t count,
                           const struct candidate *chosen, struct submission *submission)
{
    const struct find *find = chosen->find;
    bool named_for_student = find->depth == 0 && !find->part->label.lms;
    struct buf others = {0};
    size_t other_count = 0;

    for (const struct candidate *other = list; other < list + count; other++) {
        if (other == chosen || other->find->role > ROLE_TEXT)
            continue;
        if (other < chosen && other->reading.problem)
            strlist_add(&submission->notes, other->reading.problem);
        if (same_attempt(other, chosen)) {
            add_name(&others, &other_count, other->find->shown);
            submission->several_candidates |= is_rival(other, chosen);
        }
    }
    if (other_count)
        strlist_take(&submission->notes,
                     xasprintf("Graded '%s', and not %s.", find->shown, others.data));
    else if (find->role != ROLE_EXACT && !named_for_student)
        strlist_take(&submission->notes,
                     xasprintf("Graded '%s' as %s.", find->shown, tree->source_name));
    buf_release(&others);
}

static char *describe_problem(const struct find *find)
{
    return xasprintf("'%s' %s.", *find->shown ? find->shown : find->node->name,
                     find->node->problem);
}

/* With no source to grade, the first thing that could not be opened is the reason. */
static void report_closed(const struct search *search, struct submission *submission)
{
    size_t reported = 0;

    for (size_t i = 0; i < search->count && reported < MOST_NAMED; i++) {
        const struct find *find = &search->finds[i];

        if (!find->node->problem)
            continue;
        reported++;
        if (submission->state == SUBMISSION_READY || submission->problem) {
            strlist_take(&submission->notes, describe_problem(find));
            continue;
        }
        submission->problem = describe_problem(find);
        submission->path = xstrdup(find->node->path);
        if (find->node->kind == NODE_ARCHIVE)
            submission->state = SUBMISSION_UNUSABLE;
    }
}

static char *describe_absence(const struct tree *tree, const struct search *search)
{
    struct buf names = {0};
    size_t count = 0;

    for (size_t i = 0; i < search->count; i++)
        if (!node_is_container(search->finds[i].node))
            add_name(&names, &count, search->finds[i].shown);
    char *text =
        count ? xasprintf("There is no %s or other C file, only %s.", tree->source_name, names.data)
              : xasprintf("There is no %s: no files were handed in.", tree->source_name);
    buf_release(&names);
    return text;
}

static void adopt(struct submission *submission, const struct candidate *chosen)
{
    submission->state = chosen->reading.state;
    submission->problem = xstrdup(chosen->reading.problem);
    submission->path = xstrdup(chosen->find->node->path);
    files_put_all(&submission->files, &chosen->reading.files);
    strlist_add_all(&submission->notes, &chosen->reading.notes);
}

int choose_source(const struct tree *tree, const struct search *search,
                  struct submission *submission, const struct part **chosen, struct error *err)
{
    struct candidate *list = NULL;
    size_t count = 0;
    int result = gather(tree, search, &list, &count, err);
    const struct candidate *best = result == 0 ? pick(list, count) : NULL;

    *chosen = best ? best->find->part : NULL;
    submission->state = SUBMISSION_MISSING;
    if (best)
        adopt(submission, best);
    if (best && submission->state == SUBMISSION_READY)
        explain_choice(tree, list, count, best, submission);
    report_closed(search, submission);
    if (!best && !submission->problem)
        submission->problem = describe_absence(tree, search);

    for (size_t i = 0; i < count; i++)
        submission_release(&list[i].reading);
    free(list);
    return result;
}
