/* What goes with a suggester into results folders and packages. */
#ifndef ASSIGNMENT_SETTINGS_SUGGESTER_FILES_H
#define ASSIGNMENT_SETTINGS_SUGGESTER_FILES_H

#include "assignment/assignment.h"

/* Adds the statement to its files. It fails if the command or a file seems to hold a key. */
int suggester_files_settle(struct assignment *assignment, struct error *err);

#endif
