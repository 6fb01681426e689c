#include "intake/versions.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "intake/choose/choose.h"
#include "intake/repository.h"
#include "intake/tree.h"

enum { MOST_COMMITS = 40, MOST_VERSIONS = 60, DAY = 24 * 60 * 60 };

struct gathering {
    struct repository repository;
    const struct deadline *deadline;
    struct submission all; /* its rivals are the versions, each with files of its own */
    struct submission
        none;             /* why there was nothing to grade by the deadline, if it has a problem */
    struct strlist paths; /* that this repository's versions were read from */
};

/* Takes over `version`, which has no rivals. Of equal ones the first is kept. */
static void add_version(struct gathering *gathering, struct submission *version)
{
    struct submission *all = &gathering->all;

    if (version->unread)
        replace_string(&all->unread, xstrdup(version->unread));
    if (version->state != SUBMISSION_READY || submission_find_version(all, version)) {
        submission_release(version);
    } else if (all->rival_count == MOST_VERSIONS) {
        replace_string(&all->unread, xstrdup("the clone has too many versions to try them all"));
        submission_release(version);
    } else {
        *APPEND(all->rivals, all->rival_count) = *version;
    }
}

/* With no commit, it only reports the repository's problem. */
static int choose_at(struct gathering *gathering, const struct commit *commit,
                     struct submission *chosen, struct error *err)
{
    struct repository *repository = &gathering->repository;
    struct node folder;
    struct part part = {.node = &folder, .label.file = ""};
    struct search search = {0};
    const struct part *unused;
    int result = tree_root(repository->tree, repository->path, &folder, err);

    if (result == 0 && commit)
        result = repository_check_out(repository, commit, &folder, err);
    else if (result == 0)
        folder.problem = xstrdup(repository->problem ? repository->problem
                                                     : "has no commit from before the deadline");
    folder.opened = true;
    if (result == 0)
        result = search_parts(repository->tree, &part, 1, &search, err);
    if (result == 0)
        result = choose_files(repository->tree, &search, chosen, &unused, err);
    search_release(&search);
    node_release(&folder);
    return result;
}

static void follow_files(struct gathering *gathering, const struct submission *version)
{
    for (size_t i = 0; version->claim == CLAIM_ALWAYS && i < version->read_from.count; i++)
        if (path_is_below(version->read_from.items[i], gathering->repository.path) &&
            !strlist_has(&gathering->paths, version->read_from.items[i]))
            strlist_add(&gathering->paths, version->read_from.items[i]);
}

static int date(struct gathering *gathering, const struct commit *commit,
                struct submission *version, struct error *err)
{
    time_t due = gathering->deadline ? gathering->deadline->instant : 0;
    struct commits changes = {0};
    int result =
        repository_changes(&gathering->repository, commit, &version->read_from, &changes, err);

    /* A late commit can also make a new version of old files, by removing another. */
    if (changes.count && (commit->made <= due || changes.items->made > due))
        commit = changes.items;
    version->commit = xstrdup(commit->hash);
    version->submitted_at = xstrdup(commit->time);
    version->late = gathering->deadline && commit->made > due;
    /* The earlier time would be right after a rebase, but not after an amendment to the files. */
    if (version->late &&
        (commit->written <= due || (commit->written - due) / DAY < (commit->made - due) / DAY))
        version->doubt = xasprintf("commit %.10s was rebased or amended late, so it is not known "
                                   "when its work was done",
                                   commit->hash);
    strlist_take(&version->notes,
                 xasprintf("Used commit %.10s, which last changed these files.", commit->hash));
    free(changes.items);
    return result;
}

static int read_commit(struct gathering *gathering, const struct commit *commit, struct error *err)
{
    const struct deadline *deadline = gathering->deadline;
    bool is_on_time = deadline && commit->made <= deadline->instant;
    struct submission chosen = {0}, each = {0};
    int result = choose_at(gathering, commit, &chosen, err);

    if (result == 0 && is_on_time && chosen.state != SUBMISSION_READY && !gathering->none.problem) {
        gathering->none = submission_copy(&chosen);
        gathering->none.commit = xstrdup(commit->hash);
        gathering->none.submitted_at = xstrdup(commit->time);
    }

    versions_move(&chosen, &each);
    for (struct submission *version = each.rivals; version < each.rivals + each.rival_count;
         version++) {
        follow_files(gathering, version);
        if (result == 0 && version->state == SUBMISSION_READY &&
            !submission_find_version(&gathering->all, version))
            result = date(gathering, commit, version, err);
        if (!deadline)
            version->claim = CLAIM_NEVER;
        add_version(gathering, version);
    }
    free(each.rivals);
    return result;
}

/* Reads those that were made after `time`, from the last in the list to the first. */
static int read_commits(struct gathering *gathering, const struct commits *commits, time_t after,
                        struct error *err)
{
    int result = 0;

    for (size_t i = commits->count, read = 0; result == 0 && i--;) {
        if (commits->items[i].made <= after)
            continue;
        if (read++ < MOST_COMMITS)
            result = read_commit(gathering, &commits->items[i], err);
        else
            replace_string(&gathering->all.unread,
                           xstrdup("the clone has too many commits to try them all"));
    }
    return result;
}

