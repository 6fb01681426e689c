#include "assignment/settings/settings.h"

#include <stdlib.h>
#include <string.h>

#include "assignment/settings/check.h"
#include "assignment/settings/ini_file.h"
#include "assignment/settings/rubric_lines.h"
#include "assignment/settings/setting.h"
#include "assignment/settings/value.h"
#include "base/file.h"

#define BUILT_IN_PATH "the built-in " SETTINGS_FILE
enum { MOST_FILE_BYTES = 1024 * 1024 };

struct reader {
    struct assignment *assignment;
    struct suite_plan *plan;
    const struct ini_file *file;
    bool inherited; /* reading the exercise's own settings */
    size_t group_lines;
    struct error *err;
};

char *settings_folder(const char *named)
{
    bool names_file = !dir_exists(named) && strcmp(path_base(named), SETTINGS_FILE) == 0;
    size_t len = names_file ? (size_t)(path_base(named) - named) : strlen(named);

    while (len > 1 && named[len - 1] == '/')
        len--;
    return len ? xstrndup(named, len) : xstrdup(".");
}

void settings_start(struct assignment *assignment, const char *exercise_name,
                    const struct exercise *built_in)
{
    bool is_built_in =
        exercise_name && built_in->name && strcasecmp(exercise_name, built_in->name) == 0;

    assignment->exercise = is_built_in ? built_in : &plain_exercise;
    assignment->seed = 1;
    assignment->random_count = 100;
    assignment->hints = true;
    assignment->compiler = xstrdup("gcc");
    assignment->memory_points = 20 * TENTHS_PER_POINT;
    assignment->limits = LIMITS_DEFAULT;
}

int settings_take_exercise_seed(struct assignment *assignment, struct error *err)
{
    const struct embedded_file *own = assignment->exercise->settings;
    struct ini_file file = {0};
    int result = ini_file_parse(BUILT_IN_PATH, own->contents, &file, err);
    const struct ini_entry *seed = ini_file_find(&file, "assignment", "seed");

    if (result == 0 && seed)
        result =
            setting_read(setting_find("assignment", "seed"), seed->value, assignment, NULL, err);
    ini_file_release(&file);
    return result;
}

/* Finds or adds the rule for the group that the entry's key names. */
static struct group_rule *rule_for(const struct reader *reader, const struct ini_entry *entry)
{
    struct suite_plan *plan = reader->plan;
    bool may_be_tcase = ini_file_find(reader->file, "assignment", "tests");
    char *name = may_be_tcase ? value_as_group_name(entry->key) : xstrdup(entry->key);
    struct group_rule *rule = NULL;

    for (size_t i = 0; i < plan->rule_count; i++)
        if (strcasecmp(plan->rules[i].name, name) == 0)
            rule = &plan->rules[i];
    if (!rule && value_group_name(name, reader->err) == 0) {
        rule = APPEND(plan->rules, plan->rule_count);
        *rule = (struct group_rule){.name = xstrdup(name),
                                    .place = xstrdup(entry->place),
                                    .inherited = reader->inherited,
                                    .points = POINTS_UNSET};
    }
    free(name);
    return rule;
}

static int set_group_patterns(struct reader *reader, const struct ini_entry *entry)
{
    struct group_rule *rule = rule_for(reader, entry);

    if (!rule || value_list(entry->value, &rule->patterns.words, reader->err) < 0)
        return -1;
    replace_string(&rule->patterns.place, xstrdup(entry->place));
    rule->rank = reader->group_lines++;
    return rule->patterns.words.count ? 0 : fail_input(reader->err, "needs names or patterns");
}

/* Takes the words off the end of the text, if they are there. */
static bool take_ending(char *text, const char *words)
{
    char *ending = strcasestr(text, words);

    if (!ending || ending[strlen(words)])
        return false;
    text[bytes_trim_end((struct bytes){text, (size_t)(ending - text)}).len] = '\0';
    return true;
}

