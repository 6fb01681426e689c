#include "assignment/cases/case_search.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "assignment/cases/case_runs.h"
#include "assignment/cases/case_strays.h"
#include "base/file.h"
#include "base/text.h"

#define TOP_CASE "case"
enum { MOST_NAME_BYTES = 200 };

static const struct listed_file *first_file(const struct found_case *found)
{
    int part = 0;

    while (!found->parts[part])
        part++;
    return found->parts[part];
}

const char *found_case_path(const struct found_case *found)
{
    return first_file(found)->path;
}

bool found_case_gives(const struct found_case *found)
{
    return case_part_is_given(first_file(found)->name.part);
}

bool found_case_expects(const struct found_case *found)
{
    return found->parts[CASE_STDOUT] || found->parts[CASE_STDERR] || found->parts[CASE_STATUS] ||
           found->parts[CASE_EXPECTED_FILES];
}

/* Each file starts as a case of its own, and those that belong together are then joined. */
static int add_part(struct found_cases *found, struct listed_file *file, struct error *err)
{
    const char *path = file->path, *base = path_base(path), *below = path + file->below;
    struct case_name name = file->name;
    struct stat info;

    if (stat(path, &info) < 0)
        return name.is_doubtful ? 0 : fail_input_errno(err, "cannot read '%s'", path);
    if (!S_ISREG(info.st_mode) && !S_ISDIR(info.st_mode))
        return name.is_doubtful ? 0 : fail_input(err, "'%s' is not a regular file", path);
    if ((name.is_doubtful || strcmp(base, "a.out") == 0) && is_compiled_program(path))
        return 0;

    struct found_case *one = APPEND(found->items, found->count);
    size_t folders_len = (size_t)(base - below);
    one->name = name.stem_len ? xstrndup(below, folders_len + name.stem_len)
                : folders_len ? xstrndup(below, folders_len - 1)
                              : xstrdup(TOP_CASE);
    one->parts[name.part] = file;
    one->is_doubtful = name.is_doubtful;
    return 0;
}

/* Under one key, those that give something come first. */
static int by_key(const void *a, const void *b)
{
    int order = strcmp(((const struct found_case *)a)->key, ((const struct found_case *)b)->key);

    if (order == 0)
        order = found_case_gives(b) - found_case_gives(a);
    return order ? order : strcmp(found_case_path(a), found_case_path(b));
}

static int join(struct found_case *into, struct found_case *from, struct error *err)
{
    static const char *const part_names[CASE_PART_COUNT] = {[CASE_STDIN] = "the input",
                                                            [CASE_ARGUMENTS] = "the arguments",
                                                            [CASE_GIVEN_FILES] = "the files",
                                                            [CASE_COMMAND] = "the command",
                                                            [CASE_STDOUT] = "the expected output",
                                                            [CASE_STDERR] = "the standard error",
                                                            [CASE_STATUS] = "the exit status",
                                                            [CASE_EXPECTED_FILES] =
                                                                "the expected files"};

    for (int part = 0; part < CASE_PART_COUNT; part++) {
        if (from->parts[part] && into->parts[part])
            return fail_input(err, "'%s' and '%s' are both %s of one case; keep one",
                              into->parts[part]->path, from->parts[part]->path, part_names[part]);
        if (from->parts[part])
            into->parts[part] = from->parts[part];
    }
    into->is_doubtful &= from->is_doubtful;
    replace_string(&from->name, NULL);
    return 0;
}

/* Files of one stem are one case. At a looser likeness, what is expected joins what is given: the
 * one that expects nothing yet, if there is a choice. */
static int join_run(struct found_case *run, size_t count, enum likeness likeness, struct error *err)
{
    size_t givers = 0, open = 0;
    struct found_case *into = run;

    for (; likeness != SAME_STEM && givers < count && found_case_gives(&run[givers]); givers++)
        if (!found_case_expects(&run[givers]) && open++ == 0)
            into = &run[givers];
    if (likeness != SAME_STEM && (givers == 0 || givers == count))
        return 0;
    if (givers > 1 && open != 1)
        return fail_input(err, "'%s' could go with '%s' or with '%s'; rename it after one",
                          found_case_path(&run[givers]), found_case_path(&run[0]),
                          found_case_path(&run[1]));
    for (size_t i = givers ? givers : 1; i < count; i++)
        if (join(into, &run[i], err) < 0)
            return -1;
    return 0;
}

static void drop_emptied(struct found_cases *found)
{
    size_t kept = 0;

    for (size_t i = 0; i < found->count; i++) {
        replace_string(&found->items[i].key, NULL);
        if (found->items[i].name)
            found->items[kept++] = found->items[i];
    }
    found->count = kept;
}

static int join_alike(struct found_cases *found, enum likeness likeness, struct error *err)
{
    struct found_case *items = found->items;
    int result = 0;

    for (size_t i = 0; i < found->count; i++)
        items[i].key = case_key(items[i].name, likeness);
    qsort(items, found->count, sizeof *items, by_key);
    for (size_t first = 0, end; result == 0 && first < found->count; first = end) {
        for (end = first + 1; end < found->count && strcmp(items[end].key, items[first].key) == 0;)
            end++;
        result = join_run(items + first, end - first, likeness, err);
    }
    drop_emptied(found);
    return result;
}

