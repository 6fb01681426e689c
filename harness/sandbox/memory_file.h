/* Files with no name, held in memory. As a program's streams they act as `< in > out` does, and
 * unlike pipes they cannot fill up and deadlock. Failures set errno. */
#ifndef SANDBOX_MEMORY_FILE_H
#define SANDBOX_MEMORY_FILE_H

#include "base/buf.h"

int memory_file_create(void);
/* One of a size that nobody can change, mapped at `*contents` for the caller to unmap. */
int memory_file_share(size_t size, void **contents);
/* Replaces the contents, and rewinds the offset, which a child shares. */
int memory_file_set(int fd, struct bytes contents);
size_t memory_file_size(int fd);
/* Replaces `out` with the first `limit` bytes, and empties the file. */
int memory_file_take(int fd, size_t limit, struct buf *out);

#endif
