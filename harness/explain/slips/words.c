/* Slips in single words and numbers, found by pairing those of the two texts in order. */
#include "explain/slips/steps.h"

#include <ctype.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>

#include "base/text.h"

enum { LONGEST_WORD = 40, MOST_DIGITS = 15, MOST_MARKS = 3 };

/* NAN if a double cannot hold it. */
static double value_of(const struct item *number)
{
    char copy[LONGEST_WORD + 1] = "";

    if (number->text.len > LONGEST_WORD || number->text.len - number->decimals > MOST_DIGITS)
        return NAN;
    memcpy(copy, number->text.data, number->text.len);
    return strtod(copy, NULL);
}

static bool note_form_of_number(struct mending *mending, const struct item *wanted,
                                const struct item *got, const char *what)
{
    double right = value_of(wanted), printed = value_of(got);
    size_t fewer = wanted->decimals < got->decimals ? wanted->decimals : got->decimals;
    double last_place = pow(10, -(double)fewer), apart = fabs(right - printed);

    if (wanted->decimals == got->decimals && apart == 0 && signbit(right) == signbit(printed))
        slip_note(mending, SLIP_ZEROS,
                  got->text.len < wanted->text.len
                      ? "Fill the number with zeros to its width: %02d prints 7 as 07."
                      : "Leave out the zeros in front of the number.",
                  "%s: the zeros in front differ", what);
    else if (right != trunc(right) && printed == trunc(right))
        slip_note(mending, SLIP_FRACTION_LOST,
                  "An int divided by an int drops the fraction, and so does storing in an int. "
                  "Make one side of the / a double, and keep the values in doubles.",
                  "%s: the fraction is lost", what);
    else if (wanted->decimals != got->decimals && apart <= last_place * 0.5001)
        slip_note(mending, SLIP_DECIMALS,
                  wanted->decimals ? "Give the number of decimals in the format: %.2f prints two, "
                                     "and %f prints six."
                                   : "Print a whole number: an int with %d, or a double with %.0f.",
                  "%s: it needs %zu decimal%s", what, wanted->decimals, plural(wanted->decimals));
    else if (fewer && apart > 0 && apart <= fmax(last_place * 1.0001, fabs(right) * 1e-6) &&
             apart < fabs(right) / 100)
        slip_note(mending, SLIP_ROUNDING, NULL, "%s: only the last digits differ", what);
    else
        return false;
    return true;
}

/* Whether `got` is the low 32 bits of `wanted`. Chance does not give that. */
static bool is_wrapped(const struct item *wanted, const struct item *got)
{
    char *right = xstrndup(wanted->text.data, wanted->text.len);
    unsigned long long whole = strtoull(right, NULL, 10);
    double printed = value_of(got);

    free(right);
    return whole != ULLONG_MAX && printed != 0 && printed != value_of(wanted) &&
           (printed == (int32_t)whole || printed == (uint32_t)whole);
}

static bool note_value(struct mending *mending, const struct item *wanted, const struct item *got,
                       const char *what)
{
    double right = value_of(wanted), printed = value_of(got);
    bool are_whole = !wanted->decimals && !got->decimals;

    if (are_whole && is_wrapped(wanted, got)) {
        slip_note(mending, SLIP_WRAPPED,
                  "Use long long for each variable and function result that this number passes "
                  "through, and print it with %lld.",
                  "%s: the answer has been cut to fit an int", what);
        return true;
    }
    if (right == -printed && right != 0) {
        slip_note(mending, SLIP_SIGN, NULL, "%s: the sign is wrong", what);
        return true;
    }
    /* Between two numbers of the input, the program has picked the wrong one, not miscounted. */
    if (!are_whole || fabs(right - printed) != 1 ||
        (text_holds_word(mending->input, wanted->text) &&
         text_holds_word(mending->input, got->text)))
        return false;
    slip_note(mending, printed > right ? SLIP_ONE_MORE : SLIP_ONE_LESS, NULL,
              "%s, which is one too %s", what, printed > right ? "many" : "few");
    return !mending->slips.of[SLIP_ONE_MORE].what || !mending->slips.of[SLIP_ONE_LESS].what;
}

static bool within_tolerance(const struct mending *mending, const struct item *wanted,
                             const struct item *got)
{
    double tolerance = mending->scene->assignment->tolerance, right = value_of(wanted);

    return tolerance > 0 && (wanted->decimals || got->decimals) &&
           fabs(right - value_of(got)) <= tolerance * fmax(1, fabs(right));
}

/* The program has no way to print the expected phrase, and no case has a use for its own. */
static bool note_rewording(struct mending *mending, struct bytes wanted, struct bytes got,
                           const char *what)
{
    const struct slip_scene *scene = mending->scene;
    struct bytes right = phrase_from(buf_bytes(&mending->expected), wanted);
    struct bytes typed = phrase_from(buf_bytes(&mending->actual), got);
    bool is_reworded = scene->sample_count > 2 && typed.len > got.len && right.len > wanted.len &&
                       literals_hold(&scene->literals, typed) &&
                       !literals_hold(&scene->literals, right) &&
                       cases_expecting(scene, typed) == 0;

    if (is_reworded)
        slip_note(mending, SLIP_WORDING, "Copy the words exactly as the expected output has them.",
                  "%s", what);
    return is_reworded;
}

