/* Landlock: a process reaches only the files that a ruleset lists. */
#ifndef SANDBOX_LANDLOCK_H
#define SANDBOX_LANDLOCK_H

enum file_access {
    ACCESS_READ,  /* and run */
    ACCESS_WRITE, /* and read; in a folder, make and remove regular files; never run */
};

/* 0 if the kernel lacks Landlock or refuses it. */
int landlock_abi(void);

/* These fail with errno set, and are safe between fork and exec. */

/* A descriptor for a ruleset that denies all that this ABI can deny. */
int landlock_create(int abi);
/* Allows a file, or a folder and all below it. A path that we cannot see is skipped. */
int landlock_allow(int ruleset, int abi, const char *path, enum file_access access);
int landlock_enforce(int ruleset);

#endif