/* The length of the folders that two paths share. */
static size_t shared_folders(const char *a, const char *b)
{
    size_t len = 0;

    for (size_t i = 0; a[i] && a[i] == b[i]; i++)
        len = a[i] == '/' ? i + 1 : len;
    return len;
}

/* An input.txt and output.txt at the top or beside a source, as a trial by hand leaves them. */
static bool is_left_by_trial(const struct found_case *one, const struct strlist *sources)
{
    const struct listed_file *file = first_file(one);

    for (size_t i = 0; one->is_doubtful && !file->name.stem_len && i < sources->count; i++) {
        size_t len = shared_folders(file->path, sources->items[i]);

        if (!strchr(file->path + len, '/') && !strchr(sources->items[i] + len, '/'))
            return true;
    }
    return one->is_doubtful && strcmp(one->name, TOP_CASE) == 0;
}

static bool is_half(const struct found_case *one)
{
    return one->is_doubtful && !(found_case_gives(one) && found_case_expects(one));
}

/* Beside cases that are beyond doubt, half a case with a doubtful name is some other file. What a
 * trial left is a case only if there is no other. */
static void drop_other_files(const struct case_search *search, struct found_cases *found)
{
    const struct strlist *sources = &found->listing.sources;
    bool any_sure = search->has_other_cases, any_whole = any_sure;

    for (const struct found_case *one = found->items; one < found->items + found->count; one++) {
        any_sure |= !one->is_doubtful;
        any_whole |= !is_left_by_trial(one, sources) &&
                     (!is_half(one) || (search->inputs_suffice && found_case_gives(one)));
    }
    for (struct found_case *one = found->items; one < found->items + found->count; one++) {
        if (!(any_sure && is_half(one)) && !(any_whole && is_left_by_trial(one, sources)))
            continue;
        case_search_warn(search, found_case_path(one), "if it is one, end its name in .in or .out");
        replace_string(&one->name, NULL);
    }
    drop_emptied(found);
}

/* A case that lies with an unknown program may be a student's, unless all the cases lie there. */
static int refuse_unknown_owner(const struct case_search *search, const struct found_cases *found,
                                struct error *err)
{
    const struct strlist *programs = &found->listing.programs;
    size_t top = search->has_other_cases ? first_file(found->items)->below : SIZE_MAX;

    /* A folder that was named as that of the cases is the instructor's. */
    if (search->plan->cases_folder || !search->assignment->dir)
        return 0;
    for (size_t i = 0; i < found->count; i++) {
        size_t shared =
            shared_folders(found_case_path(found->items), found_case_path(&found->items[i]));

        top = shared < top ? shared : top;
    }
    for (size_t i = 0; i < found->count; i++)
        for (size_t k = 0; k < programs->count; k++)
            if (shared_folders(found_case_path(&found->items[i]), programs->items[k]) > top)
                return fail_input(
                    err,
                    "'%s' lies with the program '%s', so it may be a student's. If it is, "
                    "put a file named " IGNORE_MARKER " in the students' folder. If it is "
                    "yours, set `cases = .`, or name the cases' own folder there",
                    found_case_path(&found->items[i]), programs->items[k]);
    return 0;
}

static int by_name(const void *left, const void *right)
{
    const struct found_case *a = left, *b = right;

    return strverscmp(a->name, b->name);
}

static int name_cases(struct found_cases *found, bool full_names, struct error *err)
{
    struct found_case *items = found->items;
    size_t shared = full_names ? 0 : SIZE_MAX;

    for (size_t i = 0; i < found->count; i++) {
        replace_string(&items[i].name, case_key(items[i].name, BUT_FOR_FOLDERS));

        size_t len = shared_folders(items[0].name, items[i].name);
        shared = len < shared ? len : shared;
    }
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
    struct listing *listing = &found->listing;

    if (case_folders_list(search, listing, err) < 0)
        return -1;
    case_runs_claim(listing);
    for (size_t i = 0; i < listing->count; i++)
        if (listing->items[i].name.part && add_part(found, &listing->items[i], err) < 0)
            return -1;
    for (int likeness = 0; found->count && likeness < LIKENESS_COUNT; likeness++)
        if (join_alike(found, (enum likeness)likeness, err) < 0)
            return -1;
    drop_other_files(search, found);
    if (found->count == 0)
        return 0;
    for (struct found_case *one = found->items; one < found->items + found->count; one++)
        for (int part = 0; part < CASE_PART_COUNT; part++)
            if (one->parts[part])
                one->parts[part]->first = first_file(one);
    if (refuse_unknown_owner(search, found, err) < 0 ||
        case_strays_refuse(search, listing, err) < 0)
        return -1;
    return name_cases(found, search->plan->cases_folder != NULL, err);
}

void found_cases_release(struct found_cases *found)
{
    for (size_t i = 0; i < found->count; i++)
        free(found->items[i].name);
    free(found->items);
    listing_release(&found->listing);
    *found = (struct found_cases){0};
}
