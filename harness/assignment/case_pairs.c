#include "assignment/case_pairs.h"

#include <ctype.h>
#include <elf.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "assignment/settings.h"
#include "base/file.h"
#include "base/text.h"

enum { DEEPEST = 16, MOST_ENTRIES = 250000, MOST_NAME_BYTES = 200 };

enum role { ROLE_NONE, ROLE_INPUT, ROLE_OUTPUT };

/* Files are paired by a key made from their path, trying the closest likeness first. */
enum likeness {
    SAME_PATH,         /* x.in and x.out */
    BUT_FOR_FOLDERS,   /* input/x.in and output/x.out */
    BUT_FOR_ROLE_WORD, /* input1.in and output1.out */
};

static const struct role_word {
    const char *word;
    enum role role;
} role_words[] = {
    {"inputs", ROLE_INPUT},  {"outputs", ROLE_OUTPUT},  {"input", ROLE_INPUT},
    {"output", ROLE_OUTPUT}, {"expected", ROLE_OUTPUT}, {"answers", ROLE_OUTPUT},
    {"in", ROLE_INPUT},      {"out", ROLE_OUTPUT},      {"ans", ROLE_OUTPUT},
};

struct case_file {
    char *path;
    const char *below; /* the part of `path` below the folder searched */
    enum role role;
    char *key;
    bool paired;
};

struct search {
    struct case_file *files;
    size_t count;
    size_t entries_seen;
    struct error *err;
};

static enum role role_of_word(const char *word, size_t len)
{
    for (size_t i = 0; i < COUNT_OF(role_words); i++)
        if (strlen(role_words[i].word) == len && strncasecmp(word, role_words[i].word, len) == 0)
            return role_words[i].role;
    return ROLE_NONE;
}

static size_t count_letters(const char *text)
{
    size_t len = 0;

    while (isalpha((unsigned char)text[len]))
        len++;
    return len;
}

/* A .txt file counts only where its folder or its name ("input3.txt") gives it a role. */
static enum role role_of_file(const char *name, enum role folder_role)
{
    const char *dot = strrchr(name, '.');
    size_t letters = count_letters(name);

    if (!dot)
        return ROLE_NONE;
    if (strcasecmp(dot, ".in") == 0)
        return ROLE_INPUT;
    if (strcasecmp(dot, ".out") == 0 || strcasecmp(dot, ".ans") == 0)
        return ROLE_OUTPUT;
    if (strcasecmp(dot, ".txt") != 0 || strcasecmp(name, "readme.txt") == 0)
        return ROLE_NONE;
    if (folder_role != ROLE_NONE)
        return folder_role;
    bool numbered = isdigit((unsigned char)name[letters + strspn(name + letters, "-_")]);
    return numbered ? role_of_word(name, letters) : ROLE_NONE;
}

/* The a.out that compiling the solution by hand leaves behind. */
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

bool case_folder_is_passed_over(const char *dir)
{
    return holds(dir, SETTINGS_FILE) || holds(dir, IGNORE_MARKER);
}

static int add_file(struct search *search, const char *path, size_t below, enum role role)
{
    struct stat info;

    if (stat(path, &info) < 0)
        return fail_input_errno(search->err, "cannot read '%s'", path);
    if (!S_ISREG(info.st_mode))
        return fail_input(search->err, "'%s' is not a regular file", path);
    if (strcmp(path_base(path), "a.out") == 0 && is_program(path))
        return 0;

    struct case_file *file = APPEND(search->files, search->count);
    file->path = xstrdup(path);
    file->below = file->path + below;
    file->role = role;
    return 0;
}

/* `below` is where the part below the top folder starts in each path; 0 at the top itself. */
static int walk(struct search *search, const char *dir, size_t below, int depth, enum role role)
{
    struct strlist names = {0};
    int result = dir_list(dir, &names, search->err);

    search->entries_seen += names.count;
    if (result == 0 && depth > DEEPEST)
        result =
            fail_input(search->err, "'%s' is more than %d folders deep; is there a loop of links?",
                       dir, DEEPEST);
    if (result == 0 && search->entries_seen > MOST_ENTRIES)
        result = fail_input(search->err,
                            "more than %d files were met by '%s'; name the cases' own "
                            "folder with `cases = FOLDER`",
                            MOST_ENTRIES, dir);
    for (size_t i = 0; result == 0 && i < names.count; i++) {
        const char *name = names.items[i];

        if (*name == '.' || strcmp(name, "__MACOSX") == 0)
            continue;
        char *path = path_join(dir, name);
        size_t start = below ? below : strlen(path) - strlen(name);
        enum role own = role_of_word(name, strlen(name));

        if (dir_exists(path)) {
            if (!case_folder_is_passed_over(path))
                result = walk(search, path, start, depth + 1, own != ROLE_NONE ? own : role);
        } else if (role_of_file(name, role) != ROLE_NONE) {
            result = add_file(search, path, start, role_of_file(name, role));
        }
        free(path);
    }
    strlist_release(&names);
    return result;
}

static char *key_of(const struct case_file *file, enum likeness likeness)
{
    const char *at = file->below, *end = strrchr(at, '.');
    struct buf key = {0};

    for (const char *slash; (slash = strchr(at, '/')); at = slash + 1)
        if (likeness == SAME_PATH || role_of_word(at, (size_t)(slash - at)) == ROLE_NONE)
            buf_add(&key, (struct bytes){at, (size_t)(slash + 1 - at)});
    while (at < end) {
        size_t letters = count_letters(at), len = letters ? letters : 1;

        if (likeness != BUT_FOR_ROLE_WORD || role_of_word(at, letters) == ROLE_NONE)
            buf_add(&key, (struct bytes){at, len});
        at += len;
    }
    return buf_detach(&key);
}

