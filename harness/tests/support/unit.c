#include "tests/support/unit.h"

#include <stdlib.h>

#include "base/file.h"

int main(int argc, char **argv)
{
    enum { HANG_SECONDS = 120 };
    const char *name = argc ? path_base(argv[0]) : "unit";
    Suite *suite = suite_create(name);
    TCase *tests = tcase_create(name);

    tcase_set_timeout(tests, HANG_SECONDS);
    add_tests(tests);
    suite_add_tcase(suite, tests);

    SRunner *runner = srunner_create(suite);
    srunner_set_tap(runner, "-");
    srunner_run_all(runner, CK_SILENT);
    int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
