/* The compiler, Valgrind and binutils of this machine, and what is known about them. */
#ifndef COMPILE_TOOLCHAIN_H
#define COMPILE_TOOLCHAIN_H

#include "sandbox/sandbox.h"

#define INSTALL_VALGRIND                                                                           \
    "install it with `sudo apt-get install valgrind libc6-dbg` or `sudo dnf install valgrind`"

#define INSTALL_CHECK "`sudo apt-get install check` or `sudo dnf install check-devel`"

/* Flags that not every compiler takes, by the build that wants them. */
enum flag_use {
    FLAGS_ALWAYS,
    FLAGS_LENIENT, /* what new compilers made errors stays a warning */
    FLAGS_FEW_ERRORS,
    FLAGS_ALL_ERRORS,
    FLAGS_SANITIZED,
    FLAGS_ZEROED,
    FLAGS_PATTERNED,
    FLAGS_TRACED,
    FLAG_USE_COUNT
};

struct toolchain {
    char *compiler, *objcopy;
    bool is_any_gcc; /* plain `gcc` was asked for */
    char *valgrind;  /* NULL if it is not installed */
    struct sandbox sandbox;
    char *fingerprint; /* changes with cgrade, the tools, the kernel and the containment */

    /* From toolchain_probe(), or from the cache. */
    struct strlist versions;
    struct strlist flags[FLAG_USE_COUNT];
};

/* Finds the tools on the PATH; `compiler` is a name or a path. The caller releases `toolchain`
 * even on failure. */
int toolchain_find(struct toolchain *toolchain, const char *compiler, struct error *err);
/* Asks the tools for their versions, and the compiler for the flags that it takes. */
int toolchain_probe(struct toolchain *toolchain, struct error *err);
void toolchain_release(struct toolchain *toolchain);

/* Adds every flag of that use that some compiler takes. */
void toolchain_flags_to_try(enum flag_use use, struct strlist *flags);

/* Can it fill unset variables? If not, a program that has one gets a mark by chance. */
bool toolchain_can_fill(const struct toolchain *toolchain);
/* For a probed `gcc` that cannot: the path of one on the PATH that can, such as gcc-12, or NULL.
 * The caller frees it. */
char *toolchain_find_better(const struct toolchain *toolchain);

/* The cache in $XDG_CACHE_HOME/cgrade holds toolchains that passed their proof. Recalling one
 * stands in for the probe. A cache that cannot be used costs only time. */
bool toolchain_recall(struct toolchain *toolchain);
void toolchain_remember(const struct toolchain *toolchain);
/* It also holds what else was learnt with this toolchain, under a hash of the facts. */
bool toolchain_recall_entry(const struct toolchain *toolchain, const char *key, struct buf *entry);
void toolchain_remember_entry(const struct toolchain *toolchain, const char *key,
                              struct bytes entry);

#endif
