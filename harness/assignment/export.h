/* The old names of assignment/bundle.h. */
#ifndef ASSIGNMENT_EXPORT_H
#define ASSIGNMENT_EXPORT_H

#include "assignment/assignment.h"

#define exported_file file
#define exported_files files
#define exported_files_release files_release

enum export_form { EXPORT_PUBLIC, EXPORT_WHOLE };

int assignment_export(const struct assignment *assignment, enum export_form form,
                      struct files *files, struct error *err);

#endif
