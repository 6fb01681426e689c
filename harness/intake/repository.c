/* A repository's config can name programs for git to run, so git never sees the student's .git.
 * It gets a scratch repository that has their HEAD, borrows their objects, and has nothing else. */
#include "intake/repository.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/file.h"
#include "base/helper.h"

enum { GIT_SECONDS = 30, GIT_MEMORY = 1 << 30, LONGEST_LISTING = 8 << 20 };

struct history {
    struct tree *tree;
    struct node *clone;
    char *theirs, *ours; /* the two .git folders */
    struct strlist environment;
};

/* Puts at most `limit` bytes of git's output in `out`. If git fails, the clone has a problem. */
static int run_git(const struct history *history, const char *const *argv, size_t limit,
                   struct buf *out, struct error *err)
{
    const struct helper git = {.argv = argv,
                               .variables = (const char *const *)history->environment.items,
                               .only_these_variables = true,
                               .seconds = GIT_SECONDS,
                               .output_bytes = limit,
                               .memory_bytes = GIT_MEMORY};
    struct helper_result ran = {0};
    int result = helper_run(&git, &ran, err);

    buf_release(out);
    *out = ran.output;
    if (result == 0 && ran.end == HELPER_NOT_STARTED)
        return fail_grader(err, "cannot run git, which a deadline needs for '%s': install git",
                           history->clone->path);
    if (result == 0 && ran.status != 0 && ran.end != HELPER_PRINTED_TOO_MUCH)
        history->clone->problem = xstrdup("has no history that git can read");
    return result;
}

static int stop_at_oddity(const char *path, const struct stat *info, int type, struct FTW *place)
{
    return type == FTW_NS || !(S_ISDIR(info->st_mode) || S_ISREG(info->st_mode)) ||
           (place->level == 0 && type != FTW_D) ||
           bytes_end_with(bytes_of(path), "/objects/info/alternates");
}

/* Git would follow a link or an alternates file to someone else's work, and wait on a pipe. */
static bool is_self_contained(const char *git_dir)
{
    enum { OPEN_FOLDERS = 8 };

    return nftw(git_dir, stop_at_oddity, OPEN_FOLDERS, FTW_PHYS) == 0;
}

static bool read_theirs(const struct history *history, const char *name, struct buf *out)
{
    char *path = path_join(history->theirs, name);
    struct error absent;

    buf_set_len(out, 0);
    bool found = !strstr(name, "..") && file_read_regular(path, LONGEST_LISTING, out, &absent) == 0;
    free(path);
    return found;
}

static int write_ours(const struct history *history, const char *name, struct bytes data,
                      struct error *err)
{
    char *path = path_join(history->ours, name);
    int result = file_write(path, data, 0600, err);

    free(path);
    return result;
}

/* A branch with a file of its own is resolved here, so that no file is made under its name. */
static int copy_head(const struct history *history, struct error *err)
{
    struct buf head = {0}, branch = {0};
    bool resolved = false;

    if (read_theirs(history, "HEAD", &head) && bytes_start_with(buf_bytes(&head), "ref:")) {
        struct bytes name = bytes_trim(bytes_slice(buf_bytes(&head), strlen("ref:"), head.len));
        char *path = xstrndup(name.data, name.len);

        resolved = read_theirs(history, path, &branch);
        free(path);
    }
    int result = write_ours(history, "HEAD", buf_bytes(resolved ? &branch : &head), err);
    buf_release(&head);
    buf_release(&branch);
    return result;
}

static int make_scratch_repository(const struct history *history, struct error *err)
{
    static const char *const copied[] = {"packed-refs", "shallow"};
    static const char sha256[] = "[core]\nrepositoryformatversion = 1\n"
                                 "[extensions]\nobjectformat = sha256\n";
    char *refs = path_join(history->ours, "refs");
    struct buf text = {0};
    int result = dir_create(refs, err) < 0 ? -1 : copy_head(history, err);

    for (size_t i = 0; result == 0 && i < COUNT_OF(copied); i++)
        if (read_theirs(history, copied[i], &text))
            result = write_ours(history, copied[i], buf_bytes(&text), err);
    if (result == 0 && read_theirs(history, "config", &text) &&
        bytes_find(buf_bytes(&text), "objectformat = sha256"))
        result = write_ours(history, "config", bytes_of(sha256), err);
    buf_release(&text);
    free(refs);
    return result;
}

