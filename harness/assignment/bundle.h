/* The one stored form of an assignment, for packages and for the results folder.
 *
 * A bundle is an index, in JSON, and beside it a folder `data` that holds whatever is too large or
 * not text, each file named by its SHA-256. Everything is resolved, so it names no solution or
 * generator and the suite must be complete (cli/setup.h). Equal assignments give equal bundles.
 * assignment_load() reads a folder that holds a BUNDLE_INDEX in place of an assignment.ini.
 *
 *     {"bundle": 1, "settings": {"SECTION": {"KEY": TEXT or FILES}}, "groups": [GROUP],
 *      "hand_groups": [GROUP], "shown": {...}, "tests": {"list": [TEXT]}, "cases": [CASE]}
 *
 * A sheet has no cases, and has "parts": the bytes of each part's index, in the order of its
 * groups. A setting's TEXT is what assignment.ini would give. Bytes are a string, or {"sha256":
 * NAME} for a file of BUNDLE_DATA. FILES is an array of {"path", "bytes"}. A case with no "input"
 * is one that the exercise makes again from the seed. A member that is absent is empty, 0 or false.
 */
#ifndef ASSIGNMENT_BUNDLE_H
#define ASSIGNMENT_BUNDLE_H

#include "assignment/assignment.h"

#define BUNDLE_INDEX "bundle.json"
#define BUNDLE_DATA "data"

enum { BUNDLE_VERSION = 1 };

/* The members of an assignment that stand between its settings and its cases. */
extern const struct field bundle_fields[];

enum bundle_form {
    /* For anyone to see. It lacks the hidden cases, the points of wholly hidden groups, and a
     * private seed. Random cases from such a seed are left out too, unless the exercise can make
     * others from its default seed. */
    BUNDLE_PUBLIC,
    /* Gives the same marks as the original, and holds all its secrets. */
    BUNDLE_WHOLE,
};

/* Fails if the form would hold no case. The caller releases `bundle` even on failure. */
int bundle_make(const struct assignment *assignment, enum bundle_form form, struct files *bundle,
                struct error *err);

/* Whether the exercise made the case. */
bool bundle_can_make_again(const struct assignment *assignment, const struct test_case *test);

/* Writes the whole form as private files, the index last, with no second copy in memory. Bundles
 * whose indexes share a folder share their data. */
int bundle_save(const struct assignment *assignment, const char *index_path, struct error *err);
/* The folder of data that goes with an index. The caller frees it. */
char *bundle_data_folder(const char *index_path);

/* The SHA-256 of the whole form's index, which covers its data too. The caller frees it. */
char *bundle_hash(const struct assignment *assignment);
/* A hash of only what can change a judgement: not the title, points, penalties, groups marked by
 * hand or late rule. The caller frees it. */
char *bundle_judgement_hash(const struct assignment *assignment);

#endif
