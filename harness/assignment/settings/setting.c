#include "assignment/settings/setting.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "assignment/settings/own_files.h"
#include "assignment/settings/value.h"
#include "base/file.h"
#include "base/formats/timestamp.h"
#include "base/text.h"

enum { SETTINGS_FORMAT = 1, MOST_TEXT_BYTES = 1000 };

#define FIELD(name) MEMBER(assignment, name)
#define PLAN(name) MEMBER(suite_plan, name)
#define CHOICES(array) .choices = (array), .choice_count = COUNT_OF(array)
#define LIMIT(name, low, high)                                                                     \
    "limits", #name, FOR_JUDGING, AS_WHOLE, FIELD(limits.name), .least = (low), .most = (high)

static const char *const leak_rules[] = {"lost", "unfreed", "ignore"};

const struct setting settings_table[] = {
    {"assignment", "format", FOR_LOADING, AS_FORMAT, .offset = 0},
    {"assignment", "title", FOR_MARKS, AS_TEXT, FIELD(title)},
    {"assignment", "parts", FOR_GATHERING, AS_PATTERNS, PLAN(parts.words)},
    {"assignment", "source", FOR_LOADING, AS_SOURCE, FIELD(sources)},
    {"assignment", "sources", FOR_JUDGING, AS_SOURCES, FIELD(sources)},
    {"assignment", "provided", FOR_JUDGING, AS_PROVIDED, FIELD(provided)},
    {"assignment", "driver", FOR_JUDGING, AS_C_FILE, FIELD(driver)},
    {"assignment", "tests", FOR_JUDGING, AS_PROVIDED, FIELD(tests)},
    {"assignment", "exercise", FOR_JUDGING, AS_EXERCISE, .offset = 0},
    {"assignment", "solution", FOR_GATHERING, AS_TEXT, PLAN(solution)},
    {"assignment", "generator", FOR_LOADING, AS_COMMAND, FIELD(generator)},
    {"assignment", "seed", FOR_JUDGING, AS_WHOLE, FIELD(seed), .most = INT64_MAX},
    {"assignment", "private_seed", FOR_JUDGING, AS_SWITCH, FIELD(private_seed)},
    {"assignment", "random_count", FOR_JUDGING, AS_WHOLE, FIELD(random_count), .most = 100000},
    {"assignment", "reading", FOR_JUDGING, AS_READING, FIELD(reading)},
    {"assignment", "compare", FOR_JUDGING, AS_CHOICE, FIELD(comparison), CHOICES(comparison_names)},
    {"assignment", "tolerance", FOR_JUDGING, AS_TOLERANCE, FIELD(tolerance)},
    {"assignment", "ignore", FOR_JUDGING, AS_IGNORED, .offset = 0},
    {"assignment", "prompts", FOR_JUDGING, AS_WORDS, FIELD(prompts)},
    {"assignment", "checker", FOR_JUDGING, AS_WORDS, FIELD(checker)},
    {"assignment", "checker_files", FOR_JUDGING, AS_DATA, FIELD(checker_files)},
    {"assignment", "leaks", FOR_JUDGING, AS_CHOICE, FIELD(leaks), CHOICES(leak_rules)},
    {"assignment", "forbid", FOR_JUDGING, AS_NAMES, FIELD(forbid)},
    {"assignment", "require", FOR_JUDGING, AS_NAMES, FIELD(require)},
    {"assignment", "hints", FOR_MARKS, AS_SWITCH, FIELD(hints)},
    {"assignment", "suggester", FOR_MARKS, AS_WORDS, FIELD(suggester)},
    {"assignment", "suggester_files", FOR_MARKS, AS_DATA, FIELD(suggester_files)},
    {"assignment", "compiler", FOR_JUDGING, AS_TEXT, FIELD(compiler)},
    {"assignment", "flags", FOR_JUDGING, AS_FLAGS, FIELD(flags)},
    {"assignment", "hidden", FOR_GATHERING, AS_PATTERNS, PLAN(hidden.words)},
    {"assignment", "skip", FOR_GATHERING, AS_PATTERNS, PLAN(skip.words)},
    {"assignment", "credit", FOR_GATHERING, AS_PATTERNS, PLAN(credit.words)},
    {"assignment", "default_group", FOR_GATHERING, AS_GROUP_NAME, PLAN(default_group)},
    {"assignment", "cases", FOR_GATHERING, AS_PATH, PLAN(cases_folder)},
    {"assignment", "verbatim", FOR_JUDGING, AS_SWITCH, FIELD(verbatim)},

    {"points", "memory", FOR_MARKS, AS_POINTS, FIELD(memory_points)},
    {"points", "functions", FOR_MARKS, AS_POINTS, FIELD(function_points)},
    {"points", "rules", FOR_MARKS, AS_POINTS, FIELD(rule_points)},
    {"points", "format_penalty", FOR_MARKS, AS_FORMAT_PENALTY, FIELD(format_penalty)},
    {"points", "repair_penalty", FOR_MARKS, AS_POINTS, FIELD(repair_penalty)},

    {"late", "deadline", FOR_MARKS, AS_DEADLINE, FIELD(late.deadline)},
    {"late", "penalty", FOR_MARKS, AS_LATE_PENALTY, FIELD(late)},

    {LIMIT(cpu_ms, 10, 600000)},
    {LIMIT(wall_ms, 10, 1200000)},
    {LIMIT(memory_mb, 16, 16384)},
    {LIMIT(output_kb, 1, 65536)},
    {LIMIT(total_seconds, 1, 86400)},
    {LIMIT(source_kb, 1, 16384)},
    {LIMIT(compile_seconds, 1, 600)},
    {0},
};

