#include "intake/choose/choose.h"

#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "intake/choose/included.h"
#include "intake/choose/share_out.h"

#define TOO_MANY "there are too many versions to try them all"

enum { MOST_VERSIONS = 12, MOST_UNLIKELY = 3, MOST_TRIES = 200 };

/* The starter has a copy beside the work in every student's folder, so for `check` only a changed
 * one is worth a note. */
static int note_supplied(struct choice *choice)
{
    enum { MOST_NOTES = 20 };
    struct strlist *notes = &choice->submission->notes;
    int result = 0;

    for (size_t i = 0; result == 0 && i < choice->search->count && notes->count < MOST_NOTES; i++) {
        const struct found *found = &choice->search->items[i];

        if (found->role != ROLE_SUPPLIED || node_is_container(found->node) ||
            !bytes_equal(found_folder(found), found_folder(choice->first)))
            continue;
        const struct file *theirs = wanted_supplied(&choice->tree->wanted, path_base(found->shown));
        struct source_file file;
        result = found_read(choice->tree, found, &file, choice->err);
        bool same = bytes_equal(buf_bytes(&file.text), buf_bytes(&theirs->contents));
        if (!same || !choice->tree->is_users_own)
            strlist_take(notes, xasprintf("Your copy of '%s' was ignored: the assignment provides "
                                          "that file%s.",
                                          found->shown, same ? "" : ", and yours differs from it"));
        source_file_release(&file);
    }
    return result;
}

static char *describe_problem(const struct found *found)
{
    return xasprintf("'%s' %s.", *found->shown ? found->shown : found->node->name,
                     found->node->problem);
}

/* With no source to grade, the first thing that could not be opened is the reason. */
static void report_closed(const struct search *search, struct submission *submission)
{
    enum { MOST_REPORTED = 5 };
    size_t reported = 0;

    for (size_t i = 0; i < search->count && reported < MOST_REPORTED; i++) {
        const struct found *found = &search->items[i];

        if (!found->node->problem || found->part->is_nearby)
            continue;
        reported++;
        if (submission->state == SUBMISSION_READY || submission->problem) {
            strlist_take(&submission->notes, describe_problem(found));
            continue;
        }
        submission->problem = describe_problem(found);
        submission->path = xstrdup(found->node->path);
        if (found->node->kind == NODE_ARCHIVE)
            submission->state = SUBMISSION_UNUSABLE;
    }
}

static char *describe_absence(const struct wanted *wanted, const struct search *search)
{
    char *sources = strlist_join(wanted->sources, " or ");
    struct name_list names = {0};

    for (size_t i = 0; i < search->count; i++)
        if (!node_is_container(search->items[i].node) && !search->items[i].part->is_nearby)
            name_list_add(&names, search->items[i].shown);
    char *text = names.count ? xasprintf("There is no %s, only %s.", sources, names.text.data)
                             : xasprintf("There is no %s: no files were handed in.", sources);
    buf_release(&names.text);
    free(sources);
    return text;
}

static int choose_once(struct choice choice, const struct part **chosen)
{
    const struct tree *tree = choice.tree;
    const struct search *search = choice.search;
    struct submission *submission = choice.submission;

    submission->state = SUBMISSION_MISSING;
    int result = wanted_only_name(&tree->wanted) ? choose_one(&choice) : choose_several(&choice);
    if (result == 0 && submission->state == SUBMISSION_READY &&
        (included_take(&choice) < 0 || note_supplied(&choice) < 0))
        result = -1;
    if (submission->state != SUBMISSION_READY)
        files_release(&submission->files);
    if (choice.first && !submission->path)
        submission->path = xstrdup(choice.first->node->path);
    report_closed(search, submission);
    if (submission->state != SUBMISSION_READY && !submission->problem)
        submission->problem = describe_absence(&tree->wanted, search);
    *chosen = choice.first ? choice.first->part : NULL;
    choice_release(&choice);
    return result;
}

