#include "assignment/compare/solution_prompts.h"

#include <ctype.h>
#include <stdlib.h>

#include "assignment/compare/habits.h"
#include "base/text.h"

enum { MOST_ANSWER_KEYS = 100000, LONGEST_QUOTE = 100 };

static bool is_fixed(const struct habits *habits, const struct prompt_line *line,
                     struct bytes prompt)
{
    bool is_finished = bytes_end_with(prompt, "\n");
    /* A solution that prompts at all does so straight before it reads. */
    bool is_likely = habits->prompts_at_start && line->depth == 0;

    /* A number that goes up only sometimes is a tally, and so an answer. */
    if (line->repeats.len &&
        !(line->has_counted && is_finished && bytes_equal(prompt, line->repeats)) &&
        habits_only_count(habits, line, prompt))
        return true;
    if (line->comes_round)
        return is_likely && habits_are_steady(habits, line) &&
               habits_only_count(habits, line, prompt);
    if (line->has_input && habits_run_count(habits, line) == 1)
        return (is_likely || !is_finished) && habits_only_count(habits, line, prompt);
    return habits_all_have(habits, line, prompt);
}

static struct bytes narrow(void *data, const struct prompt_line *line, struct bytes prompt)
{
    const struct habits *habits = data;

    if (is_fixed(habits, line, prompt))
        return prompt;
    if (habits->prompts_at_start && line->depth == 0 && !bytes_end_with(prompt, "\n") &&
        habits_run_count(habits, line) > 1 && (!line->comes_round || line->ends_alike))
        return habits_common_end(habits, line, prompt);
    return bytes_slice(prompt, prompt.len, 0);
}

static void mark_prompts(struct habits *habits, struct suite *printed,
                         const struct answers *answers)
{
    for (struct test_case *test = printed->cases; test < printed->cases + printed->count; test++) {
        habits->run = test;
        free(test->expected.prompts.items);
        test->expected.prompts = prompts_find(&(struct prompt_search){
            &test->input, &test->expected, answers, .narrow = narrow, .data = habits});
    }
}

/* Text that is the same in every case is still an answer if it looks like those that are not, as
 * the first state of a game does. So it goes through twice. */
static void find_in_suite(struct suite *printed)
{
    struct habits habits = habits_of(printed);
    struct answers answers = {0};

    mark_prompts(&habits, printed, &answers);
    for (size_t i = 0; i < printed->count && answers.key_count < MOST_ANSWER_KEYS; i++) {
        const struct output *made = &printed->cases[i].expected;
        struct buf bare = {0};

        prompts_remove(buf_bytes(&made->text), made->prompts, false, &bare);
        answers_add(&answers, buf_bytes(&bare));
        buf_release(&bare);
    }
    answers_sort(&answers);
    mark_prompts(&habits, printed, &answers);
    answers_release(&answers);
    habits_release(&habits);
}

/* An unfinished line that was kept whole, though it ends as the text before the first read does. */
static struct bytes line_in_doubt(const struct output *made, const struct strlist *listed)
{
    struct spans prompts = prompts_expected(made, listed);
    struct bytes found = bytes_of("");
    struct text_piece ending = {0};

    for (size_t read = 0, next = 0; !found.len && read < made->read_count; read++) {
        struct bytes text = prompts_text_before(made, read), line = prompts_take_last_line(&text);
        size_t start = (size_t)(line.data - buf_string(&made->text));

        ending = read ? ending : piece_last(line);
        while (next < prompts.count && prompts.items[next].to <= start)
            next++;
        if (ending.kind == PIECE_SYMBOL && piece_count(line) > 2 && !bytes_end_with(line, "\n") &&
            piece_key(piece_last(line)) == piece_key(ending) &&
            (next == prompts.count || prompts.items[next].from >= start + line.len))
            found = line;
    }
    free(prompts.items);
    return found;
}

static int ask_about_doubts(const struct assignment *assignment, const struct suite *printed,
                            struct error *err)
{
    for (size_t i = 0; assignment->ignore_prompts && i < printed->count; i++) {
        struct bytes line = line_in_doubt(&printed->cases[i].expected, &assignment->prompts);

        if (!line.len)
            continue;

        char *shown = text_printable_line(bytes_trim(line), LONGEST_QUOTE);
        (void)fail_input(err,
                         "on the case '%s' it prints \"%s\" just before it reads, which may be a "
                         "prompt or hold an answer. List it in `prompts` if it is a prompt; if "
                         "not, end it with a newline",
                         printed->cases[i].name, shown);
        free(shown);
        return -1;
    }
    return 0;
}

int solution_prompts_find(const struct assignment *assignment, struct suite *printed,
                          struct error *err)
{
    struct test_case *first = printed->cases;
    bool has_input = false;

    for (size_t i = 0; i < printed->count; i++)
        has_input |= bytes_trim(buf_bytes(&printed->cases[i].input.text)).len > 0;
    if (!has_input || (assignment->sets_prompts && !assignment->prompts.count))
        return 0;
    /* One further input of a suite that is known has no other case to be held against. */
    if (assignment->answers.is_gathered) {
        first->expected.prompts = prompts_find(&(struct prompt_search){
            .input = &first->input, .output = &first->expected, .answers = &assignment->answers});
        return 0;
    }
    find_in_suite(printed);
    return ask_about_doubts(assignment, printed, err);
}

/* Where the text has `wanted` next from `*at`, with the spaces around it that both have. */
static bool take_span(struct bytes text, size_t *at, struct bytes wanted, struct span *span)
{
    struct bytes rest = bytes_slice(text, *at, SIZE_MAX), words = bytes_trim(wanted);
    size_t indent = (size_t)(words.data - wanted.data), after = indent + words.len;

    span->from = (size_t)(bytes_trim(rest).data - text.data);
    if (!pieces_take(&rest, words))
        return false;
    span->to = text.len - rest.len;
    while (indent-- && span->from > *at && isblank((unsigned char)text.data[span->from - 1]))
        span->from--;
    while (after < wanted.len && span->to < text.len && text.data[span->to] == wanted.data[after++])
        span->to++;
    *at = span->to;
    return true;
}

void solution_prompts_copy(const struct output *made, struct output *expected)
{
    struct bytes source = buf_bytes(&made->text), text = buf_bytes(&expected->text);
    bool is_same = bytes_equal(source, text);

    if (!is_same && piece_count(source) != piece_count(text))
        return;
    for (size_t i = 0, done = 0, at = 0; i < made->prompts.count; i++) {
        struct span prompt = made->prompts.items[i], found = prompt;
        struct bytes rest = bytes_slice(text, at, SIZE_MAX);

        pieces_skip(&rest, bytes_slice(source, done, prompt.from - done));
        at = text.len - rest.len;
        done = prompt.to;
        if (is_same ||
            take_span(text, &at, bytes_slice(source, prompt.from, done - prompt.from), &found))
            *APPEND(expected->prompts.items, expected->prompts.count) = found;
    }
}
