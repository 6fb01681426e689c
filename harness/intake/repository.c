/* A repository's config can name programs for git to run, so git never sees the student's .git.
 * It gets a scratch repository that has their HEAD, borrows their objects and branches, and has
 * nothing else. */
#include "intake/repository.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/processes/helper.h"

enum { GIT_SECONDS = 30, GIT_MEMORY = 1 << 30, LONGEST_LISTING = 8 << 20 };

#define EVERY_BRANCH "--ignore-missing HEAD --branches --remotes --tags"

/* Puts at most `limit` bytes of git's output in `out`. If git fails, the clone has a problem. */
static int run_git(struct repository *repository, const char *const *argv, size_t limit,
                   struct buf *out, struct error *err)
{
    const struct helper git = {.argv = argv,
                               .variables = (const char *const *)repository->environment.items,
                               .only_these_variables = true,
                               .seconds = GIT_SECONDS,
                               .output_bytes = limit,
                               .memory_bytes = GIT_MEMORY};
    struct helper_result ran = {0};
    int result = repository->problem ? 0 : helper_run(&git, &ran, err);

    buf_release(out);
    *out = ran.output;
    if (result < 0 || repository->problem)
        return result;
    repository->lacks_git = ran.end == HELPER_NOT_STARTED;
    if (ran.status != 0 && ran.end != HELPER_PRINTED_TOO_MUCH)
        repository->problem = xstrdup("has no history that git can read");
    return 0;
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

static bool read_theirs(struct repository *repository, const char *name, struct buf *out)
{
    char *path = path_join(repository->theirs, name);
    struct error absent;

    buf_set_len(out, 0);
    bool found = file_read_regular(path, LONGEST_LISTING, out, &absent) == 0;
    free(path);
    return found;
}

static int write_ours(struct repository *repository, const char *name, struct bytes data,
                      struct error *err)
{
    char *path = path_join(repository->ours, name);
    int result = file_write(path, data, 0600, err);

    free(path);
    return result;
}

static int borrow_branches(struct repository *repository, struct error *err)
{
    char *theirs = path_join(repository->theirs, "refs"),
         *ours = path_join(repository->ours, "refs");
    int result = symlink(theirs, ours) < 0 ? fail_grader_errno(err, "cannot create '%s'", ours) : 0;

    free(theirs);
    free(ours);
    return result;
}

static int make_scratch_repository(struct repository *repository, struct error *err)
{
    static const char *const copied[] = {"HEAD", "packed-refs", "shallow"};
    static const char sha256[] = "[core]\nrepositoryformatversion = 1\n"
                                 "[extensions]\nobjectformat = sha256\n";
    struct buf text = {0};
    int result = dir_create(repository->ours, err) < 0 ? -1 : borrow_branches(repository, err);

    for (size_t i = 0; result == 0 && i < COUNT_OF(copied); i++)
        if (read_theirs(repository, copied[i], &text))
            result = write_ours(repository, copied[i], buf_bytes(&text), err);
    if (result == 0 && read_theirs(repository, "config", &text) &&
        bytes_find(buf_bytes(&text), "objectformat = sha256"))
        result = write_ours(repository, "config", bytes_of(sha256), err);
    repository->is_shallow = read_theirs(repository, "shallow", &text);
    buf_release(&text);
    return result;
}

int repository_open(struct repository *repository, struct tree *tree, const char *path,
                    struct error *err)
{
    char *real = realpath(path, NULL);

    *repository = (struct repository){.tree = tree,
                                      .path = path,
                                      .theirs = path_join(real ? real : path, ".git"),
                                      .ours = path_join(tree->scratch, "git")};
    free(real);
    strlist_add_words(&repository->environment,
                      "GIT_CONFIG_NOSYSTEM=1 GIT_LITERAL_PATHSPECS=1 GIT_NO_REPLACE_OBJECTS=1");
    strlist_take(&repository->environment, xasprintf("GIT_DIR=%s", repository->ours));
    strlist_take(&repository->environment,
                 xasprintf("GIT_OBJECT_DIRECTORY=%s/objects", repository->theirs));
    if (is_self_contained(repository->theirs))
        return make_scratch_repository(repository, err);
    repository->problem = xstrdup("keeps its history outside its own .git folder, or behind links");
    return 0;
}

void repository_close(struct repository *repository)
{
    tree_remove(repository->ours);
    free(repository->problem);
    free(repository->theirs);
    free(repository->ours);
    strlist_release(&repository->environment);
}

/* Adds what `git log WORDS -- PATHS` lists, and their parents to `parents`. */
static int read_log(struct repository *repository, const char *words, const struct strlist *paths,
                    struct commits *found, struct strlist *parents, struct error *err)
{
    struct strlist argv = {0};
    struct buf log = {0};

    strlist_add_words(&argv, "git log --date-order --format=%H%x20%at%x20%ct%x20%cI%x20%P");
    strlist_add_words(&argv, words);
    strlist_add(&argv, "--");
    for (size_t i = 0; paths && i < paths->count; i++)
        strlist_add(&argv, paths->items[i] + strlen(repository->path) + 1);

