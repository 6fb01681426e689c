#include "assignment/cases/case_files.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "assignment/cases/case_runs.h"
#include "assignment/settings/own_files.h"
#include "assignment/settings/value.h"
#include "base/file.h"
#include "base/formats/encoding.h"

enum { MOST_LINE_BYTES = 64 * 1024, MOST_ARGUMENTS = 4096, LARGEST_STATUS = 255 };

static bool has_nul(struct bytes raw)
{
    return memchr(raw.data, '\0', raw.len) != NULL;
}

/* Only what was plainly saved as text is touched; other bytes may be what the exercise is about. */
static void convert(struct buf *contents, bool windows_lines)
{
    struct bytes raw = buf_bytes(contents);
    bool mac_lines = bytes_end_with(raw, "\r") && !bytes_find(raw, "\n");

    /* The usual file, with no byte-order mark, needs no second copy. */
    if (!windows_lines && !mac_lines && (unsigned char)*raw.data < 0xEF)
        return;

    struct buf text = {0};
    struct encoding found = encoding_for_program(raw, &text);
    bool is_text =
        !has_nul(buf_bytes(&text)) && (!charset_is_utf16(found.charset) || raw.len % 2 == 0);

    if (is_text && (found.has_bom || windows_lines || mac_lines)) {
        buf_release(contents);
        *contents = text;
    } else {
        buf_release(&text);
    }
}

void case_files_convert(struct test_case *test)
{
    bool windows_lines = bytes_find(buf_bytes(&test->input.text), "\r\n") ||
                         bytes_find(buf_bytes(&test->expected.text), "\r\n");

    convert(&test->input.text, windows_lines);
    convert(&test->expected.text, windows_lines);
    convert(&test->expected.errors,
            windows_lines || bytes_find(buf_bytes(&test->expected.errors), "\r\n"));
}

/* NULL on failure. The caller frees it. */
static char *read_one_line(const char *path, struct error *err)
{
    struct buf raw = {0}, text = {0};
    char *line = NULL;

    if (file_read(path, MOST_LINE_BYTES, &raw, err) == 0) {
        encoding_for_program(buf_bytes(&raw), &text);

        struct bytes trimmed = bytes_trim(buf_bytes(&text));
        if (bytes_find(trimmed, "\n") || has_nul(trimmed))
            (void)fail_input(err, "'%s' must hold one line of text", path);
        else
            line = xstrndup(trimmed.data, trimmed.len);
    }
    buf_release(&text);
    buf_release(&raw);
    return line;
}

static int read_arguments(const char *path, struct strlist *arguments, struct error *err)
{
    char *line = read_one_line(path, err);
    int result = line ? 0 : -1;

    if (line && value_words(line, arguments, err) < 0)
        result = fail_input(err, "'%s' %s", path, err->message);
    else if (arguments->count > MOST_ARGUMENTS)
        result = fail_input(err, "'%s' has more than %d arguments", path, MOST_ARGUMENTS);
    free(line);
    return result;
}

static int read_status(const char *path, struct output *expected, struct error *err)
{
    char *line = read_one_line(path, err);
    uint64_t status = 0;
    int result = line ? 0 : -1;

    if (line && value_whole(line, 0, LARGEST_STATUS, &status, err) < 0)
        result = fail_input(err, "'%s' %s", path, err->message);
    expected->status = (int)status;
    expected->checks_status = true;
    free(line);
    return result;
}

static int read_part(enum case_part part, const char *path, struct test_case *test,
                     struct error *err)
{
    switch (part) {
    case CASE_STDIN:
        return file_read(path, MOST_CASE_BYTES, &test->input.text, err);
    case CASE_ARGUMENTS:
        return read_arguments(path, &test->input.arguments, err);
    case CASE_GIVEN_FILES:
        return own_files_add_folder(path, &test->input.files, err);
    case CASE_COMMAND:
        return case_run_read(path, test, err);
    case CASE_STDOUT:
        return file_read(path, MOST_CASE_BYTES, &test->expected.text, err);
    case CASE_STDERR:
        test->expected.checks_errors = true;
        return file_read(path, MOST_CASE_BYTES, &test->expected.errors, err);
    case CASE_STATUS:
        return read_status(path, &test->expected, err);
    case CASE_EXPECTED_FILES:
        return own_files_add_folder(path, &test->expected.files, err);
    case CASE_NO_PART:
        break;
    }
    return 0;
}

