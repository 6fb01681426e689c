#include "assignment/setting_keys.h"

#include <ctype.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

#include "assignment/value.h"
#include "base/file.h"
#include "base/text.h"

enum { MOST_TEXT_BYTES = 150, MOST_GROUP_NAME_BYTES = 40, MOST_RANDOM_CASES = 100000 };

static const char *const comparisons[] = {"tokens", "lines", "exact"};

/* clang-format off */
enum key {
    KEY_FORMAT, KEY_TITLE, KEY_SOURCE, KEY_EXERCISE, KEY_SOLUTION, KEY_GENERATOR, KEY_SEED,
    KEY_PRIVATE_SEED, KEY_RANDOM_COUNT, KEY_READING, KEY_COMPARE, KEY_TOLERANCE, KEY_COMPILER,
    KEY_FLAGS, KEY_HIDDEN, KEY_SKIP, KEY_DEFAULT_GROUP, KEY_CASES, KEY_VERBATIM,
};
static const char *const keys[] = {
    "format", "title", "source", "exercise", "solution", "generator", "seed",
    "private_seed", "random_count", "reading", "compare", "tolerance", "compiler",
    "flags", "hidden", "skip", "default_group", "cases", "verbatim",
};
/* clang-format on */

static const struct limit_key {
    const char *name;
    size_t offset;
    unsigned least, most;
} limit_keys[] = {
    {"cpu_ms", offsetof(struct limits, cpu_ms), 10, 600000},
    {"wall_ms", offsetof(struct limits, wall_ms), 10, 1200000},
    {"memory_mb", offsetof(struct limits, memory_mb), 16, 16384},
    {"output_kb", offsetof(struct limits, output_kb), 1, 65536},
    {"total_seconds", offsetof(struct limits, total_seconds), 1, 86400},
    {"source_kb", offsetof(struct limits, source_kb), 1, 16384},
    {"compile_seconds", offsetof(struct limits, compile_seconds), 1, 600},
};

static int set_text(char **slot, const char *value, struct error *err)
{
    struct bytes text = bytes_of(value);

    if (text.len == 0)
        return fail_input(err, "needs a value");
    if (text.len > MOST_TEXT_BYTES)
        return fail_input(err, "is longer than %d bytes", MOST_TEXT_BYTES);
    replace_string(slot, text_printable_line(text, SIZE_MAX));
    return 0;
}

/* The name reaches Makefiles, scripts and the compiler's command line. */
static bool is_plain_name(const char *name)
{
    for (const unsigned char *at = (const unsigned char *)name; *at; at++)
        if (!isalnum(*at) && *at < 0x80 && !strchr("._-+", *at))
            return false;
    return *name && !strchr(".-+", *name);
}

static int set_source(struct strlist *sources, const char *value, struct error *err)
{
    if (!*value)
        return fail_input(err, "needs a value");
    if (!is_plain_name(value) || !bytes_end_with(bytes_of(value), ".c"))
        return fail_input(
            err, "takes one file name with no folder or space, such as sum.c, not '%s'", value);
    strlist_release(sources);
    strlist_add(sources, value);
    return 0;
}

static int set_path(const struct reader *reader, char **slot, const char *value)
{
    if (set_text(slot, value, reader->err) < 0)
        return -1;
    if (**slot != '/')
        replace_string(slot, path_join(reader->assignment->dir, *slot));
    return 0;
}

static int set_words(struct strlist *words, const char *value, struct error *err)
{
    strlist_release(words);
    if (ini_split_words(value, words, err) < 0)
        return fail_input(err, "cannot be split into words: %s", err->message);
    return 0;
}

static int set_flags(struct strlist *flags, const char *value, struct error *err)
{
    if (set_words(flags, value, err) < 0)
        return -1;
    if (flags->count && flags->items[0][0] != '-')
        return fail_input(err, "takes options for the compiler, such as -DSIZE=4, not '%s'", value);
    return 0;
}

static int set_generator(char **slot, const char *value, struct error *err)
{
    struct strlist words = {0};
    int result = set_words(&words, value, err);

    if (result == 0 && words.count == 0)
        result = fail_input(err, "needs a command");
    replace_string(slot, xstrdup(value));
    strlist_release(&words);
    return result;
}

static int set_patterns(struct patterns *patterns, const struct ini_entry *entry, struct error *err)
{
    struct strlist words = {0};
    int result = set_words(&words, entry->value, err);

    strlist_release(&patterns->words);
    replace_string(&patterns->place, xstrdup(entry->place));
    for (size_t i = 0; i < words.count; i++) {
        /* Commas part the items too, except in a pattern that spells out one whole name. */
        const char *separators = words.items[i][0] == '/' ? "" : ",";

        for (char *rest = words.items[i], *item; (item = strsep(&rest, separators));)
            if (*item)
                strlist_add(&patterns->words, item);
    }
    strlist_release(&words);
    return result;
}

