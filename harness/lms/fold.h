/* Text as it is compared. */
#ifndef LMS_FOLD_H
#define LMS_FOLD_H

#include <stdbool.h>

/* Without letter case, with one spelling for each accent (a Mac's file names have another), with
 * ASCII digits, and with one space between words. The caller frees it. */
char *fold(const char *text);
bool fold_alike(const char *one, const char *other);

#endif
