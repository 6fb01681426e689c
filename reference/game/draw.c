#include "reference/game/draw.h"

#include <limits.h>
#include <stdlib.h>

#include "reference/game/printed.h"

/* INT_MIN is how printed_read() gives a number that no int can hold. */
static char *cell_text(int value)
{
    return value == INT_MIN ? xstrdup("?") : xasprintf("%d", value);
}

/* Marks the cells that differ from `other`. */
static struct table *add_grid(struct view *view, const char *caption, const struct grid *grid,
                              const struct grid *other)
{
    struct table *table = view_add_table(view, caption, SIZE, SIZE);

    for (int cell = 0; cell < CELLS; cell++)
        table->cells[cell] = (struct cell){.text = cell_text(grid->cells[cell]),
                                           .marked = grid->cells[cell] != other->cells[cell],
                                           .faint = grid->cells[cell] == 0};
    return table;
}

static void add_start(struct view *view, const struct game *game)
{
    add_grid(view, "Start", &game->start, &game->start)->footer =
        xasprintf("directions %s\ntarget %d", game->moves, game->target);
}

static void add_answer(struct view *view, const char *caption, const struct answer *answer,
                       const struct answer *other)
{
    struct table *table = add_grid(view, caption, &answer->grid, &other->grid);
    struct buf verdict = {0};

    answer_write_verdict(answer, &verdict);
    buf_set_len(&verdict, verdict.len - 1);
    table->footer = buf_detach(&verdict);
    table->footer_marked = answer->target != other->target || answer->formed != other->formed;
}

bool draw_case(struct bytes input, size_t reading, const struct bytes *output, struct view *view)
{
    struct game game = game_of(input);

    if (!output) {
        add_start(view, &game);
        return true;
    }

    struct printed printed = printed_read(*output, game.target);
    if (!printed_is_whole(&printed))
        return false;

    struct answer expected = game_answer(&game, (enum reading)reading);
    add_start(view, &game);
    add_answer(view, "Expected", &expected, &printed.answer);
    add_answer(view, "Your program", &printed.answer, &expected);
    return true;
}

void draw_walk_through(struct bytes input, size_t reading, struct view *view)
{
    struct game game = game_of(input);
    struct answer now = {.grid = game.start, .target = game.target};

    add_start(view, &game);
    for (int i = 0; game.moves[i]; i++) {
        char *caption = xasprintf("After move %d (%c)", i + 1, game.moves[i]);

        grid_move(&now.grid, game.moves[i], (enum reading)reading);
        now.formed = grid_holds(&now.grid, game.target);
        if (game.moves[i + 1])
            add_grid(view, caption, &now.grid, &now.grid);
        else
            add_answer(view, caption, &now, &now);
        free(caption);
    }
}
