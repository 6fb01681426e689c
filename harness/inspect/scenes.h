/* What to show of a paused program: the variables that a line names, and the calls under way. */
#ifndef INSPECT_SCENES_H
#define INSPECT_SCENES_H

#include "inspect/probe.h"
#include "model/scene.h"
#include "source/statements.h"

/* Of the student's file at `place`. The caller frees `items`. */
struct c_tokens tokens_at(const struct debug_info *info, const struct place *place);

/* Replaces `scene` with that of a frame, counted from the innermost. With no such frame, it is
 * empty. */
void scene_take(const struct pause *pause, size_t frame, struct scene *scene);
/* Adds the variables that these tokens name, as that frame sees them. */
void scene_add_values(const struct pause *pause, size_t frame, const struct c_tokens *tokens,
                      struct c_span span, struct scene *scene);

#endif
