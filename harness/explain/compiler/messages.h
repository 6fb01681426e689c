/* The errors and warnings in what gcc, clang and the linker printed. */
#ifndef EXPLAIN_COMPILER_MESSAGES_H
#define EXPLAIN_COMPILER_MESSAGES_H

#include "assignment/assignment.h"
#include "base/buf.h"
#include "model/place.h"

/* Both strings are printable and short. */
struct compiler_message {
    bool is_error;
    bool is_promoted;   /* it is an error only because of -Werror */
    struct place place; /* with no folders; unknown for the linker's */
    struct place noted; /* of the first note that has one */
    char *text;  /* what follows "error: ", then a line for each note; a flag is spelt "[-Wname]" */
    char *whole; /* its first line as the tool printed it, less any folders */
};

struct compiler_messages {
    struct compiler_message *items;
    size_t count;
};

/* Reads no more than the first few hundred errors and as many warnings. */
struct compiler_messages compiler_messages_parse(struct bytes printed);
void compiler_messages_release(struct compiler_messages *messages);

struct compiler_output {
    const struct files *files;           /* the student's */
    const struct assignment *assignment; /* for the instructor's code; may be NULL */
    /* From gcc or clang and then the linker, in the C locale, with no colour and no carets. */
    struct bytes messages;
    bool failed;
};

#endif
