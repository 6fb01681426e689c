#include "reference/diagnose/faulty_move.h"

/* One row or column during a move, from the edge that tiles go to. */
struct line {
    struct faulty_state *state;
    quirks set;
    int *tiles[SIZE], *marks[SIZE];
    int length;
    int steps;                  /* that tiles have taken */
    bool slid[SIZE];            /* the tile that is now in this place */
    int merges, earlier_merges; /* in this line, and in the move's lines before it */
};

static bool has(const struct line *line, enum move_quirk quirk)
{
    return line->set & BIT(quirk);
}

static bool merges_once(const struct line *line)
{
    return has(line, MOVE_MERGES_ONCE) && !has(line, MOVE_MERGES_AGAIN);
}

static bool try_merge(struct line *line, int into, int from)
{
    /* Unsigned, because some of these faults make tiles grow without bound. */
    unsigned kept = (unsigned)*line->tiles[into], added = (unsigned)*line->tiles[from];

    if (has(line, MOVE_NEVER_MERGES) || (kept != added && !has(line, MOVE_MERGES_UNEQUAL)) ||
        (has(line, MOVE_ONE_MERGE_A_LINE) && line->merges) ||
        (has(line, MOVE_ONE_MERGE_A_MOVE) && line->merges + line->earlier_merges))
        return false;

    if (has(line, MOVE_MERGE_MULTIPLIES))
        *line->tiles[into] = (int)(kept * added);
    else if (!has(line, MOVE_MERGE_KEEPS_VALUE))
        *line->tiles[into] = (int)(kept + added);
    if (!has(line, MOVE_MERGE_COPIES))
        *line->tiles[from] = 0;
    line->state->merge_made_target |= *line->tiles[into] == line->state->target;
    line->merges++;
    return true;
}

/* Returns where the tile stops. */
static int slide_tile(struct line *line, int from)
{
    int reach = has(line, MOVE_NEVER_SLIDES) ? 0 : has(line, MOVE_ONE_STEP) ? 1 : SIZE;
    int at = from;

    for (; at > 0 && !*line->tiles[at - 1] && from - at < reach; at--) {
        *line->tiles[at - 1] = *line->tiles[at];
        if (!has(line, MOVE_SLIDE_COPIES))
            *line->tiles[at] = 0;
    }
    line->steps += from - at;
    return at;
}

static bool refuses_merge(const struct line *line, int place)
{
    return (merges_once(line) && *line->marks[place]) ||
           (has(line, MOVE_SLID_TILE_REFUSES) && line->slid[place]);
}

static void slide_and_merge_tile(struct line *line, int from)
{
    int at = slide_tile(line, from);
    bool spent = has(line, MOVE_ONE_STEP) && !has(line, MOVE_MERGES_AFTER_STEP);

    line->slid[at] = at != from;
    if (at != from && (spent || has(line, MOVE_NO_MERGE_ACROSS_GAP)))
        return;
    for (; at > 0 && *line->tiles[at - 1]; at--) {
        if (refuses_merge(line, at - 1) || !try_merge(line, at - 1, at))
            return;
        *line->marks[at - 1] = true;
        if (!has(line, MOVE_SLIDES_ON))
            return;
    }
}

static int place_of_turn(const struct line *line, int turn, enum move_quirk reversed_by)
{
    return has(line, reversed_by) ? line->length - 1 - turn : turn;
}

static void move_tile_by_tile(struct line *line)
{
    for (int turn = 0; turn < line->length; turn++) {
        int place = place_of_turn(line, turn, MOVE_FAR_TILE_FIRST);

        if (*line->tiles[place])
            slide_and_merge_tile(line, place);
        if (line->merges && has(line, MOVE_LINE_ENDS_AT_MERGE))
            return;
    }
}

static void shift_over(struct line *line, int gap)
{
    for (int place = gap + 1; place < line->length; place++) {
        line->steps += *line->tiles[place] != 0;
        *line->tiles[place - 1] = *line->tiles[place];
        *line->tiles[place] = 0;
    }
}

