/* Where things are kept that would only cost time to make again. */
#ifndef BASE_CACHE_H
#define BASE_CACHE_H

/* `name` below $XDG_CACHE_HOME/cgrade or ~/.cache/cgrade, for the caller to free. NULL if the user
 * has neither. */
char *cache_path(const char *name);

#endif
