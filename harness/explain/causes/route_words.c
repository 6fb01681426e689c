#include "explain/causes/route_words.h"

#include <stdlib.h>

#include "base/text.h"

/* A long trail is shown by so many steps from each of its ends. */
enum { NUMBERS_SHOWN = 4, ARRAYS_SHOWN = 2, LONGEST_QUOTE = 20 };

static void add_values(struct buf *text, const char *lead_in, const struct scene *scene)
{
    for (size_t i = 0, shown = 0; i < scene->value_count; i++)
        if (scene->values[i].text)
            buf_printf(text, "%s%s = %s", shown++ ? ", " : lead_in, scene->values[i].name,
                       scene->values[i].text);
}

bool cause_from_idle_loop(const struct example *example, struct cause *cause)
{
    const struct branch *test = &example->route.idle_loop;
    struct buf clause = {0};

    if (!test->condition || !bytes_trim(buf_bytes(&example->test.input.text)).len)
        return false;
    buf_printf(&clause,
               "on the input shown, the body of this loop never runs: `%s` is false from the start",
               test->condition);
    add_values(&clause, ", with ", &test->scene);
    *cause = (struct cause){
        .id = "idle-loop",
        .clause = buf_detach(&clause),
        .hint =
            xstrdup("If it should run, check its condition and where those values come from. If "
                    "not, check what your program does without it."),
        .place = test->scene.place};
    return true;
}

/* "`sum` was 0 (line 6), then 4, 9, 15 (line 11)" */
static void add_trail(struct buf *text, const struct trail *trail, size_t shown)
{
    buf_printf(text, "`%s` was ", trail->name);
    for (size_t i = 0; i < trail->count; i++) {
        const struct trail_step *step = &trail->steps[i];
        bool skips = i + 1 == shown && trail->count > 2 * shown;

        buf_add_string(text, step->text);
        if (i + 1 == trail->count)
            buf_printf(text, " (line %zu)", step->line);
        else if (skips || step[1].line != step->line)
            buf_printf(text, " (line %zu), %s ", step->line, skips ? "and so on to" : "then");
        else
            buf_add_string(text, ", ");
        if (skips)
            i = trail->count - shown - 1;
    }
}

static char *describe_unread(const struct example *example, struct buf *text)
{
    size_t read = example->route.input_read;
    struct bytes rest = bytes_slice(buf_bytes(&example->test.input.text), read, SIZE_MAX);
    char *quote = text_printable_line(bytes_trim(rest), LONGEST_QUOTE);

    if (read)
        buf_printf(text, "Your program ends without reading the rest of the input, \"%s\"", quote);
    else
        buf_add_string(text, "Your program never reads its input");
    free(quote);
    if (example->route.reads_one_word && bytes_start_with(rest, " "))
        return xstrdup("%s stops at the first space. To read a whole line, use fgets.");
    return xstrdup("If the answer needs that input, check how much you read, and in what order.");
}

static void add_outcome(struct buf *text, const struct branch *test)
{
    buf_printf(text, "`%s` (line %zu) ", test->condition, test->scene.place.line);
    if (test->label)
        buf_printf(text, "led to `%s`", test->label);
    else
        buf_add_string(text, test->held ? "was true" : "was false");
    add_values(text, ", with ", &test->scene);
}

/* `otherwise` is the step to take if the branch went the right way. */
static char *ask_about(const struct branch *test, const char *otherwise)
{
    if (test->label)
        return xasprintf("Should this input go to `%s`? If not, check the cases of that switch; if "
                         "so, %s.",
                         test->label, otherwise);
    return xasprintf("Should the condition on line %zu be %s on this input? If not, check it and "
                     "its values; if so, %s.",
                     test->scene.place.line, test->held ? "true" : "false", otherwise);
}

static void add_origin(struct buf *text, const struct trail *trail)
{
    buf_printf(text, "`%s` got that value on line %zu", trail->name,
               trail->steps[trail->count - 1].line);
    if (trail->why.condition) {
        buf_add_string(text, ", because ");
        add_outcome(text, &trail->why);
    }
}

/* A total has a history, and a flag only a place where it was last set. */
static void add_tested(struct buf *text, const struct trail *trail)
{
    const struct trail_step *last = &trail->steps[trail->count - 1];

    buf_add_string(text, ". ");
    if (trail->count > 1 && last[-1].line == last->line)
        add_trail(text, trail, ARRAYS_SHOWN);
    else
        add_origin(text, trail);
}

static char *describe_array(const struct trail *trail, struct buf *text)
{
    buf_add_string(text, "On the way here, ");
    add_trail(text, trail, ARRAYS_SHOWN);
    return xasprintf("Find where `%s` first differs from what it should hold, and follow that code "
                     "by hand. If it never does, check how you print it.",
                     trail->name);
}

static char *describe_earlier_if(const struct route *route, struct buf *text)
{
    buf_printf(text,
               "This line ran although the `if` on line %zu had already printed the answer: with "
               "no `else` between them, each `if` is tested on its own",
               route->earlier_if);
    return xstrdup("If only one of them should print, join them with `else if`.");
}

