/* The strings that a source holds, and so may print. */
#ifndef SOURCE_LITERALS_H
#define SOURCE_LITERALS_H

#include "model/files.h"
#include "model/place.h"

struct literal {
    struct buf text; /* with its escapes undone, and the newline that puts adds */
    struct place place;
    bool before_read; /* the next thing that the code reads or prints is a read */
};

/* `{0}` is empty. */
struct literals {
    struct literal *items;
    size_t count;
};

/* Leaves out the formats of scanf, and the names of included files. */
struct literals literals_of(const struct files *files);
/* Whether one of them holds `word`, in capitals or not. */
bool literals_hold(const struct literals *literals, struct bytes word);
void literals_release(struct literals *literals);

#endif