static int set_group_points(const struct reader *reader, const struct ini_entry *entry)
{
    struct assignment *assignment = reader->assignment;
    char *number = xstrdup(entry->value);
    bool is_bonus = take_ending(number, "bonus"), by_hand = take_ending(number, "by hand");
    tenths points = 0;

    is_bonus = is_bonus || take_ending(number, "bonus");
    int result = value_points(number, &points, reader->err);
    free(number);
    if (result < 0)
        return -1;
    if (by_hand) {
        *APPEND(assignment->hand_groups, assignment->hand_group_count) =
            (struct group){.name = xstrdup(entry->key), .points = points, .is_bonus = is_bonus};
        return value_group_name(entry->key, reader->err);
    }

    struct group_rule *rule = rule_for(reader, entry);
    if (!rule)
        return -1;
    rule->points = points;
    rule->is_bonus = is_bonus;
    return 0;
}

static int set_comparison(const struct reader *reader, const struct ini_entry *entry)
{
    struct compare_rule *rule =
        APPEND(reader->plan->compare_rules, reader->plan->compare_rule_count);
    int choice = value_choice(entry->value, comparison_names, COMPARISON_COUNT, reader->err);

    if (choice < 0)
        return -1;
    rule->comparison = (enum comparison)choice;
    rule->patterns.place = xstrdup(entry->place);
    return value_list(entry->key, &rule->patterns.words, reader->err);
}

/* These keys of [points] came after groups could be given their names, and a group still can. */
static bool names_a_group(const struct ini_file *file, const struct setting *setting)
{
    const struct ini_entry *fallback = ini_file_find(file, "assignment", "default_group");

    if (strcmp(setting->key, RULES_GROUP) == 0)
        return !ini_file_find(file, "assignment", "forbid") &&
               !ini_file_find(file, "assignment", "require");
    return strcmp(setting->key, "repair_penalty") == 0 &&
           (ini_file_find(file, "groups", setting->key) ||
            (fallback && strcasecmp(fallback->value, setting->key) == 0));
}

static int refuse_key(const struct ini_entry *entry, struct error *err)
{
    const struct setting *elsewhere = setting_find(NULL, entry->key);
    struct strlist keys = {0};

    for (const struct setting *setting = settings_table; setting->key; setting++)
        if (strcmp(setting->section, entry->section) == 0)
            strlist_add(&keys, setting->key);
    if (!*entry->section)
        (void)fail_input(err, "is in no section; put [%s] on a line above it",
                         elsewhere ? elsewhere->section : "assignment");
    else if (keys.count == 0)
        (void)fail_input(err,
                         "is in the unknown section [%s]; the sections are [assignment], "
                         "[groups], [compare], [points], [rubric], [late] and [limits]",
                         entry->section);
    else if (elsewhere)
        (void)fail_input(err, "belongs in the section [%s]", elsewhere->section);
    else if (value_choice(entry->key, (const char *const *)keys.items, keys.count, err) < 0)
        (void)fail_input(err, "is an unknown key: [%s] %s", entry->section, err->message);
    strlist_release(&keys);
    return -1;
}

static int apply_entry(struct reader *reader, const struct ini_entry *entry)
{
    const struct setting *setting = setting_find(entry->section, entry->key);

    if (setting && !names_a_group(reader->file, setting))
        return setting_read(setting, entry->value, reader->assignment, reader->plan, reader->err);
    if (strcmp(entry->section, "points") == 0)
        return set_group_points(reader, entry);
    if (strcmp(entry->section, "groups") == 0)
        return set_group_patterns(reader, entry);
    if (strcmp(entry->section, "compare") == 0)
        return set_comparison(reader, entry);
    return strcmp(entry->section, "rubric") == 0 ? 0 : refuse_key(entry, reader->err);
}

static void note_place(const struct ini_file *file, const char *key, struct patterns *patterns)
{
    const struct ini_entry *entry = ini_file_find(file, "assignment", key);

    if (entry)
        replace_string(&patterns->place, xstrdup(entry->place));
}

static int apply_file(struct reader *reader, const struct ini_file *file)
{
    reader->file = file;
    note_place(file, "parts", &reader->plan->parts);
    note_place(file, "hidden", &reader->plan->hidden);
    note_place(file, "skip", &reader->plan->skip);
    note_place(file, "credit", &reader->plan->credit);
    for (size_t i = 0; i < file->count; i++)
        if (apply_entry(reader, &file->entries[i]) < 0)
            return ini_fail_at(&file->entries[i], reader->err->message, reader->err);
    return rubric_lines_read(file, reader->assignment, reader->err);
}

