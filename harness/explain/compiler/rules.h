/* The tables of compiler and linker messages that we can explain.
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
    BLAME_DECLARATION, /* of the subject, outside any function */
};

/* What the sources must show for a rule to apply. */
enum proviso {
    IF_SAID,
    IF_IN_MAIN,
    IF_RESULT_USED,    /* of the function that the line is in, which becomes the subject */
    IF_IN_MID_LINE,    /* the tool points at neither end of the line's code */
    IF_BODY_UNOPENED,  /* a heading has no '{', and a '}' is left over */
    IF_DEFINED,        /* the student defines the subject as a function */
    IF_STATIC,         /* likewise, with that word */
    IF_INLINE,         /* likewise */
    IF_COURSE_CODE,    /* the message is about a line of the instructor's */
    IF_COURSE_NOTED,   /* a note on it is */
    IF_COURSE_CALLS,   /* the instructor's code uses the subject */
    IF_COURSE_DEFINES, /* or defines it as a function */
};

struct compiler_rule {
    /* Extended regular expressions. `said` is sought in the message and its notes; the last group
     * that takes part is the subject. `written`, if not NULL, must be in the source line. */
    const char *said, *written;
    enum proviso proviso;
    /* '$' stands for the subject, "$1" for that group of `said`, '@' for the last group of
     * `written`, and '~' for the instructor's file of the proviso. The hint may be NULL. */
    const char *message, *hint;
    enum blame blame;
    bool derails;      /* later errors are likely to be its echoes */
    bool suggests;     /* the compiler's "did you mean" is a better hint, where there is one */
    bool not_portable; /* the source was written for another compiler or system */
    bool minor;        /* shown only if there is room after the other notes */
    bool names_course; /* its message says why this is an error here */
};

/* Each table ends with `{0}`. */
extern const struct compiler_rule rules_of_setting[], rules_of_syntax[], rules_of_meaning[],
    rules_of_warnings[];

#define NAME "([A-Za-z_][A-Za-z_0-9]*)"
#define WORD(words) "(^|[^A-Za-z_0-9])(" words ")[^A-Za-z_0-9]"
#define UNKNOWN(names)                                                                             \
    "^'(" names ")' undeclared|^(use of undeclared identifier|unknown type name) '(" names ")'"
#define IMPLICIT(names) "^(implicit|call to undeclared)[a-z ]* function '(" names ")'"
#define ANY_NAME "[A-Za-z_0-9]+"

#endif
