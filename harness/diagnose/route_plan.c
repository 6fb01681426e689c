#include "diagnose/route_plan.h"

#include <stdlib.h>

#include "explain/difference.h"
#include "source/prints.h"

struct bytes route_wrong_word(const struct example *example)
{
    const struct print *print = &example->printed;

    return difference_word_at(
        bytes_slice(buf_bytes(&example->outcome.output.text), print->start, print->len),
        print->len ? example->wrong_at - print->start : 0);
}

/* The whole argument of the print that holds what it got wrong; or an empty span. */
static struct c_span wrong_argument(const struct c_tokens *tokens, const struct example *example,
                                    const struct c_statement *print)
{
    const struct scene *scene = &example->printed.scene;
    struct bytes word = route_wrong_word(example);

    for (size_t at = print->span.first + 2; at < print->span.end; at++) {
        size_t end = at;

        if (!c_token_is(tokens, at - 1, ","))
            continue;
        while (end + 1 < print->span.end && !c_token_is_one_of(tokens, end, ", )"))
            end++;
        for (size_t i = 0; i < scene->value_count && end > at; i++)
            if (scene->values[i].text && difference_word_shows(word, scene->values[i].text) &&
                bytes_equal(c_tokens_span(tokens, at, end - 1), bytes_of(scene->values[i].name)))
                return (struct c_span){at, end};
    }
    return (struct c_span){0};
}

static const struct c_statement *function_called_in(const struct c_tree *tree, struct c_span span)
{
    const struct c_statement *function = NULL;

    for (size_t at = span.first; at < span.end && !function; at++)
        if (c_token_is(&tree->tokens, at + 1, "("))
            function = c_tree_function(tree, tree->tokens.items[at].text);
    if (!function)
        return NULL;

    /* Of a function that calls itself, the last return to start is not the last to finish. */
    struct bytes name = tree->tokens.items[function->function].text;
    bool recurses = statement_find_bytes(&tree->tokens, function->span, name) < function->span.end;
    return recurses ? NULL : function;
}

static size_t count_mentions(const struct c_tokens *tokens, size_t name)
{
    size_t count = 0;

    for (size_t at = 0; at < tokens->count; at++)
        count += tokens->items[at].depth && c_tokens_alike(tokens, at, name);
    return count;
}

/* The name in the one `name = ...` there, leaving out those that give a plain number; or 0. */
static size_t only_assignment(const struct c_tokens *tokens, struct c_span span, size_t name)
{
    size_t found = 0;

    for (size_t at = span.first; at + 3 < span.end; at++) {
        if (!c_tokens_alike(tokens, at, name) ||
            (!c_token_is_one_of(tokens, at + 1, "= += -= *= /= %= ++ --") &&
             !c_token_is_one_of(tokens, at - 1, "++ --")) ||
            (c_token_is(tokens, at + 1, "=") && tokens->items[at + 2].kind == C_NUMBER &&
             c_token_is_one_of(tokens, at + 3, "; ,")))
            continue;
        if (found || !c_token_is(tokens, at + 1, "="))
            return 0;
        found = at;
    }
    return found;
}

/* As in `name = f(x);`, where nothing else calls `f`. */
static const struct c_statement *function_that_gives(const struct c_tree *tree,
                                                     const struct c_statement *print, size_t name)
{
    const struct c_tokens *tokens = &tree->tokens;
    size_t at = only_assignment(tokens, c_statement_root(print)->span, name);

    return at && at < print->span.first && c_token_is(tokens, at + 3, "(") &&
                   c_token_is(tokens, statement_closing(tokens, at + 3) + 1, ";") &&
                   count_mentions(tokens, at + 2) == 1
               ? function_called_in(tree, c_span_at(at + 2))
               : NULL;
}

/* What is only copied, or is read as well, is wrong for some other reason. */
static const struct c_token *formula_of(const struct c_tokens *tokens, struct c_span scope,
                                        size_t name)
{
    struct c_span rest = {only_assignment(tokens, scope, name), scope.end};

    for (size_t at = scope.first; at < scope.end; at++)
        if (c_token_is(tokens, at - 1, "&") && c_tokens_alike(tokens, at, name))
            return NULL;
    rest.end = c_span_find(tokens, rest, ";");
    return rest.first && c_span_has(tokens, rest, "+ - * / %") ? &tokens->items[rest.first] : NULL;
}

const struct c_token *route_formula_in(const struct c_tree *tree, const struct branch *test)
{
    const struct c_tokens *tokens = &tree->tokens;
    struct c_span line = statement_on_line(tokens, test->scene.place.line), function = {0};
    const struct c_token *formula = NULL;

    for (const struct c_statement *it = tree->items; it < tree->items + tree->count; it++)
        if (!it->parent && c_span_holds(it->span, line.first))
            function = it->span;
    for (size_t i = 0; i < test->scene.value_count && !formula; i++) {
        size_t name = statement_find(tokens, line, test->scene.values[i].name);

        formula = name < line.end ? formula_of(tokens, function, name) : NULL;
    }
    return formula;
}