const struct setting *setting_find(const char *section, const char *key)
{
    for (const struct setting *setting = settings_table; setting->key; setting++)
        if ((!section || strcmp(setting->section, section) == 0) &&
            strcasecmp(setting->key, key) == 0)
            return setting;
    return NULL;
}

static int read_text(const char *value, char **text, struct error *err)
{
    if (!*value)
        return fail_input(err, "needs a value");
    replace_string(text, text_printable_line(bytes_of(value), SIZE_MAX));
    if (strlen(*text) > MOST_TEXT_BYTES)
        return fail_input(err, "is longer than %d bytes", MOST_TEXT_BYTES);
    return 0;
}

static int read_command(const char *value, char **command, struct error *err)
{
    struct strlist words = {0};
    int result = value_words(value, &words, err);

    if (result == 0 && words.count == 0)
        result = fail_input(err, "needs a command");
    replace_string(command, xstrdup(value));
    strlist_release(&words);
    return result;
}

static int read_flags(const char *value, struct strlist *flags, struct error *err)
{
    if (value_words(value, flags, err) < 0)
        return -1;
    if (flags->count && flags->items[0][0] != '-')
        return fail_input(err, "takes options for the compiler, such as -DSIZE=4, not '%s'", value);
    return 0;
}

static bool is_identifier(const char *name)
{
    for (const unsigned char *at = (const unsigned char *)name; *at; at++)
        if (!isalnum(*at) && *at != '_')
            return false;
    return *name && !isdigit((unsigned char)*name);
}

static int read_names(const char *value, struct strlist *names, struct error *err)
{
    if (value_list(value, names, err) < 0)
        return -1;
    for (size_t i = 0; i < names->count; i++)
        if (!is_identifier(names->items[i]))
            return fail_input(err, "takes bare names, such as qsort, not '%s'", names->items[i]);
    return 0;
}

static int read_source(const char *value, struct strlist *names, struct error *err)
{
    if (!*value)
        return fail_input(err, "needs a value");
    if (!value_is_plain_name(value, "") || !path_is_c(value))
        return fail_input(err,
                          "takes one file name that ends in .c, with no folder or space, such as "
                          "sum.c, not '%s'; "
                          "`sources` takes several",
                          value);
    strlist_release(names);
    strlist_add(names, value);
    return 0;
}

