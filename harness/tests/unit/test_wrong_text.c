/* Wrong text against wrong answers, and the parts of an output besides its text. */
#include <stdlib.h>
#include <string.h>

#include "assignment/compare/compare.h"
#include "assignment/compare/shown.h"
#include "tests/support/folder.h"
#include "tests/support/printed.h"
#include "tests/support/unit.h"

#define OWN "[assignment]\nsource = sum.c\n"

static struct assignment one_case(const char *lines, const char *input, const char *expected)
{
    char *settings = xasprintf(OWN "%s\n", lines);

    folder_put("a.in", input);
    folder_put("a.out", expected);

    struct assignment assignment = folder_load(settings);
    struct error err;

    ck_assert_int_eq(shown_settle(&assignment, &err), 0);
    free(settings);
    return assignment;
}

/* Releases `output`. */
static struct comparison_result compared(const struct assignment *assignment, struct output output)
{
    struct comparison_result result;
    struct error err;

    ck_assert_msg(compare_output(assignment, assignment->suite.cases, &output, &result, &err) == 0,
                  "%s", err.message);
    output_release(&output);
    return result;
}

enum difference_kind { IN_SPACE, IN_CASE, IN_PROMPTS, IN_ANSWER };

static const struct {
    const char *input, *expected, *actual;
    enum difference_kind kind;
} outputs[] = {
    {"", "x=5, y=-2\n", "^x = 5 , y = -2", IN_SPACE},
    {"", "5-3\n", "^5 - 3\n", IN_SPACE},
    {"", "5 -3\n", "^5 - 3\n", IN_ANSWER},
    {"", "Yes\n", "^YES\n", IN_CASE},
    {"",
     "m\xC3\xA9"
     "dia\n",
     "^M\xC3\x89"
     "DIA\n",
     IN_CASE},
    {"5", "5 is prime\n", "^5 is not prime\n", IN_ANSWER},
    {"21", "42\n", "Number ^42\n", IN_PROMPTS},
    {"21", "42\n", "Number: ^\n42\n", IN_PROMPTS},
    {"21", "42\n", "Number:\n^42\n", IN_PROMPTS},
    {"21", "42\n", "^Twice: 42\n", IN_ANSWER},
    {"21", "42\n", "4^2\n4", IN_ANSWER},
};

START_TEST(only_what_is_ignored_is_right_and_only_text_is_wrong_text)
{
    static const char *const settings[] = {"", "ignore = case", "ignore = prompts"};
    enum difference_kind kind = outputs[_i].kind;

    folder_enter();
    for (enum difference_kind ignored = IN_SPACE; ignored <= IN_PROMPTS; ignored++) {
        struct assignment got =
            one_case(settings[ignored], outputs[_i].input, outputs[_i].expected);
        struct comparison_result result = compared(&got, printed(outputs[_i].actual));

        if (kind == IN_ANSWER) {
            ck_assert(result.match == MATCH_NONE && result.credit == 0);
        } else if (kind == ignored && kind != IN_SPACE) {
            ck_assert_int_ge(result.match, MATCH_SPACING);
        } else {
            ck_assert_int_eq(result.match, MATCH_ANSWER);
            ck_assert(result.in_case == (kind == IN_CASE));
            ck_assert(result.in_prompts == (kind == IN_PROMPTS));
        }
        assignment_release(&got);
    }
}

static const struct {
    const char *settings, *expected, *actual;
    enum match match;
} texts[] = {
    {"", "n =42\n", "n = ^42\n", MATCH_SPACING},
    {"", "n? 42\n", "n?^42\n", MATCH_SPACING},
    {"", "n -42\n", "n - ^42\n", MATCH_NONE},
    {"compare = lines", "n? 42\n", "n?^42\n", MATCH_ANSWER},
    {"compare = lines", " #\n##\n", "^#\n##\n", MATCH_NONE},
    {"compare = exact", " #\n##\n", "^ # \n##", MATCH_ANSWER},
    {"compare = exact\nignore = prompts\nprompts = Height:", "Height:  #\n", "h?^ #\n",
     MATCH_EXACT},
    {"ignore = prompts\nprompts = >", "> 3 > 2\n", "^3 2\n", MATCH_NONE},
    {"", "\xE2\x82\xAC m\xC3\xA9\n", "\x80 m\xE9\n", MATCH_EXACT},
    {"", "\xE7 \xE9\n", "\xE7 \xC3\xA9\n", MATCH_EXACT},
    {"", "\xC3\xA9\n", "\xE8\n", MATCH_NONE},
    {"verbatim = yes", "\xC3\xA9\n", "\xE9\n", MATCH_NONE},
};

