#include "explain/causes/pitfall_causes.h"

#include "explain/difference.h"
#include "source/pitfalls/pitfalls.h"

static bool printed_zero(const struct example *example)
{
    return difference_word_shows(
        difference_word_at(buf_bytes(&example->outcome.output.text), example->wrong_at), "0");
}

static bool has_wrong_decimal(const struct example *example)
{
    struct bytes word =
        difference_word_at(buf_bytes(&example->outcome.output.text), example->wrong_at);

    return word.len > 1 && bytes_find(word, ".");
}

static bool may_lack_fraction(const struct example *example)
{
    return has_wrong_decimal(example) || !bytes_find(buf_bytes(&example->outcome.output.text), ".");
}

static bool reads_a_fraction(const struct example *example)
{
    return bytes_find(buf_bytes(&example->test.input.text), ".") != NULL;
}

static bool reads_a_late_mark(const struct example *example)
{
    return strpbrk(buf_string(&example->test.input.text), "{|}~") != NULL;
}

static bool started_well(const struct example *example)
{
    const char *output = buf_string(&example->outcome.output.text);

    return strcspn(output, "\n") < example->wrong_at ||
           strcspn(output, "0123456789") + 1 < example->wrong_at;
}

static bool reads_only_digits(const struct example *example)
{
    const char *input = buf_string(&example->test.input.text);

    return !input[strspn(input, "0123456789 \n")];
}

static bool reads_a_newline(const struct example *example)
{
    return bytes_find(buf_bytes(&example->test.input.text), "\n") != NULL;
}

/* For those that only a fault or a hang can show. */
static bool never(const struct example *example)
{
    (void)example;
    return false;
}

/* Right programs do these too, so the example must show the symptom. */
static bool (*const symptoms[PITFALL_KIND_COUNT])(const struct example *example) = {
    [PITFALL_WHOLE_QUOTIENT] = may_lack_fraction,
    [PITFALL_NO_LAST_LETTER] = reads_a_late_mark,
    [PITFALL_CUT_NOT_ROUNDED] = reads_a_fraction,
    [PITFALL_STORED_AS_WHOLE] = has_wrong_decimal,
    [PITFALL_BEST_FROM_ZERO] = printed_zero,
    [PITFALL_NOT_RESET] = started_well,
    [PITFALL_DIGIT_CODE] = reads_only_digits,
    [PITFALL_NEWLINE_AS_DIGIT] = reads_a_newline,
    [PITFALL_SKIPPED_STEP] = never,
    [PITFALL_WRONG_WAY] = never,
};

