#include "assignment/settings/check.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "assignment/settings/own_files.h"
#include "assignment/settings/setting.h"
#include "assignment/settings/suggester_files.h"
#include "assignment/settings/unity_files.h"
#include "assignment/settings/value.h"
#include "base/file.h"
#include "base/text.h"

/* Keys of [assignment] that need, or rule out, another. */
static const struct {
    const char *key, *other;
    bool needed;
    const char *problem;
} pairs[] = {
    {"sources", "source", false, "takes the place of `source`; keep one"},
    {"solution", "exercise", false,
     "cannot go with `exercise`, which makes its own cases and answers"},
    {"generator", "exercise", false,
     "cannot go with `exercise`, which makes its own cases and answers"},
    {"checker", "exercise", false, "cannot go with `exercise`, which judges its own answers"},
    {"generator", "solution", true, "needs a `solution` to make the expected outputs"},
    {"checker_files", "checker", true, "needs a `checker`"},
    {"suggester_files", "suggester", true, "needs a `suggester`"},
};

static const struct ini_entry *given(const struct ini_file *file, const char *key)
{
    return ini_file_find(file, "assignment", key);
}

/* The message in `err` is the cause. */
static int refuse(const struct ini_entry *entry, struct error *err)
{
    (void)fail_input(err, "cannot be used: %s", err->message);
    return ini_fail_at(entry, err->message, err);
}

static bool is_only_for_the_whole(const struct ini_entry *entry)
{
    static const char *const keys[] = {"parts", "hints", "repair_penalty", "deadline", "penalty"};
    const struct setting *setting = setting_find(entry->section, entry->key);

    for (size_t i = 0; setting && i < COUNT_OF(keys); i++)
        if (strcmp(setting->key, keys[i]) == 0)
            return true;
    return strcmp(entry->section, "points") == 0 && strcasestr(entry->value, "by hand");
}

static bool is_only_for_a_program(const struct ini_entry *entry)
{
    if (strcmp(entry->section, "groups") == 0 || strcmp(entry->section, "compare") == 0)
        return true;
    return setting_find(entry->section, entry->key) && !is_only_for_the_whole(entry) &&
           strcasecmp(entry->key, "title") != 0 && strcasecmp(entry->key, "format") != 0;
}

int settings_check_places(const struct ini_file *file, const struct assignment *assignment,
                          struct error *err)
{
    for (size_t i = 0; i < file->count; i++) {
        const struct ini_entry *entry = &file->entries[i];

        if (assignment->part && is_only_for_the_whole(entry))
            return ini_fail_at(
                entry, "is for the whole sheet; move it to the sheet's own " SETTINGS_FILE, err);
        if (!assignment->part && given(file, "parts") && is_only_for_a_program(entry))
            return ini_fail_at(
                entry, "cannot go with `parts`; move it to the " SETTINGS_FILE " of each part",
                err);
    }
    return 0;
}

static int check_pairs(const struct ini_file *file, const struct assignment *assignment,
                       struct error *err)
{
    for (size_t i = 0; i < COUNT_OF(pairs); i++)
        if (given(file, pairs[i].key) && (given(file, pairs[i].other) != NULL) != pairs[i].needed)
            return ini_fail_at(given(file, pairs[i].key), pairs[i].problem, err);
    if (given(file, "random_count") && assignment->random_count > 0 && !assignment->generator &&
        !assignment_knows_answers(assignment))
        return ini_fail_at(given(file, "random_count"), "needs a `generator` to make the cases",
                           err);
    if (assignment->function_points && !assignment->exercise->functions->count)
        return ini_fail_at(ini_file_find(file, "points", "functions"),
                           "cannot earn points: this exercise tests no functions", err);
    if (assignment->rule_points && !assignment->forbid.count && !assignment->require.count)
        return ini_fail_at(ini_file_find(file, "points", RULES_GROUP),
                           "cannot earn points: `forbid` and `require` name nothing", err);
    for (size_t i = 0; i < assignment->require.count; i++)
        if (strlist_has(&assignment->forbid, assignment->require.items[i]))
            return fail_input(err, "%s: '%s' is both required and forbidden",
                              given(file, "require")->place, assignment->require.items[i]);
    return 0;
}

/* A file that is provided wins over a student's copy, so none is asked for. */
static int settle_sources(const struct ini_file *file, const struct suite_plan *plan,
                          struct assignment *assignment, struct error *err)
{
    const struct files *mains[] = {&assignment->driver, &assignment->tests};
    struct strlist asked = {0};

