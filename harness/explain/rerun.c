#include "explain/rerun.h"

#include "base/text.h"
#include "model/unit_case.h"
#include "source/includes.h"

enum { LONGEST_GAME = 400, LONGEST_INPUT = 120, LONGEST_COMMAND_LINE = 400 };

static void add_printf_of(struct buf *command, struct bytes input)
{
    struct buf format = {0};

    for (size_t i = 0; i < input.len; i++) {
        unsigned char c = (unsigned char)input.data[i];

        if (c == '%' || c == '\\')
            buf_add_char(&format, (char)c);
        if (c == '\n')
            buf_add_string(&format, "\\n");
        else if (c < ' ' || c > '~')
            buf_printf(&format, "\\%03o", c);
        else
            buf_add_char(&format, (char)c);
    }
    buf_add_string(command, bytes_start_with(input, "-") ? "printf -- " : "printf ");
    text_add_shell_word(command, buf_string(&format));
    buf_add_string(command, " | ");
    buf_release(&format);
}

static void add_arguments(struct buf *command, const struct input *input)
{
    for (size_t i = 0; i < input->arguments.count; i++) {
        buf_add_char(command, ' ');
        text_add_shell_word(command, input->arguments.items[i]);
    }
}

/* For a student who may have nothing but their own files and a compiler. */
static void add_plain_run(struct buf *command, const struct evidence *evidence,
                          const struct input *input)
{
    const struct assignment *assignment = evidence->assignment;

    if (assignment->provided.count || assignment->driver.count || assignment->tests.count ||
        input->files.count || input->text.len > LONGEST_INPUT)
        return;
    buf_add_string(command, "gcc ");
    for (size_t i = 0; i < evidence->files->count; i++) {
        const char *path = evidence->files->items[i].path;

        if (bytes_end_with(bytes_of(path), ".h") || includes_any_names(evidence->files, path))
            continue;
        buf_add_string(command, path[0] == '-' ? "./" : "");
        text_add_shell_word(command, path);
        buf_add_char(command, ' ');
    }
    buf_add_string(command, "-lm && ");
    add_printf_of(command, buf_bytes(&input->text));
    buf_add_string(command, "./a.out");
    add_arguments(command, input);
}

bool rerun_is_by_make(const struct evidence *evidence)
{
    return evidence->check_command && bytes_start_with(bytes_of(evidence->check_command), "make ");
}

/* With no `case_name`, the input comes on stdin. */
static void add_check(struct buf *command, const struct evidence *evidence, const char *case_name)
{
    const struct assignment *assignment = evidence->assignment;
    const char *start = evidence->check_command;
    bool by_make = rerun_is_by_make(evidence);

    buf_add_string(command, start ? start : "cgrade check ");
    if (!start)
        text_add_shell_word(command, assignment->sources.items[0]);
    if (assignment_reading_name(assignment))
        buf_printf(command, by_make ? " ARGS=--reading=%s" : " --reading %s",
                   assignment_reading_name(assignment));
    if (by_make)
        buf_add_string(command, case_name ? " CASE=" : " INPUT=");
    else
        buf_add_string(command, case_name ? " --case " : " --input ");
    text_add_shell_word(command, case_name ? case_name : "-");
}

static char *finish(struct buf *command, size_t limit)
{
    char *printable = command->len ? text_printable_line(buf_bytes(command), limit) : NULL;

    buf_release(command);
    return printable;
}

char *rerun_command(const struct evidence *evidence, const struct example *example)
{
    const struct assignment *assignment = evidence->assignment;
    const struct test_case *test = &assignment->suite.cases[example->case_index];
    const struct input *input = &example->test.input;
    struct buf command = {0};

    /* The input itself needs no seed, which the student may not have. */
    if (assignment_knows_answers(assignment) && input->text.len <= LONGEST_GAME) {
        add_printf_of(&command, buf_bytes(&input->text));
        add_check(&command, evidence, NULL);
    } else if (!evidence->check_command) {
        add_plain_run(&command, evidence, input);
    } else if (assignment->suite.count > 1 && assignment_case_is_public(assignment, test)) {
        add_check(&command, evidence, test->name);
    }
    return finish(&command, SIZE_MAX);
}

char *rerun_command_line(const struct suite *suite, const struct input *input)
{
    struct buf line = {0};
    bool takes_arguments = false;

    for (size_t i = 0; i < suite->count; i++)
        takes_arguments |= suite->cases[i].input.arguments.count && !is_unit_case(&suite->cases[i]);
    if (takes_arguments || input->files.count)
        buf_add_string(&line, "./program");
    add_arguments(&line, input);
    for (size_t i = 0; i < input->files.count; i++)
        buf_printf(&line, "%s%s", i ? ", " : "   # in a folder with ", input->files.items[i].path);
    return finish(&line, LONGEST_COMMAND_LINE);
}
