#include "assignment/case_search.h"

#include <elf.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "assignment/settings.h"
#include "base/file.h"
#include "base/text.h"

#define TOP_CASE "case"
enum { DEEPEST = 16, MOST_ENTRIES = 250000, MOST_NAME_BYTES = 200, MOST_WARNINGS = 3 };

/* Each file starts as a case of its own, and those that belong together are then joined. */
struct candidate {
    struct found_case found; /* its `name` is its stem, until the end */
    char *key;
    bool is_doubtful; /* no file of it has a name that only a case would have */
};

struct finder {
    const struct case_search *search;
    struct candidate *items;
    size_t count;
    size_t entries_seen;
    struct error *err;
};

const char *found_case_path(const struct found_case *found)
{
    for (int part = 0; part < CASE_PART_COUNT; part++)
        if (found->paths[part])
            return found->paths[part];
    return NULL;
}

bool found_case_gives(const struct found_case *found)
{
    return found->paths[CASE_STDIN] || found->paths[CASE_ARGUMENTS] ||
           found->paths[CASE_GIVEN_FILES];
}

bool found_case_expects(const struct found_case *found)
{
    return found->paths[CASE_STDOUT] || found->paths[CASE_STATUS] ||
           found->paths[CASE_EXPECTED_FILES];
}

static void found_case_release(struct found_case *found)
{
    free(found->name);
    for (int part = 0; part < CASE_PART_COUNT; part++)
        free(found->paths[part]);
    *found = (struct found_case){0};
}

/* Such as the a.out that compiling the solution by hand leaves behind. */
static bool is_program(const char *path)
{
    struct buf start = {0};
    struct error ignored;

    (void)file_read(path, SELFMAG, &start, &ignored);
    bool program = bytes_start_with(buf_bytes(&start), ELFMAG);
    buf_release(&start);
    return program;
}

static bool holds(const char *dir, const char *name)
{
    char *path = path_join(dir, name);
    bool found = access(path, F_OK) == 0;

    free(path);
    return found;
}

/* `below` is where the part below the top folder starts in `path`. */
static int add_part(struct finder *finder, const char *path, size_t below, struct case_name name)
{
    const char *base = path_base(path);
    struct stat info;

    if (stat(path, &info) < 0)
        return name.is_doubtful ? 0 : fail_input_errno(finder->err, "cannot read '%s'", path);
    if (!S_ISREG(info.st_mode) && !S_ISDIR(info.st_mode))
        return name.is_doubtful ? 0 : fail_input(finder->err, "'%s' is not a regular file", path);
    if (name.is_doubtful && bytes_start_with(bytes_of(path + below), "starter/"))
        return 0;
    if ((name.is_doubtful || strcmp(base, "a.out") == 0) && is_program(path))
        return 0;

    struct candidate *candidate = APPEND(finder->items, finder->count);
    size_t folders_len = (size_t)(base - path) - below;
    candidate->found.name = name.stem_len ? xstrndup(path + below, folders_len + name.stem_len)
                            : folders_len ? xstrndup(path + below, folders_len - 1)
                                          : xstrdup(TOP_CASE);
    candidate->found.paths[name.part] = xstrdup(path);
    candidate->is_doubtful = name.is_doubtful;
    return 0;
}

static int walk(struct finder *finder, const char *dir, size_t below, int depth,
                enum case_part folder_part)
{
    struct strlist names = {0};
    int result = dir_list(dir, &names, finder->err);

    finder->entries_seen += names.count;
    if (result == 0 && depth > DEEPEST)
        result =
            fail_input(finder->err, "'%s' is more than %d folders deep; is there a loop of links?",
                       dir, DEEPEST);
    if (result == 0 && finder->entries_seen > MOST_ENTRIES)
        result = fail_input(finder->err,
                            "more than %d files were met by '%s'; name the cases' own "
                            "folder with `cases = FOLDER`",
                            MOST_ENTRIES, dir);
    for (size_t i = 0; result == 0 && i < names.count; i++) {
        const char *name = names.items[i];

        if (*name == '.' || strcmp(name, "__MACOSX") == 0)
            continue;
        char *path = path_join(dir, name);
        size_t start = depth ? below : strlen(path) - strlen(name);
        bool is_folder = dir_exists(path);
        struct case_name read = case_name_read(name, is_folder, folder_part);
        enum case_part own = case_part_of_folder(name);

        if (read.part)
            result = add_part(finder, path, start, read);
        else if (is_folder && !holds(path, SETTINGS_FILE) && !holds(path, IGNORE_MARKER))
            result = walk(finder, path, start, depth + 1, own ? own : folder_part);
        free(path);
    }
    strlist_release(&names);
    return result;
}

/* Under one key, those that give something come first. */
static int by_key(const void *left, const void *right)
{
    const struct candidate *a = left, *b = right;
    int order = strcmp(a->key, b->key);

    if (order == 0)
        order = found_case_gives(&b->found) - found_case_gives(&a->found);
    return order ? order : strcmp(found_case_path(&a->found), found_case_path(&b->found));
}

static int join(struct candidate *into, struct candidate *from, struct error *err)
{
    for (int part = 0; part < CASE_PART_COUNT; part++) {
        char **kept = &into->found.paths[part], **path = &from->found.paths[part];

        if (*path && *kept)
            return fail_input(err, "'%s' and '%s' are both %s of one case; keep one", *kept, *path,
                              part < CASE_STDOUT ? "the input" : "the expected output");
        if (*path) {
            *kept = *path;
            *path = NULL;
        }
    }
    into->is_doubtful &= from->is_doubtful;
    found_case_release(&from->found);
    return 0;
}

