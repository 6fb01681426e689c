/* The named cases. After a change here, `make testcases` rewrites testcases/cases. */
#include "reference/suite/cases.h"

struct named_case {
    const char *name, *description;
    struct game game; /* a target of 0 stands for one that is out of reach */
};

/* clang-format off */
#define GAME(word, goal, ...) {.start.at = {__VA_ARGS__}, .moves = {word}, .target = (goal)}

/* Each case of these two tables is also played upwards, on the transposed grid. */
static const struct named_case sliding[] = {
    {"one-step", "A tile next to the edge moves onto it.",
     GAME("L", 0, {0, 0, 0, 0}, {0, 2, 0, 0}, {0, 0, 0, 0}, {0, 0, 0, 0})},
    {"all-the-way", "A tile crosses the whole grid in one move.",
     GAME("L", 0, {0, 0, 0, 2}, {0, 0, 0, 0}, {0, 0, 0, 0}, {0, 0, 0, 0})},
    {"blocked", "A tile stops next to a tile of another value, larger or smaller.",
     GAME("L", 0, {4, 0, 2, 0}, {2, 0, 8, 0}, {0, 0, 0, 0}, {0, 0, 0, 0})},
    {"keeps-order", "Three tiles follow one another and keep their order.",
     GAME("L", 0, {0, 0, 0, 0}, {0, 0, 0, 0}, {0, 8, 2, 4}, {0, 0, 0, 0})},
    {"last-line", "Tiles move in the last row or column too, from its last cell.",
     GAME("L", 0, {0, 0, 0, 0}, {0, 0, 0, 0}, {0, 0, 0, 0}, {2, 4, 0, 8})},
    {"every-line", "Tiles move in all four rows or columns, over gaps of every size.",
     GAME("L", 0, {0, 2, 0, 4}, {8, 0, 0, 16}, {0, 0, 32, 64}, {0, 128, 256, 0})},
    {"smallest-and-largest", "Tiles of 1 and of 65536 slide like any other.",
     GAME("L", 0, {0, 1, 0, 0}, {0, 65536, 0, 0}, {0, 1, 65536, 0}, {0, 65535, 65536, 1})},
};

static const struct named_case merging[] = {
    {"pair", "Two equal tiles at the edge become one, holding their sum.",
     GAME("L", 0, {2, 2, 0, 0}, {0, 0, 0, 0}, {0, 0, 0, 0}, {0, 0, 0, 0})},
    {"every-place", "A pair merges wherever it stands, in the last row or column too.",
     GAME("L", 0, {0, 0, 0, 0}, {4, 4, 0, 0}, {2, 8, 8, 0}, {2, 4, 16, 16})},
    {"across-gap", "Equal tiles merge although empty cells lie between them.",
     GAME("L", 0, {2, 0, 2, 0}, {4, 0, 0, 4}, {0, 0, 0, 0}, {0, 0, 0, 0})},
    {"three-equal", "Of three equal tiles, the two nearest the edge merge.",
     GAME("L", 0, {0, 0, 0, 0}, {2, 2, 2, 0}, {0, 0, 0, 0}, {0, 0, 0, 0})},
    {"stays-put", "A merged tile stays where it is, even next to its equal.",
     GAME("L", 0, {4, 2, 2, 0}, {0, 0, 0, 0}, {8, 4, 2, 2}, {0, 0, 0, 0})},
    {"two-pairs", "Two pairs in one row or column both merge.",
     GAME("L", 0, {4, 4, 2, 2}, {0, 0, 0, 0}, {2, 2, 2, 2}, {0, 0, 0, 0})},
    {"closes-gap", "The tile behind a merged pair moves up to it.",
     GAME("L", 0, {0, 0, 0, 0}, {0, 0, 0, 0}, {0, 0, 0, 0}, {2, 2, 8, 0})},
    {"onto-merged", "A tile meets a merged tile of its own value. The two readings differ here.",
     GAME("L", 0, {2, 2, 4, 0}, {2, 2, 4, 8}, {0, 0, 0, 0}, {0, 0, 0, 0})},
    {"not-through", "Equal tiles do not merge through a tile between them.",
     GAME("L", 0, {2, 4, 2, 0}, {2, 4, 8, 2}, {4, 4, 0, 0}, {0, 0, 0, 0})},
    {"not-sideways", "Equal tiles in neighbouring rows or columns stay apart.",
     GAME("L", 0, {2, 4, 8, 16}, {16, 4, 2, 0}, {16, 0, 0, 0}, {8, 8, 0, 0})},
    {"any-value", "Tiles of 1, of 65536 and of values that are no power of two merge as well.",
     GAME("L", 0, {1, 1, 0, 0}, {3, 3, 0, 0}, {65535, 65535, 0, 0}, {65536, 65536, 0, 0})},
};

