#include "judge/function_pass.h"

#include <stdlib.h>

#include "base/text.h"
#include "model/unit_case.h"

enum { LONGEST_COMPLAINT = 1500 };

static const struct function_suite *suite_of(const struct function_pass *pass)
{
    return pass->assignment->exercise->function_suite;
}

/* The compiler decides whether each signature is the statement's. Its verdicts become symbols,
 * so that a function with another signature is never called. */
static char *write_table(const struct function_pass *pass)
{
    struct buf table = {0}, marks = {0};

    buf_add_string(&table, "void (*const cgrade_functions[])(void) = {\n");
    for (size_t i = 0; i < pass->count; i++) {
        const struct student_function *function = &suite_of(pass)->functions[i];
        struct buf fits = {0};

        if (!strlist_has(&pass->program->traits.functions, function->name)) {
            buf_add_string(&table, "0,\n");
            continue;
        }
        for (const char *const *type = function->types; *type; type++)
            buf_printf(&fits, "__builtin_types_compatible_p(__typeof__(&%s), %s) || ",
                       function->name, *type);
        buf_printf(&table, "%s0 ? (void (*)(void))%s : 0,\n", fits.data, function->name);
        buf_printf(&marks,
                   "__attribute__((used)) static void cgrade_ask_%zu(void) { __asm__(\".if %%c0\\n"
                   ".type cgrade_has_%zu, %%%%function\\ncgrade_has_%zu:\\n.endif\" "
                   ": : \"i\"(%s0)); }\n",
                   i, i, i, fits.data);
        buf_release(&fits);
    }
    char *code = marks.len ? xasprintf("%s};\n%s", table.data, marks.data) : NULL;
    buf_release(&table);
    buf_release(&marks);
    return code;
}

static void read_state(const struct outcome *outcome, size_t reading,
                       struct function_result *result)
{
    struct bytes complaint = bytes_slice(buf_bytes(&outcome->output.text), 0, LONGEST_COMPLAINT);

    result->end[reading] = outcome->end;
    result->state[reading] = FUNCTION_WRONG;
    if (outcome->end == END_EXITED && unit_case_passed(&outcome->output))
        result->state[reading] = FUNCTION_RIGHT;
    else if (outcome->end == END_EXITED && bytes_start_with(complaint, "fail\n"))
        result->complaint[reading] =
            text_printable(bytes_trim(bytes_slice(complaint, strlen("fail\n"), complaint.len)));
}

static int test_function(struct function_pass *pass, struct session *session, size_t index,
                         struct error *err)
{
    struct outcome outcome = {.end = END_EXITED};
    struct input input = {0};
    int result = 0;

    unit_case_ask(&input, suite_of(pass)->functions[index].name);
    for (size_t reading = 0; result == 0 && reading < MAX_READINGS; reading++) {
        if (!assignment_accepts_reading(pass->assignment, reading))
            continue;
        buf_set_len(&input.text, 0);
        suite_of(pass)->make_input(index, reading, &input.text);
        /* A function that hangs under one reading need not be waited for again. */
        if (outcome.end == END_EXITED)
            result = session_run(session, &input, full_limits(pass->program), &outcome, err);
        read_state(&outcome, reading, &pass->results[index]);
    }
    input_release(&input);
    outcome_release(&outcome);
    return result;
}

static int test_functions(struct function_pass *pass, const struct program *program,
                          struct error *err)
{
    struct launch_spec spec = {.program = program, .mode = RUN_FRESH};
    struct session *session = session_open(&spec, err);
    int result = session ? 0 : -1;

    for (size_t i = 0; result == 0 && i < pass->count; i++) {
        char *mark = xasprintf("cgrade_has_%zu", i);

        if (strlist_has(&program->traits.functions, mark))
            result = test_function(pass, session, i, err);
        free(mark);
    }
    session_close(session);
    return result;
}

int function_pass_run(struct function_pass *pass, struct error *err)
{
    static const char *const check_libraries[] = {"-lcheck -lsubunit -lrt -pthread",
                                                  "-lcheck -lrt -pthread", NULL};
    struct program program;

    if (!suite_of(pass))
        return 0;
    pass->count = suite_of(pass)->count;
    pass->results = xcalloc(pass->count, sizeof *pass->results);
    char *table = write_table(pass);
    if (!table)
        return 0;

    struct extension extension = {table, "cgrade_functions", suite_of(pass)->object->contents,
                                  check_libraries};
    int result = build_program(pass->program->build, PROGRAM_EXTENDED, &extension, &program, err);
    pass->lacks_check = program.end == BUILD_UNLINKED;
    if (result == 0 && pass->lacks_check && pass->assignment->function_points)
        result = fail_grader(err, "this assignment tests functions with Check, which is not "
                                  "installed; install it with " INSTALL_CHECK);
    if (result == 0 && program.end == BUILD_DONE)
        result = test_functions(pass, &program, err);
    program_release(&program);
    free(table);
    return result;
}

size_t function_pass_count_right(const struct function_pass *pass, size_t reading)
{
    size_t right = 0;

    for (size_t i = 0; i < pass->count; i++)
        right += pass->results[i].state[reading] == FUNCTION_RIGHT;
    return right;
}

void function_pass_release(struct function_pass *pass)
{
    for (size_t i = 0; i < pass->count; i++)
        for (size_t reading = 0; reading < MAX_READINGS; reading++)
            free(pass->results[i].complaint[reading]);
    free(pass->results);
    *pass = (struct function_pass){0};
}
