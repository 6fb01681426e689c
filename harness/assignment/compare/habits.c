#include "assignment/compare/habits.h"

#include <ctype.h>
#include <stdlib.h>

enum { MOST_TEXTS = 64, MOST_ECHOED = 64, TURNS = 16, MOST_SITES = 256 };

struct sample {
    struct bytes text, input;
};

struct site_habits {
    uint32_t site;
    bool skips_a_turn; /* its loop has come round with nothing printed */
    /* The last stands for all later turns too. */
    struct turn {
        size_t count;
        struct sample samples[MOST_TEXTS]; /* each with another text */
        size_t sample_count;
    } turns[TURNS];
    uint32_t last_turn;
};

static struct site_habits *find_site(const struct habits *habits, uint32_t site)
{
    for (size_t i = 0; i < habits->site_count; i++)
        if (habits->sites[i].site == site)
            return &habits->sites[i];
    return NULL;
}

static const struct site_habits *site_of(const struct habits *habits,
                                         const struct prompt_line *line)
{
    static struct site_habits unwatched;
    const struct site_habits *site =
        find_site(habits, habits->run->expected.reads[line->read].site);

    return site ? site : &unwatched;
}

static void note_read(struct habits *habits, const struct test_case *run, size_t index)
{
    struct read_point read = run->expected.reads[index];
    struct site_habits *site = find_site(habits, read.site);
    struct sample sample = {prompts_text_before(&run->expected, index),
                            buf_bytes(&run->input.text)};
    bool is_blank = !bytes_trim(sample.text).len;

    if (!site && habits->site_count == MOST_SITES)
        return;
    if (!site)
        site = APPEND(habits->sites, habits->site_count);
    site->site = read.site;
    site->skips_a_turn |= is_blank || (read.turn && read.turn != site->last_turn + 1);
    site->last_turn = read.turn;
    habits->prompts_at_start |= index == 0 && !is_blank;

    struct turn *turn = &site->turns[read.turn < TURNS ? read.turn : TURNS - 1];
    turn->count++;
    for (size_t i = 0; i < turn->sample_count; i++)
        if (bytes_equal(turn->samples[i].text, sample.text))
            return;
    if (turn->sample_count < MOST_TEXTS)
        turn->samples[turn->sample_count++] = sample;
}

struct habits habits_of(const struct suite *runs)
{
    struct habits habits = {0};

    for (size_t i = 0; i < runs->count; i++)
        for (size_t read = 0; read < runs->cases[i].expected.read_count; read++)
            note_read(&habits, &runs->cases[i], read);
    return habits;
}

void habits_release(struct habits *habits)
{
    free(habits->sites);
    *habits = (struct habits){0};
}

/* Whether some place near the start of the two inputs holds the one text and the other. */
static bool is_echo(struct sample a, struct sample b)
{
    struct text_piece in_a = {0}, in_b = {0};

    for (int i = 0; i < MOST_ECHOED && piece_next(&a.input, &in_a) && piece_next(&b.input, &in_b);
         i++)
        if (bytes_equal(in_a.text, a.text) && bytes_equal(in_b.text, b.text))
            return true;
    return false;
}

static bool same_but_for_echoes(struct sample a, struct sample b)
{
    struct text_piece in_a = {0}, in_b = {0};
    bool ends_in_echoed_number = false;
    size_t numbers = 0;

    while (piece_next(&a.text, &in_a)) {
        if (!piece_next(&b.text, &in_b) ||
            (!bytes_equal(in_a.text, in_b.text) &&
             !is_echo((struct sample){in_a.text, a.input}, (struct sample){in_b.text, b.input})))
            return false;
        numbers += in_a.kind == PIECE_NUMBER;
        ends_in_echoed_number = in_a.kind == PIECE_NUMBER && !bytes_equal(in_a.text, in_b.text);
    }
    /* "n = 5" shows its number and asks for nothing, but "Mark 1 of 5" counts up to it. */
    return !piece_next(&b.text, &in_b) && !(ends_in_echoed_number && numbers == 1);
}

/* In whole words, or from straight after a number. */
static struct bytes common_end(struct bytes text, struct bytes other)
{
    size_t start = text.len;

    for (size_t at = other.len; start && at && text.data[start - 1] == other.data[at - 1]; at--)
        start--;
    while (
        start && start < text.len && !isspace((unsigned char)text.data[start - 1]) &&
        !(isdigit((unsigned char)text.data[start - 1]) && isalpha((unsigned char)text.data[start])))
        start++;
    return bytes_slice(text, start, SIZE_MAX);
}

size_t habits_run_count(const struct habits *habits, const struct prompt_line *line)
{
    return site_of(habits, line)->turns[0].count;
}

/* A program that does not prompt for its first read echoes its input as an answer. */
static bool has_line(const struct habits *habits, struct sample sample, struct sample line)
{
    for (struct bytes rest = sample.text; (sample.text = prompts_take_last_line(&rest)).len;)
        if (bytes_equal(line.text, sample.text) ||
            (habits->prompts_at_start && same_but_for_echoes(line, sample)))
            return true;
    return false;
}

