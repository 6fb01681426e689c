/* Finds the rule that explains each message, and the line to blame. */
#ifndef EXPLAIN_COMPILER_MATCH_H
#define EXPLAIN_COMPILER_MATCH_H

#include "explain/compiler/messages.h"
#include "explain/compiler/rules.h"
#include "model/place.h"

/* One message, explained. The strings are owned. */
struct advice {
    const struct compiler_rule *rule;
    char *message, *hint;
    struct place place; /* in the student's files, or unknown */
};

/* One for each message. The caller frees them, and their strings. */
struct advice *compiler_match(const struct compiler_output *output,
                              const struct compiler_messages *messages);

/* The rules of all the tables in turn; NULL past the last. The first rule that matches applies, and
 * the last matches everything. */
const struct compiler_rule *compiler_rule_at(size_t index);

#endif
