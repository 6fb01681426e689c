/* Another grader's file of tests, as ordinary cases and settings. */
#ifndef ASSIGNMENT_IMPORT_IMPORT_H
#define ASSIGNMENT_IMPORT_IMPORT_H

#include "base/error.h"
#include "base/strlist.h"
#include "model/files.h"

/* The file's kind is told from its text. `notes` gets whatever could not be carried over, even if
 * it fails for having nothing left. */
int import_read(const char *path, struct files *files, struct strlist *notes, struct error *err);

#endif
