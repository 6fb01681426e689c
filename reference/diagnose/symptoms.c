/* What can be seen when no misconception fits. Each sentence is checked on every output that it
 * speaks of, and none quotes an output, which could echo a hidden input. */
#include "reference/diagnose/exhibits.h"

#include <string.h>

typedef bool test(const struct exhibit *exhibit);

struct symptom {
    test *shows;
    const char *message, *hint;
};

static size_t count_where(const struct game_evidence *evidence, test *among, test *shows,
                          bool wanted)
{
    size_t count = 0;

    for (size_t i = 0; i < evidence->count; i++)
        count += among(&evidence->exhibits[i]) && shows(&evidence->exhibits[i]) == wanted;
    return count;
}

/* The first symptom that every exhibit of a kind shows, if there is such an exhibit. */
static const struct symptom *shared_by(const struct game_evidence *evidence, test *kind,
                                       const struct symptom *symptoms)
{
    for (; symptoms->shows; symptoms++)
        if (count_where(evidence, kind, symptoms->shows, false) == 0 &&
            count_where(evidence, kind, symptoms->shows, true) > 0)
            return symptoms;
    return NULL;
}

static bool always(const struct exhibit *exhibit)
{
    (void)exhibit;
    return true;
}

static bool grid_is_right(const struct exhibit *exhibit)
{
    return exhibit->printed.has_grid &&
           grid_equal(&exhibit->printed.answer.grid, &exhibit->expected.grid);
}

static bool grid_is_wrong(const struct exhibit *exhibit)
{
    return exhibit->printed.has_grid && !grid_is_right(exhibit);
}

static bool answer_is_wrong(const struct exhibit *exhibit)
{
    return !printed_is_whole(&exhibit->printed) ||
           !answer_equal(&exhibit->printed.answer, &exhibit->expected);
}

/* The parts of an answer */

static bool is_silent(const struct exhibit *exhibit)
{
    return bytes_trim(exhibit->output).len == 0;
}

static bool lacks_grid(const struct exhibit *exhibit)
{
    return !exhibit->printed.has_grid;
}

static bool lacks_verdict(const struct exhibit *exhibit)
{
    return exhibit->printed.verdict == VERDICT_ABSENT;
}

static bool contradicts_itself(const struct exhibit *exhibit)
{
    return exhibit->printed.verdict == VERDICT_CONTRADICTED;
}

static bool names_other_number(const struct exhibit *exhibit)
{
    return grid_is_right(exhibit) && exhibit->printed.answer.target != exhibit->game.target;
}

static bool only_misses_target(const struct exhibit *exhibit)
{
    return grid_is_right(exhibit) && printed_is_whole(&exhibit->printed) &&
           exhibit->expected.formed && !exhibit->printed.answer.formed;
}

static bool only_invents_target(const struct exhibit *exhibit)
{
    return grid_is_right(exhibit) && printed_is_whole(&exhibit->printed) &&
           !exhibit->expected.formed && exhibit->printed.answer.formed;
}

static const struct symptom part_symptoms[] = {
    {is_silent, "In the cases that fail, your program prints nothing.",
     "Check that it reaches the lines that print, and that they print to standard output."},
    {lacks_grid, "In the cases that fail, the output holds no grid of four rows of four numbers.",
     "Print all 16 cells, the zeros too, with a space after each number and one row to a line."},
    {lacks_verdict, "In the cases that fail, no line says whether the target is formed.",
     "End with the target and then \" is formed.\" or \" is not formed.\", in just those words."},
    {contradicts_itself, "Your program says both that the target is formed and that it is not.",
     "Finish the search first, and then print one line."},
    {names_other_number, "Your grids are right, but the last line names another number.",
     "The last line starts with the target. Check how you read it, and that nothing changes it."},
    {only_misses_target,
     "Your grids are right. Only the last line is wrong: it misses a target that is there.",
     "Check that your search looks at every cell of the final grid, and remembers a match."},
    {only_invents_target,
     "Your grids are right. Only the last line is wrong: it finds a target that is not there.",
     "Check that your search looks only at the final grid, for a cell that equals the target."},
    {grid_is_right, "Your grids are right. Only the last line is wrong.",
     "The target is formed exactly when some cell of the final grid equals it."},
    {0},
};

/* What is wrong with a grid */

static bool loses_value(const struct exhibit *exhibit)
{
    return grid_sum(&exhibit->printed.answer.grid) < grid_sum(&exhibit->game.start);
}

static bool gains_value(const struct exhibit *exhibit)
{
    return grid_sum(&exhibit->printed.answer.grid) > grid_sum(&exhibit->game.start);
}

