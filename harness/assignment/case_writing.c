#include "assignment/case_writing.h"

#include <stdlib.h>

#include "base/text.h"

static struct buf *add_part(const struct test_case *test, const char *ending, const char *name,
                            struct bytes contents, struct files *out)
{
    char *path = xasprintf("%s%s%s", test->name, ending, name);
    struct file *file = files_put(out, path, contents);

    free(path);
    return &file->contents;
}

static void add_folder(const struct test_case *test, const char *ending, const struct files *files,
                       struct files *out)
{
    for (size_t i = 0; i < files->count; i++)
        add_part(test, ending, files->items[i].path, buf_bytes(&files->items[i].contents), out);
}

void case_files_add(const struct test_case *test, size_t reading, struct files *out)
{
    const struct output *expected = &test->expected[reading];
    const struct strlist *arguments = &test->input.arguments;

    add_part(test, ".in", "", buf_bytes(&test->input.text), out);
    if (!expected->any_text)
        add_part(test, ".out", "", buf_bytes(&expected->text), out);
    if (expected->checks_status)
        buf_printf(add_part(test, ".exit", "", bytes_of(""), out), "%d\n", expected->status);
    if (arguments->count) {
        struct buf *line = add_part(test, ".args", "", bytes_of(""), out);

        for (size_t i = 0; i < arguments->count; i++) {
            text_add_shell_word(line, arguments->items[i]);
            buf_add_char(line, i + 1 < arguments->count ? ' ' : '\n');
        }
    }
    add_folder(test, ".files/", &test->input.files, out);
    add_folder(test, ".expect/", &expected->files, out);
}
