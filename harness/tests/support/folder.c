#include "tests/support/folder.h"

#include <check.h>
#include <stdlib.h>
#include <unistd.h>

#include "assignment/load.h"
#include "base/file.h"
#include "base/processes/scratch.h"
#include "reference/exercise.h"

void folder_enter(void)
{
    struct error err;
    char *path = scratch_create(&err);

    ck_assert_msg(path && chdir(path) == 0, "no temporary folder");
    free(path);
}

void folder_put(const char *path, const char *text)
{
    struct error err;

    ck_assert_msg(file_write(path, bytes_of(text), 0777, &err) == 0, "%s", err.message);
}

static void put_side(const char *name, const char *ending, const char *side)
{
    char *path = xasprintf("%s%s", name, ending), *text = xasprintf("%s of %s\n", side, name);

    folder_put(path, text);
    free(path);
    free(text);
}

void folder_put_cases(const char *names)
{
    struct strlist words = {0};

    strlist_add_words(&words, names);
    for (size_t i = 0; i < words.count; i++) {
        put_side(words.items[i], ".in", "input");
        put_side(words.items[i], ".out", "output");
    }
    strlist_release(&words);
}

static int load(const char *settings, struct assignment *assignment, struct error *err)
{
    folder_put("assignment.ini", settings);
    return assignment_load(&(struct assignment_overrides){.dir = "."}, &built_in_exercise,
                           assignment, err);
}

struct assignment folder_load(const char *settings)
{
    struct assignment assignment;
    struct error err;

    ck_assert_msg(load(settings, &assignment, &err) == 0, "%s", err.message);
    return assignment;
}

void folder_expect_refusal(const char *settings, const char *part_of_message)
{
    struct assignment assignment;
    struct error err;

    ck_assert_msg(load(settings, &assignment, &err) < 0, "accepted: %s", settings);
    ck_assert_int_eq(err.status, EXIT_BAD_INPUT);
    ck_assert_msg(strstr(err.message, part_of_message), "'%s' is not in: %s", part_of_message,
                  err.message);
    assignment_release(&assignment);
}

void expect_outline(struct assignment assignment, const char *wanted)
{
    struct buf text = {0};

    for (size_t g = 0; g < assignment.group_count; g++) {
        const struct group *group = &assignment.groups[g];
        const char *space = "";

        buf_printf(&text, "%s%s=%s(", g ? " " : "", group->name, tenths_text(group->points).text);
        for (size_t i = 0; i < assignment.suite.count; i++) {
            const struct test_case *test = &assignment.suite.cases[i];

            if (strcmp(test->group, group->name) != 0)
                continue;
            buf_printf(&text, "%s%s%s", space, test->hidden ? "!" : "", test->name);
            space = " ";
        }
        buf_add_char(&text, ')');
    }
    ck_assert_str_eq(buf_string(&text), wanted);
    buf_release(&text);
    assignment_release(&assignment);
}
