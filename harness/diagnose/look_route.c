/* How the program came to its wrong answer: one more run, a block at a time. */
#include "diagnose/look.h"

#include <stdlib.h>

#include "base/text.h"
#include "diagnose/route_plan.h"
#include "explain/difference.h"
#include "inspect/steps.h"
#include "source/reading_habits.h"

/* The route of a longer run is not told: nobody could follow it by hand. */
enum { MOST_STEPS = 500 };

struct walk {
    struct example *example;
    const char *file;
    struct c_tree tree;
    struct bytes wrong_word;
    struct route_plan plan;
    struct follower follower, tested;
    struct array_follower array;
    struct guard_watch guards[MOST_GUARDS];
    struct bypass_watch bypass;
    struct guard_watch *last_if; /* to be tested */
    size_t steps;
    bool has_arrived; /* at the wrong character, or at the end */
    struct route route;
};

static void keep_formula(const struct c_token *name, struct formula *formula)
{
    if (name)
        *formula = (struct formula){text_printable_line(name->text, SIZE_MAX), name->line};
}

static void start_watching(struct walk *walk)
{
    const struct c_tree *tree = &walk->tree;
    const struct route_plan *plan = &walk->plan;

    walk->plan = route_plan_of(tree, walk->example);
    const struct c_statement *printer = plan->print ? c_statement_root(plan->print) : NULL;
    walk->follower = (struct follower){.tree = tree, .function = plan->holder, .name = plan->value};
    walk->tested = (struct follower){.tree = tree, .function = printer, .name = plan->tested};
    walk->array = (struct array_follower){.tree = tree, .function = printer, .name = plan->array};
    for (size_t i = 0; i < plan->guard_count; i++)
        walk->guards[i].guard = plan->guards[i];
    keep_formula(plan->formula, &walk->route.formula);
}

static void note_return(struct walk *walk, const struct pause *pause, const struct block *block)
{
    for (size_t i = 0; i < block->count; i++) {
        const struct c_statement *it = c_tree_on_line(&walk->tree, block->places[i].line, "return");

        if (it && c_statement_root(it) == walk->plan.callee) {
            struct c_span result = {it->span.first + 1, it->span.end - 1};

            walk->route.return_line = block->places[i].line;
            replace_string(&walk->route.returned, result.end > result.first + 1
                                                      ? c_span_quote(&walk->tree.tokens, result)
                                                      : NULL);
            branch_take_choice(pause, &walk->tree, it, &walk->route.choice);
        }
    }
}

static void follow(struct walk *walk, const struct pause *pause, const struct block *block)
{
    follower_step(&walk->follower, pause, block);
    follower_step(&walk->tested, pause, block);
    array_follower_step(&walk->array, pause, block);
}

static void take_step(struct walk *walk, const struct pause *pause)
{
    struct block block;

    block.places = debug_block_places(pause->info, pause->frames[0].pc, &block.count);
    follow(walk, pause, &block);
    for (struct guard_watch *it = walk->guards; it < walk->guards + walk->plan.guard_count; it++)
        if (guard_watch_idle(it, &walk->tree, pause, &block) && it->guard->kind == C_IF)
            walk->last_if = it;
    bypass_watch_step(&walk->bypass, pause, &block);
    if (walk->plan.callee)
        note_return(walk, pause, &block);
    free(block.places);
}

/* The same number again may be a wrong value, and no sign of a turn too many. */
static bool repeats_itself(const struct example *example)
{
    const struct print *now = &example->printed, *before = &example->printed_before;
    struct bytes output = buf_bytes(&example->outcome.output.text);
    struct bytes text = bytes_slice(output, now->start, now->len);

    return now->start == example->wrong_at && before->len &&
           place_same_line(&now->scene.place, &before->scene.place) &&
           bytes_equal(text, bytes_slice(output, before->start, before->len)) &&
           strcspn(text.data, "0123456789") >= text.len;
}

static bool on_pause(struct pause *pause, void *context)
{
    struct walk *walk = context;
    const struct probe_details *details = &pause->details;
    const struct example *example = walk->example;
    bool is_here = pause->frame_count && pause->frames[0].function &&
                   strcmp(pause->frames[0].place.file, walk->file) == 0;

    walk->steps += details->reason == PAUSE_STEP && !walk->has_arrived;
    if (details->reason == PAUSE_STEP && !walk->has_arrived && is_here)
        take_step(walk, pause);
    if (details->reason == PAUSE_PRINT && details->start + details->len <= example->wrong_at)
        branch_release(&walk->bypass.found.test);
    if (details->reason == PAUSE_PRINT && details->start + details->len > example->wrong_at &&
        !walk->has_arrived && walk->plan.print && is_here) {
        walk->has_arrived = true;
        follow(walk, pause, NULL);
        if (!walk->plan.callee)
            branch_take_choice(pause, &walk->tree, walk->plan.print, &walk->route.choice);
        if (repeats_itself(example) && print_is_all_that_its_loop_does(walk->plan.print))
            branch_take_turn(pause, &walk->tree, walk->plan.print, &walk->route.turn);
    }
    if (details->reason == PAUSE_RETURN) {
        struct bytes input = buf_bytes(&example->test.input.text);

        walk->has_arrived |= !walk->plan.print;
        if (!example->printed.len && is_here && !walk->route.held_back)
            walk->route.held_back = bypass_watch_held_back(&walk->bypass, pause);
        walk->route.input_read = details->start;
        walk->route.reads_one_word = reading_takes_one_word(&walk->tree);
        walk->route.leaves_input =
            bytes_trim(bytes_slice(input, details->start, SIZE_MAX)).len > 0 &&
            !reading_stops_on_purpose(&walk->tree);
    }
    return details->reason == PAUSE_STEP || details->reason == PAUSE_PRINT;
}

