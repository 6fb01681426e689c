/* Between the last right character and the first wrong one nothing is printed. So if the condition
 * of a print is tested in that time, it went the other way. */
#include "inspect/steps.h"

#include <stdlib.h>

#include "base/text.h"
#include "inspect/scenes.h"

void bypass_watch_open(struct bypass_watch *watch, const struct c_tree *tree, struct bytes expected,
                       struct bytes actual)
{
    *watch = (struct bypass_watch){.tree = tree};
    if (!expected.len)
        return;
    watch->expected = expected.data[0];
    for (size_t i = 0; i < tree->count && watch->count < COUNT_OF(watch->prints); i++) {
        struct guarded_print print = guarded_print_of(tree, &tree->items[i], expected);
        /* One that fits the actual text too may be the very one that ran. */
        bool tells = print.character ? !actual.len || actual.data[0] != expected.data[0]
                                     : !guarded_print_of(tree, &tree->items[i], actual).guard;

        if (print.guard && tells)
            watch->prints[watch->count++] = (struct watched_print){
                print, tree->tokens.items[tree->items[i].span.first].line, {.guard = print.guard}};
    }
}

static bool holds_expected(const struct bypass_watch *watch, const struct pause *pause,
                           const struct c_token *variable)
{
    const struct c_tokens *tokens = &watch->tree->tokens;
    size_t at = (size_t)(variable - tokens->items);
    struct scene scene = {0};

    scene_add_values(pause, 0, tokens, c_span_at(at), &scene);
    const char *text = scene.value_count ? scene.values->text : NULL;
    bool holds = text && (text[0] == '\'' ? text[1] == watch->expected && text[2] == '\''
                                          : strtol(text, NULL, 10) == watch->expected);
    scene_release(&scene);
    return holds;
}

/* The last test is the one that came nearest to printing. */
void bypass_watch_step(struct bypass_watch *watch, const struct pause *pause,
                       const struct block *block)
{
    for (struct watched_print *it = watch->prints; it < watch->prints + watch->count; it++) {
        if (guard_watch_test(&it->guard, watch->tree, pause, block) &&
            (!it->print.character || holds_expected(watch, pause, it->print.character))) {
            branch_release(&watch->found.test);
            watch->found = (struct bypass){it->guard.test, it->line,
                                           !it->print.character && text_is_letter(watch->expected)};
            watch->found.test.held = it->print.is_after_else;
            it->guard.test = (struct branch){0};
        }
        branch_release(&it->guard.test);
    }
}

char *bypass_watch_held_back(const struct bypass_watch *watch, const struct pause *pause)
{
    for (const struct watched_print *it = watch->prints; it < watch->prints + watch->count; it++) {
        const struct c_token *variable = it->print.character;

        if (variable && c_token_is(&watch->tree->tokens, it->print.guard->function, "main") &&
            holds_expected(watch, pause, variable))
            return text_printable_line(variable->text, SIZE_MAX);
    }
    return NULL;
}
