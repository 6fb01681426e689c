/* The tests of a student's own functions, written straight on the frameworks' common part. They are
 * linked with the student's file and run confined, so they can use nothing from harness/base. They
 * keep no variables, since those are put back along with the student's. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "compile/frameworks/answer.h"
#include "model/unit_protocol.h"
#include "reference/function_tests/call.h"

typedef void play_function(int grid[][SIZE], char directions[]);
typedef int exists_function(int grid[][SIZE], int target);

/* reference/suite/functions.c writes this: the student's function, or NULL. */
extern void (*const cgrade_functions[])(void);
/* The runner's. No call then sees what another left. */
void cgrade_reset_variables(void);
int cgrade_test_functions(void);

/* The margins take an index that strays a little, which is for the sanitizers to report. */
struct given {
    struct grid margin_before[2], grid, margin_after[2];
    char moves[4 * MAX_MOVES];
};

static int widest_number(const struct grid *grid)
{
    int widest = 0;

    for (int cell = 0; cell < CELLS; cell++) {
        int width = snprintf(NULL, 0, "%d", grid->cells[cell]);

        widest = width > widest ? width : widest;
    }
    return widest;
}

static bool is_same(const struct grid *one, const struct grid *other)
{
    return memcmp(one->cells, other->cells, sizeof one->cells) == 0;
}

static void show_failed_call(const struct function_call *call, const struct grid *left,
                             FILE *report)
{
    enum { GAP = 5 };
    const char *const captions[] = {"Given", "Expected", "Yours"};
    const struct grid grids[] = {call->game.start, call->after, *left};
    int count = is_same(left, &call->after) ? 1 : COUNT_OF(grids);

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

/* Says in `report` why not. */
static bool call_is_right(const struct function_call *call, struct given *given, FILE *report)
{
    void (*function)(void) = cgrade_functions[call->function];
    int target = call->game.target, result = 0;

    cgrade_reset_variables();
    *given = (struct given){.grid = call->game.start};
    memcpy(given->moves, call->game.moves, sizeof call->game.moves);
    if (call->function == FUNCTION_PLAY)
        ((play_function *)function)(given->grid.at, given->moves);
    else
        result = ((exists_function *)function)(given->grid.at, target);

    if (is_same(&given->grid, &call->after) && result == call->result)
        return true;
    if (call->function == FUNCTION_PLAY)
        fprintf(report, "play(grid, \"%s\") leaves the wrong grid.\n", call->game.moves);
    else if (!is_same(&given->grid, &call->after))
        fprintf(report, "exists(grid, %d) changes the grid, but should only look at it.\n", target);
    else
        fprintf(report, "exists(grid, %d) returns %d, but should return %d.\n", target, result,
                call->result);
    show_failed_call(call, &given->grid, report);
    return false;
}

int cgrade_test_functions(void)
{
    struct function_call *calls = calloc(MAX_CALLS, sizeof *calls);
    struct given *given = calloc(1, sizeof *given);
    char *complaint = NULL;
    size_t size, right = 0, count = calls ? fread(calls, sizeof *calls, MAX_CALLS, stdin) : 0;
    FILE *report = open_memstream(&complaint, &size);

    if (!count || !given || !report)
        abort();
    /* So that no amount of printing can fill a limit. */
    stdout = stderr = stdin;
    if (!cgrade_functions[calls->function])
        fputs(FUNCTION_IS_ABSENT, report);
    else
        while (right < count && call_is_right(&calls[right], given, report))
            right++;
    fclose(report);
    cgrade_answer_verdict(right == count ? NULL : complaint);
    cgrade_abandon_test();
}
