#include "assignment/compare/unprompted.h"

#include <stdlib.h>

#include "assignment/compare/prompts.h"

/* The solution may print a label before it reads, and a student after. So this leaves out of the
 * prompts those that `actual` still has in their place. */
static struct spans not_printed(struct bytes expected, struct spans prompts, struct bytes actual)
{
    struct spans left = {0};

    for (size_t i = 0, at = 0; i < prompts.count; at = prompts.items[i++].to) {
        struct span prompt = prompts.items[i];

        pieces_skip(&actual, bytes_slice(expected, at, prompt.from - at));
        if (!pieces_take(&actual, bytes_slice(expected, prompt.from, prompt.to - prompt.from)))
            *APPEND(left.items, left.count) = prompt;
    }
    return left;
}

static void add_ways(const struct prompt_search *search, struct bytes expected,
                     struct spans prompts, struct unprompted *bare)
{
    struct spans printed = prompts_find(search);
    struct text_pair *way = &bare->ways[bare->count];
    bool tidy = !search->is_wary;

    if (!printed.count && !prompts.count && !bare->count)
        return;
    bare->count++;
    prompts_remove(buf_bytes(&search->output->text), printed, tidy, &way->actual);
    prompts_remove(expected, prompts, tidy, &way->expected);

    struct spans fewer = not_printed(expected, prompts, buf_bytes(&way->actual));
    if (fewer.count < prompts.count) {
        bare->count++;
        buf_add(&way[1].actual, buf_bytes(&way->actual));
        prompts_remove(expected, fewer, tidy, &way[1].expected);
    }
    free(fewer.items);
    free(printed.items);
}

void unprompted_make(const struct assignment *assignment, const struct input *input,
                     const struct output *expected, const struct output *actual,
                     struct unprompted *bare)
{
    struct bytes text = buf_bytes(&expected->text);
    struct spans prompts = prompts_expected(expected, &assignment->prompts);
    /* The case may be too large or too late for the suite's sample, or in no suite. */
    struct answers answers = {.more = &assignment->answers};
    struct buf own = {0};

    *bare = (struct unprompted){0};
    if (actual->read_count) {
        prompts_remove(text, prompts, false, &own);
        answers_add(&answers, buf_bytes(&own));
        answers_sort(&answers);
    }
    for (int is_wary = 0; is_wary <= 1; is_wary++)
        add_ways(&(struct prompt_search){input, actual, &answers, .is_wary = is_wary}, text,
                 prompts, bare);
    answers_release(&answers);
    buf_release(&own);
    free(prompts.items);
}

void unprompted_release(struct unprompted *bare)
{
    for (size_t i = 0; i < bare->count; i++) {
        buf_release(&bare->ways[i].expected);
        buf_release(&bare->ways[i].actual);
    }
    *bare = (struct unprompted){0};
}