/* Takes over `other`. */
static void add_version(struct submission *submission, struct submission *other)
{
    bool is_new = other->state == SUBMISSION_READY && !submission_find_version(submission, other);
    size_t alike = other->claim == submission->claim;

    for (size_t i = 0; i < submission->rival_count; i++)
        alike += submission->rivals[i].claim == other->claim;
    bool has_room = alike < (other->claim == CLAIM_ALWAYS ? MOST_VERSIONS : MOST_UNLIKELY);
    if (is_new && !has_room && other->claim == CLAIM_ALWAYS)
        replace_string(&submission->unread, xstrdup(TOO_MANY));
    if (!is_new || !has_room) {
        submission_release(other);
        return;
    }
    other->several_files = true;
    submission->several_files |= other->claim == CLAIM_ALWAYS;
    *APPEND(submission->rivals, submission->rival_count) = *other;
}

static int choose_versions(const struct tree *tree, const struct search *search,
                           struct submission *submission, const struct part **chosen,
                           struct error *err)
{
    struct forks forks = {0};
    struct choice choice = {tree, search, submission, .forks = &forks, .err = err};
    int result = choose_once(choice, chosen);

    for (size_t tries = 1; result == 0 && forks_advance(&forks); tries++) {
        struct submission other = {0};
        const struct part *its_part;

        if (tries == MOST_TRIES) {
            replace_string(&submission->unread, xstrdup(TOO_MANY));
            break;
        }
        choice.submission = &other;
        result = choose_once(choice, &its_part);
        if (submission->state != SUBMISSION_READY && other.state == SUBMISSION_READY) {
            strlist_add(&other.notes, submission->problem);
            submission_release(submission);
            *submission = other;
            submission->several_files = true;
            *chosen = its_part;
        } else {
            add_version(submission, &other);
        }
    }

    struct submission *version;
    for (size_t i = 0; submission->rival_count && (version = submission_version(submission, i));
         i++)
        if (version->several_files)
            strlist_add(&version->notes, "Each version that could be the source was tried, and "
                                         "this report is of the best.");
    return result;
}

void versions_move(struct submission *chosen, struct submission *all)
{
    struct submission *rivals = chosen->rivals;
    size_t count = chosen->rival_count;

    chosen->rivals = NULL;
    chosen->rival_count = 0;
    for (size_t i = 0; i <= count; i++)
        *APPEND(all->rivals, all->rival_count) = i ? rivals[i - 1] : *chosen;
    free(rivals);
    *chosen = (struct submission){0};
}

static void add_part(struct submission *all, struct submission *own, const struct share *share)
{
    if (own->unread)
        replace_string(&all->unread, xstrdup(own->unread));
    for (size_t i = 0; submission_version(own, i); i++)
        share_label(share, submission_version(own, i));
    versions_move(own, all);
}

/* The first version that has files stands for them all. */
static void promote(struct submission *all, struct submission *submission)
{
    size_t first = 0;

    for (size_t i = all->rival_count; i--;)
        first = all->rivals[i].state == SUBMISSION_READY ? i : first;
    *submission = all->rivals[first];
    memmove(all->rivals + first, all->rivals + first + 1,
            (all->rival_count - first - 1) * sizeof *all->rivals);
    submission->rivals = all->rivals;
    submission->rival_count = all->rival_count - 1;
    replace_string(&submission->unread, all->unread);
}

int choose_files(const struct tree *tree, const struct search *search,
                 struct submission *submission, const struct part **chosen, struct error *err)
{
    const struct assignment *sheet = tree->wanted.sheet;
    struct submission all = {0};
    int result = 0;

    if (!sheet || !sheet->part_count)
        return choose_versions(tree, search, submission, chosen, err);
    *chosen = NULL;
    for (size_t i = 0; result == 0 && i < sheet->part_count; i++) {
        struct share share = share_out(tree, search, i);
        struct submission own = {0};
        const struct part *its_part;

        result = choose_versions(&share.tree, &share.search, &own, &its_part, err);
        if (!*chosen && own.state == SUBMISSION_READY)
            *chosen = its_part;
        size_t first = all.rival_count;
        add_part(&all, &own, &share);
        /* If those all prove to be for other parts, this says what is wrong with the part's own. */
        if (result == 0 && all.rivals[first].claim != CLAIM_ALWAYS) {
            share_keep_sure(&share);
            result = choose_versions(&share.tree, &share.search, &own, &its_part, err);
            add_part(&all, &own, &share);
        }
        share_release(&share);
    }
    promote(&all, submission);
    return result;
}