int settings_override(const struct assignment_overrides *overrides, struct assignment *assignment,
                      struct error *err)
{
    /* In a sheet, a reading is for the parts that have two. */
    bool skips_reading = assignment->part && !assignment_reading_name(assignment);
    const char *const given[][2] = {{"seed", overrides->seed},
                                    {"reading", skips_reading ? NULL : overrides->reading},
                                    {"compare", overrides->comparison}};

    for (size_t i = 0; i < COUNT_OF(given); i++)
        if (given[i][1] && setting_read(setting_find("assignment", given[i][0]), given[i][1],
                                        assignment, NULL, err) < 0)
            return fail_input(err, "--%s %s", given[i][0], err->message);
    if (overrides->seed)
        assignment->private_seed = true;
    return 0;
}

static int apply_inherited(struct reader *reader)
{
    const struct embedded_file *own = reader->assignment->exercise->settings;
    struct ini_file file = {0};
    int result = ini_file_parse(BUILT_IN_PATH, own->contents, &file, reader->err);

    reader->inherited = true;
    if (result == 0)
        result = apply_file(reader, &file);
    reader->inherited = false;
    reader->file = NULL;
    ini_file_release(&file);
    return result;
}

/* The defaults, then the exercise's own settings, and then `file`, which is empty with no folder.
 */
static int apply_all(struct reader *reader, const struct ini_file *file,
                     const struct exercise *built_in)
{
    struct assignment *assignment = reader->assignment;
    const struct ini_entry *named = ini_file_find(file, "assignment", "exercise");

    if (named && strcasecmp(named->value, built_in->name) != 0)
        return fail_input(reader->err,
                          "%s: the only built-in exercise is %s, not '%s'; an exercise of your own "
                          "needs no such line",
                          named->place, built_in->name, named->value);
    settings_start(assignment, named || !assignment->dir ? built_in->name : NULL, built_in);
    if (settings_check_places(file, assignment, reader->err) < 0 || apply_inherited(reader) < 0 ||
        apply_file(reader, file) < 0)
        return -1;
    return assignment->dir ? settings_check(file, reader->plan, assignment, reader->err) : 0;
}

int settings_read(const struct assignment_overrides *overrides, const struct exercise *built_in,
                  struct assignment *assignment, struct suite_plan *plan, struct error *err)
{
    struct reader reader = {.assignment = assignment, .plan = plan, .err = err};
    char *dir = overrides->dir ? settings_folder(overrides->dir) : NULL;
    struct ini_file file = {0};
    struct buf raw = {0};

    *assignment = (struct assignment){.dir = dir, .part = xstrdup(overrides->part)};
    *plan =
        (struct suite_plan){.path = dir ? path_join(dir, SETTINGS_FILE) : xstrdup(BUILT_IN_PATH),
                            .default_group = xstrdup("cases")};

    bool failed = (dir && file_read(plan->path, MOST_FILE_BYTES, &raw, err) < 0) ||
                  ini_file_parse(plan->path, buf_bytes(&raw), &file, err) < 0 ||
                  apply_all(&reader, &file, built_in) < 0 ||
                  (!plan->parts.place && settings_override(overrides, assignment, err) < 0);
    ini_file_release(&file);
    buf_release(&raw);
    return failed ? -1 : 0;
}

static void patterns_release(struct patterns *patterns)
{
    strlist_release(&patterns->words);
    free(patterns->place);
}

void suite_plan_release(struct suite_plan *plan)
{
    for (size_t i = 0; i < plan->rule_count; i++) {
        free(plan->rules[i].name);
        free(plan->rules[i].place);
        patterns_release(&plan->rules[i].patterns);
    }
    free(plan->rules);
    free(plan->path);
    free(plan->cases_folder);
    free(plan->solution);
    strlist_release(&plan->solution_paths);
    free(plan->default_group);
    patterns_release(&plan->parts);
    patterns_release(&plan->hidden);
    patterns_release(&plan->skip);
    patterns_release(&plan->credit);
    for (size_t i = 0; i < plan->compare_rule_count; i++)
        patterns_release(&plan->compare_rules[i].patterns);
    free(plan->compare_rules);
}
