#include "assignment/load.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "assignment/bundle_read.h"
#include "assignment/cases/case_files.h"
#include "assignment/cases/gather.h"
#include "assignment/cases/groups.h"
#include "assignment/compare/loose.h"
#include "assignment/parts.h"
#include "assignment/settings/settings.h"
#include "base/file.h"

/* Refuses a case that no program could pass. */
static int review_cases(const struct assignment *assignment, struct error *err)
{
    for (size_t i = 0; i < assignment->suite.count; i++) {
        const struct test_case *test = &assignment->suite.cases[i];
        size_t most = (size_t)assignment->limits.output_kb * 1024;

        if (test->refusal)
            return fail_input(err, "%s; or leave the case out with `skip = %s`", test->refusal,
                              test->name);
        if (loose_check(assignment, test, err) < 0)
            return -1;
        if (test->expected.text.len > most || test->expected.errors.len > most)
            return fail_input(err,
                              "no program could pass the case '%s': its expected output is past "
                              "the limit of %u KB; raise output_kb under [limits]",
                              test->name, assignment->limits.output_kb);
    }
    return 0;
}

static bool bundle_is_in(const char *dir)
{
    char *index = path_join(dir, BUNDLE_INDEX), *settings = path_join(dir, SETTINGS_FILE);
    bool found = access(index, F_OK) == 0 && access(settings, F_OK) != 0;

    free(index);
    free(settings);
    return found;
}

static int load_parts(const struct assignment_overrides *overrides, const struct exercise *built_in,
                      struct assignment *sheet, struct error *err)
{
    for (size_t i = 0; i < sheet->group_count; i++) {
        struct assignment *part = APPEND(sheet->parts, sheet->part_count);
        struct assignment_overrides own = *overrides;
        char *dir = assignment_path(sheet, sheet->groups[i].name);

        own.dir = dir;
        own.part = sheet->groups[i].name;
        if (own.earlier)
            own.earlier = assignment_part(own.earlier, assignment_find_part(own.earlier, own.part));
        int result = assignment_load(&own, built_in, part, err);
        free(dir);
        if (result < 0)
            return parts_blame(part, err);
        part->hints = sheet->hints;
        for (size_t k = 0; k < part->sources.count; k++)
            if (!strlist_has(&sheet->sources, part->sources.items[k]))
                strlist_add(&sheet->sources, part->sources.items[k]);
        if (part->limits.source_kb > sheet->limits.source_kb)
            sheet->limits.source_kb = part->limits.source_kb;
    }
    return 0;
}

int assignment_load(const struct assignment_overrides *overrides, const struct exercise *built_in,
                    struct assignment *assignment, struct error *err)
{
    struct suite_plan plan;

    if (overrides->dir && bundle_is_in(overrides->dir))
        return bundle_load_folder(overrides, built_in, assignment, err);

    int result = settings_read(overrides, built_in, assignment, &plan, err);
    if (result == 0 && plan.parts.place)
        result = parts_form_groups(&plan, assignment, err) < 0
                     ? -1
                     : load_parts(overrides, built_in, assignment, err);
    else if (result == 0)
        result = gather_cases(&plan, overrides, assignment, err) < 0
                     ? -1
                     : groups_form(&plan, assignment, err);
    suite_plan_release(&plan);
    return result < 0 ? -1 : review_cases(assignment, err);
}

/* Takes over `kept`. */
static void keep_only(struct assignment *assignment, struct test_case kept)
{
    tenths points = assignment_case_points(assignment);

    suite_release(&assignment->left_out);
    assignment->left_out = assignment->suite;
    assignment->suite = (struct suite){0};
    kept.is_bonus = false;
    *APPEND(assignment->suite.cases, assignment->suite.count) = kept;
    groups_release(assignment->groups, assignment->group_count);
    assignment->groups = NULL;
    assignment->group_count = 0;
    *APPEND(assignment->groups, assignment->group_count) =
        (struct group){.name = xstrdup(kept.group), .points = points};
}

/* The name may lack its folders, or be the input file's, while that leaves only one case. */
static struct test_case *find_visible(const struct suite *suite, const char *name)
{
    struct test_case *found = NULL;
    size_t loose_matches = 0;

    for (size_t i = 0; i < suite->count && !suite->cases[i].hidden; i++) {
        struct test_case *test = &suite->cases[i];

        if (strcmp(test->name, name) == 0)
            return test;
        if (strcmp(path_base(test->name), name) == 0 ||
            (test->path && strcmp(path_base(test->path), name) == 0)) {
            found = test;
            loose_matches++;
        }
    }
    return loose_matches == 1 ? found : NULL;
}

int assignment_keep_case(struct assignment *assignment, const char *name, struct error *err)
{
    const struct suite *suite = &assignment->suite;
    struct test_case *test = find_visible(suite, name);

    if (!test && suite->cases[0].hidden)
        return fail_input(err, "there is no visible case '%s': all the cases are hidden", name);
    if (!test)
        return fail_input(err, "there is no visible case '%s'; cases have names like '%s'", name,
                          suite->cases[0].name);
    keep_only(assignment, test_case_copy(test));
    return 0;
}

static bool checker_needs_no_answer(const struct assignment *assignment)
{
    for (size_t i = 0; i < assignment->suite.count; i++)
        if (assignment->suite.cases[i].expected.text.len)
            return false;
    return assignment->checker.count > 0;
}

/* With nothing to work an answer out, only a visible case with the same input can give one. */
static struct output known_answer(const struct assignment *assignment, const struct input *input)
{
    const struct suite *suite = &assignment->suite;

    for (size_t i = 0; i < suite->count && !suite->cases[i].hidden; i++)
        if (input_equal(&suite->cases[i].input, input))
            return output_copy(&suite->cases[i].expected);
    return (struct output){.any_text = !checker_needs_no_answer(assignment)};
}

int assignment_keep_input(struct assignment *assignment, struct input *input, struct error *err)
{
    struct test_case test = {.named = true, .input = *input};

    *input = (struct input){0};
    if (!assignment->verbatim)
        case_files_convert(&test);
    test.lacks_expected = assignment->solution != NULL;
    if (assignment_tidy_input(assignment, &test, err) < 0) {
        test_case_release(&test);
        return -1;
    }
    if (assignment_knows_answers(assignment))
        assignment_work_out(assignment, &test);
    else if (!assignment->solution)
        test.expected = known_answer(assignment, &test.input);
    test.name = xstrdup("input");
    test.group = xstrdup("input");
    keep_only(assignment, test);
    return 0;
}