static int set_reading(struct assignment *assignment, const char *value, struct error *err)
{
    const char *choices[MAX_READINGS + 1] = {0};
    size_t count = 0;

    for (; count < MAX_READINGS && assignment->exercise->readings[count]; count++)
        choices[count] = assignment->exercise->readings[count];
    if (count == 0)
        return fail_input(err, "does not apply: this exercise has only one reading");
    choices[count] = "either";
    int choice = value_choice(value, choices, count + 1, err);
    assignment->reading = choice == (int)count ? ANY_READING : choice;
    return choice < 0 ? -1 : 0;
}

static int set_comparison(struct assignment *assignment, const char *value, struct error *err)
{
    int choice = value_choice(value, comparisons, COUNT_OF(comparisons), err);

    if (choice < 0)
        return -1;
    assignment->comparison = (enum comparison)choice;
    return 0;
}

static int check_group_name(const char *name, struct error *err)
{
    static const char *const reserved[] = {"memory", "functions", "format_penalty"};

    if (value_choice(name, reserved, COUNT_OF(reserved), err) >= 0)
        return fail_input(err, "cannot name a group: '%s' has its own meaning in [points]", name);
    if (!is_plain_name(name) || strlen(name) > MOST_GROUP_NAME_BYTES)
        return fail_input(err, "cannot name a group: use up to %d letters, digits, '-' and '_'",
                          MOST_GROUP_NAME_BYTES);
    return 0;
}

static int set_key(const struct reader *reader, enum key key, const struct ini_entry *entry)
{
    struct assignment *assignment = reader->assignment;
    struct suite_plan *plan = reader->plan;
    struct error *err = reader->err;
    const char *value = entry->value;
    uint64_t number;

    switch (key) {
    case KEY_FORMAT:
        if (value_whole(value, SETTINGS_FORMAT, SETTINGS_FORMAT, &number, err) < 0)
            return fail_input(err, "is '%s', and this cgrade reads only format %d", value,
                              SETTINGS_FORMAT);
        return 0;
    case KEY_TITLE:
        return set_text(&assignment->title, value, err);
    case KEY_SOURCE:
        return set_source(&assignment->sources, value, err);
    case KEY_EXERCISE:
        return 0; /* choose_exercise() has read it */
    case KEY_SOLUTION:
        return set_path(reader, &assignment->solution, value);
    case KEY_GENERATOR:
        return set_generator(&assignment->generator, value, err);
    case KEY_SEED:
        return value_whole(value, 0, INT64_MAX, &assignment->seed, err);
    case KEY_PRIVATE_SEED:
        return value_switch(value, &assignment->private_seed, err);
    case KEY_RANDOM_COUNT:
        if (value_whole(value, 0, MOST_RANDOM_CASES, &number, err) < 0)
            return -1;
        assignment->random_count = (size_t)number;
        return 0;
    case KEY_READING:
        return set_reading(assignment, value, err);
    case KEY_COMPARE:
        return set_comparison(assignment, value, err);
    case KEY_TOLERANCE:
        return value_tolerance(value, &assignment->tolerance, err);
    case KEY_COMPILER:
        return set_text(&assignment->compiler, value, err);
    case KEY_FLAGS:
        return set_flags(&assignment->flags, value, err);
    case KEY_HIDDEN:
        return set_patterns(&plan->hidden, entry, err);
    case KEY_SKIP:
        return set_patterns(&plan->skip, entry, err);
    case KEY_DEFAULT_GROUP:
        if (set_text(&plan->default_group, value, err) < 0)
            return -1;
        return check_group_name(plan->default_group, err);
    case KEY_CASES:
        return set_path(reader, &plan->cases_folder, value);
    case KEY_VERBATIM:
        return value_switch(value, &plan->verbatim, err);
    }
    return 0;
}

static const struct limit_key *find_limit(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(limit_keys); i++)
        if (strcasecmp(name, limit_keys[i].name) == 0)
            return &limit_keys[i];
    return NULL;
}

static int set_assignment_key(const struct reader *reader, const struct ini_entry *entry)
{
    int key = value_choice(entry->key, keys, COUNT_OF(keys), reader->err);

    if (key >= 0)
        return set_key(reader, (enum key)key, entry);
    if (find_limit(entry->key))
        return fail_input(reader->err, "belongs in the section [limits]");
    return fail_input(reader->err, "is an unknown key: [assignment] %s", reader->err->message);
}

static int set_limit(struct limits *limits, const struct ini_entry *entry, struct error *err)
{
    const struct limit_key *key = find_limit(entry->key);
    const char *names[COUNT_OF(limit_keys)];
    uint64_t number;

    if (!key) {
        for (size_t i = 0; i < COUNT_OF(limit_keys); i++)
            names[i] = limit_keys[i].name;
        value_choice(entry->key, names, COUNT_OF(names), err);
        return fail_input(err, "is an unknown key: [limits] %s", err->message);
    }
    if (value_whole(entry->value, key->least, key->most, &number, err) < 0)
        return -1;
    *(unsigned *)((char *)limits + key->offset) = (unsigned)number;
    return 0;
}

