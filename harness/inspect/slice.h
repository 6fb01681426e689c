/* The few steps that led to the last one of a recording. */
#ifndef INSPECT_SLICE_H
#define INSPECT_SLICE_H

#include "inspect/recording.h"

/* In the order in which they ran. The caller releases them. */
struct steps slice_of(const struct recording *recording);

#endif
