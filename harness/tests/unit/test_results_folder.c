#include <stdlib.h>
#include <string.h>

#include "base/buf.h"
#include "base/progress.h"
#include "base/rng.h"
#include "grade/store/file_names.h"
#include "tests/support/unit.h"

static void expect_name(json_t *names, const char *id, const char *start)
{
    char *name = file_names_choose(names, id);

    ck_assert_msg(bytes_start_with(bytes_of(name), start), "'%s' became '%s'", id, name);
    ck_assert_uint_eq(strlen(name), strlen(start) + (strcmp(id, start) == 0 ? 0 : 8));
    free(name);
}

START_TEST(an_id_is_its_own_file_name_only_if_that_is_safe)
{
    static const char *const names_by_id[][2] = {
        {"alee", "alee"},
        {"ALee", "ALee_"},
        {"Ana Lee", "Ana Lee"},
        {"a.lee", "a.lee"},
        {"\xC3\xA9mile", "\xC3\xA9mile"},
        {"\xC3\x89mile", "\xC3\x89mile_"},
        {"../up", "___up_"},
        {"..", "___"},
        {"-rf", "_rf_"},
        {"a:b\n\xFF", "a_b___"},
        {"nul.x", "nul_x_"},
        {"COM1", "COM1_"},
        {"conrad", "conrad"},
        {"", "_"},
    };
    json_t *names = json_object();

    for (size_t i = 0; i < COUNT_OF(names_by_id); i++)
        expect_name(names, names_by_id[i][0], names_by_id[i][1]);
    json_decref(names);
}

START_TEST(any_ids_get_safe_and_distinct_names)
{
    static const char letters[] = "aA./\\- ~\n\xC3\xA9";
    json_t *names = json_object(), *seen = json_object();
    struct rng rng = {1};

    for (int i = 0; i < 500; i++) {
        struct buf id = {0};

        for (uint32_t len = rng_below(&rng, i % 10 ? 4 : 400); len; len--)
            buf_add_char(&id, letters[rng_below(&rng, sizeof letters - 1)]);
        char *name = file_names_choose(names, buf_string(&id));
        ck_assert_msg(file_name_is_safe(name), "'%s'", name);
        ck_assert(file_names_reserve(seen, name));
        free(name);
        buf_release(&id);
    }
    json_decref(names);
    json_decref(seen);
}

static char *progress_through(size_t total, bool terminal)
{
    char *text;
    size_t len;
    FILE *out = open_memstream(&text, &len);
    struct progress progress;

    progress_start(&progress, out, total);
    progress.terminal = terminal;
    while (progress.done < total)
        progress_step(&progress);
    progress_end(&progress);
    fclose(out);
    return text;
}

START_TEST(progress_is_a_bar_or_at_most_100_lines)
{
    char *plain = progress_through(4000, false), *bar = progress_through(2, true);
    size_t lines = 0;

    for (struct bytes rest = bytes_of(plain), line; bytes_next_line(&rest, &line);)
        lines++;
    ck_assert_uint_eq(lines, 100);
    ck_assert(bytes_end_with(bytes_of(plain), " left\ngraded 4000 of 4000 distinct submissions\n"));
    ck_assert_ptr_null(strpbrk(plain, "\r\033"));
    ck_assert_ptr_nonnull(
        strstr(bar, "[############............] graded 1 of 2 distinct submissions, about "));
    ck_assert_ptr_null(strchr(bar, '\n'));
    free(plain);
    free(bar);
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, an_id_is_its_own_file_name_only_if_that_is_safe);
    tcase_add_test(tests, any_ids_get_safe_and_distinct_names);
    tcase_add_test(tests, progress_is_a_bar_or_at_most_100_lines);
}
