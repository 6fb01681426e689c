/* A failed call is shown to the student, so the calls are made here, apart from the suite, some of
 * whose cases may be hidden. The simplest come first. */
#include "reference/suite/functions.h"

#include <string.h>

#include "reference/function_tests/call.h"
#include "reference/suite/cases.h"

extern const struct embedded_file function_tests_object[];

struct calls {
    enum function function;
    enum reading reading;
    struct buf *out;
};

static void add_call(const struct calls *calls, const struct game *game)
{
    struct function_call call;

    /* The padding is sent too. */
    memset(&call, 0, sizeof call);
    call.function = calls->function;
    call.game.start = call.after = game->start;
    call.game.target = game->target;
    memcpy(call.game.moves, game->moves, sizeof game->moves);
    if (calls->function == FUNCTION_PLAY)
        call.after = grid_after(game->start, game->moves, calls->reading);
    else
        call.result = grid_holds(&game->start, game->target);
    buf_add(calls->out, (struct bytes){(const char *)&call, sizeof call});
}

static void add_both_ways(const struct calls *calls, const struct game *game)
{
    struct game turned = game_transposed(game);

    add_call(calls, game);
    add_call(calls, &turned);
}

static void add_single_lines(const struct calls *calls)
{
    static const int tiles[] = {0, 2, 4, 8};
    enum { LINES = 256 };

    for (int tile_count = 1; tile_count <= SIZE; tile_count++) {
        for (int code = 0; code < LINES; code++) {
            struct game game = {.moves = {LEFT}};

            for (int place = 0; place < SIZE; place++)
                game.start.at[code % 7 % SIZE][place] = tiles[code >> 2 * place & 3];
            if (grid_tile_count(&game.start) == tile_count)
                add_both_ways(calls, &game);
        }
    }
}

static void add_late_turns(const struct calls *calls)
{
    for (size_t straight = 1; straight < MAX_MOVES; straight++) {
        struct game game = {.start.at = {{0, 0, 0, 0}, {0, 0, 0, 0}, {0, 0, 8, 0}, {0, 4, 2, 0}}};

        memset(game.moves, LEFT, straight);
        game.moves[straight] = UP;
        add_both_ways(calls, &game);
    }
}

static void add_ends_of_range(const struct calls *calls)
{
    add_both_ways(calls, &(struct game){.start.at[2] = {0, 1, 0, 1}, .moves = {LEFT}});
    add_both_ways(calls,
                  &(struct game){.start.at[2] = {0, MAX_TILE, 0, MAX_TILE}, .moves = {LEFT}});
}

static void add_lone_tiles(const struct calls *calls)
{
    static const int tile_and_target[][2] = {
        {8, 8}, {8, 4}, {8, 16}, {1, 1}, {CELLS * MAX_TILE, CELLS * MAX_TILE}};

    for (size_t i = 0; i < COUNT_OF(tile_and_target); i++) {
        for (int cell = 0; cell < CELLS; cell++) {
            struct game game = {.target = tile_and_target[i][1]};

            game.start.cells[cell] = tile_and_target[i][0];
            add_call(calls, &game);
        }
    }
}

static void make_input(size_t function, size_t reading, struct buf *out)
{
    enum { RANDOM_CALLS = 300 };
    const struct calls calls = {(enum function)function, (enum reading)reading, out};
    struct rng rng = {0xF0C710CA115};

    if (function == FUNCTION_PLAY) {
        add_single_lines(&calls);
        add_ends_of_range(&calls);
        add_late_turns(&calls);
    } else {
        add_lone_tiles(&calls);
    }
    for (int i = 0; i < RANDOM_CALLS; i++) {
        struct game game = random_game(&rng);

        add_call(&calls, &game);
    }
}

static const char *const names[] = {[FUNCTION_PLAY] = "play", [FUNCTION_EXISTS] = "exists"};
static const char *const signatures[] = {"void play(int grid[][SIZE], char directions[])",
                                         "int exists(int grid[][SIZE], int target)"};
/* The pointer types that count as those. */
static const char *const types[][2] = {
    {"void (*)(int (*)[4], char *)", "void (*)(int (*)[4], const char *)"},
    {"int (*)(int (*)[4], int)", "int (*)(const int (*)[4], int)"}};

/* Only this table is compiled for each student. It includes their file, to see static functions. */
static void add_files(const char *source, const struct strlist *defined, struct files *tests,
                      struct files *provided)
{
    if (!strlist_has(defined, names[FUNCTION_PLAY]) &&
        !strlist_has(defined, names[FUNCTION_EXISTS]))
        return;

    struct buf *text = &files_put(tests, "cgrade-functions.c", bytes_of(""))->contents;
    buf_printf(text, "#include \"%s\"\nvoid (*const cgrade_functions[])(void) = {\n", source);
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        for (size_t k = 0; k < COUNT_OF(types[i]) && strlist_has(defined, names[i]); k++)
            buf_printf(text,
                       "__builtin_types_compatible_p(__typeof__(&%s), %s) ? (void (*)(void))%s : ",
                       names[i], types[i][k], names[i]);
        buf_add_string(text, "0,\n");
    }
    buf_add_string(text, "};\nint cgrade_test_functions(void);\n"
                         "int main(void) { return cgrade_test_functions(); }\n");
    files_put(provided, "cgrade-function-tests.o", function_tests_object[0].contents);
}

const struct function_tests student_functions = {
    .names = names,
    .signatures = signatures,
    .count = COUNT_OF(names),
    .add_files = add_files,
    .make_input = make_input,
};
