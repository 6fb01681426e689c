/* Between the last right character and the first wrong one nothing is printed. So if the condition
 * of a print is tested in that time, it went the other way. */
#include "inspect/steps.h"

#include <stdlib.h>

void bypass_watch_open(struct bypass_watch *watch, const struct c_tree *tree, struct bytes expected)
{
    *watch = (struct bypass_watch){.tree = tree};
    if (!expected.len)
        return;
    watch->expected = expected.data[0];
    for (size_t i = 0; i < tree->count && watch->count < COUNT_OF(watch->prints); i++) {
        struct guarded_print print = guarded_print_of(tree, &tree->items[i], expected);

        if (print.guard)
            watch->prints[watch->count++] = (struct watched_print){
                print, tree->tokens.items[tree->items[i].span.first].line, {.guard = print.guard}};
    }
}

static bool holds_character(const struct scene *scene, struct bytes name, char character)
{
    for (const struct value *it = scene->values; it < scene->values + scene->value_count; it++)
        if (it->text && bytes_equal(bytes_of(it->name), name))
            return it->text[0] == '\'' ? it->text[1] == character && it->text[2] == '\''
                                       : strtol(it->text, NULL, 10) == character;
    return false;
}

void bypass_watch_step(struct bypass_watch *watch, const struct pause *pause,
                       const struct block *block)
{
    for (struct watched_print *it = watch->prints; it < watch->prints + watch->count; it++) {
        const struct c_token *character = it->print.character;

        if (guard_watch_test(&it->guard, watch->tree, pause, block) &&
            !watch->found.test.condition &&
            (!character ||
             holds_character(&it->guard.test.scene, character->text, watch->expected))) {
            watch->found = (struct bypass){it->guard.test, it->line};
            watch->found.test.held = it->print.is_after_else;
            it->guard.test = (struct branch){0};
        }
        branch_release(&it->guard.test);
    }
}
