/* How a program came to print a wrong answer. */
#ifndef MODEL_ROUTE_H
#define MODEL_ROUTE_H

#include "model/scene.h"

/* A condition, and how it came out. With no `condition`, there is none. */
struct branch {
    char *condition;
    bool held;
    char *label;        /* for a `switch`, the one that it went to */
    struct scene scene; /* its place, and its values if they are sure */
};

/* The values that one variable took, in order. With no steps, they are not known. */
struct trail {
    char *name;
    struct trail_step {
        size_t line; /* that gave it the value */
        char *text;
    } * steps;
    size_t count;
    struct branch why; /* the `if` that led straight to the last */
};

/* The only line that works out a variable. With no `name`, there is none. */
struct formula {
    char *name;
    size_t line;
};

/* A print that would have given the expected text next, and the test that kept it from running. */
struct bypass {
    struct branch test;
    size_t line;
    bool has_text; /* words of its own, and not a mark or a variable's character */
};

/* A place where the program is off by one: moving it by one mends the example, and breaks no case.
 * With no `subject`, there is none. */
struct boundary {
    enum boundary_kind { BOUNDARY_OF_CHOICE, BOUNDARY_OF_LOOP, BOUNDARY_OF_START } kind;
    char *subject; /* the comparison, or the counter that starts there */
    struct place place;
    bool falls_short; /* the comparison leaves out the equal case, or the start is too low */
    bool was_sought;  /* so with no `subject`, no one boundary is to blame */
    bool mends_one;   /* case, and no other */
    bool mends_all;   /* the visible cases */
};

/* Every string is owned and printable, and every line is in the file of the wrong print. `{0}` is
 * a route of which nothing is known. */
struct route {
    struct trail trail;     /* of the variable whose value is the wrong one */
    struct trail array;     /* or of the array or string that holds it */
    struct trail tested;    /* of the one variable that was worked out for `choice` */
    char *function;         /* the student's, if the print hangs on its result */
    size_t return_line;     /* by which that last returned */
    char *returned;         /* the formula there, if it is one */
    struct formula formula; /* of the variable or member whose value is the wrong one */
    struct formula bound;   /* of a variable that `turn` tests, or else `bypass` */
    struct branch choice;   /* the `if` that led to that return, or else to the print */
    struct bypass bypass;
    struct boundary boundary;
    char *held_back;         /* a variable that held the next expected character at the end */
    struct branch turn;      /* the loop that made the print repeat its text once too often */
    struct branch idle_loop; /* one that bears on the answer, and whose body never ran */
    struct branch idle_if;   /* likewise; the last to be tested */
    size_t earlier_if;       /* the line of one that had printed all that is expected, or 0 */
    bool leaves_input;       /* unread, and by no `break` or flag */
    bool reads_one_word;     /* last of all, with %s */
    size_t input_read;       /* in bytes */
};

void trail_release(struct trail *trail);
void branch_release(struct branch *branch);
void route_release(struct route *route);

#endif