static bool note_word(struct mending *mending, struct bytes wanted, struct bytes got,
                      const char *what)
{
    const struct slip_scene *scene = mending->scene;
    bool is_typed = literals_hold(&scene->literals, got);

    if (text_equal_but_for_case(wanted, got)) {
        if (!scene->assignment->ignore_case)
            slip_note(mending, SLIP_CAPITALS,
                      is_typed ? "Copy the word exactly as the statement has it, capitals included."
                               : "Check which letters your code makes capital, and which small.",
                      "%s: capital letters matter", what);
        return true;
    }
    /* "valid" for "invalid" is a wrong answer, and not a misspelling. */
    if (!is_typed || wanted.len > LONGEST_WORD || got.len > LONGEST_WORD || wanted.len < 3 ||
        text_distance(wanted, got) > (wanted.len + got.len > 7 ? 2U : 1U) ||
        cases_expecting(scene, got) > 0 ||
        ((wanted.len > got.len + 1 || got.len > wanted.len + 1) &&
         literals_hold(&scene->literals, wanted))) {
        return note_rewording(mending, wanted, got, what);
    }
    slip_note(mending, SLIP_SPELLING, "Correct the spelling, letter for letter.", "%s", what);
    return true;
}

static bool note_backwards(struct mending *mending, struct bytes wanted, struct bytes got,
                           const char *what)
{
    enum { SHORTEST = 3 };
    bool is_backwards = wanted.len == got.len && got.len >= SHORTEST;

    for (size_t i = 0; is_backwards && i < got.len; i++)
        is_backwards = wanted.data[i] == got.data[got.len - 1 - i];
    if (is_backwards)
        slip_note(mending, SLIP_ORDER,
                  "Check at which end you start. What is worked out last first must be stored, and "
                  "then printed backwards.",
                  "%s: its characters are in reverse order", what);
    return is_backwards;
}

static bool note_item(struct mending *mending, const struct item *wanted, const struct item *got)
{
    if (bytes_equal(wanted->text, got->text))
        return true;
    if (wanted->is_number != got->is_number || !wanted->text.len || !got->text.len)
        return false;
    if (wanted->is_number && within_tolerance(mending, wanted, got))
        return true;

    char *what = xasprintf("it has %s where %s is expected", quoted(got->text).text,
                           quoted(wanted->text).text);
    bool noted = note_backwards(mending, wanted->text, got->text, what) ||
                 (wanted->is_number ? note_form_of_number(mending, wanted, got, what) ||
                                          note_value(mending, wanted, got, what)
                                    : note_word(mending, wanted->text, got->text, what));
    free(what);
    return noted;
}

/* More than a few marks are a drawing, and those of the input are data. Neither is punctuation. */
static bool is_punctuation(const struct mending *mending, struct bytes gap, struct bytes other)
{
    size_t marks = 0;

    for (size_t i = 0; i < gap.len; i++) {
        if (isspace((unsigned char)gap.data[i]))
            continue;
        if (!memchr(other.data, gap.data[i], other.len) &&
            (memchr(mending->input.data, gap.data[i], mending->input.len) ||
             !strchr(".,:;!?'\"()[]=", gap.data[i]) || !gap.data[i]))
            return false;
        marks++;
    }
    return marks <= MOST_MARKS;
}

static bool note_gap(struct mending *mending, struct bytes wanted, struct bytes got)
{
    const char *hint =
        bytes_find(got, "\"") && !bytes_find(wanted, "\"")
            ? "Leave out the quotes: in a statement they only show where a text starts and ends."
            : "Copy the text exactly as the statement has it, punctuation included.";
    size_t line = bytes_line_number(buf_bytes(&mending->expected), wanted.data);

    if (!is_punctuation(mending, wanted, got) || !is_punctuation(mending, got, wanted))
        return false;
    wanted = bytes_trim(wanted);
    got = bytes_trim(got);
    if (wanted.len && got.len)
        slip_note(mending, SLIP_PUNCTUATION, hint, "line %zu has %s where %s is expected", line,
                  quoted(got).text, quoted(wanted).text);
    else
        slip_note(mending, SLIP_PUNCTUATION, hint, "line %zu %s %s", line,
                  got.len ? "has an extra" : "lacks a", quoted(got.len ? got : wanted).text);
    return true;
}

bool slip_words_mend(struct mending *mending)
{
    struct bytes expected = buf_bytes(&mending->expected), actual = buf_bytes(&mending->actual);
    struct buf mended = {0};
    bool paired = true, any_item = false;

    while (paired && (expected.len || actual.len)) {
        struct item wanted = take_item(&expected), got = take_item(&actual);
        bool same_marks = bytes_equal_but_for_space(wanted.gap, got.gap);

        any_item |= wanted.text.len > 0;
        paired = any_item && note_item(mending, &wanted, &got) &&
                 (same_marks || note_gap(mending, wanted.gap, got.gap));
        /* Spaces that pad a number go with its zeros. */
        bool is_padded =
            got.is_number && got.text.len < wanted.text.len && mending->slips.of[SLIP_ZEROS].what;
        buf_add(&mended, same_marks && !is_padded ? got.gap : wanted.gap);
        buf_add(&mended, wanted.text);
    }
    buf_release(&mending->actual);
    mending->actual = mended;
    return paired;
}