static bool changes_value(const struct exhibit *exhibit)
{
    return loses_value(exhibit) || gains_value(exhibit);
}

static bool leaves_gap(const struct exhibit *exhibit)
{
    struct grid grid = exhibit->printed.answer.grid;
    char move = exhibit->game.moves[strlen(exhibit->game.moves) - 1];

    for (int line = 0; line < SIZE; line++)
        for (int place = 1; place < SIZE; place++)
            if (*grid_place(&grid, move, line, place) && !*grid_place(&grid, move, line, place - 1))
                return true;
    return false;
}

static const struct symptom grid_symptoms[] = {
    {loses_value, "Tiles vanish: each wrong grid adds up to less than the grid that it came from.",
     "A move never changes the total. Look for a cell that you clear or overwrite too soon."},
    {gains_value, "Tiles appear: each wrong grid adds up to more than the grid that it came from.",
     "A move never changes the total. Check that you clear the cell that a tile leaves."},
    {changes_value, "No wrong grid adds up to the same total as the grid that it came from.",
     "A move never changes the total. Check each place where you write to a cell."},
    {leaves_gap, "In each wrong grid, some tile still has an empty cell ahead of it.",
     "A tile must slide until the edge or another tile stops it, also behind a merge."},
    {0},
};

/* Which games go wrong */

static bool goes_up(const struct exhibit *exhibit)
{
    return strchr(exhibit->game.moves, UP) != NULL;
}

static bool goes_left(const struct exhibit *exhibit)
{
    return strchr(exhibit->game.moves, LEFT) != NULL;
}

static bool has_several_moves(const struct exhibit *exhibit)
{
    return strlen(exhibit->game.moves) > 1;
}

static bool has_large_tile(const struct exhibit *exhibit)
{
    for (int cell = 0; cell < CELLS; cell++)
        if (exhibit->game.start.cells[cell] > 127 || exhibit->expected.grid.cells[cell] > 127)
            return true;
    return false;
}

static bool has_merge(const struct exhibit *exhibit)
{
    return grid_tile_count(&exhibit->expected.grid) < grid_tile_count(&exhibit->game.start);
}

static const struct symptom game_symptoms[] = {
    {has_large_tile, "The grid is wrong only when it holds large tiles.",
     "Tiles start at up to 65536 and grow. Check the type of whatever holds one, and any value "
     "that you treat as special."},
    {has_several_moves, "The grid is wrong only after several moves.",
     "Check your loop over the letters, and anything that one move leaves set for the next."},
    {goes_up, "The grid is wrong only when there is a U.",
     "Compare your up move with your left move, line by line: rows and columns change places."},
    {goes_left, "The grid is wrong only when there is an L.",
     "Compare your left move with your up move, line by line: rows and columns change places."},
    {has_merge, "The grid is wrong only in cases where some tiles should merge.",
     "Work through the case on paper, one tile at a time, and watch what follows each merge."},
    {0},
};

/* "Only when" needs enough cases on both sides, or it could be chance. */
static const struct symptom *telling_game_symptom(const struct game_evidence *evidence)
{
    enum { ENOUGH_WRONG = 5, ENOUGH_RIGHT = 20 };
    const struct symptom *symptom = shared_by(evidence, grid_is_wrong, game_symptoms);

    if (!symptom || count_where(evidence, always, lacks_grid, true) > 0 ||
        count_where(evidence, always, grid_is_wrong, true) < ENOUGH_WRONG ||
        count_where(evidence, grid_is_right, symptom->shows, false) < ENOUGH_RIGHT)
        return NULL;
    return symptom;
}

/* A second symptom adds to the message, but the student gets one hint. */
static void report(const struct symptom *symptom, struct diagnosis *diagnosis)
{
    if (symptom && diagnosis->message) {
        replace_string(&diagnosis->message,
                       xasprintf("%s %s", diagnosis->message, symptom->message));
    } else if (symptom) {
        diagnosis->message = xstrdup(symptom->message);
        diagnosis->hint = xstrdup(symptom->hint);
    }
}

void describe_symptoms(const struct game_evidence *evidence, struct diagnosis *diagnosis)
{
    const struct symptom *part = shared_by(evidence, answer_is_wrong, part_symptoms);

    if (part) {
        report(part, diagnosis);
    } else if (count_where(evidence, always, answer_is_wrong, true) > 0) {
        report(telling_game_symptom(evidence), diagnosis);
        report(shared_by(evidence, grid_is_wrong, grid_symptoms), diagnosis);
    } else {
        describe_wording(evidence, diagnosis);
    }
}
