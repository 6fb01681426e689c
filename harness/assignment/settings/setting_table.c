#include <stddef.h>
#include <string.h>

#include "assignment/settings/plan.h"
#include "assignment/settings/setting.h"

#define FIELD_OF(type, name) .offset = offsetof(type, name), .size = sizeof(((type *)0)->name)
#define FIELD(name) FIELD_OF(struct assignment, name)
#define PLAN(name) FIELD_OF(struct suite_plan, name)
#define CHOICES(...) .choices = ((const char *const[]){__VA_ARGS__, NULL})
#define LIMIT(name, low, high)                                                                     \
    "limits", #name, FOR_JUDGING, &as_whole, FIELD(limits.name), .least = (low), .most = (high)

const struct setting settings_table[] = {
    {"assignment", "format", FOR_LOADING, &as_format, .offset = 0},
    {"assignment", "title", FOR_MARKS, &as_text, FIELD(title)},
    {"assignment", "source", FOR_LOADING, &as_source, FIELD(sources)},
    {"assignment", "sources", FOR_JUDGING, &as_sources, FIELD(sources)},
    {"assignment", "provided", FOR_JUDGING, &as_provided, FIELD(provided)},
    {"assignment", "driver", FOR_JUDGING, &as_c_file, FIELD(driver)},
    {"assignment", "tests", FOR_JUDGING, &as_c_file, FIELD(tests)},
    {"assignment", "exercise", FOR_JUDGING, &as_exercise, .offset = 0},
    {"assignment", "solution", FOR_GATHERING, &as_text, PLAN(solution)},
    {"assignment", "generator", FOR_LOADING, &as_command, FIELD(generator)},
    {"assignment", "seed", FOR_JUDGING, &as_whole, FIELD(seed), .initial = "1", .most = INT64_MAX},
    {"assignment", "private_seed", FOR_JUDGING, &as_switch, FIELD(private_seed)},
    {"assignment", "random_count", FOR_JUDGING, &as_whole, FIELD(random_count), .initial = "100",
     .most = 100000},
    {"assignment", "reading", FOR_JUDGING, &as_reading, FIELD(reading)},
    {"assignment", "compare", FOR_JUDGING, &as_choice, FIELD(comparison),
     CHOICES("tokens", "lines", "exact")},
    {"assignment", "tolerance", FOR_JUDGING, &as_tolerance, FIELD(tolerance)},
    {"assignment", "ignore", FOR_JUDGING, &as_ignored, .offset = 0},
    {"assignment", "prompts", FOR_JUDGING, &as_words, FIELD(prompts)},
    {"assignment", "checker", FOR_JUDGING, &as_words, FIELD(checker)},
    {"assignment", "checker_files", FOR_JUDGING, &as_checker_files, FIELD(checker_files)},
    {"assignment", "leaks", FOR_JUDGING, &as_choice, FIELD(leaks),
     CHOICES("lost", "unfreed", "ignore")},
    {"assignment", "forbid", FOR_JUDGING, &as_names, FIELD(forbid)},
    {"assignment", "require", FOR_JUDGING, &as_names, FIELD(require)},
    {"assignment", "hints", FOR_MARKS, &as_switch, FIELD(hints), .initial = "yes"},
    {"assignment", "compiler", FOR_JUDGING, &as_text, FIELD(compiler), .initial = "gcc"},
    {"assignment", "flags", FOR_JUDGING, &as_flags, FIELD(flags)},
    {"assignment", "hidden", FOR_GATHERING, &as_patterns, PLAN(hidden)},
    {"assignment", "skip", FOR_GATHERING, &as_patterns, PLAN(skip)},
    {"assignment", "default_group", FOR_GATHERING, &as_group_name, PLAN(default_group),
     .initial = "cases"},
    {"assignment", "cases", FOR_GATHERING, &as_path, PLAN(cases_folder)},
    {"assignment", "verbatim", FOR_JUDGING, &as_switch, FIELD(verbatim)},

    {"points", "memory", FOR_MARKS, &as_points, FIELD(memory_points), .initial = "20"},
    {"points", "functions", FOR_MARKS, &as_points, FIELD(function_points)},
    {"points", "rules", FOR_MARKS, &as_points, FIELD(rule_points)},
    {"points", "format_penalty", FOR_MARKS, &as_format_penalty, FIELD(format_penalty)},
    {"points", "repair_penalty", FOR_MARKS, &as_points, FIELD(repair_penalty)},

    {"late", "deadline", FOR_MARKS, &as_deadline, FIELD(late.deadline)},
    {"late", "penalty", FOR_MARKS, &as_late_penalty, FIELD(late)},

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

void *setting_field(const struct setting *setting, const struct assignment *assignment)
{
    return (char *)assignment + setting->offset;
}

int setting_read(const struct setting *setting, struct assignment *assignment, const char *value,
                 struct error *err)
{
    struct slot slot = {setting, assignment, setting_field(setting, assignment), .err = err};

    return setting->kind->read(&slot, value);
}

char *setting_write(const struct setting *setting, const struct assignment *assignment)
{
    struct slot slot = {setting, (struct assignment *)assignment,
                        .field = setting_field(setting, assignment)};

    return setting->kind->write(&slot);
}
