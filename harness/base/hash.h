#ifndef BASE_HASH_H
#define BASE_HASH_H

#include "base/buf.h"

/* SHA-256 in lower-case hex. The caller frees it. */
char *hash_hex(struct bytes data);
/* The same of a file, which is not held in memory. NULL, with errno set, if it cannot be read. */
char *hash_of_file(const char *path);

#endif
