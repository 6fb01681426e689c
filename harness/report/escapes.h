/* Text made harmless to whatever reads a report. */
#ifndef REPORT_ESCAPES_H
#define REPORT_ESCAPES_H

#include "base/buf.h"

/* Appends printable text so that XML and HTML read it as text, in an element or in quotes. */
void markup_add_text(struct buf *out, const char *text);

/* How a format writes a character so that its own readers, and no others, see that character. */
enum escape_syntax { ESCAPE_HEX, ESCAPE_JSON, ESCAPE_XML };

/* GitHub Actions obeys commands in whatever a job prints: "::name" at the start of a line, and
 * "##[name]" anywhere. Any report may be printed there, so this appends `text` with the first
 * character of every such command escaped. */
void log_commands_defuse(struct bytes text, enum escape_syntax syntax, struct buf *out);

#endif
