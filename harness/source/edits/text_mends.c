#include "source/edits/text_mends.h"

#include <ctype.h>
#include <stdlib.h>

/* Each is a piece of a string, then what may take its place, with `|` between them. */
static const char *const swaps[][2] = {
    {"\\n", "| |\\n\\n"},
    {" \\n", "\\n"},
    {" ", "|\\n|\\t|  "},
    {"\\t", " |"},
    {":", ": |"},
    {",", ", | ||\\n"},
    {".", ""},
    {"'", ""},
    {"%", " %"},
    {"%d", "%02d|%c|%ld|%f|%.2f|%d\\n"},
    {"%f", "%.2f|%.1f|%lf|%d|%g"},
    {"%lf", "%f|%.2lf"},
    {"%c", "%d"},
    {"%2", "%.2|%02"},
    {".2", ".1|.3|"},
    {".1", ".2"},
    {".3", ".2"},
};

static void swap_everywhere(struct mutants *made, const struct c_token *token, struct bytes inside,
                            const char *piece, struct bytes with)
{
    struct buf changed = {0};
    size_t times = 0;

    for (const char *at; (at = bytes_find(inside, piece)); times++) {
        buf_add(&changed, (struct bytes){inside.data, (size_t)(at - inside.data)});
        buf_add(&changed, with);
        inside = bytes_slice(inside, (size_t)(at - inside.data) + strlen(piece), inside.len);
    }
    buf_add(&changed, inside);
    if (times > 1 && !strchr(buf_string(&changed), '|'))
        mutants_add_each(made, "text", token, bytes_slice(token->text, 1, token->text.len - 2),
                         buf_string(&changed));
    buf_release(&changed);
}

/* "The sum is %d.\n" becomes "%d\n". */
static void drop_words(struct mutants *made, const struct c_token *token, struct bytes inside)
{
    struct buf bare = {0};

    for (size_t i = 0; i < inside.len; i++) {
        size_t len = inside.data[i] == '%' ? strspn(inside.data + i + 1, "0123456789.l") + 2 : 0;

        if (len && i + len <= inside.len)
            buf_printf(&bare, "%s%.*s", bare.len ? " " : "", (int)len, inside.data + i);
    }
    buf_add_string(&bare, "\\n");
    if (bare.len > strlen("\\n"))
        mutants_add_each(made, "text", token, inside, bare.data);
    buf_release(&bare);
}

void mends_of_string(struct mutants *made, const struct c_token *token)
{
    struct bytes inside = bytes_slice(token->text, 1, token->text.len - 2);

    mutants_add_each(made, "text", token, bytes_slice(inside, inside.len, 0), "\\n| |.");
    mutants_add_each(made, "text", token, bytes_slice(inside, 0, 0), "\\n");
    drop_words(made, token, inside);
    for (size_t i = 0; i < inside.len; i += inside.data[i] == '\\' ? 2 : 1) {
        struct bytes rest = bytes_slice(inside, i, inside.len);
        int letter = (unsigned char)rest.data[0];
        char other_case[] = {(char)(isupper(letter) ? tolower(letter) : toupper(letter)), '\0'};

        for (size_t swap = 0; swap < COUNT_OF(swaps); swap++)
            if (bytes_start_with(rest, swaps[swap][0]))
                mutants_add_each(made, "text", token, bytes_slice(rest, 0, strlen(swaps[swap][0])),
                                 swaps[swap][1]);
        if (isalpha(letter) && (i == 0 || inside.data[i - 1] == ' '))
            mutants_add_each(made, "text", token, bytes_slice(rest, 0, 1), other_case);
    }
    for (size_t swap = 0; swap < COUNT_OF(swaps); swap++) {
        char *choices = xstrdup(swaps[swap][1]), *rest = choices;

        for (const char *choice; (choice = strsep(&rest, "|"));)
            swap_everywhere(made, token, inside, swaps[swap][0], bytes_of(choice));
        free(choices);
    }
}

/* "i + 1 < n" for the nearest `for (...; i < n; i++)` before `at`; NULL if it has another form. */
static char *goes_on_test(const struct c_tokens *tokens, size_t at)
{
    while (at && tokens->items[at].depth && !c_token_is(tokens, at, "for"))
        at--;

    size_t close = c_token_is(tokens, at, "for") ? c_tokens_closing(tokens, at + 1) : 0;
    size_t first = at, second;

    while (first < close && !c_token_is(tokens, first, ";"))
        first++;
    for (second = first + 1; second < close && !c_token_is(tokens, second, ";");)
        second++;
    if (second >= close || second < first + 4 ||
        !c_token_is_one_of(tokens, first + 2, "< <= > >= !="))
        return NULL;

    char *counter = c_tokens_text(tokens, first + 1, first + 1);
    char *bound = c_tokens_text(tokens, first + 2, second - 1);
    bool falls = c_token_is(tokens, second + 1, "--") || c_token_is(tokens, second + 2, "--");
    char *test = xasprintf("%s %c 1 %s", counter, falls ? '-' : '+', bound);

    free(counter);
    free(bound);
    return test;
}

void mends_of_separator(struct mutants *made, const struct c_tokens *tokens, size_t at)
{
    static const char *const separators[] = {", ", " ", "\\t", ","};
    const struct c_token *token = &tokens->items[at];
    struct bytes inside = bytes_slice(token->text, 1, token->text.len - 2);
    char *test = c_token_is(tokens, at - 2, "printf") ? goes_on_test(tokens, at) : NULL;

    for (size_t i = 0; test && !strchr(test, '|') && i < COUNT_OF(separators); i++) {
        if (!bytes_end_with(inside, separators[i]) || bytes_find(inside, "|"))
            continue;
        int kept = (int)(inside.len - strlen(separators[i])), whole = (int)token->text.len;
        char *choices =
            xasprintf("%s ? %.*s : \"%.*s\"|%s ? %.*s : \"%.*s\\n\"", test, whole, token->text.data,
                      kept, inside.data, test, whole, token->text.data, kept, inside.data);
        char *guard = xasprintf("if (%s) ", test);

        mutants_add_each(made, "structure", token, token->text, choices);
        if (!kept)
            mutants_add_each(made, "structure", token,
                             bytes_slice(tokens->items[at - 2].text, 0, 0), guard);
        free(choices);
        free(guard);
    }
    free(test);
}
