#include <stdlib.h>

#include "base/processes/helper.h"
#include "base/processes/scratch.h"
#include "base/processes/task.h"
#include "tests/support/unit.h"

static struct helper_result run_script(struct helper helper, const char *script)
{
    const char *argv[] = {"sh", "-c", script, NULL};
    struct helper_result result = {0};
    struct error err;

    helper.argv = argv;
    ck_assert_msg(helper_run(&helper, &result, &err) == 0, "%s", err.message);
    return result;
}

static const struct {
    const char *script;
    enum helper_end end;
    int status;
    const char *output, *ending;
} endings[] = {
    {"echo a; cat", HELPER_EXITED, 0, "a\n", "ended with status 0"},
    {"printf 1234", HELPER_EXITED, 0, "1234", "status 0"},
    {"seq 99999 >&2; echo why >&2; exit 127", HELPER_EXITED, 127, "", "99999\nwhy"},
    {"kill -KILL $$", HELPER_KILLED, -1, "", "was killed (Killed)"},
    {"yes", HELPER_PRINTED_TOO_MUCH, -1, "y\ny\n", "printed more than"},
    {"sleep 600 & echo b", HELPER_EXITED, 0, "b\n", "status 0"},
};

START_TEST(each_ending_is_told_apart)
{
    struct helper_result result =
        run_script((struct helper){.output_bytes = 4, .seconds = 100}, endings[_i].script);

    ck_assert_int_eq(result.end, endings[_i].end);
    ck_assert_int_eq(result.status, endings[_i].status);
    ck_assert_str_eq(buf_string(&result.output), endings[_i].output);
    ck_assert_msg(strstr(result.ending, endings[_i].ending), "%s", result.ending);
    buf_release(&result.output);
}

START_TEST(one_that_hangs_is_stopped)
{
    struct helper_result result = run_script((struct helper){.seconds = 1}, "exec sleep 600 >&-");

    ck_assert_int_eq(result.end, HELPER_TIMED_OUT);
    buf_release(&result.output);
}

START_TEST(a_missing_program_did_not_start)
{
    struct helper helper = {.argv = (const char *[]){"./absent", NULL}};
    struct helper_result result = {0};
    struct error err;

    ck_assert_int_eq(helper_run(&helper, &result, &err), 0);
    ck_assert_int_eq(result.end, HELPER_NOT_STARTED);
    ck_assert_ptr_nonnull(strstr(result.ending, "cannot run './absent': No such file"));
    buf_release(&result.output);
}

START_TEST(it_gets_its_folder_and_variables)
{
    setenv("ONE", "ours", 1);
    setenv("ONE_MORE", "ours", 1);
    struct helper_result result =
        run_script((struct helper){.dir = "/usr",
                                   .variables = (const char *[]){"ONE=given", NULL},
                                   .only_these_variables = _i},
                   "echo $PWD $ONE $ONE_MORE");

    ck_assert_str_eq(buf_string(&result.output), _i ? "/usr given\n" : "/usr given ours\n");
    buf_release(&result.output);
}

static int echo_many_times(void *script, struct error *err)
{
    struct helper helper = {.argv = (const char *[]){"echo", "-n", script, NULL}, .seconds = 100};
    struct helper_result result = {0};
    int outcome = 0;

    for (int i = 0; outcome == 0 && i < 10; i++)
        if (helper_run(&helper, &result, err) < 0 || result.status != 0 ||
            strcmp(buf_string(&result.output), script) != 0)
            outcome = fail_grader(err, "'%s' %s", buf_string(&result.output), result.ending);
    buf_release(&result.output);
    return outcome;
}

START_TEST(threads_do_not_mix_their_helpers)
{
    static char words[][8] = {"one", "two", "three", "four"};
    struct task tasks[COUNT_OF(words)] = {0};
    struct error err;
    int result = scratch_start(&err);

    for (size_t i = 0; i < COUNT_OF(words); i++)
        task_start(&tasks[i], echo_many_times, words[i]);
    for (size_t i = 0; i < COUNT_OF(words); i++)
        result = task_join(&tasks[i], result, &err);
    ck_assert_msg(result == 0, "%s", err.message);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, each_ending_is_told_apart, 0, COUNT_OF(endings));
    tcase_add_test(tests, one_that_hangs_is_stopped);
    tcase_add_test(tests, a_missing_program_did_not_start);
    tcase_add_loop_test(tests, it_gets_its_folder_and_variables, 0, 2);
    tcase_add_test(tests, threads_do_not_mix_their_helpers);
}
