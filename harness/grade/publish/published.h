/* The files of the results folder that people read: a run replaces those of the run before, and
 * nothing that a person put there or edited. */
#ifndef GRADE_PUBLISH_PUBLISHED_H
#define GRADE_PUBLISH_PUBLISHED_H

#include "base/written.h"
#include "grade/class_run.h"

/* `{0}` is one that is not open. */
struct published {
    struct written written;
    json_t *stale; /* its keys are the files of earlier runs that this one has not written */
    struct pending_file records, page; /* too large to hold, so they are written as streams */
    const struct class_run *run;
    bool kept_unlisted;
};

/* Refuses, before anything changes, if someone's file or edit is in the way. */
int published_open(struct published *folder, const struct class_run *run, struct error *err);
/* As written_close(). If all went well, it removes what earlier runs wrote and this one has not. */
int published_close(struct published *folder, int result, struct error *err);

int published_put(struct published *folder, const struct files *files, struct error *err);
/* Puts the two streams in place. It first removes the uploads, so that none with old marks stands
 * beside the new ones. */
int published_commit(struct published *folder, struct error *err);

#endif
