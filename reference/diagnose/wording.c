/* What is wrong with the text around right answers. White space is left to the harness. */
#include "reference/diagnose/exhibits.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static const char *const prompts[] = {GRID_PROMPT, MOVES_PROMPT, TARGET_PROMPT};

/* Each is true if some output shows it. */
struct slips {
    bool prompt[COUNT_OF(prompts)];
    bool verdict, extra_text;
};

/* The caller frees the result. */
static char *without_spaces(struct bytes text)
{
    struct buf kept = {0};

    for (size_t i = 0; i < text.len; i++)
        if (text.data[i] && !isspace((unsigned char)text.data[i]))
            buf_add_char(&kept, text.data[i]);
    return buf_detach(&kept);
}

static bool lacks(const char *squeezed_output, struct bytes text)
{
    char *wanted = without_spaces(text);
    bool lacking = !strstr(squeezed_output, wanted);

    free(wanted);
    return lacking;
}

static void find_slips(const struct exhibit *exhibit, struct slips *slips)
{
    struct buf verdict = {0}, whole = {0};
    char *output = without_spaces(exhibit->output);

    answer_write_verdict(&exhibit->expected, &verdict);
    answer_write(&exhibit->expected, &whole);

    char *expected = without_spaces(buf_bytes(&whole));
    for (size_t i = 0; i < COUNT_OF(prompts); i++)
        slips->prompt[i] |= lacks(output, bytes_of(prompts[i]));
    slips->verdict |= lacks(output, buf_bytes(&verdict));
    slips->extra_text |= strlen(output) > strlen(expected);
    free(expected);
    free(output);
    buf_release(&whole);
    buf_release(&verdict);
}

static void list_slips(const struct slips *slips, struct strlist *phrases)
{
    for (size_t i = 0; i < COUNT_OF(prompts); i++) {
        struct bytes prompt = bytes_trim(bytes_of(prompts[i]));

        if (slips->prompt[i])
            strlist_take(phrases, xasprintf("the prompt \"%.*s\" is missing or misspelt",
                                            (int)prompt.len, prompt.data));
    }
    if (phrases->count == COUNT_OF(prompts)) {
        strlist_release(phrases);
        strlist_add(phrases, "all three prompts are missing or misspelt");
    }
    if (slips->verdict)
        strlist_add(phrases, "the last line is not worded as the statement has it");
}

void describe_wording(const struct game_evidence *evidence, struct diagnosis *diagnosis)
{
    struct slips slips = {0};
    struct strlist phrases = {0};

    for (size_t i = 0; i < evidence->count; i++)
        find_slips(&evidence->exhibits[i], &slips);
    list_slips(&slips, &phrases);

    if (phrases.count > 0) {
        char *list = strlist_join(&phrases, ", and ");

        diagnosis->message = xasprintf("Your answers are right, but %s.", list);
        diagnosis->hint = xstrdup("Copy the prompts and the last line from the statement exactly, "
                                  "with their capital letters, colons and full stop.");
        free(list);
    } else if (slips.extra_text) {
        diagnosis->message =
            xstrdup("Your answers are right, but your program prints other text as well.");
        diagnosis->hint = xstrdup("Print only the three prompts, the final grid and the last line. "
                                  "Remove debugging lines, or send them to stderr.");
    }
    strlist_release(&phrases);
}
