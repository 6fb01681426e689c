/* What a student starts from: the statement, the skeleton and the sample cases. */
#ifndef PACKAGE_STARTER_H
#define PACKAGE_STARTER_H

#include "package/package.h"

/* `{0}` is empty. */
struct starter {
    char *folder;
    struct files files;
    struct strlist notes;
};

/* Only the students' repository gets files. A statement or a source file that is not in the folder
 * comes from the exercise, or else is a bare one, and a note says so. The caller releases `starter`
 * even on failure. */
int starter_read(const struct package *package, struct starter *starter, struct error *err);
void starter_release(struct starter *starter);

/* Adds its files and the samples, but none in place of one that the package holds already. */
void package_add_starter(struct package *package, const struct starter *starter);
void package_add_samples(struct package *package);

#endif