/* Finds or adds the rule for the group that the entry's key names. */
static struct group_rule *rule_for(const struct reader *reader, const struct ini_entry *entry)
{
    struct suite_plan *plan = reader->plan;

    if (check_group_name(entry->key, reader->err) < 0)
        return NULL;
    for (size_t i = 0; i < plan->rule_count; i++)
        if (strcasecmp(plan->rules[i].name, entry->key) == 0)
            return &plan->rules[i];

    struct group_rule *rule = APPEND(plan->rules, plan->rule_count);
    *rule = (struct group_rule){.name = xstrdup(entry->key),
                                .place = xstrdup(entry->place),
                                .inherited = reader->inherited,
                                .points = POINTS_UNSET};
    return rule;
}

static int set_points(const struct reader *reader, const struct ini_entry *entry)
{
    struct assignment *assignment = reader->assignment;
    tenths points;

    if (value_points(entry->value, &points, reader->err) < 0)
        return -1;
    if (strcasecmp(entry->key, "memory") == 0) {
        assignment->memory_points = points;
    } else if (strcasecmp(entry->key, "format_penalty") == 0) {
        assignment->format_penalty = points;
        assignment->has_format_penalty = true;
    } else if (strcasecmp(entry->key, "functions") == 0) {
        if (points > 0 && !assignment->exercise->function_suite)
            return fail_input(reader->err, "cannot earn points: this exercise tests no functions");
        assignment->function_points = points;
    } else {
        struct group_rule *rule = rule_for(reader, entry);

        if (!rule)
            return -1;
        rule->points = points;
    }
    return 0;
}

static int set_group(struct reader *reader, const struct ini_entry *entry)
{
    struct group_rule *rule = rule_for(reader, entry);

    if (!rule || set_patterns(&rule->patterns, entry, reader->err) < 0)
        return -1;
    rule->rank = reader->group_lines++;
    return rule->patterns.words.count ? 0 : fail_input(reader->err, "needs names or patterns");
}

int setting_apply(struct reader *reader, const struct ini_entry *entry)
{
    if (strcmp(entry->section, "limits") == 0)
        return set_limit(&reader->assignment->limits, entry, reader->err);
    if (strcmp(entry->section, "points") == 0)
        return set_points(reader, entry);
    if (strcmp(entry->section, "groups") == 0)
        return set_group(reader, entry);
    return set_assignment_key(reader, entry);
}

int setting_apply_overrides(const struct assignment_overrides *overrides,
                            struct assignment *assignment, struct error *err)
{
    if (overrides->seed && value_whole(overrides->seed, 0, INT64_MAX, &assignment->seed, err) < 0)
        return fail_input(err, "--seed %s", err->message);
    if (overrides->seed)
        assignment->private_seed = true;
    if (overrides->reading && set_reading(assignment, overrides->reading, err) < 0)
        return fail_input(err, "--reading %s", err->message);
    if (overrides->comparison && set_comparison(assignment, overrides->comparison, err) < 0)
        return fail_input(err, "--compare %s", err->message);
    return 0;
}

void settings_write_common(const struct assignment *assignment, struct buf *out)
{
    const struct exercise *exercise = assignment->exercise;

    buf_add_string(out, "[limits]\n");
    for (size_t i = 0; i < COUNT_OF(limit_keys); i++)
        buf_printf(out, "%s = %u\n", limit_keys[i].name,
                   *(const unsigned *)((const char *)&assignment->limits + limit_keys[i].offset));
    buf_printf(out, "\n[assignment]\nformat = %d\ntitle = %s\nsource = %s\n", SETTINGS_FORMAT,
               assignment->title, assignment->sources.items[0]);
    if (exercise->name)
        buf_printf(out, "exercise = %s\nrandom_count = %zu\n", exercise->name,
                   assignment->random_count);
    if (exercise->readings[0])
        buf_printf(out, "reading = %s\n",
                   assignment->reading == ANY_READING ? "either"
                                                      : exercise->readings[assignment->reading]);
    buf_printf(out, "compare = %s\ntolerance = %.15g\ncompiler = %s\n",
               comparisons[assignment->comparison], assignment->tolerance, assignment->compiler);
    if (assignment->flags.count)
        ini_write_words(out, "flags", &assignment->flags);
}

void settings_write_points(const struct assignment *assignment, const struct group *groups,
                           size_t group_count, struct buf *out)
{
    buf_add_string(out, "\n[points]\n");
    for (size_t i = 0; i < group_count; i++)
        buf_printf(out, "%s = %s\n", groups[i].name, tenths_text(groups[i].points).text);
    buf_printf(out, "memory = %s\nfunctions = %s\nformat_penalty = %s\n",
               tenths_text(assignment->memory_points).text,
               tenths_text(assignment->function_points).text,
               tenths_text(assignment->format_penalty).text);
}