static const struct named_case sequences[] = {
    {"left-then-up", "Two moves are both played, left first.",
     GAME("LU", 0, {0, 0, 0, 0}, {0, 0, 0, 0}, {0, 0, 0, 0}, {0, 0, 0, 2})},
    {"order-left-up", "LU gives another grid than UL.",
     GAME("LU", 0, {0, 2, 0, 0}, {4, 0, 0, 0}, {0, 0, 0, 0}, {0, 0, 0, 0})},
    {"order-up-left", "UL gives another grid than LU.",
     GAME("UL", 0, {0, 2, 0, 0}, {4, 0, 0, 0}, {0, 0, 0, 0}, {0, 0, 0, 0})},
    {"left-twice", "A repeated L is played again.",
     GAME("LL", 0, {4, 2, 2, 0}, {0, 0, 0, 0}, {0, 0, 0, 0}, {0, 0, 0, 0})},
    {"up-three-times", "Each of three moves in the same direction makes one merge.",
     GAME("UUU", 0, {0, 8, 0, 0}, {0, 4, 0, 0}, {0, 2, 0, 0}, {0, 2, 0, 0})},
    {"merges-again", "A tile that one move merged can merge in the next.",
     GAME("LU", 0, {2, 2, 0, 0}, {2, 2, 0, 0}, {0, 0, 0, 0}, {0, 0, 0, 0})},
    {"idle-move", "A move that changes nothing does not end the game.",
     GAME("UL", 0, {0, 2, 0, 0}, {0, 4, 0, 0}, {0, 0, 0, 0}, {0, 0, 0, 0})},
    {"past-2048", "Play goes on after a tile of 2048 appears.",
     GAME("LU", 0, {0, 0, 0, 0}, {1024, 1024, 0, 0}, {0, 0, 0, 0}, {0, 0, 0, 0})},
    {"twenty-moves", "The longest word: its 20th letter is the only L.",
     GAME("UUUUUUUUUUUUUUUUUUUL", 0, {0, 0, 0, 0}, {0, 0, 2, 0}, {0, 0, 4, 8}, {0, 0, 0, 0})},
    {"every-move-counts", "Each of 20 moves changes the grid, under both readings.",
     GAME("LULULLULULLULULUULUL", 0, {2048, 4096, 16384, 128}, {128, 16, 2, 2},
                                     {1024, 256, 32, 4}, {8192, 512, 64, 8})},
    {"largest-sum", "Sixteen tiles of 65536 end as one tile of 1048576.",
     GAME("LULU", 0, {65536, 65536, 65536, 65536}, {65536, 65536, 65536, 65536},
                     {65536, 65536, 65536, 65536}, {65536, 65536, 65536, 65536})},
    {"empty-grid", "A grid with no tiles stays empty.",
     GAME("UL", 0, {0, 0, 0, 0}, {0, 0, 0, 0}, {0, 0, 0, 0}, {0, 0, 0, 0})},
};

