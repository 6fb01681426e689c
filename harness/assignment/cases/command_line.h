/* A line of shell that only runs the student's program, as other graders' tests are written:
 *
 *     ./prog WORD... [< FILE]       cat FILE | ./prog WORD...       echo WORD... | ./prog WORD...
 */
#ifndef ASSIGNMENT_CASES_COMMAND_LINE_H
#define ASSIGNMENT_CASES_COMMAND_LINE_H

#include "base/error.h"
#include "base/strlist.h"

struct command_line {
    char *program;
    struct strlist arguments;
    char *input_file, *input_text; /* for its stdin: at most one, and NULL for none */
};

/* Fails on anything that needs a real shell, with a message made to follow the line's name. The
 * caller releases `command` even on failure. */
int command_line_parse(struct bytes line, struct command_line *command, struct error *err);
void command_line_release(struct command_line *command);

/* Adds the parts of the text between those of the `marks` that no quote or backslash protects. */
void command_line_split(struct bytes text, const char *marks, struct strlist *parts);

#endif
