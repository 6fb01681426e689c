/* Reading one value of assignment.ini. An error's message is made to follow the key's name:
 * "takes yes or no, not 'maybe'". */
#ifndef ASSIGNMENT_SETTINGS_VALUE_H
#define ASSIGNMENT_SETTINGS_VALUE_H

#include "assignment/assignment.h"

enum { MOST_GROUP_NAME_BYTES = 40 };

int value_whole(const char *text, uint64_t least, uint64_t most, uint64_t *number,
                struct error *err);
int value_points(const char *text, tenths *points, struct error *err);
int value_late_penalty(const char *text, struct late_rule *late, struct error *err);
int value_tolerance(const char *text, double *tolerance, struct error *err);
int value_switch(const char *text, bool *on, struct error *err);
/* Returns the index in `choices`, whatever the case of the letters. */
int value_choice(const char *text, const char *const *choices, size_t count, struct error *err);
/* Replaces `words`, splitting at white space. Quotes and backslashes work as in a shell; nothing is
 * expanded. */
int value_words(const char *text, struct strlist *words, struct error *err);
/* The reverse. The caller frees the result. */
char *value_of_words(const struct strlist *words);
/* Commas part the items too, except in a pattern that spells out one whole name. */
int value_list(const char *text, struct strlist *items, struct error *err);
int value_group_name(const char *text, struct error *err);
/* With a dash for each run of characters that a group's name cannot have. The caller frees it. */
char *value_as_group_name(const char *text);
/* Fails on a pipe or a redirection, since no shell reads a command. The message stands alone. */
int value_check_no_shell(const struct strlist *command, struct error *err);

/* Safe in a Makefile, a script and a compiler's command line, but for the characters of `also`. */
bool value_is_plain_name(const char *text, const char *also);
/* Relative, and with no "." or ".." in it. */
bool value_is_inner_path(const char *text);

#endif