static char *describe_trail(const struct trail *trail, struct buf *text)
{
    if (trail->count == 1) {
        add_origin(text, trail);
        if (trail->why.condition)
            return ask_about(&trail->why, "check the value that is stored");
        return xasprintf("Work out by hand what `%s` should be on this input, and check line %zu "
                         "and each line that should change it.",
                         trail->name, trail->steps->line);
    }
    buf_add_string(text, "On the way here, ");
    add_trail(text, trail, NUMBERS_SHOWN);
    if (trail->why.condition) {
        buf_add_string(text, "; the last time because ");
        add_outcome(text, &trail->why);
    }
    return xasprintf("Work out by hand which values `%s` should take on this input, and find "
                     "where yours first go wrong.",
                     trail->name);
}

static char *check_condition(const struct branch *test)
{
    return xasprintf("Check the condition on line %zu, and the values that reach it on this input.",
                     test->scene.place.line);
}

static char *describe_idle_if(const struct route *route, struct buf *text)
{
    const struct branch *test = &route->idle_if;
    const struct trail *kept = route->trail.count ? &route->trail : &route->tested;

    if (kept->count)
        buf_printf(text, "`%s` kept its value from line %zu: ", kept->name, kept->steps->line);
    else
        buf_add_string(text, "A line that prints was passed by: ");
    buf_printf(text, "`%s` (line %zu) was never true", test->condition, test->scene.place.line);
    add_values(text, ", and was last tested with ", &test->scene);
    if (kept->count && strstr(test->condition, kept->name))
        return xasprintf("Check the value that `%s` starts with, and the condition on line %zu.",
                         kept->name, test->scene.place.line);
    return check_condition(test);
}

static char *describe_choice(const struct route *route, struct buf *text)
{
    const struct branch *choice = &route->choice;

    if (route->function && route->returned)
        buf_printf(text, "`%s` returned `%s` at line %zu", route->function, route->returned,
                   route->return_line);
    else if (route->function)
        buf_printf(text, "`%s` returned at line %zu", route->function, route->return_line);
    else
        buf_add_string(text, "This line ran");
    if (!choice->condition)
        return xasprintf(route->returned
                             ? "Work out each part of that formula by hand, from the values that "
                               "`%s` is really given."
                             : "Follow `%s` by hand on this input, and find where it should have "
                               "gone another way.",
                         route->function);
    buf_add_string(text, " because ");
    add_outcome(text, choice);
    if (route->tested.count && choice->scene.value_count)
        add_tested(text, &route->tested);
    return ask_about(choice, route->function ? "check what is returned" : "check what is printed");
}

char *route_describe_print(const struct example *example, struct buf *text)
{
    const struct route *route = &example->route;
    const struct branch *test = route->turn.condition ? &route->turn : &route->bypass.test;

    if (!test->condition)
        return NULL;
    if (test == &route->turn)
        buf_add_string(text, "This line ran once more because ");
    else
        buf_printf(text, "Line %zu would have printed what comes next, but ", route->bypass.line);
    add_outcome(text, test);
    if (route->bound.name && (test == &route->turn || !route->bypass.has_text))
        return xasprintf("Check line %zu, which works out `%s`, and the condition on line %zu.",
                         route->bound.line, route->bound.name, test->scene.place.line);
    return check_condition(test);
}

/* The nearest condition is of no use where an earlier one has shut out the right print. */
static bool is_shut_out_earlier(const struct route *route)
{
    const struct branch *test = &route->bypass.test;

    return test->condition && route->bypass.has_text && !route->function &&
           !route->turn.condition && test->scene.place.line != route->choice.scene.place.line;
}

char *route_describe(const struct example *example, enum route_detail detail, struct buf *text)
{
    const struct route *route = &example->route;

    if (route->earlier_if)
        return describe_earlier_if(route, text);
    if (route->leaves_input)
        return describe_unread(example, text);
    if (detail >= ROUTE_OF_VALUES && !route->function && !route->choice.condition &&
        route->trail.count <= 1 && (route->turn.condition || route->bypass.test.condition))
        return route_describe_print(example, text);
    if (detail >= ROUTE_OF_VALUES && is_shut_out_earlier(route))
        return route_describe_print(example, text);
    if (route->held_back && !route->bypass.test.condition) {
        buf_printf(text, "When the program ended, `%s` still held the next character to print",
                   route->held_back);
        return xasprintf("After the loop that reads, print what `%s` still holds.",
                         route->held_back);
    }
    if (route->idle_if.condition &&
        detail >= (route->trail.count || route->tested.count ? ROUTE_OF_VALUES : ROUTE_OF_CHOICES))
        return describe_idle_if(route, text);
    if (detail >= ROUTE_OF_VALUES && route->trail.count > (route->choice.condition ? 1 : 0))
        return describe_trail(&route->trail, text);
    if (route->choice.condition ? detail >= ROUTE_OF_CHOICES
                                : route->function && detail >= ROUTE_OF_VALUES)
        return describe_choice(route, text);
    if (route->formula.name && detail >= ROUTE_OF_VALUES) {
        buf_printf(text, "Only line %zu works out `%s`", route->formula.line, route->formula.name);
        return xasprintf("Work out by hand what `%s` should be on this input, and then what line "
                         "%zu gives.",
                         route->formula.name, route->formula.line);
    }
    if (route->tested.count && detail >= ROUTE_OF_VALUES)
        return describe_trail(&route->tested, text);
    return route->array.count && detail >= ROUTE_OF_CHOICES ? describe_array(&route->array, text)
                                                            : NULL;
}