/* Unpaired files first, and under one key the inputs first. */
static int by_key(const void *left, const void *right)
{
    const struct case_file *a = left, *b = right;
    int order = a->paired != b->paired ? a->paired - b->paired : strcmp(a->key, b->key);

    if (order == 0)
        order = (int)a->role - (int)b->role;
    return order ? order : strcmp(a->path, b->path);
}

static void add_pair(struct case_pairs *pairs, struct case_file *input, struct case_file *output)
{
    *APPEND(pairs->items, pairs->count) = (struct case_pair){
        .name = key_of(input, BUT_FOR_FOLDERS),
        .input = xstrdup(input->path),
        .output = output ? xstrdup(output->path) : NULL,
    };
    input->paired = true;
    if (output)
        output->paired = true;
}

static int pair_alike(struct search *search, enum likeness likeness, struct case_pairs *pairs)
{
    struct case_file *files = search->files;

    for (size_t i = 0; i < search->count; i++)
        replace_string(&files[i].key, key_of(&files[i], likeness));
    qsort(files, search->count, sizeof *files, by_key);
    for (size_t first = 0, end; first < search->count && !files[first].paired; first = end) {
        for (end = first + 1; end < search->count && !files[end].paired &&
                              strcmp(files[end].key, files[first].key) == 0;)
            end++;
        if (files[first].role != ROLE_INPUT || files[end - 1].role != ROLE_OUTPUT)
            continue;
        if (end - first > 2)
            return fail_input(search->err, "'%s', '%s' and '%s' all belong to one case; keep two",
                              files[first].path, files[first + 1].path, files[end - 1].path);
        add_pair(pairs, &files[first], &files[end - 1]);
    }
    return 0;
}

static int pair_all(struct search *search, struct case_pairs *pairs)
{
    if (pair_alike(search, SAME_PATH, pairs) < 0 ||
        pair_alike(search, BUT_FOR_FOLDERS, pairs) < 0 ||
        pair_alike(search, BUT_FOR_ROLE_WORD, pairs) < 0)
        return -1;

    const struct case_file *input = NULL, *output = NULL;
    for (size_t i = 0; i < search->count; i++) {
        struct case_file *file = &search->files[i];

        if (!file->paired && file->role == ROLE_OUTPUT && !output)
            output = file;
        if (!file->paired && file->role == ROLE_INPUT) {
            input = input ? input : file;
            add_pair(pairs, file, NULL);
        }
    }
    /* One misspelt name leaves one of each. */
    if (output && input)
        return fail_input(search->err, "'%s' has no input file, and '%s' has no expected output",
                          output->path, input->path);
    if (output)
        return fail_input(search->err, "'%s' has no input file: add a .in file of the same name",
                          output->path);
    return 0;
}

/* The length of the folders that every name starts with. */
static size_t shared_folders(const struct case_pairs *pairs)
{
    const char *first = pairs->items[0].name;
    size_t len = strlen(first);

    for (size_t i = 0; i < pairs->count; i++)
        while (len && (first[len - 1] != '/' || strncmp(first, pairs->items[i].name, len) != 0))
            len--;
    return len;
}

static int by_name(const void *left, const void *right)
{
    const struct case_pair *a = left, *b = right;

    return strverscmp(a->name, b->name);
}

static int name_pairs(struct case_pairs *pairs, bool full_names, struct error *err)
{
    struct case_pair *items = pairs->items;
    size_t shared = full_names ? 0 : shared_folders(pairs);

    for (size_t i = 0; i < pairs->count; i++) {
        replace_string(&items[i].name,
                       text_printable_line(bytes_of(items[i].name + shared), SIZE_MAX));
        if (strlen(items[i].name) > MOST_NAME_BYTES)
            return fail_input(err, "the name of '%s' is longer than %d bytes", items[i].input,
                              MOST_NAME_BYTES);
    }
    qsort(items, pairs->count, sizeof *items, by_name);
    for (size_t i = 1; i < pairs->count; i++)
        if (strcmp(items[i - 1].name, items[i].name) == 0)
            return fail_input(err, "'%s' and '%s' would both be the case '%s'; rename one",
                              items[i - 1].input, items[i].input, items[i].name);
    return 0;
}

int case_pairs_find(const char *dir, bool full_names, struct case_pairs *pairs, struct error *err)
{
    struct search search = {.err = err};
    int result = walk(&search, dir, 0, 0, ROLE_NONE);

    if (result == 0 && search.count)
        result = pair_all(&search, pairs);
    if (result == 0 && pairs->count)
        result = name_pairs(pairs, full_names, err);
    for (size_t i = 0; i < search.count; i++) {
        free(search.files[i].path);
        free(search.files[i].key);
    }
    free(search.files);
    return result;
}

void case_pairs_release(struct case_pairs *pairs)
{
    for (size_t i = 0; i < pairs->count; i++) {
        free(pairs->items[i].name);
        free(pairs->items[i].input);
        free(pairs->items[i].output);
    }
    free(pairs->items);
    *pairs = (struct case_pairs){0};
}
