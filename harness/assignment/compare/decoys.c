#include "assignment/compare/decoys.h"

#include <stdlib.h>
#include <string.h>

#include "assignment/bundle.h"
#include "assignment/compare/compare.h"
#include "assignment/compare/loose.h"
#include "assignment/compare/shown.h"
#include "base/cache.h"
#include "base/file.h"
#include "model/unit_case.h"

/* A checker takes a process for each. */
enum { MOST_CASES = 256, MOST_CASES_OF_CHECKER = 8 };

enum decoy { DECOY_NOTHING, DECOY_COPY, DECOY_JUNK };

struct tally {
    size_t tried, passed;
    const struct test_case *wrongly_passed; /* the first that expects something else */
    enum match match;                       /* of that one */
};

static struct output output_of(enum decoy decoy, const struct input *input)
{
    struct output output = {0};

    files_put_all(&output.files, &input->files);
    if (decoy == DECOY_COPY)
        shown_copy_of(input, &output.text);
    if (decoy == DECOY_JUNK)
        buf_add_string(&output.text, "-987654321 qzx 0.5 ?\njxq\n");
    return output;
}

static bool is_expected(const struct assignment *assignment, const struct test_case *test,
                        struct bytes printed)
{
    struct buf answer = {0};

    shown_answer_of(assignment, test, &answer);

    bool same = bytes_equal(bytes_trim_end(buf_bytes(&answer)), bytes_trim_end(printed));
    buf_release(&answer);
    return same || test->expected.any_text;
}

/* A crash is no pass. The first is told in `crash`. */
static void try_case(const struct assignment *assignment, enum decoy decoy,
                     const struct test_case *test, struct tally *tally, struct buf *crash)
{
    struct output output = output_of(decoy, &test->input);
    struct comparison_result compared;
    struct error broken;

    tally->tried++;
    if (compare_output(assignment, test, &output, &compared, &broken) < 0) {
        const char *last_line = strrchr(broken.message, '\n');

        if (!crash->len)
            buf_printf(crash,
                       "the checker crashes on a wrong output, so a student who prints one like it "
                       "will get no mark; make it exit with 1 there (%s)",
                       last_line ? last_line + 1 : broken.message);
    } else if (compared.match >= (assignment->has_format_penalty ? MATCH_ANSWER : MATCH_SPACING)) {
        tally->passed++;
        if (!tally->wrongly_passed && !is_expected(assignment, test, buf_bytes(&output.text)))
            *tally = (struct tally){tally->tried, tally->passed, test, compared.match};
    }
    free(compared.message);
    output_release(&output);
}

static struct tally try_decoy(const struct assignment *assignment, enum decoy decoy,
                              struct buf *crash)
{
    const struct suite *suite = &assignment->suite;
    size_t most = assignment->checker.count ? MOST_CASES_OF_CHECKER : MOST_CASES;
    size_t count = suite->count < most ? suite->count : most;
    struct tally tally = {0};

    for (size_t i = 0; i < count; i++) {
        const struct test_case *test = &suite->cases[i * suite->count / count];

        if (!is_unit_case(test))
            try_case(assignment, decoy, test, &tally, crash);
    }
    return tally;
}

static const char *cause_of(const struct assignment *assignment, const struct tally *tally)
{
    struct assignment stricter = *assignment;
    struct tally again = {0};
    struct buf crash = {0};

    if (assignment->checker.count)
        return "`checker` accepts it. A checker's arguments are the input, the expected output and "
               "then the student's output, and it must exit with 1 if that is wrong. If it is "
               "right, make it the expected output";
    if (assignment_comparison_of(assignment, tally->wrongly_passed) == COMPARE_REGEX)
        return "its regular expression matches too much; make it say more of the answer";
    if (comparison_is_loose(assignment_comparison_of(assignment, tally->wrongly_passed)))
        return "`compare` finds the answer in the input itself. Expect a label with the answer, "
               "under `contains`; or set `compare = numbers`, or `compare = tokens` and "
               "`ignore = prompts`";
    stricter.tolerance = 0;
    try_case(&stricter, DECOY_COPY, tally->wrongly_passed, &again, &crash);
    if (assignment->tolerance > 0 && !again.passed)
        return "`tolerance` is wide enough to forgive the difference; narrow it";
    stricter.ignore_case = false;
    again.passed = 0;
    try_case(&stricter, DECOY_COPY, tally->wrongly_passed, &again, &crash);
    if (assignment->ignore_case && !again.passed)
        return "`ignore = case` forgives the difference; take it out";
    return tally->match == MATCH_ANSWER
               ? "`format_penalty` lets the difference pass as wrong text; take it out"
               : "`compare` forgives the difference; set `compare = exact`";
}

/* A driver or a unit test can fail a program with no output at all. */
static bool expects_nothing(const struct assignment *assignment)
{
    const struct suite *suite = &assignment->suite;
    struct tally tally = {0};
    struct buf crash = {0};

    if (assignment->driver.count || assignment->tests.count)
        return false;
    for (size_t i = 0; tally.passed == i && i < suite->count && !tally.wrongly_passed; i++)
        try_case(assignment, DECOY_NOTHING, &suite->cases[i], &tally, &crash);
    buf_release(&crash);
    return tally.passed == suite->count && !tally.wrongly_passed;
}

static int try_all(const struct assignment *assignment, struct buf *crash, struct error *err)
{
    static const char *const names[] = {[DECOY_NOTHING] = "prints nothing",
                                        [DECOY_COPY] = "only copies its input",
                                        [DECOY_JUNK] = "prints junk"};

    for (size_t decoy = 0; decoy < COUNT_OF(names); decoy++) {
        struct tally tally = try_decoy(assignment, (enum decoy)decoy, crash);

        /* Where several answers are right, nothing or a copy can be one of them now and then. */
        if (tally.wrongly_passed &&
            ((decoy == DECOY_JUNK && assignment->checker.count) || tally.passed * 2 > tally.tried))
            return fail_input(err,
                              "the assignment is refused, since a program that %s passes the case "
                              "'%s', and %zu of the %zu tried: %s",
                              names[decoy], tally.wrongly_passed->name, tally.passed, tally.tried,
                              cause_of(assignment, &tally));
    }
    if (!expects_nothing(assignment))
        return 0;
    return fail_input(err,
                      "the assignment is refused, since a program that prints nothing passes every "
                      "case: %s",
                      assignment->ignore_prompts && assignment->suite.cases->expected.text.len
                          ? "all that they expect is taken for prompts; take out `ignore = prompts`"
                      : assignment->solution ? "the `solution` prints no answer, and writes no file"
                                             : "add a case whose .out file is not empty");
}

int decoys_try(struct assignment *assignment, struct error *err)
{
    struct buf crash = {0};
    char *path = NULL;
    struct error unusable;
    int result = 0;

    /* An exercise has its own tests, and cases that earn nothing can give nothing away. */
    if (assignment_knows_answers(assignment) || !assignment_case_points(assignment))
        return 0;
    if (assignment->checker.count) {
        char *hash = bundle_judgement_hash(assignment);
        char *name = xasprintf("decoys-" CGRADE_VERSION "-%s", hash);

        path = cache_path(name);
        free(name);
        free(hash);
    }
    if (!path || file_read(path, SIZE_MAX, &crash, &unusable) < 0) {
        result = try_all(assignment, &crash, err);
        if (result == 0 && path)
            (void)file_write(path, buf_bytes(&crash), 0600, &unusable);
    }
    if (result == 0 && crash.len)
        strlist_add(&assignment->warnings, crash.data);
    buf_release(&crash);
    free(path);
    return result;
}
