/* GitHub Actions obeys commands in whatever a job prints: "::name" at the start of a line, and
 * "##[name]" anywhere. Any report may be printed there, so none may hold one by accident. */
#ifndef REPORT_LOG_COMMANDS_H
#define REPORT_LOG_COMMANDS_H

#include "base/buf.h"

/* How a format writes a character so that its own readers, and no others, see that character. */
enum escape_syntax { ESCAPE_HEX, ESCAPE_JSON, ESCAPE_XML };

/* Appends `text` with the first character of every such command escaped. */
void log_commands_defuse(struct bytes text, enum escape_syntax syntax, struct buf *out);

#endif
