/* DIR/similarity: the class's sources, laid out for JPlag and Dolos. */
#ifndef GRADE_SIMILARITY_H
#define GRADE_SIMILARITY_H

#include "grade/store/ledger.h"

struct similarity {
    const char *dir, *source_name;
    struct buf listing; /* the rows of info.csv; start it empty, and release it */
};

/* Whatever else an earlier run wrote for the student is removed. */
int similarity_add(struct similarity *similarity, const struct student *student,
                   const struct files *files, struct error *err);
/* Writes the listing, and the skeleton unless it is empty. */
int similarity_finish(const struct similarity *similarity, struct bytes starter, struct error *err);
int similarity_remove(const char *dir, const char *file_name, struct error *err);

#endif
