/* Text as an editor would save it. */
#ifndef TESTS_SUPPORT_SAVED_H
#define TESTS_SUPPORT_SAVED_H

#include "base/formats/encoding.h"

void save_as(struct bytes utf8, struct encoding encoding, struct buf *out);

#endif
