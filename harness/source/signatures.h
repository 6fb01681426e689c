/* A function that is defined with other types than another file declares. The linker lets that by,
 * and the call then gives nonsense. */
#ifndef SOURCE_SIGNATURES_H
#define SOURCE_SIGNATURES_H

#include "model/files.h"
#include "model/place.h"

struct signature_clash {
    struct place defined; /* its line is 0 if there is no clash */
    const char *declared_in;
    char *declaration; /* printable, to free() */
};

/* It compares only signatures that are made of C's own types, which no typedef can disguise. */
struct signature_clash signatures_find_clash(const struct files *defining,
                                             const struct files *declaring);

#endif