static int read_by_deadline(struct gathering *gathering, const struct commits *ends,
                            struct error *err)
{
    struct repository *repository = &gathering->repository;
    time_t due = gathering->deadline->instant;
    struct commits on_time = {0}, changes = {0};
    int result = repository_last_commits(repository, due, &on_time, err);

    if (result == 0)
        result = read_commits(gathering, &on_time, -1, err);
    if (result == 0 && !on_time.count && !gathering->none.problem) {
        result = choose_at(gathering, NULL, &gathering->none, err);
        gathering->none.late = ends->count > 0;
    }
    if (!on_time.count && repository->is_shallow)
        replace_string(&gathering->all.unread,
                       xstrdup("the clone is shallow, and stops short of the deadline"));
    bool has_late = ends->count && ends->items[ends->count - 1].made > due;
    if (result == 0 && has_late)
        result = repository_add_former_paths(repository, &gathering->paths, err);
    if (result == 0 && has_late && gathering->paths.count)
        result = repository_changes(repository, NULL, &gathering->paths, &changes, err);
    if (result == 0)
        result = read_commits(gathering, &changes, due, err);
    free(on_time.items);
    free(changes.items);
    return result;
}

static int read_clone(struct gathering *gathering, struct tree *tree, const char *path,
                      const struct submission *standing, struct error *err)
{
    const struct deadline *deadline = gathering->deadline;
    struct repository *repository = &gathering->repository;
    struct commits ends = {0};
    int result = repository_open(repository, tree, path, err);

    for (size_t i = 0; submission_version(standing, i); i++)
        follow_files(gathering, submission_version(standing, i));
    if (result == 0)
        result = repository_last_commits(repository, UINT32_MAX, &ends, err);
    if (result == 0 && deadline && repository->lacks_git)
        result =
            fail_grader(err, "cannot run git, which a deadline needs for '%s': install git", path);
    if (result == 0 && deadline)
        result = read_by_deadline(gathering, &ends, err);
    if (result == 0)
        result = read_commits(gathering, &ends, deadline ? deadline->instant : -1, err);
    free(ends.items);
    strlist_release(&gathering->paths);
    repository_close(repository);
    return result;
}

/* What came through an LMS was handed in as it stands, even if a .git folder came with it. */
static bool is_clone(const struct found *found)
{
    return found->node->is_repository && found->node->kind == NODE_FOLDER && !found->node->spool &&
           !found->part->label.lms;
}

/* Takes over the versions of `standing`. */
static void add_as_they_stand(struct gathering *gathering, const struct strlist *clones,
                              struct submission *standing)
{
    struct submission each = {0};

    versions_move(standing, &each);
    for (struct submission *version = each.rivals; version < each.rivals + each.rival_count;
         version++) {
        for (size_t i = 0; gathering->deadline && i < clones->count; i++)
            if (version->path && path_is_below(version->path, clones->items[i]))
                version->claim = CLAIM_NEVER;
        add_version(gathering, version);
    }
    free(each.rivals);
}

static bool is_on_time(const struct submission *version)
{
    return version->claim == CLAIM_ALWAYS && !version->late;
}

static void flag_several(struct submission *all)
{
    struct submission *end = all->rivals + all->rival_count;

    for (struct submission *one = all->rivals; one < end; one++)
        for (const struct submission *other = all->rivals; other < end; other++)
            one->several_files |= other != one && is_on_time(one) && is_on_time(other) &&
                                  strings_equal(one->part, other->part);
}

/* The first version that is on time becomes the submission, and the others its rivals. */
static void conclude(struct gathering *gathering, struct submission *submission)
{
    struct submission *all = &gathering->all;
    size_t on_time = 0;

    flag_several(all);
    *submission = gathering->none;
    for (size_t i = 0; i < all->rival_count; i++) {
        if (is_on_time(&all->rivals[i]) && on_time++ == 0) {
            submission_release(submission);
            *submission = all->rivals[i];
            all->rivals[i] = (struct submission){0};
        }
    }
    for (struct submission *rival = all->rivals; rival < all->rivals + all->rival_count; rival++)
        if (rival->files.count)
            *APPEND(submission->rivals, submission->rival_count) = *rival;
    if (!on_time && !submission->problem) {
        submission->state = SUBMISSION_MISSING;
        submission->problem = xstrdup("Every version of the files is from after the deadline.");
    }
    replace_string(&submission->unread, all->unread);
    free(all->rivals);
}

int versions_from_clones(struct tree *tree, const struct search *search,
                         const struct deadline *deadline, struct submission *submission,
                         struct error *err)
{
    struct gathering gathering = {.deadline = deadline};
    struct strlist clones = {0};
    int result = 0;

    for (size_t i = 0; i < search->count; i++)
        if (is_clone(&search->items[i]))
            strlist_add(&clones, search->items[i].node->path);
    if (clones.count == 0)
        return 0;
    if (!deadline && submission->state != SUBMISSION_READY)
        gathering.none = submission_copy(submission);
    if (!deadline)
        add_as_they_stand(&gathering, &clones, submission);
    for (size_t i = 0; result == 0 && i < clones.count; i++)
        result = read_clone(&gathering, tree, clones.items[i], submission, err);
    if (deadline)
        add_as_they_stand(&gathering, &clones, submission);
    conclude(&gathering, submission);
    strlist_release(&clones);
    return result;
}
