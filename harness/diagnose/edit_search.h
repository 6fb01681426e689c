/* Trying many edits of one file against the cases, quickly. */
#ifndef DIAGNOSE_EDIT_SEARCH_H
#define DIAGNOSE_EDIT_SEARCH_H

#include "diagnose/budget.h"
#include "diagnose/edited.h"
#include "source/edits/mends.h"

struct edit_search {
    const struct trial *trial; /* of the files as they are */
    const struct file *file;
    const struct mutants *edits;
    enum program_kind kind; /* with the sanitizers, a fault fails a case too */
    struct budget budget;
    /* Asked about each edit that passes every case, perhaps from several threads at once. Returns 1
     * to accept it. */
    int (*prove)(const struct trial *trial, const struct files *edited, struct error *err);
};

/* Returns 1, and the first edit that is accepted; or 0 if there is none, if the budget runs out, or
 * if that kind of program passes with no edit. */
int edit_search_run(const struct edit_search *search, size_t *found, struct error *err);

#endif
