#include "grade/right_assignment.h"

#include <stdlib.h>
#include <string.h>

#include "assignment/groups.h"
#include "assignment/settings.h"
#include "base/file.h"
#include "grade/store/remembered.h"
#include "intake/intake.h"
#include "source/c_tokens.h"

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
static bool keeps_half_the_cases(const struct suite *before, const struct suite *now)
{
    size_t total[2] = {0}, kept[2] = {0};

    for (const struct test_case *old = before->cases; old < before->cases + before->count; old++) {
        const struct test_case *test = suite_find(now, old->name);

        total[case_is_random(old)]++;
        kept[case_is_random(old)] +=
            test && bytes_equal(buf_bytes(&test->input.text), buf_bytes(&old->input.text)) &&
            bytes_equal(buf_bytes(&test->expected[0].text), buf_bytes(&old->expected[0].text)) &&
            files_equal(&test->expected[0].files, &old->expected[0].files);
    }
    return 2 * kept[!total[0]] >= total[!total[0]];
}

int assignment_fits_folder(struct results *results, const struct class_request *request,
                           struct error *err)
{
    const struct ledger *ledger = &results->ledger;
    const struct assignment *now = request->assignment;

    if (ledger->count == 0)
        return 0;
    if (!strlist_has(&now->sources, ledger->source_name))
        return fail_input(err,
                          "'%s' holds the marks for %s, and this assignment is %s; check "
                          "--assignment, or give --out another folder",
                          results->dir, ledger->source_name, now->sources.items[0]);

    const struct stored_assignment *stored =
        results_get_assignment(results, ledger->assignment, err);
    if (!stored || request->is_stored_copy ||
        remembered_is_forgotten(request->option_names, request->option_values, "assignment"))
        return 0;

    const struct assignment *before = stored->assignment;
    int alike = is_in_same_place(results, now) + (strcmp(before->title, now->title) == 0);
    if (alike + (alike == 1 && keeps_half_the_cases(&before->suite, &now->suite)) == 2)
        return 0;
    return fail_input(err,
                      "'%s' holds the marks for another assignment, '%s', so give --out a new "
                      "folder. If '%s' is that assignment, moved or much edited, add --forget "
                      "assignment to this command, with --assignment",
                      results->dir, before->title, now->dir ? now->dir : now->title);
}

static bool names_the_functions(const struct function_suite *asked, struct bytes source)
{
    struct c_tokens tokens = c_tokenise(source);
    size_t found = 0;

    for (size_t n = 0; asked && n < asked->count; n++) {
        size_t at = 0;

        while (at < tokens.count && !c_token_is(&tokens, at, asked->functions[n].name))
            at++;
        found += at < tokens.count;
    }
    free(tokens.items);
    return asked && found == asked->count;
}

static bool prints_an_answer(const struct judge *judge, const struct assignment *assignment,
                             const struct files *files)
{
    struct test_case test = test_case_copy(assignment->suite.cases);
    struct buf answer = {0};
    struct error failure;
    bool found = judge_record_outputs(judge, files, &(struct suite){&test, 1}, &failure) == 0 &&
                 assignment->exercise->find_answer(buf_bytes(&test.input.text),
                                                   buf_bytes(&test.expected[0].text), &answer);

    buf_release(&answer);
    test_case_release(&test);
    return found;
}

/* With no judge it goes by the file's name and text, so that a broken program counts too. */
static bool anyone_sent_it(const struct assignment *assignment, const struct judge *judge,
                           struct submissions *class)
{
    enum { MOST_RUN = 20 };
    struct error lost; /* grading it will say so */
    bool found = false;

    for (size_t i = 0, run = 0; !found && i < class->count && run < MOST_RUN; i++) {
        struct submission *submission = &class->items[i];

        run += judge && submission->state == SUBMISSION_READY;
        if (submission->state == SUBMISSION_READY && intake_load(submission, &lost) == 0)
            found = judge ? prints_an_answer(judge, assignment, &submission->files)
                          : names_the_functions(assignment->exercise->function_suite,
                                                submission_source(submission));
        files_release(&submission->files);
        found = found || submission->is_named_for_it;
    }
    return found;
}

int assignment_fits_class(const struct class_request *request, struct submissions *class,
                          struct error *err)
{
    const struct assignment *assignment = request->assignment;

    if (assignment->dir || request->is_stored_copy || anyone_sent_it(assignment, NULL, class))
        return 0;

    struct judge *judge = judge_open(assignment, &request->judge, err);
    int result = judge ? 0 : -1;
    if (judge && !anyone_sent_it(assignment, judge, class))
        result =
            fail_input(err,
                       "with no --assignment the exercise is %s, and nobody here sent a program "
                       "for it; give --assignment DIR, or run this in the assignment's folder",
                       assignment->exercise->name);
    judge_close(judge);
    return result;
}