bool habits_all_have(const struct habits *habits, const struct prompt_line *line, struct bytes text)
{
    const struct turn *first = site_of(habits, line)->turns;
    struct sample own = {text, buf_bytes(&habits->run->input.text)};

    for (size_t i = 0; i < first->sample_count; i++) {
        struct sample other = first->samples[i];

        /* Above a prompt, an echo is a greeting or the like. */
        if (!has_line(habits, other, line->depth ? (struct sample){text, bytes_of("")} : own))
            return false;
    }
    return true;
}

/* An echo on a finished line is as likely to be an answer: "4 is even". */
static bool is_same_prompt(struct sample a, struct sample b)
{
    a.text = prompts_take_last_line(&a.text);
    b.text = prompts_take_last_line(&b.text);
    return bytes_equal(a.text, b.text) ||
           (!bytes_end_with(a.text, "\n") && same_but_for_echoes(a, b));
}

bool habits_are_steady(const struct habits *habits, const struct prompt_line *line)
{
    const struct site_habits *site = site_of(habits, line);

    for (const struct turn *turn = site->turns; turn < site->turns + TURNS - 1; turn++)
        for (size_t i = 1; i < turn->sample_count; i++)
            if (!is_same_prompt(turn->samples[0], turn->samples[i]))
                return false;
    return !site->skips_a_turn && site->turns[0].count > 1;
}

struct bytes habits_common_end(const struct habits *habits, const struct prompt_line *line,
                               struct bytes text)
{
    const struct turn *turns = site_of(habits, line)->turns;

    for (size_t k = line->comes_round; k < (line->comes_round ? TURNS : 1); k++)
        for (size_t i = 0; i < turns[k].sample_count; i++)
            text = common_end(text, turns[k].samples[i].text);
    return bytes_trim(text).len ? text : bytes_slice(text, text.len, 0);
}

static bool is_in_input(const struct habits *habits, struct text_piece piece)
{
    struct bytes input = buf_bytes(&habits->run->input.text);

    for (struct text_piece given = {0}; piece_next(&input, &given);)
        if (bytes_equal(given.text, piece.text))
            return true;
    return false;
}

bool habits_only_count(const struct habits *habits, const struct prompt_line *line,
                       struct bytes text)
{
    double most = habits->run->expected.reads[line->read].turn + 1.0;
    bool may_echo = !bytes_end_with(text, "\n");
    struct bytes earlier = line->repeats.len ? line->repeats : bytes_of("");

    for (struct text_piece now = {0}, then = {0}; piece_next(&text, &now);) {
        piece_next(&earlier, &then);

        double value = number_read(now.text).value, step = value - number_read(then.text).value;
        bool counts = value == 0 || value == 1 || step == 0 || step == 1 || value == most;
        if (now.kind == PIECE_NUMBER && !counts && !(may_echo && is_in_input(habits, now)))
            return false;
    }
    return true;
}

struct learner {
    struct habits habits;
    struct answers *learnt;
};

static struct bytes learn_line(void *data, const struct prompt_line *line, struct bytes prompt)
{
    struct learner *learner = data;
    const struct habits *habits = &learner->habits;
    bool is_like_earlier = line->ends_alike && line->depth == 0;
    bool is_finished = bytes_end_with(prompt, "\n");

    /* As a running total does. */
    if (line->comes_round && is_finished && piece_last(prompt).kind == PIECE_NUMBER &&
        !habits_only_count(habits, line, prompt))
        answers_add_verdict(learner->learnt, prompt, LINE_IS_ANSWER);
    if (line->repeats.len || !line->has_input)
        return prompt;

    bool is_fixed = line->comes_round ? line->depth == 0 && habits_are_steady(habits, line)
                                      : habits_all_have(habits, line, line->text);
    if (is_fixed && habits_run_count(habits, line) > 1)
        answers_add_verdict(learner->learnt, line->text, LINE_IS_PROMPT);
    if (!is_fixed && !is_like_earlier && !line->comes_round && is_finished)
        answers_add_verdict(learner->learnt, line->text, LINE_IS_ANSWER);
    return is_fixed || is_like_earlier || !(is_finished || line->comes_round)
               ? prompt
               : bytes_slice(prompt, prompt.len, 0);
}

void habits_learn(const struct suite *runs, struct answers *learnt)
{
    struct learner learner = {habits_of(runs), learnt};

    for (const struct test_case *run = runs->cases; run < runs->cases + runs->count; run++) {
        learner.habits.run = run;
        free(prompts_find(&(struct prompt_search){&run->input, &run->expected, learnt->more,
                                                  .narrow = learn_line, .data = &learner})
                 .items);
    }
    answers_sort(learnt);
    habits_release(&learner.habits);
}
