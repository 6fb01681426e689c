#include "grade/right_assignment.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#include "assignment/settings/settings.h"
#include "base/file.h"
#include "examine/examiner.h"
#include "grade/store/remembered.h"
#include "intake/intake.h"
#include "model/unit_case.h"
#include "source/c_tokens.h"

#define CURE                                                                                       \
    "give --out a new folder or, if this is that assignment after all, give --assignment "         \
    "together with --forget assignment"

static bool is_in_same_place(const struct results *results, const struct assignment *assignment)
{
    char *named = remembered_assignment(results), *before = named ? settings_folder(named) : NULL;
    bool same =
        before && assignment->dir
            ? path_is_within(before, assignment->dir) && path_is_within(assignment->dir, before)
            : !before && !assignment->dir && !results->ledger.lacks_options;

    free(before);
    free(named);
    return same;
}

/* Random cases change with the seed, so they count only where there are no others. */
static bool share_half_their_cases(const struct suite *before, const struct suite *now)
{
    size_t total[2] = {0}, kept[2] = {0}, total_now[2] = {0};

    for (const struct test_case *old = before->cases; old < before->cases + before->count; old++) {
        const struct test_case *test = suite_find(now, old->name);

        total[case_is_random(old)]++;
        kept[case_is_random(old)] +=
            test && bytes_equal(buf_bytes(&test->input.text), buf_bytes(&old->input.text)) &&
            bytes_equal(buf_bytes(&test->expected.text), buf_bytes(&old->expected.text)) &&
            files_equal(&test->expected.files, &old->expected.files);
    }
    for (size_t i = 0; i < now->count; i++)
        total_now[case_is_random(&now->cases[i])]++;

    bool kind = !total[0];
    return 2 * kept[kind] >= total[kind] && 2 * kept[kind] >= total_now[kind];
}

/* For sheets, that holds of half of the parts. */
static bool have_like_cases(const struct assignment *before, const struct assignment *now)
{
    const struct assignment *part;
    size_t alike = 0;

    for (size_t i = 0; (part = assignment_part(before, i)); i++) {
        const struct assignment *same = assignment_part(now, assignment_find_part(now, part->part));

        alike += same && share_half_their_cases(&part->suite, &same->suite);
    }
    return 2 * alike >= assignment_part_count(before);
}

static bool brings_new_paths(const struct results *results, const struct strlist *paths)
{
    bool is_known = true;

    for (size_t i = 0; is_known && i < paths->count; i++) {
        char *kept = remembered_path(results->dir, paths->items[i]);

        is_known = false;
        for (size_t n = 0; n < results->ledger.origin_count; n++)
            is_known = is_known || strlist_has(&results->ledger.origins[n].paths, kept);
        free(kept);
    }
    return !is_known;
}

static bool is_overruled(const struct class_run *run)
{
    return run->assignment->dir &&
           remembered_is_forgotten(run->option_names, run->option_values, "assignment");
}

int assignment_fits_folder(const struct class_run *run, struct error *err)
{
    struct results *results = run->results;
    const struct ledger *ledger = &results->ledger;
    const struct assignment *now = run->assignment;
    bool asks_for_it = false;

    if (ledger->count == 0 || run->is_stored_copy || is_overruled(run))
        return 0;
    for (size_t i = 0; i < now->sources.count; i++)
        asks_for_it = asks_for_it || strcmp(now->sources.items[i], ledger->source_name) == 0 ||
                      fnmatch(now->sources.items[i], ledger->source_name, 0) == 0;
    if (!asks_for_it)
        return fail_input(err, "'%s' holds the marks for %s, and this assignment is %s; " CURE,
                          results->dir, ledger->source_name, now->sources.items[0]);

    const struct stored_assignment *stored =
        results_get_assignment(results, ledger->assignment, err);
    if (!stored)
        return 0;

    const struct assignment *before = stored->assignment;
    int alike = is_in_same_place(results, now) + (strcmp(before->title, now->title) == 0);
    /* With no title of its own, next week's assignment in the same place shows by its new work. */
    if (alike == 2 && now->lacks_title && brings_new_paths(results, run->paths))
        alike = 1;
    if (alike + (alike == 1 && have_like_cases(before, now)) == 2)
        return 0;
    return fail_input(err, "'%s' holds the marks for another assignment, '%s'; " CURE, results->dir,
                      before->title);
}

static bool names_the_functions(const struct function_tests *asked, struct bytes source)
{
    struct c_tokens tokens = c_tokenise(source);
    size_t found = 0;

    for (size_t n = 0; n < asked->count; n++) {
        size_t at = 0;

        while (at < tokens.count && !c_token_is(&tokens, at, asked->names[n]))
            at++;
        found += at < tokens.count;
    }
    free(tokens.items);
    return found && found == asked->count;
}

