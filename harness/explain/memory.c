/* The memory tools' faults, in a beginner's words. */
#include "explain/parts.h"

#include <stdlib.h>

#include "base/text.h"
#include "explain/causes/fault_causes.h"
#include "source/c_tokens.h"

enum { SHOWN_FOR_KIND = 2, OVERRUNS_SHOWN = 3 };

static const struct {
    const char *message, *hint;
} wordings[] = {
    [FAULT_BAD_INDEX] = {"an index is outside its array",
                         "Check the array's declared size, the loop that sets this index, and any "
                         "+ 1 or - 1 on it: N elements run from 0 to N - 1."},
    [FAULT_OVERRUN] =
        {"this goes outside an array",
         "Check the first and last value of each index here, and test an index before you use it."},
    [FAULT_WILD_ACCESS] = {"this uses memory that is not your program's",
                           "Check each index and pointer on this line."},
    [FAULT_NULL_POINTER] = {"this uses a NULL pointer", "Check for NULL before using the pointer."},
    [FAULT_MISALIGNED] = {"this uses a pointer that is not aligned for its type",
                          "Do not cast a pointer to a pointer of another type."},
    [FAULT_USE_AFTER_FREE] = {"this uses a block of memory after it was freed",
                              "Call free only after the last use of the block."},
    [FAULT_USE_AFTER_SCOPE] = {"this uses a local variable whose function or block has ended",
                               "Declare the variable in the caller, and pass it in."},
    [FAULT_BAD_FREE] = {"this frees memory that was already freed, or did not come from malloc",
                        "Free each block once, with the pointer that malloc gave you."},
    [FAULT_OVERLAP] = {"this copies between two places that overlap",
                       "Use memmove when the source and the destination can overlap."},
    [FAULT_OVERFLOW] = {"a result here is too large for its type",
                        "If the value should be that large, use a wider type. If not, find why it "
                        "grew: is it set back when it should be, and does its loop end in time?"},
    [FAULT_DIVISION] = {"this divides by zero",
                        "Make sure that the number after each / and % cannot be 0."},
    [FAULT_NO_RESULT] = {"this uses the result of a function that ended without returning one",
                         "Make every path through that function end in a `return` with a value."},
    [FAULT_OTHER_UNDEFINED] = {"this does something whose result C does not define",
                               "Check the values that reach this line."},
    [FAULT_UNINITIALISED] = {"this uses a value that was never set",
                             "Give the variable a value where you declare it, or make sure that "
                             "every path sets it before this line."},
    [FAULT_LEAK] = {"the memory allocated here is never freed, and its address is lost",
                    "Call free on each block when you have finished with it."},
    [FAULT_NEVER_FREED] = {"the memory or file taken here is still held when the program ends",
                           NULL},
    [FAULT_UNFREED] =
        {"the memory or file taken here is still held when the program ends, and "
         "this assignment asks for all to be freed",
         "Call free on each block, and fclose on each file, before the program ends."},
};

static bool indexes_only_tables(const struct c_tokens *line)
{
    size_t arrays = 0, tables = 0;

    for (size_t i = 1; i < line->count; i++) {
        if (c_token_is(line, i, "[") && !c_token_is(line, i - 1, "]")) {
            arrays++;
            tables += c_token_is(line, c_tokens_closing(line, i) + 1, "[");
        }
    }
    return tables && tables == arrays;
}

static char *describe_bad_index(const struct fault *fault, const struct c_tokens *line)
{
    const char *first_size = strchr(fault->subject, '[');
    long size = first_size ? strtol(first_size + 1, NULL, 10) : 0;
    bool picks_row = first_size && strchr(first_size + 1, '[');
    bool in_row = !picks_row && indexes_only_tables(line);
    const char *place =
        picks_row ? (fault->before_start ? "before the first row" : "past the last row")
        : in_row  ? (fault->before_start ? "before the start of a row" : "past the end of a row")
        : fault->before_start ? "before the start of the array"
                              : "past the end of the array";

    return size > 0 ? xasprintf("index %ld is %s (0 to %ld)", fault->index, place, size - 1)
                    : xasprintf("index %ld is %s", fault->index, place);
}

static char *describe_overrun(const struct fault *fault, const struct c_tokens *line)
{
    const char *verb = fault->writes ? "writes" : "reads";
    const char *side = fault->before_start ? "before the start" : "past the end";

    if (fault->on_heap)
        return xasprintf("this %s %s of a block from malloc", verb, side);
    /* ASan names the nearest variable, which may be only the array's neighbour. */
    if (c_span_has(line, (struct c_span){0, line->count}, fault->subject))
        return xasprintf("this %s %s of `%s`", verb, side, fault->subject);
    return xasprintf("this %s outside an array", verb);
}

static char *describe_freed(const struct fault *fault)
{
    const char *verb = fault->type == FAULT_BAD_FREE ? "frees" : "uses";
    bool is_elsewhere = strcmp(fault->origin.file, fault->place.file) != 0;

    if (!fault->place.line)
        return xasprintf("this frees a block that the course's code %s afterwards", verb);
    return xasprintf("this %s a block of memory that line %zu%s%s has already freed", verb,
                     fault->origin.line, is_elsewhere ? " of " : "",
                     is_elsewhere ? fault->origin.file : "");
}

