/* The rubric: what a marker can say of many students, each with its points. */
#ifndef ASSIGNMENT_RUBRIC_H
#define ASSIGNMENT_RUBRIC_H

#include "model/tenths.h"

/* Strings are owned and printable. */
struct rubric_item {
    char *name, *group, *sentence;
    tenths points; /* added to the group's */
    /* These are only in a results folder's. */
    char *marker, *typed_at; /* who last changed it, if that was a marker, and when */
    bool is_added;           /* it is not the assignment's */
    char *edited_at;         /* when its points last changed in assignment.ini */
};
extern const struct field rubric_item_fields[];

struct rubric {
    struct rubric_item *items;
    size_t count;
};

/* Capitals do not matter. NULL if there is none. */
struct rubric_item *rubric_find(const struct rubric *rubric, const char *name);
void rubric_release(struct rubric *rubric);

#endif