/* In the words, $ is the pitfall's subject and # its other line. */
static const struct {
    const char *id, *clause, *hint;
} wordings[PITFALL_KIND_COUNT] = {
    [PITFALL_USED_BEFORE_READ] =
        {"used-before-read", "`$` is used before the scanf on line # has read it",
         "C works from the top down, once. Move what uses `$` below line #."},
    [PITFALL_CHANGES_LITERAL] =
        {"changes-a-literal", "`$` points to a string in quotes (line #), which cannot be changed",
         "Make it an array, which holds its own copy: char $[] = \"...\"."},
    [PITFALL_DANGLING_ELSE] =
        {"missing-braces", "this `else` belongs to the `if` on line #, whatever its indentation",
         "Put braces around the body of the outer `if`."},
    [PITFALL_FALLS_THROUGH] = {"missing-break",
                               "the case on line # has no `break`, so it runs on into this one",
                               "End each case with `break;`."},
    [PITFALL_EXACT_FRACTION] =
        {"exact-fraction", "a fraction is seldom stored exactly, so the test `$` cannot be trusted",
         "Test whether the two are close, as in fabs(a - b) < 0.0001."},
    [PITFALL_BARE_CONSTANT] = {"constant-condition",
                               "`$` stands alone in this condition, and so counts as true",
                               "Write each comparison in full, as in x == 1 || x == 2."},
    [PITFALL_NEVER_TRUE] = {"constant-condition", "`$` is never true",
                            "&& needs both sides to hold. If either is enough, use ||."},
    [PITFALL_ALWAYS_TRUE] = {"constant-condition", "`$` is always true",
                             "|| needs only one side to hold. If both must, use &&."},
    [PITFALL_EQUALS_PLUS] = {"reversed-operator",
                             "`$` only stores a value, and the old one is lost",
                             "To add or subtract, put the sign before the =, as in += and -=."},
    [PITFALL_WHOLE_DIVISION] = {"integer-division",
                                "`$` divides two whole numbers, which drops the fraction",
                                "Write one of the two with a decimal point, as in 1.0 / 2."},
    [PITFALL_WHOLE_QUOTIENT] = {"integer-division",
                                "`$` divides whole numbers, so the fraction is gone before the "
                                "result is stored",
                                "Make one side of the / a double, as in (double)a / b."},
    [PITFALL_STORED_AS_WHOLE] = {"integer-division",
                                 "`$` holds only whole numbers, so this drops the fraction",
                                 "Declare `$` as a double, if it should keep the fraction."},
    [PITFALL_LOST_SWAP] =
        {"lost-swap", "line # has already overwritten `$`, so this copies the same value back",
         "To swap two values, keep the first in a third variable, and copy it from there."},
    [PITFALL_ZERO_PRODUCT] = {"zero-product",
                              "`$` starts at 0 and is only ever multiplied (line #), so it stays 0",
                              "Start a product at 1."},
    [PITFALL_SAME_BRANCHES] = {"same-branches", "this `if` and its `else` do just the same",
                               "One of the two is wrong. Work out what each should do, when `$` is "
                               "true and when it is false."},
    [PITFALL_ONE_TURN] =
        {"one-turn-loop",
         "every path through this loop ends in `return` or `break`, so it never has a second turn",
         "Leave the loop only when the answer is certain. An answer that needs every item to be "
         "looked at belongs after the loop."},
    [PITFALL_UNREACHABLE] =
        {"unreachable", "this line never runs: it comes straight after a `$`",
         "Decide when it should run. Move it out of those braces, or before the `$`, to suit."},
    [PITFALL_COVERED_BRANCH] =
        {"unreachable",
         "this branch never runs: whenever `$` is true, so is the condition on line #",
         "Only the first true condition of an `else if` chain counts, so test the narrowest "
         "first."},
    [PITFALL_MISSING_ELSE] =
        {"missing-else",
         "whenever the condition on line # is true, so is this one, which then overwrites `$`",
         "Make this an `else if`, so that only the first true condition counts."},
    [PITFALL_CHANGES_COPY] =
        {"changes-a-copy",
         "this changes only the function's own copy of `$`, which the caller never sees",
         "Return the new value; or take a pointer to the caller's variable, and assign through it "
         "with *."},
    [PITFALL_SHADOWED] =
        {"shadowed-variable", "this declares a new `$`, and leaves the one of line # as it was",
         "To change the `$` that you already have, leave out the type in front of it."},
    [PITFALL_RESULT_DROPPED] =
        {"result-dropped", "the value that `$` returns is thrown away here",
         "A function changes only its own copy of a parameter. Store its result, as in x = $(x)."},
    [PITFALL_SCANF_AS_VALUE] =
        {"scanf-as-value",
         "`$` gets what scanf returns, which is how many values it read, and not the value",
         "Call scanf on its own. The value goes into the variable that you give it with &."},
    [PITFALL_FIRST_READ_LOST] =
        {"first-read-lost", "the first character is read here, and line # reads over it unused",
         "Read each character once: take out this read, or use `$` before the next."},
    [PITFALL_FEOF_LOOP] =
        {"feof-loop",
         "feof is true only after a read has failed, so this loop goes round once more with "
         "nothing new read",
         "Make the read itself the condition, as in while (fscanf(f, \"%d\", &x) == 1)."},
    [PITFALL_USED_UP] =
        {"used-up", "`$` is used here after the loop on line # has divided it down to 0",
         "Copy the number into another variable before the loop, and use that here."},
    [PITFALL_OVERWRITTEN] = {"overwritten",
                             "each turn of the loop overwrites `$`, so only the last turn counts",
                             "To build up a result, use the old value too, as in $ = $ + ..."},
    [PITFALL_STALE_BEST] =
        {"stale-comparison",
         "this compares each value with the one that `$` started as, and not with the best so far",
         "Compare with `$` itself."},
    [PITFALL_BEST_FROM_ZERO] =
        {"starts-at-zero", "`$` starts at 0, and line # changes it only for a value that beats 0",
         "Start `$` at the first of the values, and not at 0."},
    [PITFALL_NOT_RESET] =
        {"not-reset",
         "`$` is never set back, so each turn of the loop on line # starts with what the last left",
         "Give `$` its starting value inside that loop, at the top of each turn."},
    [PITFALL_UNENDED_STRING] =
        {"unended-string",
         "this makes `$` shorter, but its '\\0' stays where it was, so the old end is still there",
         "After the loop, store '\\0' just past the last character that you kept."},
    [PITFALL_SKIPS_NEXT] =
        {"skips-next",
         "line # moves the next item into place `$`, and this loop then steps past it unchecked",
         "After taking an item out, look at the same place again: do not add 1 to `$` that turn."},
    [PITFALL_CASE_OF_ALL] =
        {"unguarded-case-change",
         "this changes every character, and not only the letters of the other case",
         "Test the character first, as in c >= 'a' && c <= 'z'; or use toupper or tolower."},
    [PITFALL_DIGIT_CODE] =
        {"digit-code", "`$` is the code of a character, and not a digit's value: '1' is 49",
         "Subtract '0' from a digit's character to get its value, and leave out all that is not a "
         "digit."},
    [PITFALL_NEWLINE_AS_DIGIT] =
        {"newline-as-digit", "`$` is worked out for the input's newline too, which gives -38",
         "Do this only for a digit, or stop reading at '\\n' as well as at EOF."},
    [PITFALL_NUMBER_RUNS_ON] = {"not-reset",
                                "`$` is not set back to 0 after line # has used it, so each number "
                                "starts with the digits of the last",
                                "Set `$` to 0 as soon as you have used it."},
    [PITFALL_SKIPPED_STEP] =
        {"skipped-step",
         "a `continue` skips line #, so `$` stays as it is and the same turn comes again",
         "Change `$` before the `continue` too, or use a `for` loop, whose step always runs."},
    [PITFALL_WRONG_WAY] = {"wrong-way",
                           "each step takes `$` further from the bound that should end the loop",
                           "Count up towards a bound that you test with <, and down towards one "
                           "that you test with >."},
    [PITFALL_READ_TWICE] =
        {"read-twice", "this condition reads a character and drops it, and line # reads another",
         "Read once in each turn, and keep it: while ((c = getchar()) != EOF)."},
    [PITFALL_SHARED_COUNTER] =
        {"shared-counter", "the loop on line # also counts with `$`, so this loop loses its place",
         "Give the inner loop a counter of its own."},
    [PITFALL_SMEAR] = {"copies-forward",
                       "each turn overwrites the element of `$` that the next turn copies, so one "
                       "value fills them all",
                       "Run the loop on line # from its other end, so that each element moves "
                       "before it is overwritten."},
    [PITFALL_LAST_TURN_DECIDES] =
        {"overwritten",
         "each turn of the loop on line # sets `$` afresh, so only the last turn counts",
         "Give `$` its starting value before the loop, and change it in only one of the two "
         "branches."},
    [PITFALL_END_MARK_USED] =
        {"end-mark-used",
         "the value that ends the input is used here like any other, before line # tests `$`",
         "Test each value straight after you read it, and leave the loop before you use the last."},
    [PITFALL_CUT_NOT_ROUNDED] =
        {"not-rounded",
         "storing in `$` cuts off the fraction, and 4.20 * 100 may come to 419.99...",
         "Round the value before you store it, with round() from math.h."},
    [PITFALL_SAME_TEST] =
        {"repeated-test", "this condition tests `$` twice, so some other test is missing",
         "Decide what else must hold here, and put that in place of one of the two."},
    [PITFALL_NO_LAST_LETTER] =
        {"unguarded-case-change",
         "`$` is true of the marks that come after the letters too, such as '{'",
         "Test both ends of the range, as in c >= 'a' && c <= 'z'; or use islower."},
    [PITFALL_CARET] = {"wrong-operator", "`$` is not a power: in C, ^ works on bits",
                       "Multiply the number by itself, as in x * x."},
    [PITFALL_AMPERSAND] = {"wrong-operator", "`$` is not a remainder: in C, & works on bits",
                           "Use % for the remainder of a division."},
    [PITFALL_STRCMP_AS_TRUTH] =
        {"string-comparison",
         "strcmp gives 0 for equal strings, so this condition is true when they differ",
         "To test that two strings are the same, write strcmp(a, b) == 0."},
};

