#include "assignment/cases/case_writing.h"

#include <stdlib.h>

#include "assignment/settings/value.h"
#include "base/file.h"
#include "model/unit_case.h"

static void put_part(struct files *files, const char *name, const char *ending, struct bytes bytes)
{
    char *path = xasprintf("%s.%s", name, ending);

    files_put(files, path, bytes);
    free(path);
}

static void put_line(struct files *files, const char *name, const char *ending, char *owned)
{
    append_printf(&owned, "\n");
    put_part(files, name, ending, bytes_of(owned));
    free(owned);
}

static void put_folder(struct files *files, const char *name, const char *ending,
                       const struct files *folder)
{
    for (size_t i = 0; i < folder->count; i++) {
        char *inner = path_join(ending, folder->items[i].path);

        put_part(files, name, inner, buf_bytes(&folder->items[i].contents));
        free(inner);
    }
}

void case_files_add(const struct test_case *test, struct files *files)
{
    const struct output *expected = &test->expected;

    if (is_unit_case(test))
        return;
    put_part(files, test->name, "in", buf_bytes(&test->input.text));
    if (test->input.arguments.count)
        put_line(files, test->name, "args", value_of_words(&test->input.arguments));
    put_folder(files, test->name, "files", &test->input.files);
    if (!expected->any_text)
        put_part(files, test->name, "out", buf_bytes(&expected->text));
    if (expected->checks_errors)
        put_part(files, test->name, "err", buf_bytes(&expected->errors));
    if (expected->checks_status)
        put_line(files, test->name, "exit", xasprintf("%d", expected->status));
    put_folder(files, test->name, "expect", &expected->files);
}
