#ifndef BASE_HASH_H
#define BASE_HASH_H

#include "base/buf.h"

/* SHA-256 in lower-case hex. The caller frees it. */
char *hash_hex(struct bytes data);

#endif
