/* What a linker would see of a C file, guessed from its tokens. It need not compile. */
#ifndef SOURCE_LINKAGE_H
#define SOURCE_LINKAGE_H

#include "base/strlist.h"

/* Names of functions and variables. One may be in a list twice. `{0}` is empty. */
struct linkage {
    struct strlist called;   /* in a function or a macro */
    struct strlist declared; /* by a prototype or with `extern` */
    struct strlist defined;  /* in any way, `static` and #define included */
    struct strlist exported; /* those that another file can use */
    struct strlist claimed;  /* of those, the ones outside any #if, which no other file may have */
};

struct linkage linkage_of(struct bytes source);
void linkage_release(struct linkage *linkage);

#endif
