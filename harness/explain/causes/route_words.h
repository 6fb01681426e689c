/* The way to a wrong answer, in words. All of it was seen in a run. */
#ifndef EXPLAIN_CAUSES_ROUTE_WORDS_H
#define EXPLAIN_CAUSES_ROUTE_WORDS_H

#include "explain/causes/cause.h"

/* Fills `cause` if it returns true. */
bool cause_from_idle_loop(const struct example *example, struct cause *cause);

/* How much of the route bears on a symptom. Each takes in those before it. */
enum route_detail { ROUTE_OF_READING, ROUTE_OF_CHOICES, ROUTE_OF_VALUES };

/* Appends a sentence, with no full stop, and returns the next step for the caller to free; or does
 * neither, and returns NULL. */
char *route_describe(const struct example *example, enum route_detail detail, struct buf *text);
/* Likewise, but only of a print that ran once too seldom or too often. */
char *route_describe_print(const struct example *example, struct buf *text);

#endif
