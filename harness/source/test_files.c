#include "source/test_files.h"

#include <stdlib.h>

#include "assignment/settings/unity_files.h"
#include "base/file.h"
#include "source/c_tokens.h"

static bool has_main(const struct file *file)
{
    struct c_tokens tokens = c_tokenise(buf_bytes(&file->contents));
    bool found = false;

    for (size_t at = 0; !found && at < tokens.count; at++)
        found = !tokens.items[at].depth && c_token_is(&tokens, at, "main") &&
                c_token_is(&tokens, at + 1, "(") && !c_token_is(&tokens, at - 1, "define") &&
                !c_token_is(&tokens, c_tokens_closing(&tokens, at + 1) + 1, ";");
    free(tokens.items);
    return found;
}

/* A file that is alone may get its `main` from a macro. */
bool test_file_is_program(const struct files *tests, const struct file *file)
{
    return path_is_c(file->path) && !is_unity_file(file->path) &&
           (tests->count == 1 || has_main(file));
}

size_t test_programs_count(const struct files *tests)
{
    size_t count = 0;

    for (size_t i = 0; i < tests->count; i++)
        count += test_file_is_program(tests, &tests->items[i]);
    return count;
}

/* Whether an #include has this after a quote, a bracket or a slash. */
static bool includes(const struct c_tokens *tokens, const char *start)
{
    for (size_t at = 1; at + 1 < tokens->count; at++) {
        if (!tokens->items[at].in_directive || !c_token_is(tokens, at, "include"))
            continue;
        const char *path = tokens->items[at + 1].text.data;

        for (size_t i = 0; path[i] && !strchr(" \n", path[i]); i++)
            if (strchr("\"</", path[i]) && strncmp(path + i + 1, start, strlen(start)) == 0)
                return true;
    }
    return false;
}

static bool calls(const struct c_tokens *tokens, const char *names)
{
    for (size_t at = 0; at < tokens->count; at++)
        if (c_token_is(tokens, at + 1, "(") && c_token_is_one_of(tokens, at, names))
            return true;
    return false;
}

enum framework test_file_framework(const struct file *file)
{
    struct c_tokens tokens = c_tokenise(buf_bytes(&file->contents));
    enum framework framework = FRAMEWORK_NONE;

    if (includes(&tokens, "unity.h") || calls(&tokens, "UNITY_BEGIN UnityBegin"))
        framework = FRAMEWORK_UNITY;
    else if (calls(&tokens, "srunner_create suite_create START_TEST") ||
             (includes(&tokens, "check.h>") && !calls(&tokens, "assert")))
        framework = FRAMEWORK_CHECK;
    else if (calls(&tokens, "assert"))
        framework = FRAMEWORK_ASSERT;
    free(tokens.items);
    return framework;
}

enum framework test_program_framework(const struct assignment *assignment,
                                      const struct file *program)
{
    const struct files *tests = &assignment->tests, *provided = &assignment->provided;
    enum framework framework = test_file_framework(program);

    for (size_t i = 0; !framework && i < tests->count; i++)
        if (!test_file_is_program(tests, &tests->items[i]))
            framework = test_file_framework(&tests->items[i]);
    for (size_t i = 0; !framework && i < provided->count; i++) {
        framework = test_file_framework(&provided->items[i]);
        /* A library's own asserts test nothing. */
        if (framework == FRAMEWORK_ASSERT && path_is_c(provided->items[i].path))
            framework = FRAMEWORK_NONE;
    }
    return framework;
}

const char *test_file_other_framework(const struct file *file)
{
    static const struct {
        const char *header, *name;
    } others[] = {
        {"CUnit/", "CUnit"},         {"CUnit.h", "CUnit"},
        {"cmocka.h", "cmocka"},      {"cmockery.h", "Cmockery"},
        {"criterion/", "Criterion"}, {"cgreen/", "Cgreen"},
        {"greatest.h", "greatest"},  {"munit.h", "munit"},
        {"minunit.h", "MinUnit"},    {"acutest.h", "Acutest"},
        {"CuTest.h", "CuTest"},      {"utest.h", "utest.h"},
        {"ctest.h", "ctest"},        {"tau/", "Tau"},
        {"tap.h", "libtap"},         {"gtest/", "GoogleTest"},
        {"CppUTest/", "CppUTest"},   {"catch2/", "Catch2"},
        {"cmock.h", "CMock"},        {"unity_fixture.h", "Unity Fixture"},
    };
    struct c_tokens tokens = c_tokenise(buf_bytes(&file->contents));
    const char *name = NULL;

    for (size_t i = 0; !name && i < COUNT_OF(others); i++)
        name = includes(&tokens, others[i].header) ? others[i].name : NULL;
    free(tokens.items);
    return name;
}