/* Files of one stem are one case. At a looser likeness, what is expected joins what is given: the
 * one that expects nothing yet, if there is a choice. */
static int join_run(struct candidate *run, size_t count, enum likeness likeness, struct error *err)
{
    size_t givers = 0, open = 0;
    struct candidate *into = run;

    for (; likeness != SAME_STEM && givers < count && found_case_gives(&run[givers].found);
         givers++)
        if (!found_case_expects(&run[givers].found) && open++ == 0)
            into = &run[givers];
    if (likeness != SAME_STEM && (givers == 0 || givers == count))
        return 0;
    if (givers > 1 && open != 1)
        return fail_input(err, "'%s' could go with '%s' or with '%s'; rename it after one",
                          found_case_path(&run[givers].found), found_case_path(&run[0].found),
                          found_case_path(&run[1].found));
    for (size_t i = givers ? givers : 1; i < count; i++)
        if (join(into, &run[i], err) < 0)
            return -1;
    return 0;
}

static void drop_emptied(struct finder *finder)
{
    size_t kept = 0;

    for (size_t i = 0; i < finder->count; i++) {
        replace_string(&finder->items[i].key, NULL);
        if (finder->items[i].found.name)
            finder->items[kept++] = finder->items[i];
    }
    finder->count = kept;
}

static int join_alike(struct finder *finder, enum likeness likeness)
{
    struct candidate *items = finder->items;
    int result = 0;

    for (size_t i = 0; i < finder->count; i++)
        items[i].key = case_key(items[i].found.name, likeness);
    qsort(items, finder->count, sizeof *items, by_key);
    for (size_t first = 0, end; result == 0 && first < finder->count; first = end) {
        for (end = first + 1; end < finder->count && strcmp(items[end].key, items[first].key) == 0;)
            end++;
        result = join_run(items + first, end - first, likeness, finder->err);
    }
    drop_emptied(finder);
    return result;
}

/* Beside cases that are beyond doubt, half a case with a doubtful name is some other file. So are
 * an input.txt and output.txt at the top, which a trial by hand leaves. */
static void drop_strays(struct finder *finder)
{
    bool any_sure = finder->search->has_other_cases;

    for (size_t i = 0; i < finder->count; i++)
        any_sure |= !finder->items[i].is_doubtful;
    for (size_t i = 0; any_sure && i < finder->count; i++) {
        struct found_case *found = &finder->items[i].found;

        if (!finder->items[i].is_doubtful ||
            (found_case_gives(found) && found_case_expects(found) &&
             strcmp(found->name, TOP_CASE) != 0))
            continue;
        if (finder->search->warnings && finder->search->warnings->count < MOST_WARNINGS)
            strlist_take(
                finder->search->warnings,
                xasprintf("'%s' is not used as a case; if it is one, end its name in .in or .out",
                          found_case_path(found)));
        found_case_release(found);
    }
    drop_emptied(finder);
}

/* The length of the folders that every name starts with. */
static size_t shared_folders(const struct found_cases *found)
{
    const char *first = found->items[0].name;
    size_t len = strlen(first);

    for (size_t i = 0; i < found->count; i++)
        while (len && (first[len - 1] != '/' || strncmp(first, found->items[i].name, len) != 0))
            len--;
    return len;
}

static int by_name(const void *left, const void *right)
{
    const struct found_case *a = left, *b = right;

    return strverscmp(a->name, b->name);
}

static int name_cases(struct found_cases *found, bool full_names, struct error *err)
{
    struct found_case *items = found->items;
    size_t shared = full_names ? 0 : shared_folders(found);

    for (size_t i = 0; i < found->count; i++) {
        replace_string(&items[i].name,
                       text_printable_line(bytes_of(items[i].name + shared), SIZE_MAX));
        if (strlen(items[i].name) > MOST_NAME_BYTES)
            return fail_input(err, "the name of '%s' is longer than %d bytes",
                              found_case_path(&items[i]), MOST_NAME_BYTES);
    }
    qsort(items, found->count, sizeof *items, by_name);
    for (size_t i = 1; i < found->count; i++)
        if (strcmp(items[i - 1].name, items[i].name) == 0)
            return fail_input(err, "'%s' and '%s' would both be the case '%s'; rename one",
                              found_case_path(&items[i - 1]), found_case_path(&items[i]),
                              items[i].name);
    return 0;
}

int case_search_run(const struct case_search *search, struct found_cases *found, struct error *err)
{
    struct finder finder = {.search = search, .err = err};
    int result = walk(&finder, search->dir, 0, 0, CASE_NO_PART);

    for (int likeness = 0; result == 0 && finder.count && likeness < LIKENESS_COUNT; likeness++)
        result = join_alike(&finder, (enum likeness)likeness);
    drop_strays(&finder);
    for (size_t i = 0; i < finder.count; i++) {
        struct found_case *one = &finder.items[i].found;

        replace_string(&one->name, case_key(one->name, BUT_FOR_FOLDERS));
        *APPEND(found->items, found->count) = *one;
    }
    free(finder.items);
    return result == 0 && found->count ? name_cases(found, search->full_names, err) : result;
}

void found_cases_release(struct found_cases *found)
{
    for (size_t i = 0; i < found->count; i++)
        found_case_release(&found->items[i]);
    free(found->items);
    *found = (struct found_cases){0};
}