static void close_gaps(struct line *line)
{
    for (int turn = 0; turn < line->length; turn++) {
        int place = place_of_turn(line, turn, MOVE_FAR_TILE_FIRST);

        if (has(line, MOVE_SHIFTS_ONCE) && !*line->tiles[place])
            shift_over(line, place);
        else if (!has(line, MOVE_SHIFTS_ONCE) && *line->tiles[place])
            slide_tile(line, place);
    }
}

static void merge_neighbours(struct line *line)
{
    enum { NONE = -1 };
    int last = NONE;

    for (int turn = 0; turn < line->length - has(line, MOVE_SKIPS_LAST_PAIR); turn++) {
        int place = place_of_turn(line, turn, MOVE_MERGES_FROM_FAR_END);
        int into = has(line, MOVE_SUM_IN_FAR_CELL) ? place : last;

        if (!*line->tiles[place])
            last = NONE;
        else if (last == NONE || !try_merge(line, into, into == last ? place : last))
            last = place;
        else if (merges_once(line))
            last = has(line, MOVE_MERGE_COPIES) ? place : NONE;
        else
            last = into;
    }
}

static void merge_any_two(struct line *line)
{
    for (int into = 0; into < line->length; into++)
        for (int from = into + 1; from < line->length && *line->tiles[into]; from++)
            if (*line->tiles[from] && try_merge(line, into, from) && merges_once(line))
                break;
}

static void move_in_passes(struct line *line)
{
    if (!has(line, MOVE_NO_MERGE_ACROSS_GAP))
        close_gaps(line);
    if (has(line, MOVE_MERGES_THROUGH))
        merge_any_two(line);
    else
        merge_neighbours(line);
    if (!has(line, MOVE_LEAVES_GAPS))
        close_gaps(line);
}

static int round_count(const struct line *line)
{
    if (has(line, MOVE_UNTIL_STILL))
        return 2 * SIZE;
    if (has(line, MOVE_FOUR_TIMES))
        return 4;
    if (has(line, MOVE_THREE_TIMES))
        return 3;
    return has(line, MOVE_TWICE) ? 2 : 1;
}

static void move_line(struct line *line)
{
    for (int round = round_count(line); round > 0; round--) {
        int changes = line->steps + line->merges;

        if (has(line, MOVE_IN_PASSES))
            move_in_passes(line);
        else
            move_tile_by_tile(line);
        if (changes == line->steps + line->merges)
            return;
    }
}

static void point_at(struct line *line, char move, int index)
{
    int first = has(line, MOVE_SKIPS_FIRST_PLACE);
    int marks_index = has(line, MOVE_MARKS_OUTLAST_LINE) ? 0 : index;

    line->length = SIZE - first - has(line, MOVE_SKIPS_LAST_PLACE);
    for (int i = 0; i < SIZE; i++) {
        int from_edge = (first + i) % SIZE;
        int place = has(line, MOVE_TO_FAR_EDGE) ? SIZE - 1 - from_edge : from_edge;

        line->tiles[i] = grid_place(&line->state->grid, move, index, place);
        line->marks[i] = grid_place(&line->state->marks, move, marks_index, place);
        line->slid[i] = false;
    }
    line->earlier_merges += line->merges;
    line->merges = 0;
}

void faulty_move(struct faulty_state *state, char move, quirks set)
{
    struct line line = {.state = state, .set = set};
    int end = SIZE - has(&line, MOVE_SKIPS_LAST_LINE);

    if (has(&line, MOVE_IDLE))
        return;
    if (has(&line, MOVE_ALONG_OTHER_AXIS))
        move = other_move(move);
    if (!has(&line, MOVE_MARKS_OUTLAST_MOVE))
        state->marks = (struct grid){0};
    for (int index = has(&line, MOVE_SKIPS_FIRST_LINE); index < end; index++) {
        point_at(&line, move, index);
        move_line(&line);
    }
}
