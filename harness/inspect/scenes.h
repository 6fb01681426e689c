/* What to show of a paused program: the variables that a line names, and the calls under way. */
#ifndef INSPECT_SCENES_H
#define INSPECT_SCENES_H

#include "inspect/probe.h"
#include "model/scene.h"
#include "source/c_queries.h"

/* Replaces `scene` with that of a frame, counted from the innermost. With no such frame, it is
 * empty. */
void scene_take(const struct pause *pause, size_t frame, struct scene *scene);
/* Adds the variables that these tokens name, as that frame sees them. */
void scene_add_values(const struct pause *pause, size_t frame, struct c_span span,
                      struct scene *scene);

#endif
