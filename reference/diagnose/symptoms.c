/* What can be seen when no misconception fits. Each sentence is checked on every output that it
 * speaks of, and none quotes an output, which could echo a hidden input. */
#include "reference/diagnose/exhibits.h"

#include <string.h>

/* What may be true of an exhibit, each as a bit. */
enum fact {
    IS_SILENT = 1 << 0,
    LACKS_GRID = 1 << 1,
    LACKS_VERDICT = 1 << 2,
    CONTRADICTS_ITSELF = 1 << 3,
    NAMES_OTHER_NUMBER = 1 << 4,
    ONLY_MISSES_TARGET = 1 << 5,
    ONLY_INVENTS_TARGET = 1 << 6,
    GRID_IS_RIGHT = 1 << 7,
    GRID_IS_WRONG = 1 << 8,
    ANSWER_IS_WRONG = 1 << 9,
    LOSES_VALUE = 1 << 10,
    GAINS_VALUE = 1 << 11,
    CHANGES_VALUE = 1 << 12,
    LEAVES_GAP = 1 << 13,
    HAS_LARGE_TILE = 1 << 14,
    HAS_SEVERAL_MOVES = 1 << 15,
    GOES_UP = 1 << 16,
    GOES_LEFT = 1 << 17,
    HAS_MERGE = 1 << 18,
};

struct symptom {
    enum fact fact;
    const char *message, *hint;
};

/* The parts of an answer. */
static const struct symptom part_symptoms[] = {
    {IS_SILENT, "In the cases that fail, your program prints nothing.",
     "Check that it reaches the lines that print, and that they print to standard output."},
    {LACKS_GRID, "In the cases that fail, the output holds no grid of four rows of four numbers.",
     "Print all 16 cells, the zeros too, with a space after each number and one row to a line."},
    {LACKS_VERDICT, "In the cases that fail, no line says whether the target is formed.",
     "End with the target and then \" is formed.\" or \" is not formed.\", in just those words."},
    {CONTRADICTS_ITSELF, "Your program says both that the target is formed and that it is not.",
     "Finish the search first, and then print one line."},
    {NAMES_OTHER_NUMBER, "Your grids are right, but the last line names another number.",
     "The last line starts with the target. Check how you read it, and that nothing changes it."},
    {ONLY_MISSES_TARGET,
     "Your grids are right. Only the last line is wrong: it misses a target that is there.",
     "Check that your search looks at every cell of the final grid, and remembers a match."},
    {ONLY_INVENTS_TARGET,
     "Your grids are right. Only the last line is wrong: it finds a target that is not there.",
     "Check that your search looks only at the final grid, for a cell that equals the target."},
    {GRID_IS_RIGHT, "Your grids are right. Only the last line is wrong.",
     "The target is formed exactly when some cell of the final grid equals it."},
    {0},
};

/* What is wrong with a grid. */
static const struct symptom grid_symptoms[] = {
    {LOSES_VALUE, "Tiles vanish: each wrong grid adds up to less than the grid that it came from.",
     "A move never changes the total. Look for a cell that you clear or overwrite too soon."},
    {GAINS_VALUE, "Tiles appear: each wrong grid adds up to more than the grid that it came from.",
     "A move never changes the total. Check that you clear the cell that a tile leaves."},
    {CHANGES_VALUE, "No wrong grid adds up to the same total as the grid that it came from.",
     "A move never changes the total. Check each place where you write to a cell."},
    {LEAVES_GAP, "In each wrong grid, some tile still has an empty cell ahead of it.",
     "A tile must slide until the edge or another tile stops it, also behind a merge."},
    {0},
};

/* Which games go wrong. */
static const struct symptom game_symptoms[] = {
    {HAS_LARGE_TILE, "The grid is wrong only when it holds large tiles.",
     "Tiles start at up to 65536 and grow. Check the type of whatever holds one, and any value "
     "that you treat as special."},
    {HAS_SEVERAL_MOVES, "The grid is wrong only after several moves.",
     "Check your loop over the letters, and anything that one move leaves set for the next."},
    {GOES_UP, "The grid is wrong only when there is a U.",
     "Compare your up move with your left move, line by line: rows and columns change places."},
    {GOES_LEFT, "The grid is wrong only when there is an L.",
     "Compare your left move with your up move, line by line: rows and columns change places."},
    {HAS_MERGE, "The grid is wrong only in cases where some tiles should merge.",
     "Work through the case on paper, one tile at a time, and watch what follows each merge."},
    {0},
};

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

