/* The kinds of setting that hold several words or files. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "assignment/settings/ini_file.h"
#include "assignment/settings/own_files.h"
#include "assignment/settings/setting.h"
#include "assignment/settings/value.h"
#include "base/file.h"

static int read_words(const struct slot *slot, const char *value)
{
    strlist_release(slot->field);
    return value_words(value, slot->field, slot->err);
}

static char *write_words(const struct slot *slot)
{
    const struct strlist *words = slot->field;

    return words->count ? ini_join_words(words) : NULL;
}

static void release_words(void *field)
{
    strlist_release(field);
}

/* Commas part the items too, except in a pattern that spells out one whole name. */
static int split_list(const char *value, struct strlist *items, struct error *err)
{
    struct strlist words = {0};
    int result = value_words(value, &words, err);

    strlist_release(items);
    for (size_t i = 0; i < words.count; i++) {
        const char *separators = words.items[i][0] == '/' ? "" : ",";

        for (char *rest = words.items[i], *item; (item = strsep(&rest, separators));)
            if (*item && !strlist_has(items, item))
                strlist_add(items, item);
    }
    strlist_release(&words);
    return result;
}

static int read_flags(const struct slot *slot, const char *value)
{
    const struct strlist *flags = slot->field;

    if (read_words(slot, value) < 0)
        return -1;
    if (flags->count && flags->items[0][0] != '-')
        return fail_input(slot->err, "takes options for the compiler, such as -DSIZE=4, not '%s'",
                          value);
    return 0;
}

static bool is_identifier(const char *name)
{
    for (const unsigned char *at = (const unsigned char *)name; *at; at++)
        if (!isalnum(*at) && *at != '_')
            return false;
    return *name && !isdigit((unsigned char)*name);
}

static int read_names(const struct slot *slot, const char *value)
{
    const struct strlist *names = slot->field;

    if (split_list(value, slot->field, slot->err) < 0)
        return -1;
    for (size_t i = 0; i < names->count; i++)
        if (!is_identifier(names->items[i]))
            return fail_input(slot->err, "takes bare names, such as qsort, not '%s'",
                              names->items[i]);
    return 0;
}

static int read_source(const struct slot *slot, const char *value)
{
    if (!*value)
        return fail_input(slot->err, "needs a value");
    if (!value_is_plain_name(value, "") || !path_is_c(value))
        return fail_input(slot->err,
                          "takes one file name with no folder or space, such as sum.c, not '%s'; "
                          "`sources` takes several",
                          value);
    strlist_release(slot->field);
    strlist_add(slot->field, value);
    return 0;
}

static int read_sources(const struct slot *slot, const char *value)
{
    const struct strlist *names = slot->field;

    if (split_list(value, slot->field, slot->err) < 0)
        return -1;
    for (size_t i = 0; i < names->count; i++) {
        struct bytes name = bytes_of(names->items[i]);

        if (!value_is_plain_name(name.data, PATTERN_MARKS "]!") ||
            !(bytes_end_with(name, ".c") || bytes_end_with(name, ".h") ||
              bytes_end_with(name, ".[ch]")))
            return fail_input(slot->err,
                              "takes names or patterns of .c and .h files with no folder or "
                              "space, such as list.c or *.h, not '%s'",
                              name.data);
    }
    return names->count ? 0 : fail_input(slot->err, "needs a value");
}

const struct setting_kind as_words = {read_words, write_words, .release = release_words},
                          as_flags = {read_flags, write_words, .release = release_words},
                          as_names = {read_names, write_words, .release = release_words},
                          as_source = {read_source, .release = release_words},
                          as_sources = {read_sources, write_words, .release = release_words};

static int read_ignored(const struct slot *slot, const char *value)
{
    static const char *const choices[] = {"case", "prompts"};
    bool *ignored[] = {&slot->assignment->ignore_case, &slot->assignment->ignore_prompts};
    struct strlist words = {0};
    int result = split_list(value, &words, slot->err);

    for (size_t i = 0; result >= 0 && i < words.count; i++) {
        result = value_choice(words.items[i], choices, COUNT_OF(choices), slot->err);
        if (result >= 0)
            *ignored[result] = true;
    }
    strlist_release(&words);
    return result < 0 ? -1 : 0;
}

static char *write_ignored(const struct slot *slot)
{
    bool prompts = slot->assignment->ignore_prompts;

    if (slot->assignment->ignore_case)
        return xstrdup(prompts ? "case prompts" : "case");
    return xstrdup(prompts ? "prompts" : NULL);
}

const struct setting_kind as_ignored = {read_ignored, .write = write_ignored};

static int read_patterns(const struct slot *slot, const char *value)
{
    struct patterns *patterns = slot->field;

    replace_string(&patterns->place, xstrdup(slot->place));
    return split_list(value, &patterns->words, slot->err);
}

static void release_patterns(void *field)
{
    struct patterns *patterns = field;

    strlist_release(&patterns->words);
    free(patterns->place);
}

const struct setting_kind as_patterns = {read_patterns, .release = release_patterns};

static int read_files(const struct slot *slot, const char *value,
                      int (*add)(const struct assignment *assignment, const char *name,
                                 struct files *files, struct error *err))
{
    struct strlist names = {0};
    int result = split_list(value, &names, slot->err);

    for (size_t i = 0; result == 0 && i < names.count; i++)
        if (add(slot->assignment, names.items[i], slot->field, slot->err) < 0)
            result = fail_input(slot->err, "cannot be used: %s", slot->err->message);
    strlist_release(&names);
    return result;
}

static int read_provided(const struct slot *slot, const char *value)
{
    return read_files(slot, value, own_files_add_code);
}

static int read_c_file(const struct slot *slot, const char *value)
{
    const struct files *files = slot->field;

    if (read_provided(slot, value) < 0)
        return -1;
    if (files->count != 1 || !path_is_c(files->items[0].path))
        return fail_input(
            slot->err, "takes one .c file, not '%s'; list what it needs under `provided`", value);
    return 0;
}

static int read_checker_files(const struct slot *slot, const char *value)
{
    return read_files(slot, value, own_files_add_data);
}

static void release_files(void *field)
{
    files_release(field);
}

const struct setting_kind as_provided = {read_provided, NULL, release_files, true},
                          as_c_file = {read_c_file, NULL, release_files, true},
                          as_checker_files = {read_checker_files, NULL, release_files, true};