START_TEST(prompts_drawings_and_encodings_follow_the_settings)
{
    folder_enter();
    struct assignment got = one_case(texts[_i].settings, "1\n", texts[_i].expected);
    ck_assert_int_eq(compared(&got, printed(texts[_i].actual)).match, texts[_i].match);
    assignment_release(&got);
}

static const struct {
    const char *path, *contents;
    int status;
    const char *message;
} endings[] = {
    {"b.txt", "one\ntwo\n", 3, NULL},
    {"b.txt", "one\ntwo\n", 0, "the exit status should be 3, but it is 0"},
    {"B.txt", "", 3, "the file 'b.txt' is not there when your program ends, but it wrote 'B.txt'"},
    {"b.txt", "one\ntoo\n", 3, "byte 5, counting from 0: line 2 should be \"two\", but is \"too\""},
    {"b.txt", "one\xFF", 3, "byte 3, counting from 0: that should be 0x0A, but is 0xFF"},
    {"b.txt", "one\ntwo", 3, "too short: it has 7 bytes, not 8 (it should end with a newline)"},
    {"b.txt", "one\ntwo\n\n", 3, "too long"},
};

START_TEST(a_wrong_file_or_status_is_named)
{
    struct output output = printed("any text");

    folder_enter();
    folder_put("a.exit", "3");
    folder_put("a.expect/b.txt", "one\ntwo\n");
    struct assignment got = folder_load(OWN);
    output.status = endings[_i].status;
    files_put(&output.files, endings[_i].path, bytes_of(endings[_i].contents));

    struct comparison_result result = compared(&got, output);
    ck_assert_int_eq(result.match, endings[_i].message ? MATCH_NONE : MATCH_EXACT);
    if (endings[_i].message)
        ck_assert_msg(strstr(result.message, endings[_i].message), "%s", result.message);
    free(result.message);
    assignment_release(&got);
}

static const struct {
    const char *script, *message;
    int result;
} checkers[] = {
    {"[ \"$(cat \"$@\" words)\" = 'in out printed data' ]", NULL, 0},
    {"[ ! -e a.in ]", NULL, 0},
    {"printf 'no \\033 good\\n'; exit 1", "no \\x1B good", 0},
    {"exit 1", "your output is not a right answer", 0},
    {"echo 'Error: 5 is not 6' >&2; exit 1", "is not a right answer", 0},
    {"echo \"$0: 5 is not 6\" >&2; exit 1", "is not a right answer", 0},
    {"python3 -c 'assert 5 == 6'", "is not a right answer", 0},
    {"echo so far; python3 -c 'int(\"x\")'", "ValueError", -1},
    {"echo 'at main (/x/check:12:5)' >&2; exit 1", "ended with status 1: at main", -1},
    {"echo oops >&2; exit 2", "on the case 'a', the checker (`./check`) ended with status 2", -1},
    {"kill -KILL $$", "was killed", -1},
};

START_TEST(the_checker_decides_unless_it_breaks_down)
{
    char *script = xasprintf("#!/bin/sh\n%s\n", checkers[_i].script);
    struct output output = printed("printed ");
    struct comparison_result result;
    struct error err;

    folder_enter();
    folder_put("check", script);
    folder_put("words", "data");
    struct assignment got = one_case("checker = ./check\nchecker_files = words", "in ", "out ");
    ck_assert_int_eq(compare_output(&got, got.suite.cases, &output, &result, &err),
                     checkers[_i].result);
    ck_assert_int_eq(result.match, checkers[_i].message ? MATCH_NONE : MATCH_EXACT);
    if (checkers[_i].result < 0)
        ck_assert_int_eq(err.status, EXIT_GRADER_FAILED);
    if (checkers[_i].message) {
        const char *said = checkers[_i].result < 0 ? err.message : result.message;

        ck_assert_msg(strstr(said, checkers[_i].message), "%s", said);
    }
    free(result.message);
    output_release(&output);
    assignment_release(&got);
    free(script);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, only_what_is_ignored_is_right_and_only_text_is_wrong_text, 0,
                        COUNT_OF(outputs));
    tcase_add_loop_test(tests, prompts_drawings_and_encodings_follow_the_settings, 0,
                        COUNT_OF(texts));
    tcase_add_loop_test(tests, a_wrong_file_or_status_is_named, 0, COUNT_OF(endings));
    tcase_add_loop_test(tests, the_checker_decides_unless_it_breaks_down, 0, COUNT_OF(checkers));
}
