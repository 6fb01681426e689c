/* Writing where people keep files. We replace or delete a file only if it is just as we wrote it.
 *
 * A folder keeps a list of the hashes of what we wrote, which travels with a copy or a clone. A
 * hash is listed before its file is replaced, so a kill never makes a file of ours look edited.
 * A writer of a whole folder calls, under its own lock if it needs one:
 *
 *   1. written_open(), and, if `has_list` is false in a folder that cgrade 1.1 made,
 *      written_adopt() for each file or folder that only cgrade wrote there;
 *   2. written_check() for each of written_names(), and each name that it will write, so that a
 *      refusal comes before the first change;
 *   3. written_put(), written_commit() and written_remove(), each of which checks again;
 *   4. written_close().
 *
 * Each call reads only its own file. A file that is not in the way is never touched. */
#ifndef BASE_WRITTEN_H
#define BASE_WRITTEN_H

#include "base/file.h"
#include "base/formats/json.h"

/* `{0}` is one that is not open. */
struct written {
    char *dir, *list_path;
    mode_t mode;    /* of the list */
    json_t *hashes; /* for each name, an object whose keys are the hashes that it may have */
    bool has_list;
    FILE *journal; /* the list, once we have begun to add to it */
};

enum written_state {
    WRITTEN_ABSENT,
    WRITTEN_OURS, /* as we wrote it, but perhaps for Git's change of line ends */
    WRITTEN_EDITED,
    WRITTEN_FOREIGN, /* so is a link, and whatever lies behind one */
};

/* `list_name`, like every name below, is a path within `dir`; with NULL, no list is kept.
 * It writes nothing. */
void written_open(struct written *folder, const char *dir, const char *list_name, mode_t mode);
/* Tidies the list, if anything was written. `result` is the caller's so far, and is returned unless
 * that was 0 and this fails. */
int written_close(struct written *folder, int result, struct error *err);

/* Take it that we wrote a file with this hash, those of a list, or all at or below `name`. */
void written_note(struct written *folder, const char *name, const char *hash);
void written_note_list(struct written *folder, struct bytes list);
void written_adopt(struct written *folder, const char *name);
void written_names(const struct written *folder, struct strlist *names);
/* Whether `data` is what we last wrote there, whatever has become of it. */
bool written_as(const struct written *folder, const char *name, struct bytes data);
bool written_holds(const struct written *folder, const char *name, struct bytes data);

enum written_state written_state(const struct written *folder, const char *name);
/* Refuses, naming the file, unless it is absent or ours. */
int written_check(const struct written *folder, const char *name, struct error *err);

/* A file that holds `data` already is left as it is, whoever wrote it. */
int written_put(struct written *folder, const char *name, struct bytes data, mode_t mode,
                struct error *err);
/* In place of pending_file_commit(), for a file that was opened at `name`. */
int written_commit(struct written *folder, const char *name, struct pending_file *file,
                   struct error *err);
/* Removes one file, and the folders that this leaves empty. */
int written_remove(struct written *folder, const char *name, struct error *err);

/* `can_be_noted` is false on a file system with no extended attributes. */
typedef bool looks_ours_test(struct bytes contents, bool can_be_noted);
/* For one file at a path that the user named, which may be a link, a pipe or a terminal. Its hash
 * is kept in an extended attribute. A copy has lost that, so `looks_ours` then judges the file. */
int written_file(const char *path, struct bytes data, looks_ours_test *looks_ours,
                 struct error *err);

/* Appends a file's line of the list, which is as `sha256sum` would print it. */
void written_add_line(struct buf *list, const char *name, const char *hash);

#endif
