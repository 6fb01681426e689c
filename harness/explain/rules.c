#include "explain/rules.h"

#include <stdlib.h>

#include "base/text.h"
#include "compile/patterns.h"
#include "source/constructs.h"
#include "source/library_uses.h"

struct breach {
    struct place place;
    const char *what, *hint;
    bool is_named; /* the rule's word follows `what` */
};

static const char keywords[] =
    "auto break case char const continue default do double else enum extern float for if inline "
    "int long register return short signed sizeof static struct switch typedef union unsigned "
    "void volatile while";

static struct breach find_breach(const struct program *program, const struct files *expanded,
                                 const char *rule)
{
    if (strcmp(rule, "goto") == 0)
        return (struct breach){constructs_find_keyword(expanded, rule), "`goto`",
                               "Use a loop, `break` or `return` in its place.", false};
    if (patterns_match(keywords, rule))
        return (struct breach){constructs_find_keyword(expanded, rule), "the keyword",
                               "Write this part without it.", true};
    if (strcmp(rule, "globals") == 0)
        return (struct breach){constructs_find_global(expanded, &program->own_variables),
                               "global variables",
                               "Declare it inside a function and pass it to the others, or make "
                               "it `const` if it never changes.",
                               false};
    if (strcmp(rule, "recursion") == 0)
        return (struct breach){
            constructs_find_recursion(expanded, &program->own_functions), "recursion",
            "Through this call a function reaches itself. Use a loop in its place.", false};
    if (strcmp(rule, "arrays") == 0)
        return (struct breach){constructs_find_array(expanded), "arrays",
                               "Deal with each value as you read it, and keep only what you need.",
                               false};
    if (strlist_has(&program->own_functions, rule))
        return (struct breach){0};
    return (struct breach){library_find_use(program->build->files, expanded, rule), "the function",
                           "Write the code for this step yourself.", true};
}

static struct finding *add_breach(struct reading_result *result, char *message)
{
    struct finding *finding =
        findings_add(&result->findings, FINDING_RULE, text_printable(bytes_of(message)));

    result->attention[ATTENTION_BREAKS_RULE] = true;
    free(message);
    return finding;
}

void explain_rules(const struct assignment *assignment, const struct program *program,
                   const struct files *expanded, struct reading_result *result)
{
    for (size_t i = 0; i < assignment->forbid.count; i++) {
        const char *rule = assignment->forbid.items[i];
        struct breach breach = find_breach(program, expanded, rule);

        if (!breach.place.line)
            continue;
        struct finding *finding = add_breach(
            result, breach.is_named
                        ? xasprintf("this assignment does not allow %s `%s`", breach.what, rule)
                        : xasprintf("this assignment does not allow %s", breach.what));
        finding->place = breach.place;
        finding->hint = xstrdup(breach.hint);
    }
    for (size_t i = 0; i < assignment->require.count; i++)
        if (!strlist_has(&program->own_functions, assignment->require.items[i]))
            add_breach(
                result,
                xasprintf(
                    "this assignment requires a function named `%s`, and you have not defined one",
                    assignment->require.items[i]))
                ->hint =
                xstrdup("Define it with exactly that name, as the statement describes it.");
}