static int read_sources(const char *value, struct strlist *names, struct error *err)
{
    if (value_list(value, names, err) < 0)
        return -1;
    for (size_t i = 0; i < names->count; i++) {
        struct bytes name = bytes_of(names->items[i]);

        if (strcasestr(name.data, "makefile"))
            return fail_input(err,
                              "cannot take '%s': cgrade compiles the files itself, and runs "
                              "no student's makefile. Put its options under `flags`",
                              name.data);
        if (!value_is_plain_name(name.data, PATTERN_MARKS "]!") ||
            !(bytes_end_with(name, ".c") || bytes_end_with(name, ".h") ||
              bytes_end_with(name, ".[ch]")))
            return fail_input(err,
                              "takes names or patterns of .c and .h files with no folder or "
                              "space, such as list.c or *.h, not '%s'",
                              name.data);
    }
    return names->count ? 0 : fail_input(err, "needs a value");
}

static int read_files(enum setting_kind kind, const char *value,
                      const struct assignment *assignment, struct files *files, struct error *err)
{
    struct strlist names = {0};
    int result = value_list(value, &names, err);

    for (size_t i = 0; result == 0 && i < names.count; i++) {
        result = kind == AS_DATA ? own_files_add_data(assignment, names.items[i], files, err)
                                 : own_files_add_code(assignment, names.items[i], files, err);
        if (result < 0)
            (void)fail_input(err, "cannot be used: %s", err->message);
    }
    strlist_release(&names);
    if (result == 0 && kind == AS_C_FILE && (files->count != 1 || !path_is_c(files->items[0].path)))
        return fail_input(err, "takes one .c file, not '%s'; list what it needs under `provided`",
                          value);
    return result;
}

static int read_whole(const struct setting *setting, const char *value, void *field,
                      struct error *err)
{
    uint64_t number;

    if (value_whole(value, setting->least, setting->most, &number, err) < 0)
        return -1;
    if (setting->size == sizeof number)
        *(uint64_t *)field = number;
    else
        *(unsigned *)field = (unsigned)number;
    return 0;
}

static int read_reading(const char *value, struct assignment *assignment, struct error *err)
{
    const char *const *readings = assignment->exercise->readings;
    const char *choices[] = {readings[0], readings[1], "either"};

    if (!readings[0])
        return fail_input(err, "does not apply: this exercise has only one reading");
    int choice = value_choice(value, choices, COUNT_OF(choices), err);
    assignment->reading = choice == 1;
    assignment->accepts_either = choice == MAX_READINGS;
    return choice < 0 ? -1 : 0;
}

static int read_ignored(const char *value, struct assignment *assignment, struct error *err)
{
    static const char *const choices[] = {"case", "prompts", "punctuation"};
    bool *ignored[] = {&assignment->ignore_case, &assignment->ignore_prompts,
                       &assignment->ignore_punctuation};
    struct strlist words = {0};
    int result = value_list(value, &words, err);

    for (size_t i = 0; result >= 0 && i < words.count; i++) {
        result = value_choice(words.items[i], choices, COUNT_OF(choices), err);
        if (result >= 0)
            *ignored[result] = true;
    }
    strlist_release(&words);
    return result < 0 ? -1 : 0;
}

int setting_read(const struct setting *setting, const char *value, struct assignment *assignment,
                 struct suite_plan *plan, struct error *err)
{
    void *field =
        (setting->use == FOR_GATHERING ? (char *)plan : (char *)assignment) + setting->offset;
    uint64_t format;
    int choice;