static bool has_large_tile(const struct exhibit *exhibit)
{
    for (int cell = 0; cell < CELLS; cell++)
        if (exhibit->game.start.cells[cell] > 127 || exhibit->expected.grid.cells[cell] > 127)
            return true;
    return false;
}

static unsigned facts_of(const struct exhibit *exhibit)
{
    const struct game *game = &exhibit->game;
    const struct printed *printed = &exhibit->printed;
    const struct answer *got = &printed->answer, *expected = &exhibit->expected;
    bool grid_is_right = printed->has_grid && grid_equal(&got->grid, &expected->grid);
    bool verdict_is_wrong = printed->verdict == VERDICT_FOUND && got->formed != expected->formed;
    long long gain = grid_sum(&got->grid) - grid_sum(&game->start);
    unsigned facts = grid_is_right ? GRID_IS_RIGHT : printed->has_grid ? GRID_IS_WRONG : LACKS_GRID;

    facts |= exhibit->is_right ? 0 : ANSWER_IS_WRONG;
    facts |= bytes_trim(exhibit->output).len ? 0 : IS_SILENT;
    facts |= printed->verdict == VERDICT_ABSENT ? LACKS_VERDICT : 0;
    facts |= printed->verdict == VERDICT_CONTRADICTED ? CONTRADICTS_ITSELF : 0;
    facts |= grid_is_right && got->target != game->target ? NAMES_OTHER_NUMBER : 0;
    if (grid_is_right && verdict_is_wrong)
        facts |= got->formed ? ONLY_INVENTS_TARGET : ONLY_MISSES_TARGET;
    if (gain)
        facts |= CHANGES_VALUE | (gain < 0 ? LOSES_VALUE : GAINS_VALUE);
    facts |= leaves_gap(exhibit) ? LEAVES_GAP : 0;
    facts |= has_large_tile(exhibit) ? HAS_LARGE_TILE : 0;
    facts |= strlen(game->moves) > 1 ? HAS_SEVERAL_MOVES : 0;
    facts |= strchr(game->moves, UP) ? GOES_UP : 0;
    facts |= strchr(game->moves, LEFT) ? GOES_LEFT : 0;
    facts |= grid_tile_count(&expected->grid) < grid_tile_count(&game->start) ? HAS_MERGE : 0;
    return facts;
}

/* How many exhibits have every fact of `with`, and none of `without`. */
static size_t count_of(const struct game_evidence *evidence, unsigned with, unsigned without)
{
    size_t count = 0;

    for (size_t i = 0; i < evidence->count; i++)
        count += (facts_of(&evidence->exhibits[i]) & (with | without)) == with;
    return count;
}

/* The first symptom that every exhibit of a kind shows, if there is such an exhibit. */
static const struct symptom *shared_by(const struct game_evidence *evidence, enum fact kind,
                                       const struct symptom *symptoms)
{
    size_t count = count_of(evidence, kind, 0);

    for (; count && symptoms->fact; symptoms++)
        if (count_of(evidence, kind | symptoms->fact, 0) == count)
            return symptoms;
    return NULL;
}

/* "Only when" needs enough cases on both sides, or it could be chance. */
static const struct symptom *telling_game_symptom(const struct game_evidence *evidence)
{
    enum { ENOUGH_WRONG = 5, ENOUGH_RIGHT = 20 };
    const struct symptom *symptom = shared_by(evidence, GRID_IS_WRONG, game_symptoms);

    if (!symptom || count_of(evidence, LACKS_GRID, 0) > 0 ||
        count_of(evidence, GRID_IS_WRONG, 0) < ENOUGH_WRONG ||
        count_of(evidence, GRID_IS_RIGHT, symptom->fact) < ENOUGH_RIGHT)
        return NULL;
    return symptom;
}

/* A second symptom adds to the message, but the student gets one hint. */
static void report(const struct symptom *symptom, struct diagnosis *diagnosis)
{
    if (symptom && diagnosis->message) {
        append_printf(&diagnosis->message, " %s", symptom->message);
    } else if (symptom) {
        diagnosis->message = xstrdup(symptom->message);
        diagnosis->hint = xstrdup(symptom->hint);
    }
}

void describe_symptoms(const struct game_evidence *evidence, struct diagnosis *diagnosis)
{
    report(shared_by(evidence, ANSWER_IS_WRONG, part_symptoms), diagnosis);
    if (diagnosis->message)
        return;
    report(telling_game_symptom(evidence), diagnosis);
    report(shared_by(evidence, GRID_IS_WRONG, grid_symptoms), diagnosis);
}