/* NULL if there is no more to say than the general wording. */
static char *describe(const struct fault *fault, const struct c_tokens *line)
{
    if (fault->type == FAULT_BAD_INDEX)
        return describe_bad_index(fault, line);
    if (fault->type == FAULT_OVERRUN)
        return describe_overrun(fault, line);
    if ((fault->type == FAULT_USE_AFTER_FREE || fault->type == FAULT_BAD_FREE) &&
        fault->was_freed && fault->origin.line)
        return describe_freed(fault);
    if (fault->type == FAULT_NO_RESULT)
        return xstrdup(fault->words);
    /* Addresses would make two runs' records differ, and tell a beginner nothing. */
    if ((fault->type == FAULT_OVERFLOW || fault->type == FAULT_OTHER_UNDEFINED) &&
        !strstr(fault->words, "0x"))
        return xasprintf("%s (%s)", wordings[fault->type].message, fault->words);
    return NULL;
}

static bool has_number_beyond_any_type(const struct suite *suite)
{
    enum { MOST_DIGITS = 20 };

    for (size_t i = 0; i < suite->count && !suite->cases[i].hidden; i++) {
        struct bytes rest = buf_bytes(&suite->cases[i].input.text);

        for (struct bytes word; bytes_next_word(&rest, &word);)
            if (strspn(word.data, "0123456789") > MOST_DIGITS)
                return true;
    }
    return false;
}

static const char *hint_for(const struct evidence *evidence, const struct fault *fault,
                            struct bytes line)
{
    bool overruns = fault->type == FAULT_OVERRUN;

    if (overruns && !fault->writes && bytes_find(line, "printf") && bytes_find(line, "%s"))
        return "%s needs an array that ends with '\\0'. To print one character, use %c.";
    if (overruns && (bytes_find(line, "%s") || bytes_find(line, "%[") ||
                     bytes_find(line, "gets(") || bytes_find(line, "strc")))
        return "Make the array larger: a string needs one more element than it has letters, for "
               "the '\\0'.";
    if (fault->type == FAULT_BAD_INDEX && !fault->before_start &&
        bytes_start_with(bytes_trim(line), "while") && !bytes_find(line, "<") &&
        !bytes_find(line, "'\\0'"))
        return "Nothing in this condition stops the loop at the end of the data. Test the index "
               "first, or stop at a string's '\\0'.";
    if (overruns && fault->on_heap)
        return bytes_find(line, "[") ? "Check each index here, and the size given to malloc: n "
                                       "items need n * sizeof *p bytes."
                                     : "Check the size given to malloc: it needs the size of what "
                                       "the pointer points to, as in p = malloc(sizeof *p).";
    if (fault->type == FAULT_OVERFLOW && has_number_beyond_any_type(&evidence->assignment->suite))
        return "Some inputs have numbers too long for any whole-number type. Work on their digits, "
               "one character at a time.";
    return wordings[fault->type].hint;
}

static void add_finding(const struct evidence *evidence, const struct example *example,
                        bool with_input, struct findings *findings)
{
    const struct fault *fault = &example->fault;
    const struct place *place = fault->place.line ? &fault->place : &fault->origin;
    const char *hint = hint_for(evidence, fault, explain_source_line(evidence, place));
    struct finding *finding =
        explain_add(findings, fault_kind(fault), hint, "%s", wordings[fault->type].message);

    finding->place = *place;
    if (fault->type == FAULT_UNINITIALISED)
        explain_unset_variable(example, finding);
    /* Even an index could be made to spell out a hidden input. */
    if (with_input || example->test.hidden)
        explain_with_example(evidence, example, ", on a hidden case", finding);
    struct c_tokens line = c_tokenise(explain_source_line(evidence, &fault->place));
    char *raw = describe(fault, &line);
    if (raw)
        replace_string(&finding->message, text_printable_line(bytes_of(raw), SIZE_MAX));
    free(raw);
    free(line.items);
    explain_scene(evidence, example, finding);
    if (with_input)
        explain_draw(evidence, example, NULL, finding);
}

static void add_note_of_filling(const struct evidence *evidence, struct findings *findings)
{
    static const char *const values[] = {[FILLING_ZERO] = "0",
                                         [FILLING_LARGE] = "a large number, which was kinder to it",
                                         [FILLING_PATTERN] =
                                             "a value that is not 0, which was kinder to it"};
    const char *memory = faults_find(evidence->faults, FINDING_UNINITIALISED) ? "unset variables"
                         : faults_find(evidence->faults, FINDING_OUT_OF_BOUNDS)
                             ? "the memory beside your arrays"
                             : "the unset bytes of your records";

    explain_add(findings, FINDING_NOTE, NULL, "your output was judged with %s starting as %s",
                memory, values[evidence->filling]);
}

void explain_memory(const struct evidence *evidence, struct findings *findings)
{
    size_t shown[FINDING_KIND_COUNT] = {0};

    for (size_t i = 0; i < evidence->examples.fault_count; i++) {
        const struct example *example = &evidence->examples.of_faults[i];
        enum finding_kind kind = fault_kind(&example->fault);

        if (shown[kind] < (kind == FINDING_OUT_OF_BOUNDS ? OVERRUNS_SHOWN : SHOWN_FOR_KIND))
            add_finding(evidence, example, shown[kind] == 0 && kind != FINDING_NOTE, findings);
        shown[kind]++;
    }
    if (evidence->filling != FILLING_NONE)
        add_note_of_filling(evidence, findings);
}