    for (size_t i = 0; i < assignment->sources.count; i++)
        if (!files_find(&assignment->provided, assignment->sources.items[i]))
            strlist_add(&asked, assignment->sources.items[i]);
    bool all_provided = assignment->sources.count && !asked.count;
    strlist_release(&assignment->sources);
    assignment->sources = asked;
    if (all_provided)
        return ini_fail_at(given(file, "provided"), "leaves students nothing to hand in", err);
    if (!asked.count)
        return fail_input(err,
                          "%s does not say which file students hand in: put `source = NAME.c` "
                          "under [assignment]",
                          plan->path);
    for (size_t i = 0; i < COUNT_OF(mains); i++) {
        for (size_t k = 0; k < mains[i]->count; k++) {
            const char *name = mains[i]->items[k].path;

            if (strlist_has(&asked, name) || files_find(&assignment->provided, name))
                return ini_fail_at(given(file, i ? "tests" : "driver"),
                                   "has the name of a file that is handed in or provided", err);
        }
    }
    return 0;
}

static int settle_tests(const struct ini_entry *entry, struct assignment *assignment,
                        struct error *err)
{
    const struct files *tests = &assignment->tests;
    bool has_c = false;

    if (!entry)
        return 0;
    for (size_t i = 0; i < tests->count; i++)
        has_c |= path_is_c(tests->items[i].path);
    if (!has_c)
        return ini_fail_at(entry, "takes .c files; for a script's tests, write cases", err);
    return unity_files_settle(assignment, err) < 0 ? refuse(entry, err) : 0;
}

static int settle_command(const struct ini_entry *entry, const struct assignment *assignment,
                          const struct strlist *command, struct files *files, struct error *err)
{
    if (!entry)
        return 0;
    if (command->count == 0)
        return ini_fail_at(entry, "needs a command", err);
    if (path_is_c(command->items[0]))
        return ini_fail_at(entry, "takes a command; compile it, and name the program", err);
    if (value_check_no_shell(command, err) < 0 ||
        own_files_add_named_by(assignment, command, files, err) < 0)
        return refuse(entry, err);
    return 0;
}

static int settle_suggester(const struct ini_entry *entry, struct assignment *assignment,
                            struct error *err)
{
    if (!entry)
        return 0;
    if (settle_command(entry, assignment, &assignment->suggester, &assignment->suggester_files,
                       err) < 0)
        return -1;
    return suggester_files_settle(assignment, err) < 0 ? refuse(entry, err) : 0;
}

/* A prompt that is listed takes the space after it along, if there is one. */
static void settle_prompts(struct strlist *prompts)
{
    for (size_t i = 0, count = prompts->count; i < count; i++)
        if (*prompts->items[i] && !bytes_end_with(bytes_of(prompts->items[i]), " "))
            strlist_take(prompts, xasprintf("%s ", prompts->items[i]));
}

/* With none given, it is the name of the first source, or of the folder if that is a pattern. */
static void settle_title(struct assignment *assignment, const char *source)
{
    char *folder = realpath(assignment->dir, NULL);
    const char *name = folder && *path_base(folder) ? path_base(folder) : source;

    assignment->lacks_title = !assignment->title;
    if (assignment->lacks_title)
        assignment->title = strpbrk(source, PATTERN_MARKS)
                                ? text_printable_line(bytes_of(name), SIZE_MAX)
                                : xstrndup(source, strlen(source) - strlen(".c"));
    free(folder);
}

int settings_check(const struct ini_file *file, struct suite_plan *plan,
                   struct assignment *assignment, struct error *err)
{
    if (plan->parts.place) {
        settle_title(assignment, "*");
        return 0;
    }
    if (settle_tests(given(file, "tests"), assignment, err) < 0 ||
        settle_sources(file, plan, assignment, err) < 0 || check_pairs(file, assignment, err) < 0 ||
        settle_command(given(file, "checker"), assignment, &assignment->checker,
                       &assignment->checker_files, err) < 0 ||
        settle_suggester(given(file, "suggester"), assignment, err) < 0)
        return -1;
    if (plan->solution && own_files_read_solution(assignment, plan, err) < 0)
        return refuse(given(file, "solution"), err);
    assignment->sets_comparison = given(file, "compare");
    assignment->sets_prompts = given(file, "prompts");
    settle_prompts(&assignment->prompts);
    if (!assignment->generator && !assignment_knows_answers(assignment))
        assignment->random_count = 0;
    /* Otherwise a raised CPU limit would quietly be cut short by the wall clock's default. */
    if (!ini_file_find(file, "limits", "wall_ms") &&
        assignment->limits.wall_ms < 2 * assignment->limits.cpu_ms)
        assignment->limits.wall_ms = 2 * assignment->limits.cpu_ms;
    settle_title(assignment, assignment->sources.items[0]);
    return 0;
}