static int find_commit(const struct history *history, time_t deadline, struct commit *found,
                       struct error *err)
{
    static const char *const argv[] = {"git", "log", "--first-parent", "--format=%ct %H %cI", NULL};
    struct buf log = {0};
    int result = run_git(history, argv, LONGEST_LISTING, &log, err);
    struct bytes rest = buf_bytes(&log), line, seconds, commit, time;

    while (result == 0 && !history->clone->problem && bytes_next_line(&rest, &line)) {
        time_t made = bytes_next_word(&line, &seconds) ? strtoll(seconds.data, NULL, 10) : 0;

        if (made <= deadline && bytes_next_word(&line, &commit) && bytes_next_word(&line, &time)) {
            snprintf(found->hash, sizeof found->hash, "%.*s", (int)commit.len, commit.data);
            snprintf(found->time, sizeof found->time, "%.*s", (int)time.len, time.data);
            break;
        }
        if (found->later_count++ == 0 || made < found->next_time)
            found->next_time = made;
    }
    if (!*found->hash && !history->clone->problem)
        history->clone->problem = xstrdup("has no commit from before the deadline");
    buf_release(&log);
    return result;
}

/* `line` is "MODE TYPE OBJECT SIZE<tab>PATH". */
static int take_file(const struct history *history, const char *line, struct members *members,
                     struct error *err)
{
    const char *tab = strchr(line, '\t');
    struct bytes rest = bytes_of(line), mode, type, object;

    if (!tab || !bytes_next_word(&rest, &mode) || !bytes_next_word(&rest, &type) ||
        !bytes_next_word(&rest, &object))
        return 0;
    size_t size = strtoul(rest.data, NULL, 10);
    size_t wanted = members_add(members, history->tree, tab + 1,
                                bytes_start_with(mode, "100") ? NODE_FILE : NODE_LINK, size);
    if (!wanted ||
        !allowance_take(members->allowance, 0, size < wanted ? size : wanted, history->clone))
        return 0;

    char *name = xstrndup(object.data, object.len);
    const char *argv[] = {"git", "cat-file", "blob", name, NULL};
    struct buf contents = {0};
    int result = run_git(history, argv, wanted, &contents, err);
    if (result == 0)
        result = members_store(members, buf_bytes(&contents), err);
    buf_release(&contents);
    free(name);
    return result;
}

static int take_files(const struct history *history, const char *commit, struct members *members,
                      struct error *err)
{
    const char *argv[] = {"git", "ls-tree", "-r", "-z", "--long", commit, NULL};
    struct buf listing = {0};
    int result = run_git(history, argv, LONGEST_LISTING, &listing, err);

    for (size_t at = 0; result == 0 && !history->clone->problem && at < listing.len;
         at += strlen(listing.data + at) + 1)
        result = take_file(history, listing.data + at, members, err);
    buf_release(&listing);
    return result;
}

int repository_rewind(struct tree *tree, struct node *clone, time_t deadline,
                      struct allowance *allowance, struct commit *found, struct error *err)
{
    struct members members;

    *found = (struct commit){0};
    if (members_start(&members, tree, clone, allowance, err) < 0)
        return -1;
    struct history history = {.tree = tree,
                              .clone = clone,
                              .theirs = path_join(clone->path, ".git"),
                              .ours = path_join(tree->scratch, "git")};
    strlist_add(&history.environment, "GIT_CONFIG_NOSYSTEM=1");
    strlist_take(&history.environment, xasprintf("GIT_DIR=%s", history.ours));
    strlist_take(&history.environment,
                 xasprintf("GIT_OBJECT_DIRECTORY=%s/objects", history.theirs));

    int result = 0;
    if (!is_self_contained(history.theirs))
        clone->problem = xstrdup("keeps its history outside its own .git folder, or behind links");
    else if (make_scratch_repository(&history, err) < 0 ||
             find_commit(&history, deadline, found, err) < 0)
        result = -1;
    else if (!clone->problem)
        result = take_files(&history, found->hash, &members, err);

    members_finish(&members);
    tree_remove(history.ours);
    free(history.theirs);
    free(history.ours);
    strlist_release(&history.environment);
    return result;
}