static const struct named_case target[] = {
    {"made-by-merge", "A merge makes the target.",
     GAME("L", 4, {2, 2, 0, 0}, {0, 0, 0, 0}, {0, 0, 0, 0}, {0, 0, 0, 0})},
    {"there-from-start", "The target is formed although no merge made it.",
     GAME("U", 8, {0, 0, 0, 0}, {0, 0, 8, 0}, {0, 0, 0, 0}, {0, 0, 0, 0})},
    {"made-last", "The last of several moves makes the target.",
     GAME("LU", 8, {0, 4, 0, 0}, {0, 4, 0, 0}, {0, 0, 0, 0}, {0, 0, 0, 0})},
    {"made-early", "The moves after the one that made the target are still played.",
     GAME("UL", 4, {0, 2, 0, 0}, {0, 2, 0, 0}, {0, 0, 0, 0}, {0, 0, 0, 0})},
    {"gone-from-start", "A target that was only in the starting grid is not formed.",
     GAME("U", 2, {2, 0, 0, 0}, {2, 0, 0, 0}, {0, 0, 0, 0}, {0, 0, 0, 0})},
    {"merged-away", "A target that appeared on the way and was merged away is not formed.",
     GAME("LU", 4, {2, 2, 0, 0}, {2, 2, 0, 0}, {0, 0, 0, 0}, {0, 0, 0, 0})},
    {"only-larger", "A larger tile does not count as the target.",
     GAME("L", 4, {0, 8, 0, 0}, {0, 0, 0, 0}, {0, 0, 0, 0}, {0, 0, 0, 0})},
    {"only-smaller", "Smaller tiles that add up to the target do not form it.",
     GAME("U", 8, {0, 0, 0, 0}, {4, 0, 0, 4}, {0, 0, 0, 0}, {0, 0, 0, 0})},
    {"not-the-largest", "The target is formed although a larger tile stands before it.",
     GAME("L", 2, {0, 16, 2, 0}, {0, 0, 0, 0}, {0, 0, 0, 0}, {0, 0, 0, 0})},
    {"twice", "The target is formed when two cells hold it.",
     GAME("U", 4, {0, 0, 0, 0}, {4, 0, 4, 0}, {0, 0, 0, 0}, {0, 0, 0, 0})},
    {"one", "The smallest target, 1, is formed.",
     GAME("L", 1, {0, 1, 0, 0}, {0, 0, 0, 0}, {0, 0, 0, 0}, {0, 0, 0, 0})},
    {"one-absent", "The smallest target, 1, is not formed.",
     GAME("U", 1, {0, 0, 0, 0}, {2, 0, 0, 0}, {0, 0, 0, 0}, {0, 0, 0, 0})},
    {"no-power-of-two", "A target need not be a power of two.",
     GAME("L", 7, {0, 7, 0, 0}, {0, 0, 0, 0}, {0, 0, 0, 0}, {0, 0, 0, 0})},
    {"near-miss", "Tiles one above and one below the target do not form it.",
     GAME("U", 65535, {0, 0, 0, 0}, {65534, 65536, 0, 0}, {0, 0, 0, 0}, {0, 0, 0, 0})},
    {"above-any-tile", "A target larger than any starting tile can be, 131072, is formed.",
     GAME("U", 131072, {65536, 0, 0, 0}, {65536, 0, 0, 0}, {0, 0, 0, 0}, {0, 0, 0, 0})},
    {"largest", "A target can be far larger than any tile: 2000000000.",
     GAME("L", 2000000000, {0, 65535, 0, 0}, {0, 0, 0, 0}, {0, 0, 0, 0}, {0, 0, 0, 0})},
};
/* clang-format on */

static void add_one(struct suite *suite, const char *group, const struct named_case *named,
                    struct game game, const char *suffix)
{
    if (!game.target)
        game.target = target_out_of_reach(&game.start);

    struct test_case *test = cases_add(suite, &game, group, "%s%s", named->name, suffix);
    test->named = true;
    test->description = xstrdup(named->description);
}

void cases_add_named(struct suite *suite)
{
    static const struct {
        const char *name;
        const struct named_case *cases;
        size_t count;
        bool both_ways;
    } groups[] = {
        {"sliding", sliding, COUNT_OF(sliding), true},
        {"merging", merging, COUNT_OF(merging), true},
        {"sequences", sequences, COUNT_OF(sequences), false},
        {"target", target, COUNT_OF(target), false},
    };

    for (size_t g = 0; g < COUNT_OF(groups); g++) {
        for (size_t i = 0; i < groups[g].count; i++) {
            const struct named_case *named = &groups[g].cases[i];

            add_one(suite, groups[g].name, named, named->game, groups[g].both_ways ? "-left" : "");
            if (groups[g].both_ways)
                add_one(suite, groups[g].name, named, game_transposed(&named->game), "-up");
        }
    }
}
