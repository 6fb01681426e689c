#include "package/public_tests.h"

#include <stdlib.h>
#include <string.h>

#include "assignment/settings/unity_files.h"
#include "base/file.h"
#include "examine/unit_tests.h"
#include "model/unit_case.h"
#include "package/package.h"
#include "source/test_code.h"
#include "source/test_files.h"

static char *function_of(const struct test_case *test)
{
    const char *name = path_base(test->name);

    return xstrndup(name, strcspn(name, "-."));
}

/* Its name without that of the file, if it starts with that; else NULL. */
static const char *name_within(const struct test_case *test, const struct file *file)
{
    size_t len = strlen(file->path);

    if (strncmp(test->name, file->path, len) != 0)
        return NULL;
    return test->name[len] == '/' ? test->name + len + 1 : test->name[len] ? NULL : test->name;
}

static bool is_in(const struct files *tests, const struct file *program,
                  const struct test_case *test)
{
    return is_unit_case(test) && (name_within(test, program) || test_programs_count(tests) == 1);
}

struct bytes public_tests_body_of(const struct files *tests, const struct test_case *test)
{
    char *function = files_find(tests, test->name) ? xstrdup("main") : function_of(test);
    struct bytes body = bytes_of("");

    for (const struct file *file = tests->items; !body.len && file < tests->items + tests->count;
         file++)
        if (!is_unity_file(file->path) &&
            (!test_file_is_program(tests, file) || is_in(tests, file, test)))
            body = test_code_body(buf_bytes(&file->contents), function);
    free(function);
    return body;
}

/* Puts what students may see of one program in `cut`, and marks each case that goes with the rest.
 */
static bool cut_program(const struct assignment *assignment, const struct file *program,
                        struct files *cut, bool *is_gone)
{
    const struct suite *suite = &assignment->suite;
    struct strlist names = {0};
    bool any_left = false, is_sound = true;

    /* The hidden cases come last, and a visible one may share its function with them. */
    for (size_t i = suite->count; i-- > 0;) {
        if (!is_in(&assignment->tests, program, &suite->cases[i]))
            continue;
        char *function = function_of(&suite->cases[i]);

        if (suite->cases[i].hidden && !strlist_has(&names, function))
            strlist_add(&names, function);
        is_gone[i] = strlist_has(&names, function);
        any_left |= !is_gone[i];
        free(function);
    }
    if (any_left && names.count)
        is_sound = test_code_cut(buf_bytes(&program->contents), &names,
                                 &files_put(cut, program->path, bytes_of(""))->contents);
    else if (any_left)
        files_put(cut, program->path, buf_bytes(&program->contents));
    strlist_release(&names);
    return is_sound;
}

/* A program that is left alone no longer has its file in the names of its tests. */
static const char *name_after_cut(const struct assignment *whole, const struct files *cut,
                                  const struct test_case *test)
{
    if (test_programs_count(cut) == 1 && test_programs_count(&whole->tests) > 1)
        for (size_t i = 0; i < cut->count; i++)
            if (name_within(test, &cut->items[i]))
                return name_within(test, &cut->items[i]);
    return test->name;
}

static bool has_just_the_rest(const struct assignment *assignment, const struct files *cut,
                              const bool *is_gone)
{
    struct assignment shown = *assignment;
    struct suite listed = {0};
    struct error does_not_build;

    shown.tests = *cut;
    bool has_all =
        test_programs_count(cut) && unit_tests_list(&shown, &listed, &does_not_build) == 0;
    for (size_t i = 0; has_all && i < assignment->suite.count; i++) {
        const struct test_case *test = &assignment->suite.cases[i];

        has_all = !is_unit_case(test) ||
                  is_gone[i] == !suite_find(&listed, name_after_cut(assignment, cut, test));
    }
    suite_release(&listed);
    return has_all;
}

static void take_cut(struct assignment *assignment, struct files *cut, const bool *is_gone)
{
    struct suite *suite = &assignment->suite;
    size_t kept = 0;

    for (size_t i = 0; i < suite->count; i++) {
        struct test_case *test = &suite->cases[i];

        if (is_unit_case(test)) {
            strlist_release(&test->input.arguments);
            unit_case_ask(&test->input, name_after_cut(assignment, cut, test));
        }
        if (is_gone[i])
            test_case_release(test);
        else
            suite->cases[kept++] = *test;
    }
    suite->count = kept;
    files_release(&assignment->tests);
    files_put_all(&assignment->tests, cut);
}

void public_tests_cut(struct assignment *assignment, struct strlist *notes)
{
    const struct files *tests = &assignment->tests;
    struct files cut = {0};
    bool *is_gone = xcalloc(assignment->suite.count + 1, sizeof *is_gone);
    bool is_sound = tests->count && !package_public_tests(assignment)->count;

    for (const struct file *file = tests->items; is_sound && file < tests->items + tests->count;
         file++) {
        if (test_file_is_program(tests, file))
            is_sound = cut_program(assignment, file, &cut, is_gone);
        else if (is_unity_file(file->path) || !path_is_c(file->path))
            files_put(&cut, file->path, buf_bytes(&file->contents));
        else
            is_sound = false; /* a helper may hold the hidden tests, or their answers */
    }
    if (is_sound && has_just_the_rest(assignment, &cut, is_gone)) {
        take_cut(assignment, &cut, is_gone);
        strlist_add(notes, "The hidden tests, and what only they use, are cut out of the tests' "
                           "files. Read those, since students can read all that is left.");
    }
    files_release(&cut);
    free(is_gone);
}
