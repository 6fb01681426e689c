/* The errors and warnings in what gcc, clang and the linker printed. */
#ifndef EXPLAIN_COMPILER_MESSAGES_H
#define EXPLAIN_COMPILER_MESSAGES_H

#include "base/buf.h"

/* Both strings are printable and short. */
struct compiler_message {
    bool is_error;
    size_t line, column; /* 0 unless it is about `source_name` */
    char *text;          /* what follows "error: ", then a line for each note on it */
    char *whole;         /* its first line as the tool printed it, less any folders */
};

struct compiler_messages {
    struct compiler_message *items;
    size_t count;
};

/* Reads no more than the first few hundred errors and as many warnings. */
struct compiler_messages compiler_messages_parse(struct bytes printed, const char *source_name);
void compiler_messages_release(struct compiler_messages *messages);

#endif
