#include "explain/causes/input_traits.h"

#include <limits.h>
#include <stdlib.h>

#include "base/text.h"
#include "explain/parts.h"
#include "source/reading_habits.h"

/* Up to FILLS_ARRAY, one failing case is enough. */
enum trait {
    IS_EMPTY,
    HAS_NEGATIVE,
    HAS_HUGE,
    FILLS_ARRAY,
    HAS_FRACTION,
    HAS_ZERO,
    HAS_NO_END,
    HAS_TIE,
    TRAIT_COUNT
};

static bool has_tie(struct bytes input)
{
    enum { LONGEST_INPUT = 200 };

    for (struct bytes word; input.len < LONGEST_INPUT && bytes_next_word(&input, &word);)
        for (struct bytes rest = input, other; bytes_next_word(&rest, &other);)
            if (bytes_equal(word, other))
                return true;
    return false;
}

/* With its newline and the '\0', it does not fit. */
static bool has_line_that_fills(struct bytes input, size_t room)
{
    for (struct bytes line; room && bytes_next_line(&input, &line);)
        if (line.len + 2 > room)
            return true;
    return false;
}

static void find_traits(struct bytes input, size_t room, bool traits[TRAIT_COUNT])
{
    enum { LONGEST_NUMBER = 400 };

    traits[IS_EMPTY] = bytes_trim(input).len == 0;
    traits[FILLS_ARRAY] = has_line_that_fills(input, room);
    traits[HAS_TIE] = has_tie(input);
    traits[HAS_NO_END] = input.len && !bytes_end_with(input, "\n");
    for (struct bytes word; bytes_next_word(&input, &word);) {
        char *text = xstrndup(word.data, bytes_slice(word, 0, LONGEST_NUMBER).len), *end;
        double value = strtod(text, &end);
        bool is_number = *end == '\0' && text[strspn(text, "-+.0123456789")] == '\0';

        traits[HAS_NEGATIVE] |= is_number && value < 0;
        traits[HAS_HUGE] |= is_number && value > INT_MAX;
        traits[HAS_FRACTION] |= is_number && strchr(text, '.');
        traits[HAS_ZERO] |= is_number && value == 0;
        free(text);
    }
}

/* TRAIT_COUNT if there is none. */
static enum trait telling_trait(const struct evidence *evidence, size_t room)
{
    const struct suite *suite = &evidence->assignment->suite;
    size_t counts[2] = {0, 0}, having[2][TRAIT_COUNT] = {{0}};

    for (size_t i = 0; i < suite->count && !suite->cases[i].hidden; i++) {
        bool fails = case_matches(evidence, i, MATCH_NONE), traits[TRAIT_COUNT] = {0};

        if (evidence->results[i].end != END_EXITED)
            continue;
        find_traits(buf_bytes(&suite->cases[i].input.text), room, traits);
        counts[fails]++;
        for (int trait = 0; trait < TRAIT_COUNT; trait++)
            having[fails][trait] += traits[trait];
    }
    for (int trait = 0; trait < TRAIT_COUNT && counts[true] && counts[false] > 1; trait++)
        if (having[true][trait] == counts[true] && !having[false][trait] &&
            (counts[true] > 1 || trait <= FILLS_ARRAY))
            return (enum trait)trait;
    return TRAIT_COUNT;
}

void cause_add_input_trait(const struct evidence *evidence, struct cause *cause)
{
    static const char *const phrases[TRAIT_COUNT] = {[IS_EMPTY] = "is empty",
                                                     [HAS_NEGATIVE] = "has a negative number",
                                                     [HAS_HUGE] =
                                                         "has a number too large for an int",
                                                     [HAS_FRACTION] = "has a number with decimals",
                                                     [HAS_ZERO] = "has a 0",
                                                     [HAS_NO_END] = "has no newline at its end",
                                                     [HAS_TIE] = "has two equal values"};
    struct char_array array = {0};

    for (size_t i = 0; i < evidence->files->count && !array.size; i++)
        array = reading_smallest_array(buf_bytes(&evidence->files->items[i].contents));

    enum trait trait = telling_trait(evidence, array.size);
    char *name = text_printable_line(array.name, SIZE_MAX);
    if (trait == FILLS_ARRAY)
        replace_printf(&cause->hint,
                       "Of the inputs that you can see, each that fails has a line that fills `%s` "
                       "(%zu characters), and none that passes. Leave room for the whole line, its "
                       "newline and the '\\0', or the rest waits for the next read.",
                       name, array.size);
    else if (trait != TRAIT_COUNT)
        replace_printf(
            &cause->hint,
            "Of the inputs that you can see, each that fails %s, and none that passes. %s",
            phrases[trait], cause->hint ? cause->hint : "Follow your code on this one.");
    free(name);
}
