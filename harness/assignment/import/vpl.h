/* The vpl_evaluate.cases of Moodle's Virtual Programming Lab, as its evaluators read it. */
#ifndef ASSIGNMENT_IMPORT_VPL_H
#define ASSIGNMENT_IMPORT_VPL_H

#include "assignment/import/draft.h"

/* Adds one draft. The message of a failure follows the file's name. */
int vpl_read(struct bytes text, struct drafts *drafts, struct error *err);

#endif
