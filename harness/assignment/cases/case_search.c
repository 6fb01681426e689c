#include "assignment/cases/case_search.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "assignment/cases/case_strays.h"
#include "base/file.h"
#include "base/text.h"

#define TOP_CASE "case"
enum { MOST_NAME_BYTES = 200, MOST_WARNINGS = 3 };

/* Each file starts as a case of its own, and those that belong together are then joined. */
struct candidate {
    struct found_case found;        /* its `name` is its stem, until the end */
    const struct listed_file *file; /* the one that it started as */
    char *key;
    bool is_doubtful; /* no file of it has a name that only a case would have */
};

struct finder {
    const struct case_search *search;
    struct candidate *items;
    size_t count;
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
    return found->paths[CASE_STDOUT] || found->paths[CASE_STDERR] || found->paths[CASE_STATUS] ||
           found->paths[CASE_EXPECTED_FILES];
}

static void found_case_release(struct found_case *found)
{
    free(found->name);
    for (int part = 0; part < CASE_PART_COUNT; part++)
        free(found->paths[part]);
    *found = (struct found_case){0};
}

void case_search_warn(const struct case_search *search, const char *path, const char *why)
{
    if (search->warnings->count < MOST_WARNINGS)
        strlist_take(search->warnings, xasprintf("'%s' is not used as a case: %s", path, why));
}

static int add_part(struct finder *finder, const struct listed_file *file)
{
    const char *path = file->path, *base = path_base(path), *below = path + file->below;
    struct case_name name = file->name;
    struct stat info;

    if (stat(path, &info) < 0)
        return name.is_doubtful ? 0 : fail_input_errno(finder->err, "cannot read '%s'", path);
    if (!S_ISREG(info.st_mode) && !S_ISDIR(info.st_mode))
        return name.is_doubtful ? 0 : fail_input(finder->err, "'%s' is not a regular file", path);
    if ((name.is_doubtful || strcmp(base, "a.out") == 0) && is_compiled_program(path))
        return 0;

    struct candidate *candidate = APPEND(finder->items, finder->count);
    size_t folders_len = (size_t)(base - below);
    candidate->found.name = name.stem_len ? xstrndup(below, folders_len + name.stem_len)
                            : folders_len ? xstrndup(below, folders_len - 1)
                                          : xstrdup(TOP_CASE);
    candidate->found.paths[name.part] = xstrdup(path);
    candidate->file = file;
    candidate->is_doubtful = name.is_doubtful;
    return 0;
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
    static const char *const part_names[CASE_PART_COUNT] = {[CASE_STDIN] = "the input",
                                                            [CASE_ARGUMENTS] = "the arguments",
                                                            [CASE_GIVEN_FILES] = "the files",
                                                            [CASE_STDOUT] = "the expected output",
                                                            [CASE_STDERR] = "the standard error",
                                                            [CASE_STATUS] = "the exit status",
                                                            [CASE_EXPECTED_FILES] =
                                                                "the expected files"};

    for (int part = 0; part < CASE_PART_COUNT; part++) {
        char **kept = &into->found.paths[part], **path = &from->found.paths[part];

        if (*path && *kept)
            return fail_input(err, "'%s' and '%s' are both %s of one case; keep one", *kept, *path,
                              part_names[part]);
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

/* An input.txt and output.txt at the top or beside a source, as a trial by hand leaves them. */
static bool is_left_by_trial(const struct candidate *candidate)
{
    return candidate->is_doubtful &&
           (strcmp(candidate->found.name, TOP_CASE) == 0 ||
            (candidate->file->is_by_source && !candidate->file->name.stem_len));
}

static bool is_half(const struct candidate *candidate)
{
    return candidate->is_doubtful &&
           !(found_case_gives(&candidate->found) && found_case_expects(&candidate->found));
}

/* Beside cases that are beyond doubt, half a case with a doubtful name is some other file. What a
 * trial left is a case only if there is no other. */
static void drop_other_files(struct finder *finder)
{
    bool any_sure = finder->search->has_other_cases, any_whole = any_sure;

    for (const struct candidate *one = finder->items; one < finder->items + finder->count; one++) {
        any_sure |= !one->is_doubtful;
        any_whole |=
            !is_left_by_trial(one) &&
            (!is_half(one) || (finder->search->inputs_suffice && found_case_gives(&one->found)));
    }
    for (struct candidate *one = finder->items; one < finder->items + finder->count; one++) {
        if (!(any_sure && is_half(one)) && !(any_whole && is_left_by_trial(one)))
            continue;
        case_search_warn(finder->search, found_case_path(&one->found),
                         "if it is one, end its name in .in or .out");
        found_case_release(&one->found);
    }
    drop_emptied(finder);
}

/* A case that lies with an unknown program may be a student's, unless all the cases lie there. */
static int refuse_unknown_owner(const struct finder *finder)
{
    const struct case_search *search = finder->search;
    const char *first = finder->count ? finder->items->file->path : "";
    size_t shared = search->has_other_cases ? 0 : strlen(first);

    /* A folder that was named as that of the cases is the instructor's. */
    if (search->plan->cases_folder || !search->assignment->dir)
        return 0;
    for (size_t i = 0; i < finder->count; i++)
        while (strncmp(first, finder->items[i].file->path, shared) != 0)
            shared--;
    for (size_t i = 0; i < finder->count; i++) {
        const struct listed_file *file = finder->items[i].file;

        if (file->program && file->shared_len > shared)
            return fail_input(
                finder->err,
                "'%s' lies with the program '%s', so it may be a student's. If it is, "
                "put a file named " IGNORE_MARKER " in the students' folder. If it is "
                "yours, set `cases = .`, or name the cases' own folder there",
                file->path, file->program);
    }
    return 0;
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
    struct listing listing = {0};
    int result = case_folders_list(search, &listing, err);

    for (size_t i = 0; result == 0 && i < listing.count; i++)
        if (listing.items[i].name.part)
            result = add_part(&finder, &listing.items[i]);
    for (int likeness = 0; result == 0 && finder.count && likeness < LIKENESS_COUNT; likeness++)
        result = join_alike(&finder, (enum likeness)likeness);
    drop_other_files(&finder);
    if (result == 0)
        result = refuse_unknown_owner(&finder);
    for (size_t i = 0; i < finder.count; i++) {
        struct found_case *one = &finder.items[i].found;

        replace_string(&one->name, case_key(one->name, BUT_FOR_FOLDERS));
        *APPEND(found->items, found->count) = *one;
    }
    free(finder.items);
    if (result == 0 && found->count)
        result = case_strays_refuse(search, &listing, found, err) < 0
                     ? -1
                     : name_cases(found, search->plan->cases_folder != NULL, err);
    listing_release(&listing);
    return result;
}

void found_cases_release(struct found_cases *found)
{
    for (size_t i = 0; i < found->count; i++)
        found_case_release(&found->items[i]);
    free(found->items);
    *found = (struct found_cases){0};
}
