/* What one program prints before each of its reads, over many cases. A prompt is the same whatever
 * the input, so this is the evidence that one run alone cannot give. */
#ifndef ASSIGNMENT_COMPARE_HABITS_H
#define ASSIGNMENT_COMPARE_HABITS_H

#include "assignment/compare/prompts.h"

/* It points into the runs that it is made from. */
struct habits {
    struct site_habits *sites;
    size_t site_count;
    bool prompts_at_start;
    const struct test_case *run; /* the one whose lines are asked about */
};

/* In `runs`, the expected[0] of each case is what the program printed. */
struct habits habits_of(const struct suite *runs);
void habits_release(struct habits *habits);

/* How many runs came to the line's read for the first time. */
size_t habits_run_count(const struct habits *habits, const struct prompt_line *line);
/* Whether they all printed `text` before it, but for echoes of their inputs. */
bool habits_all_have(const struct habits *habits, const struct prompt_line *line,
                     struct bytes text);
/* Whether the line's loop prints a line at every turn, and the same one in every run. */
bool habits_are_steady(const struct habits *habits, const struct prompt_line *line);
/* Whether each number of `text` starts or goes on with a count, or is as it was in the prompt that
 * the line repeats. On an unfinished line, it may also be from the input. */
bool habits_only_count(const struct habits *habits, const struct prompt_line *line,
                       struct bytes text);
/* The whole words at the end of `text` that they all have straight before the line's read. */
struct bytes habits_common_end(const struct habits *habits, const struct prompt_line *line,
                               struct bytes text);

/* Adds the lines that the runs prove to be prompts, and those that they prove not to be. `learnt`
 * leads on to the suite's answers. */
void habits_learn(const struct suite *runs, struct answers *learnt);

#endif