    switch (setting->kind) {
    case AS_TEXT:
        return read_text(value, field, err);
    case AS_PATH:
        if (read_text(value, field, err) < 0)
            return -1;
        replace_string(field, assignment_path(assignment, *(char **)field));
        return 0;
    case AS_COMMAND:
        return read_command(value, field, err);
    case AS_GROUP_NAME:
        return read_text(value, field, err) < 0 ? -1 : value_group_name(value, err);
    case AS_DEADLINE:
        if (deadline_parse(value, &(struct deadline){0}, err) < 0)
            return fail_input(err, "takes a time such as 2026-03-02 17:00, not '%s'", value);
        return read_text(value, field, err);
    case AS_WORDS:
        return value_words(value, field, err);
    case AS_FLAGS:
        return read_flags(value, field, err);
    case AS_NAMES:
        return read_names(value, field, err);
    case AS_SOURCE:
        return read_source(value, field, err);
    case AS_SOURCES:
        return read_sources(value, field, err);
    case AS_PATTERNS:
        return value_list(value, field, err);
    case AS_PROVIDED:
    case AS_C_FILE:
    case AS_DATA:
        return read_files(setting->kind, value, assignment, field, err);
    case AS_WHOLE:
        return read_whole(setting, value, field, err);
    case AS_SWITCH:
        return value_switch(value, field, err);
    case AS_CHOICE:
        choice = value_choice(value, setting->choices, setting->choice_count, err);
        if (choice >= 0)
            *(unsigned *)field = (unsigned)choice;
        return choice < 0 ? -1 : 0;
    case AS_POINTS:
        return value_points(value, field, err);
    case AS_TOLERANCE:
        return value_tolerance(value, field, err);
    case AS_FORMAT:
        if (value_whole(value, SETTINGS_FORMAT, SETTINGS_FORMAT, &format, err) < 0)
            return fail_input(err, "is '%s', and this cgrade reads only format %d", value,
                              SETTINGS_FORMAT);
        return 0;
    case AS_EXERCISE:
        /* Other settings depend on the exercise, so it has been chosen already, by this value. */
        return assignment->exercise->name ? 0
                                          : fail_input(err, "names no exercise that is built in");
    case AS_READING:
        return read_reading(value, assignment, err);
    case AS_IGNORED:
        return read_ignored(value, assignment, err);
    case AS_FORMAT_PENALTY:
        assignment->has_format_penalty = true;
        return value_points(value, field, err);
    case AS_LATE_PENALTY:
        return value_late_penalty(value, field, err);
    }
    return 0;
}

struct files *setting_files(const struct setting *setting, const struct assignment *assignment)
{
    return setting->kind == AS_PROVIDED || setting->kind == AS_C_FILE || setting->kind == AS_DATA
               ? (struct files *)((const char *)assignment + setting->offset)
               : NULL;
}

static char *write_ignored(const struct assignment *assignment)
{
    struct strlist words = {0};

    strlist_add_words(&words, assignment->ignore_case ? "case" : "");
    strlist_add_words(&words, assignment->ignore_prompts ? "prompts" : "");
    strlist_add_words(&words, assignment->ignore_punctuation ? "punctuation" : "");

    char *text = words.count ? strlist_join(&words, " ") : NULL;
    strlist_release(&words);
    return text;
}

char *setting_write(const struct setting *setting, const struct assignment *assignment)
{
    const void *field = (const char *)assignment + setting->offset;
    const struct late_rule *late = &assignment->late;

    switch (setting->kind) {
    case AS_TEXT:
    case AS_DEADLINE:
        return xstrdup(*(char *const *)field);
    case AS_WORDS:
    case AS_FLAGS:
    case AS_NAMES:
    case AS_SOURCES:
        return ((const struct strlist *)field)->count ? value_of_words(field) : NULL;
    case AS_WHOLE:
        return xasprintf("%" PRIu64, setting->size == sizeof(uint64_t) ? *(const uint64_t *)field
                                                                       : *(const unsigned *)field);
    case AS_SWITCH:
        return xstrdup(*(const bool *)field ? "yes" : "no");
    case AS_CHOICE:
        return xstrdup(setting->choices[*(const unsigned *)field]);
    case AS_POINTS:
        return xstrdup(tenths_text(*(const tenths *)field).text);
    case AS_TOLERANCE:
        return xasprintf("%.17g", *(const double *)field);
    case AS_EXERCISE:
        return xstrdup(assignment->exercise->name);
    case AS_READING:
        return xstrdup(assignment->accepts_either ? "either" : assignment_reading_name(assignment));
    case AS_IGNORED:
        return write_ignored(assignment);
    case AS_FORMAT_PENALTY:
        return assignment->has_format_penalty
                   ? xstrdup(tenths_text(assignment->format_penalty).text)
                   : NULL;
    case AS_LATE_PENALTY:
        return xasprintf("%s%s%s", tenths_text(late->amount).text, late->is_percent ? "%" : "",
                         late->per_day ? " a day" : "");
    default:
        return NULL;
    }
}
