/* The bytes of one file become C source, or a reason why they are none. */
#ifndef INTAKE_CHOOSE_SOURCE_FILE_H
#define INTAKE_CHOOSE_SOURCE_FILE_H

#include "model/submission.h"

struct source_file {
    enum submission_state state;
    struct buf text; /* if READY */
    char *problem;   /* if not */
    bool is_empty, was_utf16;
};

/* `limit` counts a source with LF line ends and UTF-16 decoded, so that how it was saved changes no
 * mark. This is how many bytes of a file are enough to tell whether it fits. */
size_t source_file_read_size(size_t limit);
/* `raw` is the first source_file_read_size() bytes of the file called `name`. */
struct source_file source_file_decode(const char *name, struct bytes raw, size_t limit);
/* Makes it UNUSABLE because it is `what`, such as "a link". */
void source_file_refuse(struct source_file *file, const char *name, const char *what);
void source_file_release(struct source_file *file);

/* It seems to define main(). Unlike a parser, this sees past a comment or a brace left open. */
bool source_has_main(struct bytes source);

#endif
