/* The table of compiler and linker messages that we can explain.
 * harness/tests/fixtures/compiler has a program that triggers each rule. */
#ifndef EXPLAIN_COMPILER_RULES_H
#define EXPLAIN_COMPILER_RULES_H

#include <stdbool.h>
#include <stddef.h>

/* Where the fault is, which is not always where the tool noticed it. */
enum blame {
    BLAME_AS_REPORTED,
    BLAME_FIRST_USE,      /* of the subject, inside a function */
    BLAME_PREVIOUS_TOKEN, /* if the tool points at the start of a line */
    BLAME_UNCLOSED_BRACE,
    BLAME_UNFINISHED_PROTOTYPE,
};

struct compiler_rule {
    /* Extended regular expressions. `said` is sought in the message and its notes; the last group
     * that takes part is the subject. `written`, if not NULL, must be in the source line. */
    const char *said, *written;
    const char *message, *hint; /* '$' stands for the subject; the hint may be NULL */
    enum blame blame;
    bool derails;      /* later errors are likely to be its echoes */
    bool suggests;     /* the compiler's "did you mean" is a better hint, where there is one */
    bool not_portable; /* the source was written for another compiler or system */
    bool minor;        /* shown only if there is room after the other notes */
};

/* The first that matches applies, and the last matches everything. */
extern const struct compiler_rule compiler_rules[];
extern const size_t compiler_rule_count;

#endif
