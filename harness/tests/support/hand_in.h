/* Classes made from a line of text, for tests of intake and of what builds on it. */
#ifndef TESTS_SUPPORT_HAND_IN_H
#define TESTS_SUPPORT_HAND_IN_H

#include "intake/intake.h"

/* Makes the files in the current folder. They are separated by '|', and each is "PATH=CONTENTS",
 * "FOLDER/", or "PATH#TAG" for a program that holds TAG (with no tag, "ok"). A path that goes
 * through "x.zip/" or the like is put in that archive, together with its neighbours. */
void hand_in(const char *files);
/* The same, with `prefix` before each path. */
void hand_in_below(const char *prefix, const char *files);

/* Scans `paths`, which are separated by '|', for 2048.c. `options` may be NULL. */
int scan_for_source(const char *paths, const struct intake_options *options,
                    struct submissions *intake, struct error *err);
/* The same, when it must succeed. */
struct submissions scan_well(const char *paths, const struct intake_options *options);

/* `wanted` is like "alee=ok bob=v2? carl=missing! dan=unusable": each id, the tag in its source,
 * '?' if it needs a look, and '!' if it is late. */
void expect_class(struct submissions *intake, const char *wanted);
/* Some line of `notes` must hold `part`. */
void expect_note(const struct strlist *notes, const char *part);
void expect_part(const char *text, const char *part);

#endif
