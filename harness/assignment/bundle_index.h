/* What the writer and the reader of bundles share. Only this layer includes it.
 *
 *     {"bundle": 1, "settings": {"SECTION": {"KEY": TEXT or FILES}}, "groups": [GROUP],
 *      "hand_groups": [GROUP], "shown": {...}, "tests": {"list": [TEXT]}, "cases": [CASE]}
 *
 * A setting's TEXT is what assignment.ini would give. Bytes are a string, or {"sha256": NAME} for a
 * file of BUNDLE_DATA. FILES is an array of {"path", "bytes"}. A case with no "input" is one that
 * the exercise makes again from the seed. A member that is absent is empty, 0 or false. */
#ifndef ASSIGNMENT_BUNDLE_INDEX_H
#define ASSIGNMENT_BUNDLE_INDEX_H

#include "assignment/bundle.h"

#define BUNDLE_DATA "data"
enum { BUNDLE_VERSION = 1 };

/* Whether the folder holds a bundle, and no assignment.ini. */
bool bundle_is_in(const char *dir);
int bundle_load_folder(const struct assignment_overrides *overrides,
                       const struct exercise *built_in, struct assignment *assignment,
                       struct error *err);
/* The folder of data that goes with an index. The caller frees it. */
char *bundle_data_folder(const char *index_path);

/* Makes `shown` the part of the assignment that anyone may see. It borrows all but its arrays of
 * cases and groups and its prompts, which the caller frees. */
void bundle_public_part(const struct assignment *assignment, struct assignment *shown);

#endif
