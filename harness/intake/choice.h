/* A choice of files in the making: what choose.c shares with the two ways of choosing. */
#ifndef INTAKE_CHOICE_H
#define INTAKE_CHOICE_H

#include "intake/search.h"

enum { MOST_FORKS = 16 };

/* Where a choice could go several ways, it is made again for each. `{0}` is the first time. */
struct forks {
    struct {
        size_t taken, ways;
    } met[MOST_FORKS];
    size_t count;
};

struct choice {
    const struct tree *tree;
    const struct search *search;
    struct submission *submission; /* starts as MISSING, with no problem */
    const struct found *first;     /* other files are looked for beside it */
    struct forks *forks;
    struct error *err;
};

/* Which of `ways` to take this time, from 0. */
size_t choice_fork(const struct choice *choice, size_t ways);
/* Readies `forks` for the next time. False once every way has been taken. */
bool forks_advance(struct forks *forks);

/* For an assignment that asks for one file by name, and for any other. Each sets the submission's
 * state unless there is nothing to take. */
int choose_one(struct choice *choice);
int choose_several(struct choice *choice);

/* Adds `file` as `name`; if it is no source, its problem becomes the submission's. */
void choice_take(struct choice *choice, const struct found *found, const struct source_file *file,
                 const char *name);
/* Reads the file first. An empty one is a problem only if it is `needed`. */
int choice_read(struct choice *choice, const struct found *found, const char *name, bool needed);
/* A file of this relative path beside `first`, or else one of its name anywhere; or NULL. */
const struct found *choice_locate(const struct choice *choice, const char *path);

/* "'a.c', 'b.c' and more". `{0}` is empty. */
struct name_list {
    struct buf text;
    size_t count;
};
void name_list_add(struct name_list *list, const char *name);

#endif