static bool does_the_exercise(const struct examiner *examiner, const struct suite *sample,
                              const struct files *files)
{
    struct sample_result result = examiner_run_sample(examiner, files, sample);

    return 2 * result.right >= sample->count || result.finds_answer;
}

/* By names and text alone, so that a broken program counts too. */
static bool anyone_names_it(const struct assignment *assignment, struct submissions *class)
{
    struct error lost; /* grading it will say so */
    bool found = false;

    for (struct submission *one = class->items; !found && one < class->items + class->count;
         one++) {
        found = one->naming == NAMED_FOR_IT ||
                (one->state == SUBMISSION_READY && intake_load(one, &lost) == 0 &&
                 names_the_functions(assignment->exercise->functions, submission_source(one)));
        files_release(&one->files);
    }
    return found;
}

/* A few latecomers may all be wrong, so only the names of their files can tell against them. A
 * file that is named for its student does so only if the whole class seems to be handing in. */
static bool is_too_few_to_tell(const struct submissions *class, size_t already_graded)
{
    enum { FEW = 4 };
    size_t programs = 0, misnamed = 0;

    for (const struct submission *one = class->items; one < class->items + class->count; one++) {
        programs += one->state == SUBMISSION_READY;
        misnamed += one->state == SUBMISSION_READY && one->naming != NAMED_FOR_IT &&
                    (one->naming == NAMED_OTHERWISE || class->count >= already_graded);
    }
    return programs <= FEW && (misnamed < 2 || 2 * misnamed <= programs);
}

/* With no case to try, or no tools, it is taken that someone does. Grading will say what is wrong
 * with the tools. */
static bool anyone_does(const struct class_run *run, const struct assignment *part,
                        struct submissions *class)
{
    enum { SAMPLE = 5, MOST_RUN = 30 };
    struct suite sample = {0};
    struct error err;

    for (size_t i = 0; i < part->suite.count && sample.count < SAMPLE; i++)
        if (!is_unit_case(&part->suite.cases[i]))
            *APPEND(sample.cases, sample.count) = test_case_copy(&part->suite.cases[i]);

    struct examiner *examiner = sample.count ? examiner_open(part, &run->judge, &err) : NULL;
    bool found = !examiner;
    for (size_t i = 0, tried = 0; !found && i < class->count && tried < MOST_RUN; i++) {
        struct submission *one = &class->items[i];

        for (size_t k = 1; one && !strings_equal(one->part, part->part); k++)
            one = submission_version(&class->items[i], k);
        if (!one || one->state != SUBMISSION_READY)
            continue;
        tried++;
        found = intake_load(one, &err) == 0 && does_the_exercise(examiner, &sample, &one->files);
        files_release(&one->files);
    }
    examiner_close(examiner);
    suite_release(&sample);
    return found;
}

static int try_class(const struct class_run *run, struct submissions *class, struct error *err)
{
    const struct assignment *assignment = run->assignment;
    bool found = false;

    for (size_t i = 0; !found && i < assignment_part_count(assignment); i++)
        found = anyone_does(run, assignment_part(assignment, i), class);
    if (!found && run->assignment_is_given)
        return fail_input(err,
                          "nobody here seems to have sent a program for '%s', whose marks this "
                          "folder holds; " CURE,
                          assignment->title);
    return found ? 0
                 : fail_input(err,
                              "with no --assignment, this would be graded as '%s', and nobody here "
                              "seems to have sent a program for that; say which assignment it is "
                              "with --assignment DIR",
                              assignment->title);
}

static bool anyone_passes(const struct ledger *ledger)
{
    for (size_t i = 0; i < ledger->count; i++)
        if (ledger->students[i]->is_published && ledger->students[i]->mark.status == STATUS_PASSED)
            return true;
    return false;
}

/* A given assignment is doubted only where new work would replace work that did the exercise. */
static bool is_in_doubt(const struct class_run *run)
{
    return !run->assignment_is_given ||
           (anyone_passes(&run->results->ledger) && !is_overruled(run) &&
            brings_new_paths(run->results, run->paths));
}

int assignment_fits_class(const struct class_run *run, struct submissions *class, struct error *err)
{
    const struct assignment *assignment = run->assignment;
    bool is_built_in = !assignment->dir && !run->is_stored_copy;
    size_t graded = run->results->ledger.count;

    if (!is_in_doubt(run) || (is_built_in && anyone_names_it(assignment, class)) ||
        ((!is_built_in || graded) && is_too_few_to_tell(class, graded)))
        return 0;
    return try_class(run, class, err);
}
