/* The records of a sheet's parts become one record. It runs nothing.
 */
#ifndef EXAMINE_PARTS_H
#define EXAMINE_PARTS_H

#include "assignment/assignment.h"
#include "model/record.h"

/* One version of one part, with its own record. It owns nothing. */
struct version {
    const struct submission *submission;
    const struct files *files;   /* as they were judged */
    const struct record *record; /* NULL leaves it out of the choice */
};

/* For each part, the first of its best versions, or NULL; docs/submissions.md says when one counts
 * whose part is in doubt. An assignment that is no sheet is its own one part. The caller frees the
 * array. */
const struct version **parts_choose(const struct assignment *sheet, const struct version *versions,
                                    size_t count);

/* Fills `record`, for the caller to release. `whose` gives the student and the time. */
void parts_join(const struct assignment *sheet, const struct version *const *chosen,
                const struct submission *whose, struct record *record);

/* Adds the chosen files, as judged or as handed in, under the names that the record has for them.
 */
void parts_gather_files(const struct assignment *sheet, const struct version *const *chosen,
                        bool as_judged, struct files *files);

/* record_withhold(), for any assignment. */
void parts_withhold(const struct assignment *sheet, bool knows_seed, enum audience audience,
                    struct record *record);

#endif
