#include "reference/diagnose/misconceptions.h"

/* clang-format off */
#define MOVES(set) {.left = (set), .up = (set)}
#define GAME(set) {.game = (set)}
#define SEES_ONLY(cells) {.unseen_cells = EVERY_CELL & ~(unsigned)(cells)}
#define MISSES(cells) {.unseen_cells = (cells)}

enum {
    FIRST_CELL = 0x0001, LAST_CELL = 0x8000,
    FIRST_ROW = 0x000F, LAST_ROW = 0xF000,
    FIRST_COLUMN = 0x1111, LAST_COLUMN = 0x8888,
    DIAGONAL = 0x8421, EVERY_CELL = 0xFFFF,
};

const struct misconception misconceptions[] = {
    /* Directions */
    {"grid-unchanged",
     "Your program prints the grid just as it read it: no move has any effect.",
     "If you have not written the moves yet, start with one L on one row. If you have, check that "
     "they are played before the grid is printed, and on the grid itself rather than a copy.",
     EVIDENT, {MOVES(BIT(MOVE_IDLE)), GAME(BIT(PRINT_START))}},
    {"direction-ignored",
     "U moves have no effect on the grid.",
     "Check that the capital letter U leads to the code that moves tiles up.",
     AS_LISTED, {{.up = BIT(MOVE_IDLE)}}},
    {"direction-ignored",
     "L moves have no effect on the grid.",
     "Check that the capital letter L leads to the code that moves tiles left.",
     AS_LISTED, {{.left = BIT(MOVE_IDLE)}}},
    {"directions-swapped",
     "U moves the tiles left, and L moves them up.",
     "Check which letter leads to which move. Of a cell's two indexes, the first is its row, and "
     "that is the one that changes when a tile goes up.",
     AS_LISTED, {MOVES(BIT(MOVE_ALONG_OTHER_AXIS))}},
    {"one-direction-only",
     "Every move goes left, U included.",
     "Check how you tell the letters apart, and that going up changes a tile's row.",
     AS_LISTED, {{.up = BIT(MOVE_ALONG_OTHER_AXIS)}}},
    {"one-direction-only",
     "Every move goes up, L included.",
     "Check how you tell the letters apart, and that going left changes a tile's column.",
     AS_LISTED, {{.left = BIT(MOVE_ALONG_OTHER_AXIS)}}},
    {"wrong-edge",
     "Tiles go to the opposite edge: down for up, or right for left.",
     "Row 0 is the top and column 0 is the left, so tiles move towards smaller indexes.",
     PER_DIRECTION, {MOVES(BIT(MOVE_TO_FAR_EDGE))}},
    {"rows-and-columns-swapped",
     "Rows and columns change places when the grid is read or when it is printed.",
     "The input and the output both go row by row. Check the order of the two indexes in each.",
     AS_LISTED, {GAME(BIT(READ_TRANSPOSED)), GAME(BIT(PRINT_TRANSPOSED))}},

    /* Sliding */
    {"never-slides",
     "Tiles never slide into empty cells.",
     "A tile must cross every empty cell ahead of it, whether or not it then merges.",
     PER_DIRECTION, {MOVES(BIT(MOVE_NEVER_SLIDES))}},
    {"one-step-only",
     "Tiles take a step towards the edge, but do not slide all the way.",
     "After a tile has taken one step, what makes it try another? It must go on until the edge or "
     "another tile stops it.",
     PER_DIRECTION, {MOVES(BIT(MOVE_ONE_STEP)),
                     MOVES(BIT(MOVE_ONE_STEP) | BIT(MOVE_MERGES_AFTER_STEP))}},
    {"wide-gap-not-closed",
     "A gap of two or more empty cells is closed only in part.",
     "When you shift tiles into an empty cell, that cell may be empty still. Look at it again "
     "before you go on.",
     PER_DIRECTION, {MOVES(BIT(MOVE_SHIFTS_ONCE))}},
    {"far-tile-first",
     "The tiles furthest from the edge move first, so tiles that have yet to move block them.",
     "Take the tiles nearest the destination edge first. Check which way your loop counts.",
     PER_DIRECTION, {MOVES(BIT(MOVE_FAR_TILE_FIRST)),
                     MOVES(BIT(MOVE_FAR_TILE_FIRST) | BIT(MOVE_ONE_STEP))}},
    {"slide-leaves-copy",
     "A tile that slides is also left behind in the cell that it came from.",
     "What should a cell hold once its tile has gone?",
     PER_DIRECTION, {MOVES(BIT(MOVE_SLIDE_COPIES))}},
    {"edge-not-reached",
     "Tiles stop one cell short of the edge, and never merge with a tile on it.",
     "Index 0 is part of the grid. Check the condition that ends a tile's slide.",
     PER_DIRECTION, {MOVES(BIT(MOVE_SKIPS_FIRST_PLACE))}},
    {"far-cell-ignored",
     "The tile furthest from the destination edge never moves.",
     "Check the bounds of the loop that goes along a row or a column: index 3 needs its turn.",
     PER_DIRECTION, {MOVES(BIT(MOVE_SKIPS_LAST_PLACE))}},
    {"line-skipped",
     "A move leaves out the last line: row 3 going left, or column 3 going up.",
     "Check where the loop over the rows or the columns ends. All four must move.",
     PER_DIRECTION, {MOVES(BIT(MOVE_SKIPS_LAST_LINE))}},
    {"line-skipped",
     "A move leaves out the first line: row 0 going left, or column 0 going up.",
     "Check where the loop over the rows or the columns starts. All four must move.",
     PER_DIRECTION, {MOVES(BIT(MOVE_SKIPS_FIRST_LINE))}},

    /* Merging */
    {"never-merges",
     "Equal tiles never merge.",
     "When a tile stops against another, compare their values. Equal ones become a single tile.",
     PER_DIRECTION, {MOVES(BIT(MOVE_NEVER_MERGES))}},
    {"merged-tile-slides-on",
     "A tile that has just merged goes on, and merges with the tile ahead of it in the same move.",
     "A merged tile stays where it is until the next move. Once a tile has merged, be done with "
     "it, and do not go over the row or column again.",
     PER_DIRECTION, {MOVES(BIT(MOVE_SLIDES_ON)), MOVES(BIT(MOVE_TWICE)),
                     MOVES(BIT(MOVE_UNTIL_STILL)),
                     MOVES(BIT(MOVE_ONE_STEP) | BIT(MOVE_THREE_TIMES)),
                     MOVES(BIT(MOVE_ONE_STEP) | BIT(MOVE_FOUR_TIMES)),
                     MOVES(BIT(MOVE_ONE_STEP) | BIT(MOVE_UNTIL_STILL))}},
    {"no-merge-across-gap",
     "Equal tiles do not merge when an empty cell lies between them.",
     "A tile slides first, and merges with the tile that it then meets. Check the order in which "
     "you do the two.",
     PER_DIRECTION, {MOVES(BIT(MOVE_NO_MERGE_ACROSS_GAP))}},
    {"no-merge-after-slide",
     "Once a tile has slid into an empty cell, the equal tile behind it does not merge with it.",
     "Filling an empty cell is not the end of that cell's turn: the next tile may still merge "
     "into it.",
     PER_DIRECTION, {MOVES(BIT(MOVE_SLID_TILE_REFUSES))}},
    {"merges-from-far-end",
     "Of three equal tiles in a line, the two furthest from the edge merge, not the two nearest.",
     "Look for pairs starting at the edge that the tiles move to. Check which way your loop "
     "counts.",
     PER_DIRECTION, {MOVES(BIT(MOVE_MERGES_FROM_FAR_END))}},
    {"one-merge-a-line",
     "After one merge in a row or column, a second pair there does not merge.",
     "One line can hold two pairs. After a merge, carry on with the tiles behind it.",
     PER_DIRECTION, {MOVES(BIT(MOVE_ONE_MERGE_A_LINE)), MOVES(BIT(MOVE_LINE_ENDS_AT_MERGE))}},
    {"one-merge-a-move",
     "Only one pair merges in a whole move.",
     "Every row or column can have merges of its own. Check what one line leaves set for the "
     "next.",
     PER_DIRECTION, {MOVES(BIT(MOVE_ONE_MERGE_A_MOVE))}},
    {"gaps-after-merge",
     "The empty cell that a merge leaves is not filled by the tiles behind it.",
     "After a move, no tile has an empty cell ahead of it. What still has to happen after "
     "merging?",
     PER_DIRECTION, {MOVES(BIT(MOVE_LEAVES_GAPS)),
                     MOVES(BIT(MOVE_LEAVES_GAPS) | BIT(MOVE_SUM_IN_FAR_CELL))}},
    {"last-pair-not-merged",
     "In a full row or column, the last two tiles never merge.",
     "Four tiles make three pairs of neighbours. Check where the loop that compares them ends.",
     PER_DIRECTION, {MOVES(BIT(MOVE_SKIPS_LAST_PAIR))}},
    {"merges-unequal-tiles",
     "Tiles merge even when their values differ.",
     "Only equal tiles merge; any other tile is a wall. Check the comparison before a merge.",
     PER_DIRECTION, {MOVES(BIT(MOVE_MERGES_UNEQUAL))}},
    {"merges-through-tile",
     "Equal tiles merge even when another tile stands between them.",
     "Only the first tile that a tile meets matters. Stop looking once you have found it.",
     PER_DIRECTION, {MOVES(BIT(MOVE_MERGES_THROUGH))}},
    {"merge-not-summed",
     "Two tiles merge into one that does not hold their sum.",
     "Check the value that you store when two tiles merge: it is the two added together.",
     PER_DIRECTION, {MOVES(BIT(MOVE_MERGE_KEEPS_VALUE)), MOVES(BIT(MOVE_MERGE_MULTIPLIES))}},
    {"merge-leaves-copy",
     "When two tiles merge, the second one stays on the grid as well.",
     "Two tiles become one. What should the second tile's cell hold afterwards?",
     PER_DIRECTION, {MOVES(BIT(MOVE_MERGE_COPIES))}},
    {"merge-marks-not-reset",
     "Once a merge has happened in some place, later merges in that place are refused.",
     "If you note which tiles have merged, that note must start afresh for each line of each "
     "move.",
     PER_DIRECTION, {MOVES(BIT(MOVE_MARKS_OUTLAST_MOVE)), MOVES(BIT(MOVE_MARKS_OUTLAST_LINE))}},

    /* Readings */
    {"mixed-readings",
     "A merged tile can merge again in the same move going left, but not going up.",
     "Both directions must follow one rule. Compare your two moves where they deal with a merge.",
     AS_LISTED, {{.left = BIT(MOVE_MERGES_AGAIN), .up = BIT(MOVE_MERGES_ONCE)}}},
    {"mixed-readings",
     "A merged tile can merge again in the same move going up, but not going left.",
     "Both directions must follow one rule. Compare your two moves where they deal with a merge.",
     AS_LISTED, {{.left = BIT(MOVE_MERGES_ONCE), .up = BIT(MOVE_MERGES_AGAIN)}}},
    {"other-reading",
     "Your program refuses a merged tile a second merge in the same move.",
     "This assignment has no such rule: a tile merges with any equal tile that it meets.",
     AS_LISTED, {MOVES(BIT(MOVE_MERGES_ONCE))}},
    {"other-reading",
     "Your program lets a merged tile merge again in the same move.",
     "In this assignment, a tile that a merge made takes no second merge until the next move.",
     AS_LISTED, {MOVES(BIT(MOVE_MERGES_AGAIN))}},

    /* The word of directions */
    {"first-move-only",
     "Only the first letter of the directions is played.",
     "The directions are a word of up to 20 letters. Play each of them, in order.",
     AS_LISTED, {{.move_limit = 1}, GAME(BIT(PLAY_FIRST_LETTER_THROUGHOUT))}},
    {"last-move-only",
     "Only the last letter of the directions has any effect.",
     "Each move must start from the grid that the move before it left.",
     AS_LISTED, {GAME(BIT(PLAY_LAST_ONLY))}},
    {"first-move-skipped",
     "The first letter of the directions is not played.",
     "The first letter of a string has index 0. Check where your loop over the letters starts.",
     AS_LISTED, {GAME(BIT(PLAY_SKIPS_FIRST))}},
    {"last-move-skipped",
     "The last letter of the directions is not played.",
     "Check where your loop over the letters ends. The length of a string does not count its "
     "'\\0'.",
     AS_LISTED, {GAME(BIT(PLAY_SKIPS_LAST))}},
    {"long-word-cut-short",
     "The late letters of a long word of directions are not played.",
     "There can be 20 letters. Let the end of the string end your loop, and not a fixed number or "
     "the size of something.",
     AS_LISTED, {{.move_limit = 2}, {.move_limit = 4}, {.move_limit = 5}, {.move_limit = 7},
                 {.move_limit = 8}, {.move_limit = 10}, {.move_limit = 15}, {.move_limit = 16},
                 {.move_limit = 19}}},
    {"moves-reversed",
     "The directions are played from the last letter to the first.",
     "The order matters. Start with the letter at index 0.",
     AS_LISTED, {GAME(BIT(PLAY_BACKWARDS))}},
    {"repeated-move-skipped",
     "A letter that repeats the one before it is not played.",
     "A second move in the same direction can merge tiles that the first one brought together.",
     AS_LISTED, {GAME(BIT(PLAY_SKIPS_REPEATS))}},
    {"extra-move",
     "One more move is played after the last letter of the directions.",
     "Your loop may be taking the '\\0' that ends the string for a letter. Check where it stops.",
     AS_LISTED, {GAME(BIT(PLAY_EXTRA_LEFT)), GAME(BIT(PLAY_EXTRA_UP))}},
    {"one-letter-plays-both",
     "One of the two letters plays its own move and then the other move too.",
     "Check that the code for one letter cannot run on into the code for the other, as a case of "
     "a switch does unless it is ended.",
     AS_LISTED, {GAME(BIT(PLAY_LEFT_AFTER_UP)), GAME(BIT(PLAY_UP_AFTER_LEFT))}},
    {"stops-at-idle-move",
     "Your program stops playing at the first move that changes nothing.",
     "A move in the other direction may still change the grid. Play every letter.",
     AS_LISTED, {GAME(BIT(PLAY_STOPS_WHEN_IDLE))}},
    {"stops-at-target",
     "Your program stops playing as soon as the target appears.",
     "Play all the moves first. Only then look for the target, in the final grid.",
     AS_LISTED, {GAME(BIT(PLAY_STOPS_AT_TARGET)),
                 GAME(BIT(PLAY_STOPS_AT_TARGET) | BIT(PLAY_STOPS_AT_STARTING_TARGET))}},

    /* The target */
    {"target-in-starting-grid",
     "Your program looks for the target in the starting grid.",
     "Only the final grid counts. Check that you search after the moves, in the grid that they "
     "changed.",
     AS_LISTED, {GAME(BIT(SEEK_IN_START))}},
    {"target-seen-on-the-way",
     "A target that was there earlier and was merged away counts as formed.",
     "Only the final grid counts. Look for the target once, after the last move.",
     AS_LISTED, {GAME(BIT(SEEK_AFTER_EACH_MOVE)),
                 GAME(BIT(SEEK_AFTER_EACH_MOVE) | BIT(SEEK_IN_START))}},
    {"target-only-from-merge",
     "The target counts as formed only when a merge makes it.",
     "Any cell of the final grid that equals the target will do, however it got there.",
     AS_LISTED, {GAME(BIT(SEEK_IN_MERGES)), GAME(BIT(SEEK_IN_MERGES) | BIT(SEEK_IN_END_ALSO))}},
    {"target-at-least",
     "A tile larger than the target counts as the target.",
     "A cell must equal the target exactly. Check how you compare the two.",
     AS_LISTED, {GAME(BIT(SEEK_AT_LEAST)), GAME(BIT(SEEK_ABOVE))}},
    {"target-must-be-largest",
     "The target counts as formed only when it is the largest tile.",
     "Any cell that equals the target will do, whatever the other cells hold.",
     AS_LISTED, {GAME(BIT(SEEK_LARGEST_ONLY))}},
    {"target-must-be-unique",
     "The target does not count as formed when several cells hold it.",
     "One cell or more will do. If you count them, check what you compare the count with.",
     AS_LISTED, {GAME(BIT(SEEK_EXACTLY_ONE))}},
    {"search-ends-early",
     "Your search for the target gives up after the first cell, row or column.",
     "You can answer \"formed\" at the first match, but \"not formed\" only after seeing every "
     "cell.",
     AS_LISTED, {SEES_ONLY(FIRST_CELL), SEES_ONLY(FIRST_ROW), SEES_ONLY(FIRST_COLUMN)}},
    {"search-forgets-match",
     "Only the last cell, row or column decides whether the target is formed.",
     "Once you have found the target, a later cell that differs must not undo that.",
     AS_LISTED, {SEES_ONLY(LAST_CELL), SEES_ONLY(LAST_ROW), SEES_ONLY(LAST_COLUMN)}},
    {"search-misses-cells",
     "Your search for the target leaves out some of the cells.",
     "Check the bounds and the indexes in your search: rows and columns both run from 0 to 3.",
     AS_LISTED, {MISSES(LAST_ROW), MISSES(LAST_COLUMN), MISSES(LAST_ROW | LAST_COLUMN),
                 MISSES(FIRST_ROW), MISSES(FIRST_COLUMN), MISSES(FIRST_ROW | FIRST_COLUMN),
                 MISSES(LAST_CELL), MISSES(FIRST_CELL), SEES_ONLY(DIAGONAL)}},
    {"never-formed",
     "Your program always says that the target is not formed.",
     "Search the final grid for the target, and check that the result reaches the last line.",
     EVIDENT, {MISSES(EVERY_CELL)}},
    {"always-formed",
     "Your program always says that the target is formed.",
     "Check the condition in your search (one = assigns, and does not compare), and what the "
     "search answers when no cell matches.",
     EVIDENT, {{.game = BIT(SEEK_INVERTED), .unseen_cells = EVERY_CELL}}},
    {"verdict-inverted",
     "\"Formed\" and \"not formed\" are the wrong way round.",
     "Check what your search answers when it finds the target, and which line that prints.",
     AS_LISTED, {GAME(BIT(SEEK_INVERTED))}},
};
/* clang-format on */

const size_t misconception_count = COUNT_OF(misconceptions);

static bool is_a_variant(const struct model *model)
{
    return model->left || model->up || model->game || model->move_limit || model->unseen_cells;
}

struct suspect *suspects_list(size_t *count)
{
    struct suspect *suspects = NULL;

    *count = 0;
    for (size_t i = 0; i < misconception_count; i++) {
        const struct misconception *entry = &misconceptions[i];

        for (size_t v = 0; v < MAX_VARIANTS && is_a_variant(&entry->variants[v]); v++) {
            const struct model *model = &entry->variants[v];

            *APPEND(suspects, *count) = (struct suspect){entry, *model, 0};
            if (entry->form != PER_DIRECTION)
                continue;
            *APPEND(suspects, *count) = (struct suspect){entry, {.left = model->left}, LEFT};
            *APPEND(suspects, *count) = (struct suspect){entry, {.up = model->up}, UP};
        }
    }
    return suspects;
}

struct model model_basis(enum reading reading, bool in_passes)
{
    quirks set = (reading == READING_CLASSIC ? BIT(MOVE_MERGES_ONCE) : 0) |
                 (in_passes ? BIT(MOVE_IN_PASSES) : 0);

    return (struct model){.left = set, .up = set};
}