static bool was_last_read(const struct c_tree *tree, const struct trail *trail)
{
    struct c_span line = statement_on_line(&tree->tokens, trail->steps[trail->count - 1].line);

    return c_span_has(&tree->tokens, line, READ_CALLS);
}

static void keep_trail(struct trail *trail, bool is_sound, struct trail *kept)
{
    if (is_sound && trail->count)
        *kept = *trail;
    else
        trail_release(trail);
}

/* Keeps what the steps showed, if they showed the whole way. */
static void finish(struct walk *walk)
{
    struct route *route = &walk->route;
    struct trail *trail = &walk->follower.trail;
    bool is_whole = walk->has_arrived && walk->steps < MOST_STEPS;

    keep_trail(trail,
               is_whole && !walk->follower.is_lost && trail->count &&
                   difference_word_shows(walk->wrong_word, trail->steps[trail->count - 1].text),
               &route->trail);
    keep_trail(&walk->tested.trail,
               is_whole && !walk->tested.is_lost && walk->tested.trail.count &&
                   !was_last_read(&walk->tree, &walk->tested.trail),
               &route->tested);
    keep_trail(&walk->array.trail, is_whole && !walk->array.is_lost, &route->array);
    branch_release(&walk->follower.why);
    branch_release(&walk->tested.why);
    if (is_whole)
        route->bypass = walk->bypass.found;
    else
        branch_release(&walk->bypass.found.test);
    keep_formula(
        route_formula_in(&walk->tree, route->turn.condition ? &route->turn : &route->bypass.test),
        &route->bound);
    /* A value that was only read is wrongly chosen; one that was worked out is wrongly made. */
    if (route->trail.count ? !was_last_read(&walk->tree, &route->trail)
                           : route->formula.name != NULL)
        branch_release(&route->choice);
    else if (route->trail.count > 1)
        trail_release(&route->trail);
    if (is_whole && route->return_line)
        route->function = c_span_quote(&walk->tree.tokens, c_span_at(walk->plan.callee->function));
    else if (walk->plan.callee)
        branch_release(&route->choice);
    /* A variable that has moved on was not held up by what did not run. */
    bool is_held_up =
        is_whole && (walk->follower.name ? route->trail.count == 1
                                         : !walk->tested.name || route->tested.count == 1);
    for (struct guard_watch *it = walk->guards; it < walk->guards + walk->plan.guard_count; it++) {
        if (is_held_up && it->guard->kind == C_LOOP && !route->idle_loop.condition)
            route->idle_loop = it->test;
        else if (is_held_up && it == walk->last_if)
            route->idle_if = it->test;
        else
            branch_release(&it->test);
    }
}

/* From the start of the wrong print, if the output is right to the byte until then. */
static void watch_bypass(struct walk *walk)
{
    const struct example *example = walk->example;
    struct bytes expected = buf_bytes(&example->test.expected.text);
    struct bytes actual = buf_bytes(&example->outcome.output.text);
    size_t at = example->printed.len ? example->printed.start : example->wrong_at;
    bool is_right_so_far = bytes_equal(bytes_slice(expected, 0, at), bytes_slice(actual, 0, at));

    bypass_watch_open(&walk->bypass, &walk->tree,
                      is_right_so_far ? bytes_slice(expected, at, SIZE_MAX) : bytes_of(""),
                      bytes_slice(actual, at, SIZE_MAX));
}

static size_t earlier_if(const struct walk *walk)
{
    const struct example *example = walk->example;
    const struct place *place = &example->printed_before.scene.place;
    const struct c_statement *before = c_tree_on_line(&walk->tree, place->line, PRINT_CALLS);
    struct bytes expected = buf_bytes(&example->test.expected.text);

    return walk->plan.print && before && strcmp(place->file, walk->file) == 0 &&
                   !bytes_trim(bytes_slice(expected, example->wrong_at, SIZE_MAX)).len &&
                   prints_lack_else(before, walk->plan.print)
               ? walk->tree.tokens.items[print_guard(before)->span.first].line
               : 0;
}

void look_at_route(struct look *look, struct example *example)
{
    const struct place *place =
        example->printed.len ? &example->printed.scene.place : &example->ended;
    const struct file *file = files_find(look->trial->build.files, place->file);

    if (!file)
        return;

    struct walk walk = {.example = example,
                        .file = place->file,
                        .tree = c_tree_of(buf_bytes(&file->contents)),
                        .wrong_word = route_wrong_word(example)};
    struct traced_run run = {.output_at = &example->wrong_at,
                             .single_steps = MOST_STEPS,
                             .on_pause = on_pause,
                             .context = &walk};
    start_watching(&walk);
    watch_bypass(&walk);
    look_trace(look, example, &run);
    finish(&walk);
    walk.route.earlier_if = earlier_if(&walk);
    /* A program that did otherwise this time has shown nothing. */
    if (bytes_start_with(buf_bytes(&example->outcome.output.text),
                         buf_string(&run.outcome.output.text)))
        example->route = walk.route;
    else
        route_release(&walk.route);
    outcome_release(&run.outcome);
    c_tree_release(&walk.tree);
}
