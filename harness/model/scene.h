/* Where a running program was at one moment, and what its variables held. */
#ifndef MODEL_SCENE_H
#define MODEL_SCENE_H

#include "model/finding.h"

/* Every string is owned and printable. `{0}` is a moment that was not seen. */
struct scene {
    struct place place;   /* in the student's files */
    struct value *values; /* those that the line names, in its order */
    size_t value_count;
    struct call *calls; /* the innermost first; none in `main` */
    size_t call_count;
};

/* Copies the values and the calls, but not the place. They come from the case, which may be
 * hidden: see explain_with_example(). */
void scene_show(const struct scene *scene, struct finding *finding);
/* The name of the first value that is unset, or NULL. */
const char *scene_first_unset(const struct scene *scene);
/* Replaces `to`, and leaves `from` empty. */
void scene_move(struct scene *from, struct scene *to);
void scene_release(struct scene *scene);

#endif
