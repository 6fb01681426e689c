#include "assignment/assignment.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/file.h"

void groups_release(struct group *groups, size_t count)
{
    for (size_t i = 0; i < count; i++)
        free(groups[i].name);
    free(groups);
}

void assignment_release(struct assignment *assignment)
{
    free(assignment->dir);
    free(assignment->title);
    strlist_release(&assignment->sources);
    strlist_release(&assignment->prompts);
    free(assignment->shown.opening);
    answers_release(&assignment->answers);
    strlist_release(&assignment->checker);
    files_release(&assignment->checker_files);
    strlist_release(&assignment->suggester);
    files_release(&assignment->suggester_files);
    strlist_release(&assignment->forbid);
    strlist_release(&assignment->require);
    files_release(&assignment->provided);
    files_release(&assignment->driver);
    files_release(&assignment->tests);
    strlist_release(&assignment->test_list);
    free(assignment->compiler);
    strlist_release(&assignment->flags);
    groups_release(assignment->groups, assignment->group_count);
    groups_release(assignment->hand_groups, assignment->hand_group_count);
    rubric_release(&assignment->rubric);
    free(assignment->late.deadline);
    free(assignment->solution);
    files_release(&assignment->solution_files);
    free(assignment->generator);
    suite_release(&assignment->suite);
    suite_release(&assignment->further);
    suite_release(&assignment->left_out);
    strlist_release(&assignment->warnings);
    for (size_t i = 0; i < assignment->part_count; i++)
        assignment_release(&assignment->parts[i]);
    free(assignment->parts);
    free(assignment->part);
    *assignment = (struct assignment){0};
}

const struct group *assignment_hand_group(const struct assignment *assignment, const char *name,
                                          struct error *err)
{
    struct buf known = {0};

    if (!*name && assignment->hand_group_count == 1)
        return assignment->hand_groups;
    for (size_t i = 0; i < assignment->hand_group_count; i++)
        if (strcasecmp(assignment->hand_groups[i].name, name) == 0)
            return &assignment->hand_groups[i];
    for (size_t i = 0; i < assignment->hand_group_count; i++)
        buf_printf(&known, "%s%s", i ? ", " : "those that are: ", assignment->hand_groups[i].name);
    (void)fail_input(err, "the group '%s' is not marked by hand; %s", name,
                     known.len ? known.data
                               : "give it a line under [points], such as `style = 15 by hand`");
    buf_release(&known);
    return NULL;
}

size_t assignment_part_count(const struct assignment *assignment)
{
    return assignment->part_count ? assignment->part_count : 1;
}

struct assignment *assignment_part(const struct assignment *assignment, size_t index)
{
    if (index >= assignment_part_count(assignment))
        return NULL;
    return assignment->part_count ? &assignment->parts[index] : (struct assignment *)assignment;
}

size_t assignment_find_part(const struct assignment *assignment, const char *name)
{
    const struct assignment *part;
    size_t index = 0;

    while ((part = assignment_part(assignment, index)) && !strings_equal(part->part, name))
        index++;
    return index;
}

char *assignment_path(const struct assignment *assignment, const char *name)
{
    return *name == '/' ? xstrdup(name) : path_join(assignment->dir, name);
}

bool assignment_asks_for(const struct assignment *assignment, const char *name)
{
    for (size_t i = 0; i < assignment->sources.count; i++)
        if (fnmatch(assignment->sources.items[i], name, 0) == 0)
            return true;
    return false;
}

const struct file *assignment_own_file(const struct assignment *assignment, const char *name)
{
    const struct file *file = files_find(&assignment->provided, name);

    if (!file)
        file = files_find(&assignment->driver, name);
    return file ? file : files_find(&assignment->tests, name);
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
        total += assignment->groups[i].is_bonus ? 0 : assignment->groups[i].points;
    return total;
}

tenths assignment_max_score(const struct assignment *assignment)
{
    tenths total = assignment_case_points(assignment) + assignment->memory_points +
                   assignment->function_points + assignment->rule_points;

    for (size_t i = 0; i < assignment->hand_group_count; i++)
        total += assignment->hand_groups[i].is_bonus ? 0 : assignment->hand_groups[i].points;
    return total;
}

enum comparison assignment_comparison_of(const struct assignment *assignment,
                                         const struct test_case *test)
{
    return test->expected.has_comparison ? test->expected.comparison : assignment->comparison;
}

bool case_is_random(const struct test_case *test)
{
    return !test->named && strcmp(test->group, RANDOM_GROUP) == 0;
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
