/* Finds the rule that explains one message, and the line to blame. */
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

struct matcher;

/* Both arguments must outlast it. */
struct matcher *matcher_open(const struct compiler_output *output,
                             const struct compiler_messages *messages);
struct advice matcher_explain(struct matcher *matcher, const struct compiler_message *message);
void matcher_close(struct matcher *matcher);
void advice_release(struct advice *advice);

/* The rules of all the tables in turn; NULL past the last. The first rule that matches applies, and
 * the last matches everything. */
const struct compiler_rule *compiler_rule_at(size_t index);

#endif
