#include "cli/check_save.h"

#include <stdlib.h>

#include "assignment/cases/case_writing.h"
#include "base/written.h"
#include "diagnose/shrink.h"
#include "model/unit_case.h"

static struct test_case case_to_save(const struct assignment *assignment,
                                     const struct record *record)
{
    for (size_t i = 0; i < record->findings.count; i++) {
        const struct finding *finding = &record->findings.items[i];
        const struct test_case *shown =
            finding->case_name ? suite_find(&assignment->suite, finding->case_name) : NULL;

        if (!shown)
            continue;
        struct test_case test = test_case_copy(shown);
        if (can_shrink_inputs(assignment) && finding->input) {
            buf_release(&test.input.text);
            buf_add_string(&test.input.text, finding->input);
        }
        return test;
    }
    return test_case_copy(&assignment->suite.cases[0]);
}

/* Nothing in an input shows who wrote it. */
static bool looks_saved_by_us(struct bytes contents, bool can_be_noted)
{
    (void)contents;
    (void)can_be_noted;
    return false;
}

int check_save_case(const char *name, const struct assignment *whole, const struct record *record,
                    struct error *err)
{
    const struct assignment *assignment = assignment_part(whole, record_lead_index(record));
    struct files parts = {0};
    int result = 0;

    if (!name || assignment->suite.cases[0].hidden)
        return 0;

    struct test_case test = case_to_save(assignment, record_lead_part(record));
    if (assignment->part)
        files_put(&parts, ".part", bytes_of(assignment->part));
    if (is_unit_case(&test))
        files_put(&parts, ".test", bytes_of(test.name));
    case_files_add(&(struct test_case){.name = "", .input = test.input, .expected.any_text = true},
                   &parts);
    for (size_t i = 0; result == 0 && i < parts.count; i++) {
        char *path = xasprintf("%s%s", name, parts.items[i].path);

        result = written_file(path, buf_bytes(&parts.items[i].contents), looks_saved_by_us, err);
        free(path);
    }
    test_case_release(&test);
    files_release(&parts);
    return result;
}
