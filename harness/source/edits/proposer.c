#include "source/edits/proposer.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdlib.h>

enum { MOST_PARTS = 3 };

struct bytes text_between(const struct proposer *p, const struct c_node *first,
                          const struct c_node *last)
{
    return c_tokens_span(p->tokens, first->span.first, last->span.end - 1);
}

struct bytes text_of(const struct proposer *p, const struct c_node *it)
{
    return text_between(p, it, it);
}

struct bytes text_at(const struct proposer *p, size_t token)
{
    return p->tokens->items[token].text;
}

/* Takes the first of `*choices`, which is NULL after the last. */
static char *fill_choice(const struct proposer *p, const char **choices, struct bytes where,
                         const struct c_node *const *parts)
{
    struct buf text = {0};
    const char *at = *choices;

    for (; *at && (*at != '|' || at[1] == '|'); at++) {
        if (*at == '|') {
            buf_add(&text, (struct bytes){at++, 2});
        } else if (*at != '$') {
            buf_add_char(&text, *at);
        } else if (*++at == '$') {
            buf_add(&text, where);
        } else if (parts) {
            struct c_span span = c_spelling(parts[*at - '0']);

            buf_add(&text, c_tokens_span(p->tokens, span.first, span.end - 1));
        }
    }
    *choices = *at ? at + 1 : NULL;
    return buf_detach(&text);
}

void propose(struct proposer *p, const struct claim_rule *rule, const struct c_node *subject,
             struct bytes where, const char *choices, ...)
{
    const struct c_node *parts[MOST_PARTS + 1] = {subject};
    struct bytes source = p->tree->source;
    size_t count = strstr(choices, "$3") ? 3 : strstr(choices, "$2") ? 2 : 1;
    const char *line_start = where.data;
    va_list nodes;

    va_start(nodes, choices);
    for (size_t i = 1; i <= count; i++)
        parts[i] = va_arg(nodes, const struct c_node *);
    va_end(nodes);
    while (line_start > source.data && line_start[-1] != '\n')
        line_start--;
    while (choices && (rule->mutation || !p->only_mutations)) {
        struct edit edit = {where, fill_choice(p, &choices, where, parts)};

        if (bytes_equal(where, bytes_of(edit.replacement))) {
            free(edit.replacement);
            continue;
        }
        struct edit_claim *claim = APPEND(p->made.items, p->made.count);
        *claim = (struct edit_claim){.rule = rule,
                                     .subject = subject,
                                     .second = parts[1],
                                     .line = subject ? c_line(p->tree, subject)
                                                     : bytes_line_number(source, where.data),
                                     .column = (size_t)(where.data - line_start) + 1};
        *APPEND(claim->edits, claim->edit_count) = edit;
    }
}

void propose_after(struct proposer *p, const struct claim_rule *rule,
                   const struct c_node *statement, const char *added, const struct c_node *second)
{
    /* At the very end of an `if` or a loop, it would be taken for a part of the last branch. */
    bool is_apart = statement->parent->kind == C_BLOCK && !statement->body;
    struct bytes text = text_of(p, statement);
    char *choice = xasprintf(is_apart ? " %s" : "{ $$ %s }", added);

    propose(p, rule, statement, is_apart ? bytes_slice(text, text.len, 0) : text, choice, second);
    free(choice);
}

void propose_also(struct proposer *p, struct bytes where, const char *replacement)
{
    if (p->only_mutations)
        return;

    struct edit_claim *claim = &p->made.items[p->made.count - 1];
    *APPEND(claim->edits, claim->edit_count) =
        (struct edit){where, fill_choice(p, &replacement, where, NULL)};
}

bool is_number(const struct c_node *it)
{
    return c_is_whole_number(it) || c_is_fraction(it);
}

bool is_tested(const struct proposer *p, const struct c_node *it)
{
    while (it->parent->kind == C_GROUP)
        it = it->parent;
    return (it->parent->condition == it && it->parent->kind != C_SWITCH) ||
           c_is(p->tree, it->parent, C_BINARY, "&& ||") || c_is(p->tree, it->parent, C_UNARY, "!");
}

const struct c_node *statement_as(const struct proposer *p, const struct c_node *it,
                                  enum c_kind kind, const char *words)
{
    return it && it->kind == C_SIMPLE && it->left && it->left->kind == kind &&
                   (!words || c_is(p->tree, it->left, kind, words))
               ? it->left
               : NULL;
}

bool can_leave(const struct proposer *p, const struct c_node *it, const struct c_node *scope)
{
    EACH_NODE (name, p->tree)
        if (name->declared && c_span_holds(it->span, name->at) &&
            c_span_holds(scope->span, name->declared->at) &&
            !c_span_holds(it->span, name->declared->at))
            return false;
    return true;
}

const struct c_node *next_variable(const struct proposer *p, const struct c_node *last,
                                   const struct c_node *place)
{
    for (size_t i = 0; i < p->variable_count; i++)
        if ((!last || p->variables[i] > last) && c_is_in_sight(p->variables[i], place->span.first))
            return p->variables[i];
    return NULL;
}
