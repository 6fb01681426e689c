#include "package/scripts.h"

#include <stdlib.h>
#include <string.h>

#include "assignment/settings/unity_files.h"
#include "assignment/settings/value.h"
#include "base/file.h"
#include "base/text.h"
#include "compile/flags.h"
#include "compile/units.h"
#include "model/unit_case.h"
#include "source/test_files.h"

/* Takes over `value`. The scripts split a list at white space; one whose words
 * may hold anything is quoted, for them to `eval`. */
static void add_variable(struct buf *out, const char *name, char *value)
{
    buf_printf(out, "%s=", name);
    text_add_shell_word(out, value);
    buf_add_char(out, '\n');
    free(value);
}

static void add_switch(struct buf *out, const char *name, bool on)
{
    add_variable(out, name, xstrdup(on ? "yes" : ""));
}

static void add_paths(struct buf *out, const char *name, const char *folder,
                      const struct files *files)
{
    struct strlist paths = {0};

    for (size_t i = 0; i < files->count; i++)
        strlist_take(&paths, path_join(folder, files->items[i].path));
    add_variable(out, name, strlist_join(&paths, " "));
    strlist_release(&paths);
}

static void add_flags(struct buf *out, const struct assignment *assignment)
{
    struct strlist always = {0}, optional = {0}, tried = {0}, own = {0};

    flags_portable(&assignment->flags, &always, &optional);
    flags_of_instructor(&(struct build){.flags = &assignment->flags}, false, &own);
    for (size_t i = 0; i < DIALECT_COUNT && !flags_set_standard(&assignment->flags); i++)
        strlist_add(&tried, dialects[i].flags);
    add_variable(out, "compiler", xstrdup(assignment->compiler));
    add_variable(out, "dialects", strlist_join(&tried, "\n"));
    add_variable(out, "language_flags", strlist_join(&always, " "));
    add_variable(out, "optional_flags", strlist_join(&optional, " "));
    add_variable(out, "flags", value_of_words(&own));
    strlist_release(&own);
    strlist_release(&tried);
    strlist_release(&optional);
    strlist_release(&always);
}

/* A line for each sample with a comparison of its own, which comes before its path; and for each
 * that is a bonus. */
static void add_sample_lists(struct buf *out, const struct assignment *assignment)
{
    struct buf comparisons = {0}, bonuses = {0};

    for (size_t i = 0; i < assignment->suite.count; i++) {
        const struct test_case *test = &assignment->suite.cases[i];

        if (test->expected.has_comparison && assignment_case_is_public(assignment, test))
            buf_printf(&comparisons, "%s " PACKAGE_SAMPLES "/%s\n",
                       comparison_names[test->expected.comparison], test->name);
        if (test->is_bonus && assignment_case_is_public(assignment, test))
            buf_printf(&bonuses, PACKAGE_SAMPLES "/%s\n", test->name);
    }
    add_variable(out, "own_comparisons", buf_detach(&comparisons));
    add_variable(out, "bonus_cases", buf_detach(&bonuses));
}

static bool expects_prompts(const struct assignment *assignment)
{
    for (size_t i = 0; i < assignment->suite.count; i++)
        if (assignment->suite.cases[i].expected.prompts.count)
            return true;
    return assignment->prompts.count > 0;
}

/* Wrong text that costs nothing is one more thing that the comparison forgives. */
static void add_comparison(struct buf *out, const struct assignment *assignment)
{
    bool text_is_free = assignment->has_format_penalty && assignment->format_penalty == 0;

    add_variable(out, "checker", value_of_words(&assignment->checker));
    add_variable(out, "usual_compare", xstrdup(comparison_names[assignment->comparison]));
    add_switch(out, "has_tolerance", assignment->tolerance > 0);
    add_switch(out, "layout_counts", assignment->shown.layout >= LAYOUT_ROWS);
    add_switch(out, "every_space_counts", assignment->shown.layout == LAYOUT_EXACT);
    add_switch(out, "ignore_punctuation", assignment->ignore_punctuation);
    add_switch(out, "ignore_case", assignment->ignore_case);
    add_switch(out, "expects_prompts", expects_prompts(assignment));
    add_switch(out, "ignore_prompts", assignment->ignore_prompts);
    add_switch(out, "text_is_free", text_is_free);
}

