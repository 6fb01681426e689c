/* Writing lines of text for a terminal: colour, columns and wrapping. */
#ifndef REPORT_PEN_H
#define REPORT_PEN_H

#include "base/buf.h"

/* Colour only repeats what the words and marks already say. */
enum ink { INK_PLAIN, INK_STRONG, INK_FAINT, INK_GOOD, INK_BAD, INK_CAUTION, INK_ADVICE };

struct pen {
    struct buf *out;
    bool colour;
    size_t width;
    size_t column; /* where the next character goes, from 0 */
};

/* These two write within one line. */
void pen_write(struct pen *pen, enum ink ink, struct bytes text);
void pen_printf(struct pen *pen, enum ink ink, const char *format, ...) PRINTF_LIKE(3, 4);
/* Adds spaces up to `column`, if the line is not yet that long. */
void pen_pad(struct pen *pen, size_t column);
void pen_end_line(struct pen *pen);
/* Goes on from where the pen is, wraps to `indent`, and ends the line. Newlines are kept. */
void pen_wrap(struct pen *pen, enum ink ink, size_t indent, const char *text);
/* The same in at most `most` lines of the pen's width, ending with "..." if it was cut. */
void pen_wrap_within(struct pen *pen, enum ink ink, size_t indent, const char *text, size_t most);
/* Adds words that must stay together to the line that was just ended, or else on a new one. */
void pen_append(struct pen *pen, enum ink ink, size_t indent, const char *text);
/* Writes as much of one line as fits, and keeps its character number `focus` (from 0) in sight.
 * Returns the column at which that character stands. */
size_t pen_excerpt(struct pen *pen, enum ink ink, struct bytes line, size_t focus);
/* Writes the first `most` lines of `text`, each cut to the width, behind a bar at `indent`. */
void pen_quote(struct pen *pen, size_t indent, const char *text, size_t most);

/* Writes a shell command so that it can be pasted: lines are broken only as a shell allows. */
void pen_command(struct pen *pen, size_t indent, const char *command);

/* How many characters UTF-8 text holds. Each is taken to be one column wide. */
size_t columns_of(struct bytes text);

#endif
