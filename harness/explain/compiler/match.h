/* Finds the rule that explains one message, and the line to blame. */
#ifndef EXPLAIN_COMPILER_MATCH_H
#define EXPLAIN_COMPILER_MATCH_H

#include "explain/compiler/advice.h"
#include "explain/compiler/messages.h"
#include "explain/compiler/rules.h"

/* One message, explained. The strings are owned. */
struct advice {
    const struct compiler_rule *rule;
    char *message, *hint;
    struct place place; /* in the student's files, or unknown */
};

struct matcher;

/* Both arguments must outlast it. */
struct matcher *matcher_open(const struct compiler_output *output,
                             const struct compiler_messages *messages);
struct advice matcher_explain(struct matcher *matcher, const struct compiler_message *message);
void matcher_close(struct matcher *matcher);
void advice_release(struct advice *advice);

#endif
