#include "assignment/assignment.h"

#include <stdlib.h>
#include <string.h>

#include "assignment/bundle_index.h"
#include "assignment/cases/case_files.h"
#include "assignment/cases/gather.h"
#include "assignment/cases/groups.h"
#include "assignment/cases/review.h"
#include "assignment/settings/ini_file.h"
#include "base/file.h"

int assignment_load(const struct assignment_overrides *overrides, const struct exercise *built_in,
                    struct assignment *assignment, struct error *err)
{
    struct suite_plan plan;
    int result = -1;

    if (overrides->dir && bundle_is_in(overrides->dir))
        return bundle_load_folder(overrides, built_in, assignment, err);
    if (settings_read(overrides, built_in, assignment, &plan, err) == 0 &&
        gather_cases(&plan, overrides, assignment, err) == 0)
        result = groups_form(&plan, assignment, err);
    suite_plan_release(&plan);
    return result < 0 ? -1 : review_limits(assignment, err);
}

static void release_groups(struct group **groups, size_t *count)
{
    for (size_t i = 0; i < *count; i++)
        free((*groups)[i].name);
    free(*groups);
    *groups = NULL;
    *count = 0;
}

void assignment_release(struct assignment *assignment)
{
    settings_release(assignment);
    free(assignment->dir);
    release_groups(&assignment->groups, &assignment->group_count);
    release_groups(&assignment->hand_groups, &assignment->hand_group_count);
    free(assignment->shown.opening);
    answers_release(&assignment->answers);
    free(assignment->solution);
    files_release(&assignment->solution_files);
    suite_release(&assignment->suite);
    suite_release(&assignment->left_out);
    strlist_release(&assignment->test_list);
    strlist_release(&assignment->warnings);
    *assignment = (struct assignment){0};
}

/* Takes over `kept`. */
static void keep_only(struct assignment *assignment, struct test_case kept)
{
    tenths points = assignment_case_points(assignment);

    suite_release(&assignment->left_out);
    assignment->left_out = assignment->suite;
    assignment->suite = (struct suite){0};
    *APPEND(assignment->suite.cases, assignment->suite.count) = kept;
    release_groups(&assignment->groups, &assignment->group_count);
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

static bool same_input(const struct input *a, const struct input *b)
{
    if (!bytes_equal(buf_bytes(&a->text), buf_bytes(&b->text)))
        return false;

    char *words[] = {ini_join_words(&a->arguments), ini_join_words(&b->arguments)};
    char *hashes[] = {files_hash(&a->files), files_hash(&b->files)};
    bool same = strcmp(words[0], words[1]) == 0 && strcmp(hashes[0], hashes[1]) == 0;

    for (size_t i = 0; i < COUNT_OF(words); i++) {
        free(words[i]);
        free(hashes[i]);
    }
    return same;
}

/* With nothing to work an answer out, only a visible case with the same input can give one. */
static struct output known_answer(const struct assignment *assignment, const struct input *input)
{
    const struct suite *suite = &assignment->suite;

    for (size_t i = 0; i < suite->count && !suite->cases[i].hidden; i++)
        if (same_input(&suite->cases[i].input, input))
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

bool assignment_lacks_answer(const struct assignment *assignment)
{
    const struct output *expected =
        assignment->suite.count ? &assignment->suite.cases->expected : NULL;

    return expected && expected->any_text && !expected->checks_status && !expected->checks_errors &&
           !expected->files.count;
}

tenths assignment_case_points(const struct assignment *assignment)
{
    tenths total = 0;

    for (size_t i = 0; i < assignment->group_count; i++)
        total += assignment->groups[i].points;
    return total;
}

tenths assignment_max_score(const struct assignment *assignment)
{
    tenths total = assignment_case_points(assignment) + assignment->memory_points +
                   assignment->function_points + assignment->rule_points;

    for (size_t i = 0; i < assignment->hand_group_count; i++)
        total += assignment->hand_groups[i].points;
    return total;
}

bool assignment_case_is_public(const struct assignment *assignment, const struct test_case *test)
{
    return !test->hidden && !(assignment->private_seed && case_is_random(test));
}

bool assignment_knows_answers(const struct assignment *assignment)
{
    return assignment->exercise->knows_answers;
}

bool assignment_finds_answers(const struct assignment *assignment)
{
    return assignment->exercise->finds_answers;
}

bool assignment_explains_answers(const struct assignment *assignment)
{
    return assignment->exercise->explains_answers;
}

void assignment_work_out(const struct assignment *assignment, struct test_case *test)
{
    const struct exercise *exercise = assignment->exercise;
    struct bytes input = buf_bytes(&test->input.text);

    buf_release(&test->expected.text);
    buf_release(&test->other_answer);
    exercise->expected_output(input, assignment->reading, &test->expected.text);
    if (assignment_reading_name(assignment))
        exercise->expected_output(input, !assignment->reading, &test->other_answer);
    test->lacks_expected = false;
}

int assignment_tidy_input(const struct assignment *assignment, struct test_case *test,
                          struct error *err)
{
    struct buf raw = test->input.text;

    test->input.text = (struct buf){0};
    int result = assignment->exercise->tidy_input(buf_bytes(&raw), &test->input.text, err);
    buf_release(&raw);
    return result;
}

const char *assignment_reading_name(const struct assignment *assignment)
{
    return assignment->exercise->readings[assignment->reading];
}

void assignment_swap_readings(struct assignment *assignment)
{
    assignment->reading = !assignment->reading;
    for (size_t i = 0; i < assignment->suite.count; i++)
        test_case_swap_answers(&assignment->suite.cases[i]);
}
