#include "assignment/settings.h"

#include <stdlib.h>
#include <string.h>

#include "assignment/setting_keys.h"
#include "base/file.h"

enum {
    MOST_FILE_BYTES = 1024 * 1024,
    DEFAULT_SEED = 1,
    DEFAULT_RANDOM_COUNT = 100,
    DEFAULT_MEMORY_POINTS = 20 * TENTHS_PER_POINT,
};

static const char *const sections[] = {"assignment", "groups", "points", "limits", NULL};
static const struct exercise no_hooks;

static int fail_at(const struct ini_entry *entry, const char *problem, struct error *err)
{
    return fail_input(err, "%s: '%s' %s", entry->place, entry->key, problem);
}

static int apply_file(struct reader *reader, const struct ini_file *file)
{
    for (size_t i = 0; i < file->count; i++)
        if (setting_apply(reader, &file->entries[i]) < 0)
            return fail_at(&file->entries[i], reader->err->message, reader->err);
    return 0;
}

static int inherit(struct reader *reader, const struct exercise *exercise)
{
    struct ini_file file = {0};
    int result = 0;

    reader->assignment->exercise = exercise;
    reader->inherited = true;
    if (exercise->settings)
        result = ini_file_parse("the built-in " SETTINGS_FILE, exercise->settings->contents,
                                sections, &file, reader->err);
    if (result == 0)
        result = apply_file(reader, &file);
    reader->inherited = false;
    ini_file_release(&file);
    return result;
}

static int choose_exercise(struct reader *reader, const struct ini_file *file,
                           const struct exercise *built_in)
{
    const struct ini_entry *entry = ini_file_find(file, "assignment", "exercise");

    if (entry && strcasecmp(entry->value, built_in->name) != 0)
        return fail_input(reader->err,
                          "%s: the only built-in exercise is %s, not '%s'; an exercise of your own "
                          "needs no such line",
                          entry->place, built_in->name, entry->value);
    return entry ? inherit(reader, built_in) : 0;
}

/* What no single line shows. */
static int check_together(const struct reader *reader, const struct ini_file *file)
{
    struct assignment *assignment = reader->assignment;
    const struct ini_entry *solution = ini_file_find(file, "assignment", "solution");
    const struct ini_entry *generator = ini_file_find(file, "assignment", "generator");
    const struct ini_entry *count = ini_file_find(file, "assignment", "random_count");
    bool has_random = generator || assignment->exercise->generate;

    if (!assignment->sources.count)
        return fail_input(reader->err,
                          "%s does not say which file students hand in: put `source = NAME.c` "
                          "under [assignment]",
                          reader->plan->path);
    if ((solution || generator) && assignment->exercise->expected_output)
        return fail_at(solution ? solution : generator,
                       "cannot go with `exercise`, which makes its own cases and answers",
                       reader->err);
    if (generator && !solution)
        return fail_at(generator, "needs a `solution` to make the expected outputs", reader->err);
    if (count && assignment->random_count > 0 && !has_random)
        return fail_at(count, "needs a `generator` to make the cases", reader->err);
    if (!has_random)
        assignment->random_count = 0;
    /* Otherwise a raised CPU limit would quietly be cut short by the wall clock's default. */
    if (!ini_file_find(file, "limits", "wall_ms") &&
        assignment->limits.wall_ms < 2 * assignment->limits.cpu_ms)
        assignment->limits.wall_ms = 2 * assignment->limits.cpu_ms;
    return 0;
}

static int read_folder(struct reader *reader, const char *named, const struct exercise *built_in)
{
    bool names_file = !dir_exists(named) && strcmp(path_base(named), SETTINGS_FILE) == 0;
    size_t len = names_file ? (size_t)(path_base(named) - named) : strlen(named);
    struct ini_file file = {0};
    struct buf raw = {0};
    int result = -1;

    while (len > 1 && named[len - 1] == '/')
        len--;
    reader->assignment->dir = len ? xstrndup(named, len) : xstrdup(".");
    reader->plan->path = path_join(reader->assignment->dir, SETTINGS_FILE);
    if (file_read(reader->plan->path, MOST_FILE_BYTES, &raw, reader->err) == 0 &&
        ini_file_parse(reader->plan->path, buf_bytes(&raw), sections, &file, reader->err) == 0 &&
        choose_exercise(reader, &file, built_in) == 0 && apply_file(reader, &file) == 0)
        result = check_together(reader, &file);
    ini_file_release(&file);
    buf_release(&raw);
    return result;
}

int settings_read(const struct assignment_overrides *overrides, const struct exercise *built_in,
                  struct assignment *assignment, struct suite_plan *plan, struct error *err)
{
    struct reader reader = {.assignment = assignment, .plan = plan, .err = err};

    *assignment = (struct assignment){.exercise = &no_hooks,
                                      .seed = DEFAULT_SEED,
                                      .random_count = DEFAULT_RANDOM_COUNT,
                                      .compiler = xstrdup("gcc"),
                                      .limits = LIMITS_DEFAULT,
                                      .memory_points = DEFAULT_MEMORY_POINTS};
    *plan = (struct suite_plan){.default_group = xstrdup("cases")};
    if (!overrides->dir)
        plan->path = xstrdup("the built-in " SETTINGS_FILE);
    if ((overrides->dir ? read_folder(&reader, overrides->dir, built_in)
                        : inherit(&reader, built_in)) < 0)
        return -1;
    if (!assignment->title)
        assignment->title = xstrndup(assignment->sources.items[0],
                                     strlen(assignment->sources.items[0]) - strlen(".c"));
    return setting_apply_overrides(overrides, assignment, err);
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
    free(plan->default_group);
    patterns_release(&plan->hidden);
    patterns_release(&plan->skip);
    *plan = (struct suite_plan){0};
}
