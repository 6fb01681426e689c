/* The files of the results folder that people read: a run replaces those of the run before, and
 * nothing that a person put there or edited. */
#ifndef GRADE_PUBLISH_PUBLISHED_H
#define GRADE_PUBLISH_PUBLISHED_H

#include "base/written.h"
#include "grade/class_run.h"

#define RECORDS_FILE "results.json"
#define PAGE_FILE "report.html"

/* `{0}` is one that is not open. */
struct published {
    struct written written;
    json_t *stale; /* its keys are the files of earlier runs that this one has not written */
    struct remarks *remarks;
    bool kept_unlisted;
};

/* Refuses, before anything changes, if someone's file or edit is in the way. */
int published_open(struct published *folder, const struct class_run *run, struct error *err);
/* As written_close(). */
int published_close(struct published *folder, int result, struct error *err);

int published_put(struct published *folder, const struct files *files, struct error *err);
int published_commit(struct published *folder, const char *name, struct pending_file *file,
                     struct error *err);
/* To be called before any new mark is shown, so that no upload with old marks stands beside it. */
int published_remove_uploads(struct published *folder, bool has_gradebook, struct error *err);
/* Removes what earlier runs wrote and this one has not. */
int published_remove_rest(struct published *folder, struct error *err);

#endif
