#include "assignment/case_files.h"

#include <stdlib.h>
#include <string.h>

#include "assignment/case_pairs.h"
#include "base/encoding.h"
#include "base/file.h"

static bool has_nul(struct bytes raw)
{
    return memchr(raw.data, '\0', raw.len) != NULL;
}

/* Bytes that are not UTF-8 are taken for Windows-1252 only beside Windows line ends; otherwise
 * they may be what the exercise is about. */
static void convert(struct buf *contents, bool windows_lines)
{
    struct bytes raw = buf_bytes(contents);
    struct buf text = {0};
    struct encoding found = encoding_normalise(raw, &text);
    bool wide = found.charset == CHARSET_UTF16LE || found.charset == CHARSET_UTF16BE;
    bool mac_lines = bytes_end_with(raw, "\r") && !bytes_find(raw, "\n");
    bool is_text = !has_nul(buf_bytes(&text)) && (!wide || raw.len % 2 == 0);

    if (is_text && (found.has_bom || wide || windows_lines || mac_lines)) {
        buf_release(contents);
        *contents = text;
    } else {
        buf_release(&text);
    }
}

void case_files_convert(struct test_case *test)
{
    bool windows_lines = bytes_find(buf_bytes(&test->input.text), "\r\n") ||
                         bytes_find(buf_bytes(&test->expected[0].text), "\r\n");

    convert(&test->input.text, windows_lines);
    convert(&test->expected[0].text, windows_lines);
}

static int read_case(const struct case_search *search, const struct case_pair *pair,
                     struct test_case *test, struct error *err)
{
    test->path = xstrdup(pair->input);
    test->named = true;
    test->lacks_expected = !pair->output;
    if (!pair->output && !search->inputs_suffice)
        return fail_input(err,
                          "'%s' has no expected output: add a .out or .ans file of the same name",
                          pair->input);
    if (file_read(pair->input, MOST_CASE_BYTES, &test->input.text, err) < 0 ||
        (pair->output &&
         file_read(pair->output, MOST_CASE_BYTES, &test->expected[0].text, err) < 0))
        return -1;
    if (!search->verbatim)
        case_files_convert(test);
    return 0;
}

int case_files_read(const struct case_search *search, struct suite *suite, struct error *err)
{
    struct case_pairs pairs = {0};
    int result = case_pairs_find(search->dir, search->full_names, &pairs, err);
    size_t total = 0;

    for (size_t i = 0; result == 0 && i < pairs.count; i++) {
        struct test_case *test = suite_add(suite, pairs.items[i].name, NULL, bytes_of(""));

        result = read_case(search, &pairs.items[i], test, err);
        total += test->input.text.len + test->expected[0].text.len;
        if (total > MOST_SUITE_BYTES)
            result = fail_input(err, "the cases below '%s' are larger than the limit of %d MB",
                                search->dir, MOST_SUITE_BYTES / (1024 * 1024));
    }
    case_pairs_release(&pairs);
    return result;
}
