/* Subcommands: their options, their help, and the table that dispatches to them. */
#ifndef CLI_COMMAND_H
#define CLI_COMMAND_H

#include "base/error.h"
#include "base/strlist.h"

struct command_option {
    const char *name;  /* without the dashes */
    const char *value; /* its name in the help, such as "DIR"; NULL for a switch */
    const char *help;
    char letter; /* a short form, or 0 */
};

#define ISOLATE_OPTION                                                                             \
    "isolate", NULL, "run every case in a new process under a new Valgrind (slow)", 0

#define PART_OPTION "part", "NAME", "only this part of a sheet", 0

struct arguments;

struct command {
    const char *name;
    const char *operands;                 /* for the usage line: "PATH... --out DIR" */
    const char *summary;                  /* one line */
    const char *examples;                 /* whole lines, each ending with a newline */
    const struct command_option *options; /* ends with a NULL name */
    bool takes_assignment;                /* --assignment, --seed, --reading, --compare */
    bool remembers_assignment; /* so it looks in the current folder only when it sees fit */
    size_t min_operands, max_operands;
    /* Returns the exit status, or -1 with `err` filled. */
    int (*run)(const struct arguments *args, struct error *err);
};

struct arguments {
    struct strlist operands;
    struct strlist names, values; /* the options as given, in order; a switch has the value "" */
};

/* The last value given for an option, or NULL. */
const char *argument(const struct arguments *args, const char *name);
/* With no --assignment, adds one for the current folder if that has an assignment.ini. */
void arguments_add_assignment_here(struct arguments *args);
/* Reads a whole number from 1 to `largest`, and leaves `*count` alone if the option is absent. */
int argument_count(const struct arguments *args, const char *name, size_t largest, size_t *count,
                   struct error *err);

/* Runs the command line against `commands`, which ends with NULL. Returns the exit status. */
int command_main(const struct command *const *commands, int argc, char **argv);

#endif