static const struct c_token *token_at(const struct c_tokens *tokens, size_t at)
{
    return at ? &tokens->items[at] : NULL;
}

static void choose_what_to_follow(const struct c_tree *tree, const struct example *example,
                                  struct route_plan *plan)
{
    const struct c_tokens *tokens = &tree->tokens;
    const struct c_statement *print = plan->print, *choice = c_statement_within(print, C_IF);
    struct c_span wrong = wrong_argument(tokens, example, print);
    size_t variable = wrong.end == wrong.first + 1 ? wrong.first : 0;
    size_t tested = print_tested_variable(tree, print);

    plan->holder = c_statement_root(print);
    plan->array = token_at(tokens, wrong.end && c_token_is(tokens, wrong.end - 1, "]")
                                       ? wrong.first
                                       : print_only_argument(tokens, print));
    if (wrong.end && c_token_is_one_of(tokens, wrong.end - 2, ". ->"))
        plan->formula = formula_of(tokens, (struct c_span){0, tokens->count}, wrong.end - 1);
    if (variable || tested)
        plan->callee = function_that_gives(tree, print, variable ? variable : tested);
    if (!variable && !plan->callee)
        plan->callee = function_called_in(tree, print->span);
    if (!variable && !plan->callee && choice)
        plan->callee = function_called_in(tree, choice->condition);
    if (!plan->callee) {
        plan->value = token_at(tokens, variable);
        if (variable)
            plan->formula = formula_of(tokens, plan->holder->span, variable);
        plan->tested = token_at(tokens, tested);
    } else if (c_token_is(tokens, plan->callee->span.end - 4, "return") &&
               tokens->items[plan->callee->span.end - 3].kind == C_WORD) {
        plan->holder = plan->callee;
        plan->value = &tokens->items[plan->callee->span.end - 3];
    }
}

static bool bears_on_answer(const struct c_tokens *tokens, const struct example *example,
                            const struct route_plan *plan, const struct c_statement *guard)
{
    const struct scene *scene = &example->printed.scene;
    const struct c_token *followed = plan->value ? plan->value : plan->tested;
    struct c_span body = guard->body->span;

    if (!plan->print)
        return c_span_has(tokens, body, PRINT_CALLS) &&
               (guard->kind == C_LOOP || !example->outcome.output.text.len);
    if (plan->comes_early)
        return guard->kind == C_LOOP && guard->span.end <= plan->print->span.first &&
               c_span_has(tokens, body, PRINT_CALLS);
    if (followed) {
        char *name = xstrndup(followed->text.data, followed->text.len);
        bool changes =
            plan->holder == c_statement_root(guard) && statement_changes(tokens, body, name);

        free(name);
        return changes;
    }
    for (size_t i = 0; i < scene->value_count && guard->kind == C_LOOP; i++)
        if (scene->values[i].text && scene->values[i].text[0] == '"' &&
            statement_find(tokens, body, scene->values[i].name) < body.end &&
            c_span_has(tokens, body, "="))
            return true;
    return guard->kind == C_LOOP && plan->callee == c_statement_root(guard);
}

/* It is usual for an inner loop to have nothing to do, and for one arm of two to be passed by. */
static void choose_guards(const struct c_tree *tree, const struct example *example,
                          struct route_plan *plan)
{
    for (const struct c_statement *it = tree->items; it < tree->items + tree->count; it++) {
        bool may_idle = it->kind == C_LOOP ? it->body->span.first > it->condition.first &&
                                                 !c_statement_within(it, C_LOOP)
                                           : it->kind == C_IF && !it->otherwise;

        if (may_idle && plan->guard_count < MOST_GUARDS &&
            bears_on_answer(&tree->tokens, example, plan, it))
            plan->guards[plan->guard_count++] = it;
    }
}

/* A text that ends the expected output, printed before its time. */
static bool comes_early(const struct example *example)
{
    struct bytes expected = bytes_trim_end(buf_bytes(&example->test.expected.text));
    struct bytes rest = bytes_trim_end(
        bytes_slice(buf_bytes(&example->outcome.output.text), example->printed.start, SIZE_MAX));

    return rest.len > 1 && !example->printed.scene.value_count &&
           example->printed.start + rest.len < expected.len &&
           bytes_equal(rest, bytes_slice(expected, expected.len - rest.len, SIZE_MAX));
}

struct route_plan route_plan_of(const struct c_tree *tree, const struct example *example)
{
    struct route_plan plan = {.comes_early = example->printed.len && comes_early(example)};

    if (example->printed.len)
        plan.print = c_tree_on_line(tree, example->printed.scene.place.line, PRINT_CALLS);
    if (plan.print)
        choose_what_to_follow(tree, example, &plan);
    if (plan.print || !example->printed.len)
        choose_guards(tree, example, &plan);
    return plan;
}
