#include "examine/further.h"

#include <ctype.h>
#include <stdlib.h>

#include "assignment/compare/solution_prompts.h"
#include "base/rng.h"
#include "base/text.h"

enum { MOST_FURTHER = 30, TRIES = 200, MOST_MODELS = 20, LONGEST_INPUT = 1000, LONGEST_NUMBER = 9 };

/* A case that further inputs are made from. */
struct model {
    const struct test_case *test;
    struct bytes *words;
    size_t count;
};

struct maker {
    struct model models[MOST_MODELS];
    size_t count;
    bool shapes_differ; /* so some numbers say how much follows */
    struct rng rng;
};

static bool is_plain(const struct assignment *assignment, const struct test_case *test)
{
    const struct output *expected = &test->expected;

    return assignment_case_is_public(assignment, test) && !assignment->checker.count &&
           !expected->has_comparison && assignment->comparison <= COMPARE_EXACT &&
           !test->input.arguments.count && !test->input.files.count && !expected->files.count &&
           !expected->any_text && !expected->checks_errors &&
           test->input.text.len <= LONGEST_INPUT && bytes_trim(buf_bytes(&test->input.text)).len;
}

static bool is_whole_number(struct bytes word)
{
    return word.len <= LONGEST_NUMBER && isdigit((unsigned char)word.data[word.len - 1]) &&
           strspn(word.data + (word.data[0] == '-'), "0123456789") + (word.data[0] == '-') ==
               word.len;
}

/* A count, a length, a command or a mark that ends the input: changing one would make an input that
 * the statement rules out. */
static bool is_structure(const struct maker *maker, const struct model *model, size_t at)
{
    struct bytes word = model->words[at];
    size_t rest = model->count - at - 1, sharing = 0, ending = 0;
    long value = is_whole_number(word) ? strtol(word.data, NULL, 10) : -1;

    for (const struct model *other = maker->models; other < maker->models + maker->count; other++) {
        bool shares = false;

        for (size_t i = 0; i < other->count; i++)
            shares |= bytes_equal(other->words[i], word);
        sharing += shares;
        ending += bytes_equal(other->words[other->count - 1], word);
    }
    if (!rest && ending == maker->count)
        return true;
    if (text_has_letter(word))
        return sharing > 1;
    if (rest && value == (long)model->words[at + 1].len && text_has_letter(model->words[at + 1]))
        return true;
    return maker->shapes_differ && value >= 0 && (size_t)value <= rest &&
           (at == 0 || word.data[word.len] == '\n' ||
            !memchr(model->words[0].data, '\n', (size_t)(word.data - model->words[0].data)));
}

/* A number stays between two that the cases have in such a place, and a word keeps its own
 * characters. */
static void add_changed(struct maker *maker, const struct model *model, size_t at,
                        struct buf *input)
{
    const struct model *other = &maker->models[rng_below(&maker->rng, (uint32_t)maker->count)];
    struct bytes word = model->words[at],
                 like =
                     at < other->count && !is_structure(maker, other, at) ? other->words[at] : word;
    size_t start = input->len;

    if (is_whole_number(word) && is_whole_number(like)) {
        long a = strtol(word.data, NULL, 10), b = strtol(like.data, NULL, 10);

        buf_printf(input, "%ld",
                   rng_below(&maker->rng, 2)
                       ? b
                       : (a < b ? a : b) + (long)rng_below(&maker->rng, (uint32_t)labs(a - b) + 1));
    } else if (!text_has_letter(word) && !text_has_letter(like)) {
        buf_add(input, like);
    } else {
        size_t from = rng_below(&maker->rng, (uint32_t)word.len),
               to = rng_below(&maker->rng, (uint32_t)word.len);

        buf_add(input, word);
        if (isalpha((unsigned char)word.data[from]) && isalpha((unsigned char)word.data[to]))
            input->data[start + to] = word.data[from];
    }
}

/* One or two words change, on the average. */
static void make_input(struct maker *maker, const struct model *model, struct buf *input)
{
    const struct buf *text = &model->test->input.text;
    const char *done = text->data;

    for (size_t at = 0; at < model->count; at++) {
        if (rng_below(&maker->rng, (uint32_t)model->count + 1) > 1 ||
            is_structure(maker, model, at))
            continue;
        buf_add(input, (struct bytes){done, (size_t)(model->words[at].data - done)});
        add_changed(maker, model, at, input);
        done = model->words[at].data + model->words[at].len;
    }
    buf_add(input, (struct bytes){done, (size_t)(text->data + text->len - done)});
}

static bool has_input(const struct suite *suite, struct bytes input)
{
    for (size_t i = 0; i < suite->count; i++)
        if (bytes_equal_but_for_space(buf_bytes(&suite->cases[i].input.text), input))
            return true;
    return false;
}

static void make_inputs(const struct assignment *assignment, struct suite *further)
{
    const struct suite *suite = &assignment->suite;
    struct maker maker = {0};

    for (size_t i = 0; i < suite->count && maker.count < MOST_MODELS; i++) {
        if (!is_plain(assignment, &suite->cases[i]))
            continue;
        struct model *model = &maker.models[maker.count++];

        model->test = &suite->cases[i];
        for (struct bytes rest = buf_bytes(&model->test->input.text), word;
             bytes_next_word(&rest, &word);)
            *APPEND(model->words, model->count) = word;
        maker.shapes_differ |= model->count != maker.models->count;
    }
    for (size_t i = 0; maker.count && i < TRIES && further->count < MOST_FURTHER; i++) {
        const struct model *model = &maker.models[i % maker.count];
        struct buf input = {0};

        make_input(&maker, model, &input);
        if (!has_input(suite, buf_bytes(&input)) && !has_input(further, buf_bytes(&input)))
            suite_add(further, model->test->name, model->test->group, buf_bytes(&input));
        buf_release(&input);
    }
    for (size_t i = 0; i < maker.count; i++)
        free(maker.models[i].words);
}

int further_make(const struct examiner *examiner, struct assignment *assignment, struct error *err)
{
    struct suite *further = &assignment->further;
    struct error unclear;

    suite_release(further);
    make_inputs(assignment, further);
    /* An input on which the solution has a fault is one that the statement rules out. */
    if (further->count && (examiner_record_further(examiner, PROGRAM_SANITIZED, further, err) < 0 ||
                           examiner_record_further(examiner, PROGRAM_PLAIN, further, err) < 0))
        return -1;
    if (further->count && solution_prompts_find(assignment, further, &unclear) < 0)
        suite_release(further);
    return 0;
}