static char *fill(const char *words, const struct pitfall *pitfall)
{
    struct buf text = {0};

    for (; *words; words++) {
        if (*words == '$')
            buf_add_string(&text, pitfall->subject);
        else if (*words == '#')
            buf_printf(&text, "%zu", pitfall->other_line);
        else
            buf_add_char(&text, *words);
    }
    return buf_detach(&text);
}

static bool leads_to(enum pitfall_kind kind, const struct place *place,
                     const struct finding *finding)
{
    bool is_memory = finding->kind == FINDING_UNINITIALISED ||
                     finding->kind == FINDING_OUT_OF_BOUNDS || finding->kind == FINDING_CRASH;
    bool is_endless = finding->kind == FINDING_TIMEOUT || finding->kind == FINDING_OUTPUT_LIMIT;
    bool is_there = place_same_line(place, &finding->place);

    if (kind == PITFALL_SKIPPED_STEP || kind == PITFALL_WRONG_WAY || kind == PITFALL_READ_TWICE ||
        kind == PITFALL_SHARED_COUNTER)
        return is_endless ? is_there : is_memory && kind == PITFALL_WRONG_WAY;
    if (kind == PITFALL_NUMBER_RUNS_ON)
        return finding->kind == FINDING_UNDEFINED_BEHAVIOUR && is_there;
    return is_memory && (kind == PITFALL_USED_BEFORE_READ || kind == PITFALL_CHANGES_LITERAL);
}

