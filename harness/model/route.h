/* How a program came to print a wrong answer. */
#ifndef MODEL_ROUTE_H
#define MODEL_ROUTE_H

#include "model/scene.h"

/* The values that one variable took, in order. With no steps, they are not known. */
struct trail {
    char *name;
    struct trail_step {
        size_t line; /* that gave it the value */
        char *text;
    } * steps;
    size_t count;
};

/* A condition, and how it came out. With no `condition`, there is none. */
struct branch {
    char *condition;
    bool held;
    struct scene scene; /* its place, and its values if they are sure */
};

/* A print that would have given the expected text next, and the test that kept it from running. */
struct bypass {
    struct branch test;
    size_t line;
};

/* Every string is owned and printable, and every line is in the file of the wrong print. `{0}` is
 * a route of which nothing is known. */
struct route {
    struct trail trail;   /* of the variable whose value is the wrong one */
    char *function;       /* the student's, if the print hangs on its result */
    size_t return_line;   /* by which that last returned */
    struct branch choice; /* the `if` that led to that return, or else to the print */
    struct bypass bypass;
    char *held_back;         /* a variable that held the next expected character at the end */
    struct branch turn;      /* the loop that made the print repeat its text once too often */
    struct branch idle_loop; /* one that bears on the answer, and whose body never ran */
    struct branch idle_if;   /* likewise; the last to be tested */
    bool leaves_input;       /* unread, and by no `break` or flag */
    size_t input_read;       /* in bytes */
};

void trail_release(struct trail *trail);
void branch_release(struct branch *branch);
void route_release(struct route *route);

#endif
