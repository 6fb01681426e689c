/* The Check suite for a student's own functions. It is linked with their file and runs confined;
 * `struct function_suite` in exercise.h has the protocol. It can use nothing from harness/base. */
#include <check.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "model/unit_protocol.h"
#include "reference/function_suite/call.h"

typedef void play_function(int grid[][SIZE], char directions[]);
typedef int exists_function(int grid[][SIZE], int target);

extern void (*const cgrade_functions[])(void);
void cgrade_reset_variables(void);

static struct function_call calls[MAX_CALLS];
static size_t call_count;
static const struct function_call *current;
/* Check keeps its failures in a file, which the student's code could empty. */
static bool all_were_right;

/* The margins take an index that strays a little, which is for the sanitizers to report. */
static struct {
    struct grid margin_before[2], grid, margin_after[2];
    char moves[4 * MAX_MOVES];
} given;

static void prepare(const struct function_call *call)
{
    cgrade_reset_variables();
    current = call;
    memset(&given, 0, sizeof given);
    given.grid = call->game.start;
    memcpy(given.moves, call->game.moves, sizeof call->game.moves);
}

static bool grid_is_right(void)
{
    return memcmp(given.grid.cells, current->after.cells, sizeof given.grid.cells) == 0;
}

/* Both tests abort rather than assert, since Check writes to a file for each assert that holds. */
START_TEST(play_leaves_the_right_grid)
{
    play_function *play = (play_function *)cgrade_functions[FUNCTION_PLAY];

    for (size_t i = 0; i < call_count; i++) {
        prepare(&calls[i]);
        play(given.grid.at, given.moves);
        if (!grid_is_right())
            ck_abort_msg("play(grid, \"%s\") leaves the wrong grid.", current->game.moves);
    }
    all_were_right = true;
}

START_TEST(exists_finds_the_target_and_changes_nothing)
{
    exists_function *exists = (exists_function *)cgrade_functions[FUNCTION_EXISTS];

    for (size_t i = 0; i < call_count; i++) {
        prepare(&calls[i]);

        int target = current->game.target;
        int result = exists(given.grid.at, target);
        if (!grid_is_right())
            ck_abort_msg("exists(grid, %d) changes the grid, but should only look at it.", target);
        if (result != current->result)
            ck_abort_msg("exists(grid, %d) returns %d, but should return %d.", target, result,
                         current->result);
    }
    all_were_right = true;
}

static int widest_number(const struct grid *grid)
{
    int widest = 0;

    for (int cell = 0; cell < CELLS; cell++) {
        int width = snprintf(NULL, 0, "%d", grid->cells[cell]);

        widest = width > widest ? width : widest;
    }
    return widest;
}

static void show_failed_call(FILE *report)
{
    enum { GAP = 5 };
    const char *const captions[] = {"Given", "Expected", "Yours"};
    const struct grid grids[] = {current->game.start, current->after, given.grid};
    int count = grid_is_right() ? 1 : COUNT_OF(grids);

    for (int i = 0; i < count; i++)
        fprintf(report, "%-*s", i < count - 1 ? SIZE * (widest_number(&grids[i]) + 1) - 1 + GAP : 0,
                captions[i]);
    for (int row = 0; row < SIZE; row++) {
        fputc('\n', report);
        for (int i = 0; i < count; i++) {
            for (int column = 0; column < SIZE; column++) {
                int space = column ? 1 : i ? GAP : 0;

                fprintf(report, "%*d", space + widest_number(&grids[i]), grids[i].at[row][column]);
            }
        }
    }
    fputc('\n', report);
}

/* Returns the real stdout. What the student prints then goes to a descriptor that takes no
 * writes, so that no amount of it can fill a limit. */
static FILE *silence_student(void)
{
    int report = dup(STDOUT_FILENO);
    int unwritable = open("silence", O_RDONLY | O_CREAT, 0600);

    if (report < 0 || unwritable < 0 || dup2(unwritable, STDOUT_FILENO) < 0 ||
        dup2(unwritable, STDERR_FILENO) < 0)
        return NULL;
    return fdopen(report, "w");
}

static SRunner *run_suite(enum function function)
{
    Suite *suite = suite_create("functions");
    TCase *tests = tcase_create("calls");

    if (function == FUNCTION_PLAY)
        tcase_add_test(tests, play_leaves_the_right_grid);
    else
        tcase_add_test(tests, exists_finds_the_target_and_changes_nothing);
    suite_add_tcase(suite, tests);

    SRunner *runner = srunner_create(suite);
    srunner_set_fork_status(runner, CK_NOFORK);
    srunner_run_all(runner, CK_SILENT);
    return runner;
}

static void say_passed(const char *password)
{
    FILE *file = fopen(UNIT_RESULT_FILE, "w");

    if (!file || fputs(password, file) < 0 || fclose(file) != 0)
        abort();
}

int main(int argc, char **argv)
{
    call_count = fread(calls, sizeof *calls, MAX_CALLS, stdin);
    if (argc != 4 || call_count == 0 || !cgrade_functions[calls[0].function]) {
        fputs("there is no function to call\n", stderr);
        return EXIT_FAILURE;
    }

    FILE *report = silence_student();
    if (!report) {
        perror("cannot set the student's output aside");
        return EXIT_FAILURE;
    }

    SRunner *runner = run_suite(calls[0].function);
    TestResult **failures = srunner_failures(runner);
    if (srunner_ntests_failed(runner) > 0) {
        fprintf(report, "fail\n%s\n", tr_msg(failures[0]));
        show_failed_call(report);
    } else if (all_were_right) {
        say_passed(argv[3]);
    }
    free(failures);
    srunner_free(runner);
    return fclose(report) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
