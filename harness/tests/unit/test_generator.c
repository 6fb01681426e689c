#include <stdlib.h>
#include <sys/stat.h>

#include "assignment/cases/generator.h"
#include "tests/support/folder.h"
#include "tests/support/unit.h"

#define SCRIPT "#!/bin/sh\necho \"$CGRADE_CASE $CGRADE_SEED $*\"\n"

static int generate(const char *command, int seed, struct assignment *assignment, struct error *err)
{
    char *settings = xasprintf("[assignment]\nsource = a.c\nsolution = b.c\nrandom_count = 2\n"
                               "seed = %d\ngenerator = %s\n",
                               seed, command);

    folder_put("b.c", "");
    *assignment = folder_load(settings);
    free(settings);
    return generator_make_inputs(assignment, err);
}

static const char *const commands[] = {"./gen.sh", "gen.sh", "sh gen.sh", "./no\\ shebang",
                                       "\"sh gen.sh\""};

/* The seeds are pinned: a release that changed them would change every such assignment's cases. */
START_TEST(each_case_gets_its_own_seed_and_number)
{
    struct assignment got;
    struct error err;

    folder_enter();
    folder_put("gen.sh", SCRIPT);
    folder_put("no shebang", strchr(SCRIPT, '\n'));
    ck_assert_msg(generate(commands[_i], 1, &got, &err) == 0, "%s", err.message);
    ck_assert_str_eq(got.suite.cases[0].input.text.data, "1 1131118282 1131118282\n");
    ck_assert_str_eq(got.suite.cases[1].input.text.data, "2 1584197082 1584197082\n");
    assignment_release(&got);
}

START_TEST(another_seed_gives_other_cases)
{
    struct assignment got;
    struct error err;

    folder_enter();
    ck_assert_int_eq(generate("echo --seed", 2, &got, &err), 0);
    ck_assert_str_eq(got.suite.cases[0].input.text.data, "--seed 1882646561\n");
    assignment_release(&got);
}

static const struct {
    const char *command, *script, *message;
} failures[] = {
    {"./absent", "", "cannot run './absent': No such file"},
    {"./plain", "", "chmod +x"},
    {"./gen.sh", "#!/bin/sh\r\necho 1\r\n", "Windows line ends"},
    {"sh gen.sh", "echo 1; echo out of luck >&2; exit 4", "ended with status 4: out of luck"},
    {"sh gen.sh", "kill -KILL $$", "was killed"},
    {"sh gen.sh", "exec yes", "printed more than 16 MB"},
    {"sh gen.sh", "echo $$", "two different inputs for one seed"},
    {"sh gen.sh", "true", "printed nothing"},
    {"sh gen.sh | sort", "", "not run by a shell"},
};

START_TEST(a_failing_generator_is_the_assignments_fault)
{
    struct assignment got;
    struct error err;

    folder_enter();
    folder_put("gen.sh", failures[_i].script);
    folder_put("plain", SCRIPT);
    ck_assert_int_eq(chmod("plain", 0644), 0);
    ck_assert_int_eq(generate(failures[_i].command, 1, &got, &err), -1);
    ck_assert_int_eq(err.status, EXIT_BAD_INPUT);
    ck_assert_msg(strstr(err.message, failures[_i].message), "%s", err.message);
    assignment_release(&got);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, each_case_gets_its_own_seed_and_number, 0, COUNT_OF(commands));
    tcase_add_test(tests, another_seed_gives_other_cases);
    tcase_add_loop_test(tests, a_failing_generator_is_the_assignments_fault, 0, COUNT_OF(failures));
}
