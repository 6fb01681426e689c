#include "report/text/steps.h"

#include <stdlib.h>

#include "report/phrases.h"

enum { INDENT = 2, INNER = 4, GAP = 2, WIDEST_CODE = 28 };

/* The file is named only if there are several. */
static char *label_of(const struct steps *steps, const struct step *step)
{
    for (size_t i = 0; i < steps->count; i++)
        if (strcmp(steps->items[i].place.file, step->place.file) != 0)
            return xasprintf("%s:%zu", step->place.file, step->place.line);
    return xasprintf("%zu", step->place.line);
}

/* What does not fit beside the code goes on below it, and never parts a name from its value. */
static void write_step(struct pen *pen, const struct step *step, size_t code_width)
{
    char *outcome = phrase_step(step, "\n");
    size_t start = pen->column;
    struct bytes piece;

    pen_excerpt(pen, INK_PLAIN, bytes_of(step->code), 0);

    size_t column = pen->column > start + code_width ? pen->column + GAP : start + code_width + GAP;
    for (struct bytes rest = bytes_of(outcome); bytes_next_line(&rest, &piece);
         column = pen->column + 1) {
        if (column + columns_of(piece) > pen->width) {
            pen_end_line(pen);
            column = start + code_width + GAP;
            column = column + columns_of(piece) + rest.len > pen->width ? start + GAP : column;
        }
        pen_pad(pen, column);
        pen_excerpt(pen, INK_ADVICE, piece, 0);
    }
    pen_end_line(pen);
    free(outcome);
}

void text_steps(struct pen *pen, const struct steps *steps, size_t most)
{
    size_t label_width = 0, code_width = 0;

    for (const struct step *step = steps->items; step < steps->items + steps->count; step++) {
        char *label = label_of(steps, step);
        size_t width = columns_of(bytes_of(step->code));

        if (step->rank <= most && strlen(label) > label_width)
            label_width = strlen(label);
        if (step->rank <= most && width > code_width && width <= WIDEST_CODE &&
            2 * width < pen->width)
            code_width = width;
        free(label);
    }
    if (!most || !label_width)
        return;
    pen_wrap(pen, INK_PLAIN, INDENT, "Steps that led there (not all are shown):");
    for (const struct step *step = steps->items; step < steps->items + steps->count; step++) {
        char *label = label_of(steps, step);

        if (step->rank <= most) {
            pen_pad(pen, INNER);
            pen_printf(pen, INK_FAINT, "%*s | ", (int)label_width, label);
            write_step(pen, step, code_width);
        }
        free(label);
    }
}