    int result = run_git(repository, (const char *const *)argv.items, LONGEST_LISTING, &log, err);
    struct bytes rest = buf_bytes(&log), line, hash, written, made, time, parent;
    while (!repository->problem && bytes_next_line(&rest, &line) && bytes_next_word(&line, &hash) &&
           bytes_next_word(&line, &written) && bytes_next_word(&line, &made) &&
           bytes_next_word(&line, &time)) {
        struct commit *commit = APPEND(found->items, found->count);

        commit->written = strtoll(written.data, NULL, 10);
        commit->made = strtoll(made.data, NULL, 10);
        snprintf(commit->hash, sizeof commit->hash, "%.*s", (int)hash.len, hash.data);
        snprintf(commit->time, sizeof commit->time, "%.*s", (int)time.len, time.data);
        while (parents && bytes_next_word(&line, &parent))
            strlist_take(parents, xstrndup(parent.data, parent.len));
    }
    buf_release(&log);
    strlist_release(&argv);
    return result;
}

static int by_hash(const void *hash, const void *item)
{
    return strverscmp(hash, *(const char *const *)item);
}

int repository_last_commits(struct repository *repository, time_t time, struct commits *found,
                            struct error *err)
{
    char *words = xasprintf(EVERY_BRANCH " --min-age=%lld", (long long)time);
    struct commits all = {0};
    struct strlist parents = {0};
    int result = read_log(repository, words, NULL, &all, &parents, err);

    strlist_sort(&parents);
    for (size_t i = all.count; i--;)
        if (!parents.count ||
            !bsearch(all.items[i].hash, parents.items, parents.count, sizeof(char *), by_hash))
            *APPEND(found->items, found->count) = all.items[i];
    strlist_release(&parents);
    free(all.items);
    free(words);
    return result;
}

int repository_changes(struct repository *repository, const struct commit *commit,
                       const struct strlist *paths, struct commits *found, struct error *err)
{
    return read_log(repository, commit ? commit->hash : EVERY_BRANCH " --full-history", paths,
                    found, NULL, err);
}

int repository_add_former_paths(struct repository *repository, struct strlist *paths,
                                struct error *err)
{
    struct buf names = {0};
    int result = 0;

    for (size_t i = 0, count = paths->count; result == 0 && i < count; i++) {
        struct strlist argv = {0};

        strlist_add_words(&argv, "git log --follow --name-only -z --format= " EVERY_BRANCH " --");
        strlist_add(&argv, paths->items[i] + strlen(repository->path) + 1);
        result = run_git(repository, (const char *const *)argv.items, LONGEST_LISTING, &names, err);
        for (size_t at = 0; at < names.len; at += strlen(names.data + at) + 1) {
            char *path = path_join(repository->path, names.data + at);

            if (names.data[at] && !strlist_has(paths, path))
                strlist_add(paths, path);
            free(path);
        }
        strlist_release(&argv);
    }
    buf_release(&names);
    return result;
}

/* `line` is "MODE TYPE OBJECT SIZE<tab>PATH". */
static int take_file(struct repository *repository, const char *line, struct members *members,
                     struct error *err)
{
    const char *tab = strchr(line, '\t');
    struct bytes rest = bytes_of(line), mode, type, object;

    if (!tab || !bytes_next_word(&rest, &mode) || !bytes_next_word(&rest, &type) ||
        !bytes_next_word(&rest, &object))
        return 0;
    size_t size = strtoul(rest.data, NULL, 10);
    size_t wanted = members_add(members, repository->tree, tab + 1,
                                bytes_start_with(mode, "100") ? NODE_FILE : NODE_LINK, size);
    if (!wanted ||
        !allowance_take(members->allowance, 0, size < wanted ? size : wanted, members->root))
        return 0;

    char *name = xstrndup(object.data, object.len);
    const char *argv[] = {"git", "cat-file", "blob", name, NULL};
    struct buf contents = {0};
    int result = run_git(repository, argv, wanted, &contents, err);
    if (result == 0)
        result = members_store(members, buf_bytes(&contents), err);
    buf_release(&contents);
    free(name);
    return result;
}

int repository_check_out(struct repository *repository, const struct commit *commit,
                         struct node *folder, struct error *err)
{
    const char *argv[] = {"git", "ls-tree", "-r", "-z", "--long", commit->hash, NULL};
    struct allowance allowance = allowance_for_student();
    struct members members;
    struct buf listing = {0};

    if (members_start(&members, repository->tree, folder, &allowance, err) < 0)
        return -1;
    int result = run_git(repository, argv, LONGEST_LISTING, &listing, err);
    for (size_t at = 0; result == 0 && !repository->problem && !folder->problem && at < listing.len;
         at += strlen(listing.data + at) + 1)
        result = take_file(repository, listing.data + at, &members, err);
    if (repository->problem)
        replace_string(&folder->problem, xstrdup(repository->problem));
    members_finish(&members);
    buf_release(&listing);
    return result;
}
