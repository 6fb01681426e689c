#include "package/public_tests.h"

#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "examine/unit_tests.h"
#include "model/unit_case.h"
#include "source/test_code.h"

char *public_tests_function_of(const struct test_case *test)
{
    const char *name = path_base(test->name);

    return xstrndup(name, strcspn(name, "-."));
}

static bool is_cut(const struct strlist *names, const struct test_case *test)
{
    char *function = public_tests_function_of(test);
    bool found = is_unit_case(test) && strlist_has(names, function);

    free(function);
    return found;
}

static bool has_the_other_tests(const struct assignment *cut, const struct strlist *names)
{
    struct suite listed = {0};
    struct error does_not_build;
    bool has_all = unit_tests_list(cut, &listed, &does_not_build) == 0;

    for (const struct test_case *test = cut->suite.cases;
         test < cut->suite.cases + cut->suite.count; test++)
        if (is_unit_case(test) && is_cut(names, test) == (suite_find(&listed, test->name) != NULL))
            has_all = false;
    suite_release(&listed);
    return has_all;
}

static void drop_cases(struct suite *suite, const struct strlist *names)
{
    size_t kept = 0;

    for (size_t i = 0; i < suite->count; i++) {
        if (is_cut(names, &suite->cases[i]))
            test_case_release(&suite->cases[i]);
        else
            suite->cases[kept++] = suite->cases[i];
    }
    suite->count = kept;
}

static bool cut_from(struct assignment *assignment, const struct strlist *names)
{
    const struct file *whole = &assignment->tests.items[0];
    struct assignment cut = *assignment;

    cut.tests = (struct files){0};

    struct buf *text = &files_put(&cut.tests, whole->path, bytes_of(""))->contents;
    bool is_sound =
        test_code_cut(buf_bytes(&whole->contents), names, text) && has_the_other_tests(&cut, names);
    files_release(is_sound ? &assignment->tests : &cut.tests);
    if (is_sound) {
        assignment->tests = cut.tests;
        drop_cases(&assignment->suite, names);
    }
    return is_sound;
}

void public_tests_cut(struct assignment *assignment, struct strlist *notes)
{
    struct strlist names = {0};
    bool any_left = false;

    for (size_t i = 0; i < assignment->suite.count; i++) {
        const struct test_case *test = &assignment->suite.cases[i];

        if (is_unit_case(test) && test->hidden && !is_cut(&names, test))
            strlist_take(&names, public_tests_function_of(test));
    }
    for (size_t i = 0; i < assignment->suite.count; i++)
        any_left |= is_unit_case(&assignment->suite.cases[i]) &&
                    !is_cut(&names, &assignment->suite.cases[i]);
    if (names.count && any_left && cut_from(assignment, &names))
        strlist_take(notes,
                     xasprintf("The hidden tests, and what only they use, are cut out of %s. "
                               "Read it, since students can read all that is left.",
                               assignment->tests.items[0].path));
    strlist_release(&names);
}
