/* An open results folder: its ledger, and the sources, judgements and assignments that the ledger's
 * keys stand for. Whatever is read back is checked against its hash. */
#ifndef GRADE_STORE_RESULTS_H
#define GRADE_STORE_RESULTS_H

#include "assignment/assignment.h"
#include "grade/store/ledger.h"
#include "grade/store/time_zone.h"
#include "model/judgement.h"

struct stored_assignment {
    const struct assignment *assignment;
    struct key key;
    struct key judging; /* of only what can change a judgement */
    struct assignment *owned;
};

struct results {
    const char *dir;
    const struct exercise *built_in;
    int lock; /* or -1 */
    struct time_zone zone;
    struct ledger ledger;
    struct stored_assignment **assignments; /* those that have been asked for */
    size_t assignment_count;
};

/* Loads the ledger, which is empty for a folder that is yet to be made. To write, it also takes the
 * lock of a folder that exists. The caller closes `results` even on failure. */
int results_open(struct results *results, const char *dir, const struct exercise *built_in,
                 bool to_write, struct error *err);
/* Makes the folder and locks it, unless results_open() found it there. */
int results_create(struct results *results, struct error *err);
void results_close(struct results *results);

int results_put_files(const struct results *results, const struct files *files, struct key *key,
                      struct error *err);
/* Adds nothing for no key. */
int results_get_files(const struct results *results, struct key key, struct files *files,
                      struct error *err);
/* A hash that no encoding or line end changes. For one file of UTF-8, it is that file's SHA-256. */
struct key files_text_key(const struct files *files);
struct key text_key(struct bytes raw);

/* `text` is from judgement_serialise(). */
int results_put_judgement(const struct results *results, struct key key, struct bytes text,
                          struct error *err);
/* The caller releases `judgement` even on failure. */
int results_get_judgement(const struct results *results, struct key key,
                          struct judgement *judgement, struct error *err);
/* Whether there is a file under that key, whole or not. */
bool results_hold_judgement(const struct results *results, struct key key);

/* Both give NULL on failure. What they give lasts as long as `results`, and so must `assignment`.
 */
const struct stored_assignment *results_put_assignment(struct results *results,
                                                       const struct assignment *assignment,
                                                       struct error *err);
const struct stored_assignment *results_get_assignment(struct results *results, struct key key,
                                                       struct error *err);
/* Whether `other`, whose hash is `judging`, gives every program the mark that `stored` gives it. */
bool stored_marks_alike(const struct stored_assignment *stored, struct key judging,
                        const struct assignment *other);
/* A copy for the caller to change, and to release even on failure. */
int results_load_assignment(const struct results *results, struct key key,
                            struct assignment *assignment, struct error *err);

#endif
