#include "tests/support/parsers.h"

#include <stdlib.h>
#include <unistd.h>

#include "assignment/settings/ini_file.h"
#include "base/formats/encoding.h"
#include "base/formats/sheet.h"
#include "base/text.h"
#include "explain/compiler/advice.h"
#include "explain/difference.h"
#include "inspect/hooks.h"
#include "lms/lms_name.h"
#include "model/record_json.h"
#include "reference/exercise.h"
#include "report/report.h"
#include "run/fault.h"
#include "run/tool_reports.h"
#include "sandbox/memory_file.h"
#include "source/c_queries.h"
#include "source/edits/rules.h"
#include "source/edits/switchboard.h"

static void require(bool promise)
{
    if (!promise)
        abort();
}

static void require_printable(const char *text)
{
    char *again = text_printable(bytes_of(text));

    require(bytes_equal(bytes_of(text), bytes_of(again)));
    free(again);
}

/* The two halves of an input that needs two texts lie either side of its first '~'. */
static struct bytes split(struct bytes *data)
{
    const char *mark = bytes_find(*data, "~");
    struct bytes first = bytes_slice(*data, 0, mark ? (size_t)(mark - data->data) : data->len);

    *data = bytes_slice(*data, first.len + 1, SIZE_MAX);
    return first;
}

static void feed_encoding(struct bytes data)
{
    struct buf text = {0};

    encoding_normalise(data, &text);
    require(utf8_is_valid(buf_bytes(&text)) && !bytes_find(buf_bytes(&text), "\r"));
    buf_release(&text);
}

static void feed_object(struct bytes data)
{
    struct traits traits = {0};

    traits_add(data, &traits);
    require(traits.can_fork || !traits.can_batch);
    traits_release(&traits);
}

static void feed_checker_reports(struct bytes data)
{
    struct faults faults = {0};
    struct files files = {0};

    files_put(&files, "main.c", bytes_of(""));
    valgrind_xml_parse(data, &files, &faults);
    sanitizer_report_parse(data, &files, &faults);
    require(faults.count <= MOST_FAULTS);
    faults_release(&faults);
    files_release(&files);
}

static void feed_rules(const struct c_tree *tree)
{
    struct claims claims = claims_of_behaviour(tree);
    struct buf text = {0};

    claims_thin(&claims, 20);
    for (const struct edit_claim *it = claims.items; it < claims.items + claims.count; it++) {
        char *words = claim_words(it, tree, it->rule->cause);

        require_printable(words);
        free(words);
        claim_apply(it, tree->source, &text);
        if (switchboard_cost(tree, it))
            switchboard_write(tree, &it, 1, &text);
    }
    buf_release(&text);
    claims_release(&claims);
}

static void feed_compiler_messages(struct bytes data)
{
    struct bytes source = split(&data);
    struct files files = {0};
    struct compiler_output output = {&files, NULL, data, true};
    struct findings findings = {0};
    struct c_tree tree = c_tree_of(source);

    require(c_span_of_line(&tree, 2).end <= tree.tokens.count);
    feed_rules(&tree);
    c_tree_release(&tree);
    files_put(&files, "main.c", source);
    compiler_advise(&output, &findings);

    struct hooks hooks = hooks_add(&files, false);
    require(hooks.files.count == 1);
    hooks_release(&hooks);
    files_release(&files);
    require(findings_find(&findings, FINDING_COMPILE_ERROR));
    for (size_t i = 0; i < findings.count; i++) {
        require_printable(findings.items[i].message);
        require_printable(findings.items[i].hint);
        require_printable(findings.items[i].detail);
    }
    findings_release(&findings);
}

static void feed_input_and_output(struct bytes data)
{
    struct assignment assignment = {.exercise = &built_in_exercise, .tolerance = 0.01};
    struct buf input = {0}, expected = {0};
    struct output output = {0};
    struct findings findings = {0};
    struct error err;

    if (built_in_exercise.tidy_input(split(&data), &input, &err) == 0) {
        struct finding *finding = findings_add(&findings, FINDING_WRONG_OUTPUT, NULL);

        built_in_exercise.expected_output(buf_bytes(&input), 0, &expected);
        built_in_exercise.draw(buf_bytes(&input), 0, &data, &finding->view);
        struct test_case test = {
            .name = "fuzz", .group = "random", .input.text = input, .expected.text = expected};
        struct comparison_result compared;
        buf_add(&output.text, data);
        require(compare_output(&assignment, &test, &output, &compared, &err) == 0);
        free(compared.message);
        if (compared.match < MATCH_SPACING)
            finding->message =
                difference_describe(&assignment, buf_bytes(&expected), data, finding);
        require_printable(finding->message);
        require_printable(finding->actual);
    }
    findings_release(&findings);
    buf_release(&input);
    buf_release(&expected);
    output_release(&output);
}

static void feed_names(struct bytes data)
{
    char *text = xstrndup(data.data, data.len);
    struct lms_name name;
    struct deadline deadline;
    struct error err;

    if (lms_name_parse(text, NULL, &name))
        require(name.id && name.prefix_len <= strlen(text));
    lms_name_release(&name);
    deadline_parse(text, &deadline, &err);
    free(text);
}

static void feed_settings(struct bytes data)
{
    struct ini_file file = {0};
    struct error err;

    if (ini_file_parse("assignment.ini", data, &file, &err) < 0)
        require(err.status == EXIT_BAD_INPUT);
    ini_file_release(&file);
}

static void feed_sheet(struct bytes data)
{
    static const char *const headers[] = {"id", NULL};
    int fd = memory_file_create();
    char *path = xasprintf("/proc/self/fd/%d", fd);
    struct sheet sheet;
    struct error err;

    require(memory_file_set(fd, data) == 0);
    bool read = sheet_read(path, headers, &sheet, &err) == 0;
    for (size_t row = 0; read && row < sheet.count; row++) {
        for (size_t column = 0; column < sheet.rows[row].count; column++) {
            const struct sheet_cell *cell = &sheet.rows[row].cells[column];
            double number;

            require(cell->start <= sheet.text.len);
            sheet_number(cell->text, &number);
        }
    }
    sheet_release(&sheet);
    free(path);
    close(fd);
}

static void feed_record(struct bytes data)
{
    struct record record;
    struct buf report = {0};
    struct error err;

    if (record_parse(data, &record, &err) == 0)
        report_text(&record, &(struct report_style){0}, &report);
    require_printable(report.data);
    buf_release(&report);
    record_release(&record);
}

void parsers_feed(struct bytes data)
{
    static const struct {
        char letter;
        void (*feed)(struct bytes data);
    } parsers[] = {{'e', feed_encoding},
                   {'o', feed_object},
                   {'v', feed_checker_reports},
                   {'c', feed_compiler_messages},
                   {'i', feed_input_and_output},
                   {'n', feed_names},
                   {'a', feed_settings},
                   {'s', feed_sheet},
                   {'r', feed_record}};

    for (size_t i = 0; data.len && i < COUNT_OF(parsers); i++)
        if (data.data[0] == parsers[i].letter)
            parsers[i].feed(bytes_slice(data, 1, SIZE_MAX));
}