/* A helper is linked into each of the `tests`, and each of those is in one list of its kind. */
static void add_test_files(struct buf *out, const struct assignment *assignment)
{
    const struct files *tests = package_public_tests(assignment);
    struct files programs = {0}, helpers = {0}, kinds[FRAMEWORK_ASSERT + 1] = {0};

    for (const struct file *file = tests->items; file < tests->items + tests->count; file++) {
        if (test_file_is_program(tests, file)) {
            files_put(&programs, file->path, bytes_of(""));
            files_put(&kinds[test_program_framework(assignment, file)], file->path, bytes_of(""));
        } else if (path_is_c(file->path)) {
            files_put(&helpers, file->path, bytes_of(""));
        }
    }
    add_paths(out, "tests", PACKAGE_SAMPLES, &programs);
    add_paths(out, "test_helpers", PACKAGE_SAMPLES, &helpers);
    add_paths(out, "check_tests", PACKAGE_SAMPLES, &kinds[FRAMEWORK_CHECK]);
    add_paths(out, "unity_tests", PACKAGE_SAMPLES, &kinds[FRAMEWORK_UNITY]);
    add_variable(out, "test_flags", xstrdup(files_find(tests, UNITY_SOURCE) ? UNITY_FLAGS : ""));
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        files_release(&kinds[i]);
    files_release(&programs);
    files_release(&helpers);
}

/* Their file may hold others, which `skip` took out of the suite. */
static void add_test_names(struct buf *out, const struct assignment *assignment)
{
    struct strlist names = {0};

    for (size_t i = 0; package_public_tests(assignment)->count && i < assignment->suite.count; i++)
        if (is_unit_case(&assignment->suite.cases[i]) && !assignment->suite.cases[i].is_bonus)
            strlist_add(&names, assignment->suite.cases[i].name);
    add_variable(out, "test_names", strlist_join(&names, " "));
    strlist_release(&names);
}

/* The parts have their own settings. These add what any of them needs to have installed. */
static void add_sheet(struct buf *out, const struct assignment *sheet)
{
    struct strlist names = {0};

    for (const struct assignment *part = sheet->parts; part < sheet->parts + sheet->part_count;
         part++) {
        strlist_add(&names, part->part);
        if (strcmp(part->compiler, sheet->compiler) != 0)
            add_variable(out, "compiler", xstrdup(part->compiler));
        if (strlist_has(&part->checker, "python3"))
            add_variable(out, "checker", value_of_words(&part->checker));
        if (part->tests.count)
            add_switch(out, "check_tests", true);
    }
    add_variable(out, "parts", strlist_join(&names, " "));
    strlist_release(&names);
}

void package_add_settings(struct package *package)
{
    const struct assignment *assignment = package->assignment;
    struct buf text = {0};

    buf_add_string(&text, "# shellcheck shell=sh disable=SC2034\n"
                          "# What the scripts in this folder know of the assignment.\n");
    add_variable(&text, "sources", strlist_join(&assignment->sources, " "));
    add_paths(&text, "provided", "", &assignment->provided);
    add_paths(&text, "driver", PACKAGE_GRADER, &assignment->driver);
    add_test_files(&text, assignment);
    add_test_names(&text, assignment);
    add_switch(&text, "has_program", package_has_program(assignment));
    add_flags(&text, assignment);
    add_comparison(&text, assignment);
    add_sample_lists(&text, assignment);
    add_switch(&text, "memory_is_marked", assignment->memory_points > 0);
    buf_printf(&text, "cpu_ms=%u\noutput_kb=%u\n", assignment->limits.cpu_ms,
               assignment->limits.output_kb);
    add_sheet(&text, assignment);
    package_add(package, PACKAGE_GRADER, PACKAGE_SETTINGS, buf_bytes(&text));
    buf_release(&text);
}

/* As the full check compiles them. */
static void add_tests(struct package *package)
{
    const struct assignment *assignment = package->assignment;
    const struct files *tests = package_public_tests(assignment);
    struct files asked = {0};

    for (size_t i = 0; i < assignment->sources.count; i++)
        files_put(&asked, assignment->sources.items[i], bytes_of(""));
    for (const struct file *file = tests->items; file < tests->items + tests->count; file++) {
        struct buf text = {0};

        unit_mend_text(&(struct build){.files = &asked, .assignment = assignment}, file, &text);
        package_add(package, PACKAGE_SAMPLES, file->path, buf_bytes(&text));
        buf_release(&text);
    }
    files_release(&asked);
}

void package_add_instructor_files(struct package *package)
{
    const struct assignment *assignment = package->assignment;

    package_add_all(package, "", &assignment->provided);
    package_add_all(package, PACKAGE_GRADER "/provided", &assignment->provided);
    package_add_all(package, PACKAGE_GRADER, &assignment->driver);
    package_add_all(package, PACKAGE_GRADER "/checker", &assignment->checker_files);
    add_tests(package);
    if (assignment->driver.count || package_public_tests(assignment)->count)
        package_add(package, PACKAGE_GRADER, "set-main-aside.h", bytes_of(set_main_aside_header));
}