/* For the example, or else for the finding. */
static bool find_cause(const struct evidence *evidence, const struct example *example,
                       const struct finding *finding, struct cause *cause)
{
    for (size_t i = 0; i < evidence->files->count && !cause->id; i++) {
        const struct file *file = &evidence->files->items[i];
        struct pitfalls pitfalls = pitfalls_find(buf_bytes(&file->contents));

        for (int kind = 0; kind < PITFALL_KIND_COUNT && !cause->id; kind++) {
            const struct pitfall *it = &pitfalls.of[kind];
            struct place place = place_at(file->path, it->line, 0);

            if (it->line && (example ? !symptoms[kind] || symptoms[kind](example)
                                     : leads_to((enum pitfall_kind)kind, &place, finding)))
                *cause = (struct cause){.id = wordings[kind].id,
                                        .clause = fill(wordings[kind].clause, it),
                                        .hint = fill(wordings[kind].hint, it),
                                        .place = place};
        }
        pitfalls_release(&pitfalls);
    }
    return cause->id != NULL;
}

bool cause_from_pitfall(const struct evidence *evidence, const struct example *example,
                        struct cause *cause)
{
    return find_cause(evidence, example, NULL, cause);
}

bool cause_from_pitfall_behind(const struct evidence *evidence, const struct finding *finding,
                               struct cause *cause)
{
    return find_cause(evidence, NULL, finding, cause);
}
