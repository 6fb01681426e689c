/* A choice of files in the making: what choose.c shares with the two ways of choosing. */
#ifndef INTAKE_CHOOSE_CHOICE_H
#define INTAKE_CHOOSE_CHOICE_H

#include "intake/search.h"

enum { MOST_FORKS = 16 };

/* Where a choice could go several ways, it is made again for each. `{0}` is the first time. */
struct forks {
    struct {
        size_t taken, ways;
    } met[MOST_FORKS];
    size_t count;
};

struct taken {
    const struct found *found;
    char *name; /* in the submission's files */
};

struct choice {
    const struct tree *tree;
    const struct search *search;
    struct submission *submission; /* starts as MISSING, with no problem */
    const struct found *first;     /* other files are looked for beside it */
    struct forks *forks;
    struct error *err;
    struct taken *taken; /* in the order of taking */
    size_t taken_count;
    size_t followed; /* how many of those have had their includes taken */
};

/* Frees what one time of making it took. */
void choice_release(struct choice *choice);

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
/* The name under which it was taken, or NULL. */
const char *choice_name_of(const struct choice *choice, const struct found *found);
/* `name`, or if another file has that, one made with its folder's, of which the student is told.
 * The caller frees it. */
char *choice_free_name(struct choice *choice, const struct found *found, const char *name);

/* The file at this path from the folder of `from`, or else one of its name anywhere; or NULL. */
const struct found *choice_locate(const struct choice *choice, const struct found *from,
                                  const char *path);
/* Whether it lies nearer to a namesake of `first` than to that: backup/util.c, if `first` is main.c
 * and there is a backup/main.c. */
bool choice_is_of_other_version(const struct choice *choice, const struct found *found);

/* "'a.c', 'b.c' and more". `{0}` is empty. */
struct name_list {
    struct buf text;
    size_t count;
};
void name_list_add(struct name_list *list, const char *name);

#endif
