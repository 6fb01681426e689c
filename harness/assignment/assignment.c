#include "assignment/assignment.h"

#include <fnmatch.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "assignment/case_files.h"
#include "assignment/groups.h"
#include "assignment/settings.h"
#include "base/file.h"
#include "base/hash.h"

size_t assignment_reading_count(const struct assignment *assignment)
{
    size_t count = 1;

    while (count < MAX_READINGS && assignment->exercise->readings[count])
        count++;
    return count;
}

static void work_out_answers(const struct assignment *assignment, struct test_case *test)
{
    for (size_t reading = 0; reading < assignment_reading_count(assignment); reading++) {
        buf_release(&test->expected[reading].text);
        assignment->exercise->expected_output(buf_bytes(&test->input.text), reading,
                                              &test->expected[reading].text);
    }
    test->lacks_expected = false;
}

static bool same_words(struct bytes a, struct bytes b)
{
    struct bytes word_a, word_b;

    while (bytes_next_word(&a, &word_a))
        if (!bytes_next_word(&b, &word_b) || !bytes_equal(word_a, word_b))
            return false;
    return !bytes_next_word(&b, &word_b);
}

static int tidy_input(const struct exercise *exercise, struct buf *input, struct error *err)
{
    struct buf tidy = {0};

    if (!exercise->tidy_input)
        return 0;
    int result = exercise->tidy_input(buf_bytes(input), &tidy, err);
    buf_release(input);
    *input = tidy;
    return result;
}

/* The exercise makes the answers, and an answer that was given must be one of them. */
static int answer_file_case(const struct assignment *assignment, struct test_case *test,
                            struct error *err)
{
    if (tidy_input(assignment->exercise, &test->input.text, err) < 0)
        return fail_input(err, "'%s' is not a valid input: %s", test->path, err->message);

    struct buf given = test->expected[0].text;
    bool agrees = test->lacks_expected;

    test->expected[0].text = (struct buf){0};
    work_out_answers(assignment, test);
    for (size_t reading = 0; reading < assignment_reading_count(assignment); reading++)
        agrees = agrees || same_words(buf_bytes(&given), buf_bytes(&test->expected[reading].text));
    buf_release(&given);
    if (!agrees)
        return fail_input(err,
                          "the expected output for '%s' is not the right answer; delete that "
                          "output, and cgrade works it out",
                          test->path);
    return 0;
}

/* Takes over the case, unless it is only a copy of one that is made anyway. */
static int add_file_case(struct assignment *assignment, const struct suite *made,
                         struct test_case *test, struct error *err)
{
    bool has_answers = assignment->exercise->expected_output;
    const struct test_case *twin =
        suite_find(made, has_answers ? path_base(test->name) : test->name);

    if (has_answers && answer_file_case(assignment, test, err) < 0)
        return -1;
    if (twin && has_answers &&
        bytes_equal(buf_bytes(&twin->input.text), buf_bytes(&test->input.text)))
        return 0;
    if (twin)
        return fail_input(err, "'%s' has the name of the generated case '%s'; rename it",
                          test->path, twin->name);
    /* A generator's cases, written out by `generate` or in a package, are still bulk. */
    test->named = fnmatch(RANDOM_GROUP "-[0-9][0-9][0-9]*", test->name, 0) != 0;
    *APPEND(assignment->suite.cases, assignment->suite.count) = *test;
    *test = (struct test_case){0};
    return 0;
}

static int add_file_cases(const struct suite_plan *plan, struct assignment *assignment,
                          const struct suite *made, struct error *err)
{
    struct case_search search = {
        .dir = plan->cases_folder ? plan->cases_folder : assignment->dir,
        .inputs_suffice = assignment->solution || assignment->exercise->expected_output,
        .verbatim = plan->verbatim,
        .full_names = plan->cases_folder != NULL,
    };
    struct suite files = {0};
    int result = case_files_read(&search, &files, err);

    for (size_t i = 0; result == 0 && i < files.count; i++)
        result = add_file_case(assignment, made, &files.cases[i], err);
    if (result == 0 && files.count + made->count == 0)
        result = fail_input(err, "there are no cases below '%s': add NAME.in and NAME.out files",
                            search.dir);
    suite_release(&files);
    return result;
}

static void make_cases(const struct assignment *assignment, struct suite *made)
{
    const struct exercise *exercise = assignment->exercise;

    if (exercise->generate)
        exercise->generate(&(struct generate_request){assignment->seed, assignment->random_count},
                           made);
    for (size_t i = 0; exercise->expected_output && i < made->count; i++)
        work_out_answers(assignment, &made->cases[i]);
    for (size_t number = 1; assignment->generator && number <= assignment->random_count; number++) {
        char *name = xasprintf(RANDOM_GROUP "-%03zu", number);
        struct test_case *test = suite_add(made, name, RANDOM_GROUP, bytes_of(""));

        test->awaited_number = number;
        test->lacks_expected = true;
        free(name);
    }
}

static void take_cases(struct suite *suite, struct suite *from, bool named)
{
    for (size_t i = 0; i < from->count; i++) {
        if (from->cases[i].name && from->cases[i].named == named) {
            *APPEND(suite->cases, suite->count) = from->cases[i];
            from->cases[i] = (struct test_case){0};
        }
    }
}

static int gather_cases(const struct suite_plan *plan, struct assignment *assignment,
                        struct error *err)
{
    struct suite made = {0};

