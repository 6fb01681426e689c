/* Edits of the text that is printed. */
#include <ctype.h>
#include <stdlib.h>

#include "source/edits/proposer.h"

#define EXACTLY "Print exactly the text that the statement gives, and nothing else."

static const struct claim_rule wrong_text = {
    RANK_TEXT, NULL, "the text that this prints is not the one that is asked for",
    EXACTLY,   NULL, true};

/* Each is a piece of a string, then what may take its place. */
static const char *const swaps[][2] = {
    {"\\n", " |\\n\\n|"},
    {" \\n", "\\n"},
    {" ", "\\n|\\t|  |"},
    {"\\t", " |"},
    {":", ": |"},
    {",", ", | |\\n|"},
    {".", ""},
    {"%", " %"},
    {"%d", "%02d"},
    {"%f", "%.1f|%.2f|%.3f|%.4f|%g"},
    {"%lf", "%.1f|%.2f|%.3f|%.4f"},
    {"%2", "%.2|%02"},
    {".1", ".2"},
    {".2", ".1|.3|.4|"},
    {".3", ".2|.4"},
    {".4", ".2|.3"},
};

/* "The sum is %d.\n" becomes "%d\n". */
static void drop_words(struct proposer *p, const struct c_node *it, struct bytes inside)
{
    struct buf bare = {0};

    for (size_t i = 0; i < inside.len; i++) {
        size_t len = inside.data[i] == '%' ? strspn(inside.data + i + 1, "0123456789.l") + 2 : 0;

        if (len && i + len <= inside.len && isalpha((unsigned char)inside.data[i + len - 1]))
            buf_printf(&bare, "%s%.*s", bare.len ? " " : "", (int)len, inside.data + i);
    }
    buf_add_string(&bare, "\\n");
    if (bare.len > strlen("\\n"))
        propose(p, &wrong_text, it, inside, bare.data, NULL);
    buf_release(&bare);
}

static void change_string(struct proposer *p, const struct c_node *it, struct bytes inside)
{
    enum { LONGEST = 200 };

    propose(p, &wrong_text, it, bytes_slice(inside, inside.len, 0), "\\n| |.", NULL);
    propose(p, &wrong_text, it, bytes_slice(inside, 0, 0), "\\n", NULL);
    drop_words(p, it, inside);
    for (size_t i = 0; i < inside.len && i < LONGEST; i += inside.data[i] == '\\' ? 2 : 1) {
        struct bytes rest = bytes_slice(inside, i, inside.len);
        int letter = (unsigned char)rest.data[0];
        /* A space between two words is seldom the mistake, and there are many. */
        bool parts_words = i && isalpha((unsigned char)rest.data[-1]) && letter == ' ' &&
                           isalpha((unsigned char)rest.data[1]);

        for (size_t swap = 0; swap < COUNT_OF(swaps) && !parts_words; swap++)
            if (bytes_start_with(rest, swaps[swap][0]))
                propose(p, &wrong_text, it, bytes_slice(rest, 0, strlen(swaps[swap][0])),
                        swaps[swap][1], NULL);
        if (isalpha(letter) && (i == 0 || inside.data[i - 1] == ' '))
            propose(p, &wrong_text, it, bytes_slice(rest, 0, 1),
                    (char[]){(char)(isupper(letter) ? tolower(letter) : toupper(letter)), '\0'},
                    NULL);
    }
}

/* In `for (...; i < n; i++)`, the last item needs no separator after it. */
static void drop_last_separator(struct proposer *p, const struct c_node *it, struct bytes inside)
{
    static const struct claim_rule separator = {
        RANK_TEXT,
        NULL,
        "what this prints after the last item is not what is asked for",
        "Compare the end of each line with the expected one.",
        NULL,
        false};
    static const char *const separators[] = {", ", " ", "\\t", ","};
    const struct c_node *loop = c_within(it, C_LOOP);

    if (!loop || !c_is(p->tree, loop->condition, C_BINARY, "< <= > >= !=") ||
        !c_is(p->tree, loop->step, C_UNARY, "++ --") || memchr(inside.data, '$', inside.len) ||
        memchr(inside.data, '|', inside.len))
        return;
    for (size_t i = 0; i < COUNT_OF(separators); i++) {
        struct c_node bound = {.span = {loop->condition->at, loop->condition->span.end}};

        if (!bytes_end_with(inside, separators[i]))
            continue;
        char *choice = xasprintf("$1 %c 1 $2 ? $$ : \"%.*s", text_at(p, loop->step->at).data[0],
                                 (int)(inside.len - strlen(separators[i])), inside.data);
        replace_printf(&choice, "%s\"|%s\\n\"", choice, choice);
        propose(p, &separator, it, text_of(p, it), choice, loop->condition->left, &bound);
        free(choice);
    }
}

void propose_text(struct proposer *p, const struct c_node *it)
{
    static const struct claim_rule unended = {RANK_TEXT, NULL, "no newline is printed after this",
                                              EXACTLY,   NULL, false};

    if (it->kind == C_CONSTANT && it->type.levels && it->span.end == it->at + 1 &&
        text_of(p, it).len >= 2 && !c_is(p->tree, it->parent, C_CALL, "scanf")) {
        struct bytes inside = bytes_slice(text_of(p, it), 1, text_of(p, it).len - 2);

        change_string(p, it, inside);
        drop_last_separator(p, it, inside);
    }
    if (it->kind == C_LOOP && it->parent->kind == C_BLOCK &&
        c_find(p->tree, it->span, C_CALL, PRINT_CALLS))
        propose_after(p, &unended, it, "printf(\"\\n\");", NULL);
}