int case_files_read_input(const char *path, struct test_case *test, struct error *err)
{
    static const char *const endings[] = {[CASE_ARGUMENTS] = "args", [CASE_GIVEN_FILES] = "files"};

    if (strcmp(path, "-") == 0)
        return fd_read_all(STDIN_FILENO, MOST_CASE_BYTES, &test->input.text) < 0
                   ? fail_input_errno(err, "cannot read standard input")
                   : 0;

    int result = read_part(CASE_STDIN, path, test, err);
    if (!bytes_end_with(bytes_of(path), ".in"))
        return result;
    for (int part = CASE_ARGUMENTS; result == 0 && part <= CASE_GIVEN_FILES; part++) {
        char *beside = xasprintf("%.*s%s", (int)(strlen(path) - strlen("in")), path, endings[part]);

        if (access(beside, F_OK) == 0)
            result = read_part((enum case_part)part, beside, test, err);
        free(beside);
    }
    return result;
}

static bool is_dialogue(struct bytes text)
{
    return bytes_start_with(text, "spawn ") || bytes_find(text, "\nspawn ");
}

static int read_case(const struct case_search *search, const struct found_case *found,
                     struct test_case *test, struct error *err)
{
    struct output *expected = &test->expected;

    test->path = xstrdup(found_case_path(found));
    test->named = true;
    for (int part = 0; part < CASE_PART_COUNT; part++)
        if (found->parts[part] &&
            read_part((enum case_part)part, found->parts[part]->path, test, err) < 0)
            return -1;
    /* Many suites have a .err for every case, so one does not stop a solution from answering. */
    expected->any_text =
        !found->parts[CASE_STDOUT] && (expected->checks_status || expected->files.count ||
                                       (expected->errors.len && !search->inputs_suffice));
    test->lacks_expected = !found->parts[CASE_STDOUT] && !expected->any_text;
    if (test->lacks_expected && !search->inputs_suffice)
        return fail_input(err,
                          "'%s' has no expected output: add a .out or .ans file of the same name",
                          test->path);
    if (is_dialogue(buf_bytes(&expected->text)) &&
        bytes_end_with(bytes_of(found->parts[CASE_STDOUT]->path), ".expect"))
        test->refusal =
            xasprintf("'%s' is a dialogue for the tool expect, and cgrade gives a program "
                      "all its input at once. Put that in NAME.in",
                      found->parts[CASE_STDOUT]->path);
    if (!search->assignment->verbatim)
        case_files_convert(test);
    return 0;
}

/* One misspelt name leaves a case that gives nothing and one that expects nothing. */
static int check_halves(const struct case_search *search, const struct found_cases *found,
                        struct error *err)
{
    const char *input = NULL, *output = NULL;
    size_t outputs = 0;

    for (size_t i = 0; i < found->count; i++) {
        const struct found_case *one = &found->items[i];

        if (!found_case_expects(one) && !input)
            input = found_case_path(one);
        if (found_case_gives(one) || one->parts[CASE_STATUS] || one->parts[CASE_EXPECTED_FILES])
            continue;
        if (!one->parts[CASE_STDOUT])
            return fail_input(err,
                              "'%s' belongs to no case; move it, or if it is a case with no input, "
                              "add an empty .in file",
                              found_case_path(one));
        if (outputs++ == 0)
            output = found_case_path(one);
    }
    if (output && input && !search->inputs_suffice)
        return fail_input(err, "'%s' has no input file, and '%s' has no expected output", output,
                          input);
    if (output && outputs < found->count && search->warnings)
        strlist_take(search->warnings,
                     xasprintf("'%s' has no input file, so it is a case with no input; if that is "
                               "meant, an empty .in file says so",
                               output));
    return 0;
}

int case_files_read(const struct case_search *search, struct suite *suite, struct error *err)
{
    struct found_cases found = {0};
    int result = case_search_run(search, &found, err) < 0 ? -1 : check_halves(search, &found, err);
    size_t total = 0;

    for (size_t i = 0; result == 0 && i < found.count; i++) {
        struct test_case *test = suite_add(suite, found.items[i].name, NULL, bytes_of(""));

        result = read_case(search, &found.items[i], test, err);
        total += test->input.text.len + files_size(&test->input.files) + test->expected.text.len +
                 test->expected.errors.len + files_size(&test->expected.files);
        if (total > MOST_SUITE_BYTES)
            result = fail_input(err, "the cases below '%s' are larger than the limit of %d MB",
                                search->dir, MOST_SUITE_BYTES / (1024 * 1024));
    }
    found_cases_release(&found);
    return result;
}
