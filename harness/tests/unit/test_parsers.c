/* Replays the fuzzer's seeds and finds, whole and cut short. A broken promise aborts the test. */
#include <stdlib.h>

#include "base/file.h"
#include "tests/support/parsers.h"
#include "tests/support/unit.h"

START_TEST(every_kept_input_keeps_the_parsers_promises)
{
    static const char corpus[] = "harness/tests/fixtures/fuzz";
    struct strlist names = {0};
    struct error err;

    ck_assert_int_eq(dir_list(corpus, &names, &err), 0);
    ck_assert_uint_gt(names.count, 0);
    for (size_t i = 0; i < names.count; i++) {
        char *path = path_join(corpus, names.items[i]);
        struct buf input = {0};

        ck_assert_int_eq(file_read(path, 1 << 20, &input, &err), 0);
        for (size_t len = input.len; len > 0; len = len * 7 / 8)
            parsers_feed(bytes_slice(buf_bytes(&input), 0, len));
        buf_release(&input);
        free(path);
    }
    strlist_release(&names);
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, every_kept_input_keeps_the_parsers_promises);
}
