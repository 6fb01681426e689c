/* Writing a zip, and reading one that is in memory. Names are UTF-8. */
#ifndef BASE_FORMATS_ZIP_H
#define BASE_FORMATS_ZIP_H

#include <time.h>

#include "base/buf.h"
#include "base/error.h"

/* `{0}` is one that is not open. */
struct zip {
    struct archive *archive;
    time_t time; /* given to every member */
};

/* The zip is appended to `out`, and is whole after zip_commit(). The caller calls zip_release(). */
void zip_open_buffer(struct zip *zip, struct buf *out, time_t time);
int zip_add(struct zip *zip, const char *name, struct bytes contents, bool executable,
            struct error *err);
int zip_commit(struct zip *zip, struct error *err);
void zip_release(struct zip *zip);

struct zip_member {
    const char *name;
    struct bytes contents; /* only the start of a very large one */
    time_t time;
};

/* A reader of zip, tar, 7-Zip and RAR, for archive_read_free(). */
struct archive *zip_new_reader(void);
/* True if `packed` is a whole archive or one compressed file, and `visit` returned true for each
 * member. */
bool zip_read(struct bytes packed, bool (*visit)(void *context, const struct zip_member *member),
              void *context);

#endif