    make_cases(assignment, &made);
    int result = assignment->dir ? add_file_cases(plan, assignment, &made, err) : 0;

    struct suite files = assignment->suite;
    assignment->suite = (struct suite){0};
    for (int named = 1; named >= 0; named--) {
        take_cases(&assignment->suite, &made, named);
        take_cases(&assignment->suite, &files, named);
    }
    suite_release(&files);
    suite_release(&made);
    return result;
}

static int check_output_limit(const struct assignment *assignment, struct error *err)
{
    for (size_t i = 0; i < assignment->suite.count; i++) {
        const struct test_case *test = &assignment->suite.cases[i];

        if (test->expected[0].text.len > (size_t)assignment->limits.output_kb * 1024)
            return fail_input(err,
                              "no program could pass the case '%s': its expected output is past "
                              "the limit of %u KB; raise output_kb under [limits]",
                              test->name, assignment->limits.output_kb);
    }
    return 0;
}

int assignment_load(const struct assignment_overrides *overrides, const struct exercise *built_in,
                    struct assignment *assignment, struct error *err)
{
    struct suite_plan plan;
    int result = -1;

    if (settings_read(overrides, built_in, assignment, &plan, err) == 0 &&
        gather_cases(&plan, assignment, err) == 0 && groups_form(&plan, assignment, err) == 0)
        result = check_output_limit(assignment, err);
    suite_plan_release(&plan);
    return result;
}

static void release_groups(struct assignment *assignment)
{
    for (size_t i = 0; i < assignment->group_count; i++)
        free(assignment->groups[i].name);
    free(assignment->groups);
    assignment->groups = NULL;
    assignment->group_count = 0;
}

void assignment_release(struct assignment *assignment)
{
    free(assignment->dir);
    free(assignment->title);
    strlist_release(&assignment->sources);
    free(assignment->compiler);
    strlist_release(&assignment->flags);
    release_groups(assignment);
    for (size_t i = 0; i < assignment->hand_group_count; i++)
        free(assignment->hand_groups[i].name);
    free(assignment->hand_groups);
    strlist_release(&assignment->forbid);
    strlist_release(&assignment->require);
    files_release(&assignment->provided);
    files_release(&assignment->driver);
    files_release(&assignment->tests);
    free(assignment->late.deadline);
    free(assignment->solution);
    free(assignment->generator);
    suite_release(&assignment->suite);
    *assignment = (struct assignment){0};
}

/* Takes over `test`, which may be one of the suite's own. */
static void keep_only(struct assignment *assignment, struct test_case *test)
{
    struct test_case kept = *test;
    tenths points =
        assignment_max_score(assignment) - assignment->memory_points - assignment->function_points;

    *test = (struct test_case){0};
    suite_release(&assignment->suite);
    *APPEND(assignment->suite.cases, assignment->suite.count) = kept;
    release_groups(assignment);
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
    keep_only(assignment, test);
    return 0;
}

int assignment_keep_input(struct assignment *assignment, struct bytes raw, struct error *err)
{
    const struct exercise *exercise = assignment->exercise;
    struct test_case test = {.named = true, .lacks_expected = true};

    if (!exercise->expected_output && !assignment->solution)
        return fail_input(err, "this assignment has no solution that could give the right output "
                               "for an input of your own; use --case NAME");
    buf_add(&test.input.text, raw);
    case_files_convert(&test);
    if (tidy_input(exercise, &test.input.text, err) < 0) {
        test_case_release(&test);
        return -1;
    }
    test.name = xstrdup("input");
    test.group = xstrdup("input");
    if (exercise->expected_output)
        work_out_answers(assignment, &test);
    keep_only(assignment, &test);
    return 0;
}

tenths assignment_max_score(const struct assignment *assignment)
{
    tenths total =
        assignment->memory_points + assignment->function_points + assignment->rule_points;

    for (size_t i = 0; i < assignment->group_count; i++)
        total += assignment->groups[i].points;
    for (size_t i = 0; i < assignment->hand_group_count; i++)
        total += assignment->hand_groups[i].points;
    return total;
}

static void add_counted(struct buf *out, struct bytes field)
{
    buf_printf(out, "%zu:", field.len);
    buf_add(out, field);
}

char *assignment_fingerprint(const struct assignment *assignment)
{
    struct buf all = {0};

    settings_write_common(assignment, &all);
    settings_write_points(assignment, assignment->groups, assignment->group_count, &all);
    buf_printf(&all, "%" PRIu64 " %d\n", assignment->seed, assignment->private_seed);
    for (size_t i = 0; i < assignment->suite.count; i++) {
        const struct test_case *test = &assignment->suite.cases[i];

        buf_printf(&all, "%s\n%s\n%d %d\n", test->name, test->group, test->named, test->hidden);
        add_counted(&all, buf_bytes(&test->input.text));
        for (size_t reading = 0; reading < MAX_READINGS; reading++)
            add_counted(&all, buf_bytes(&test->expected[reading].text));
    }
    char *hash = hash_hex(buf_bytes(&all));
    buf_release(&all);
    return hash;
}

bool assignment_accepts_reading(const struct assignment *assignment, size_t reading)
{
    return assignment->reading == ANY_READING ? reading < assignment_reading_count(assignment)
                                              : reading == (size_t)assignment->reading;
}
