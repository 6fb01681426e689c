/* The few steps that led to the last one of a recording. */
#ifndef INSPECT_SLICE_H
#define INSPECT_SLICE_H

#include "inspect/recording.h"

/* In the order in which they ran, for the caller to release. If the last step printed the byte
 * `wrong_at` of `output`, the value that this came from is followed first. */
struct steps slice_of(const struct recording *recording, struct bytes output, size_t wrong_at);

#endif
