#include "source/check_outline.h"

#include <stdlib.h>

#include "source/c_items.h"

static void blank(struct buf *source, const struct c_tokens *tokens, size_t first, size_t last)
{
    for (size_t i = first; i <= last; i++) {
        struct bytes text = tokens->items[i].text;
        char *start = source->data + (text.data - source->data);

        for (char *at = start; at < start + text.len; at++)
            *at = *at == '\n' ? '\n' : ' ';
    }
}

void check_outline_empty_tests(struct buf *source)
{
    struct c_tokens tokens = c_tokenise_code(buf_bytes(source));
    struct c_item item;

    for (size_t next = 0; c_next_item(&tokens, &next, &item);)
        if (item.body && c_token_is(&tokens, item.name, "START_TEST"))
            blank(source, &tokens, item.body + 1, item.last - 1);
    free(tokens.items);
}

static bool names_tests(const struct c_tokens *tokens, const struct c_item *item)
{
    for (size_t i = item->first; item->body && i <= item->last; i++) {
        struct bytes word = tokens->items[i].text;

        if (bytes_start_with(word, "tcase_add") || bytes_start_with(word, "suite_add") ||
            bytes_start_with(word, "srunner_"))
            return true;
    }
    return false;
}

static bool holds_any(const struct c_tokens *tokens, const struct c_item *item, const size_t *lines,
                      size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (lines[i] >= tokens->items[item->first].line &&
            lines[i] <= tokens->items[item->last].line)
            return true;
    return false;
}

bool check_outline_cut(struct buf *source, const size_t *lines, size_t count)
{
    struct c_tokens tokens = c_tokenise_code(buf_bytes(source));
    struct c_item item;
    bool has_cut = false;

    for (size_t next = 0; c_next_item(&tokens, &next, &item);) {
        if (!holds_any(&tokens, &item, lines, count) || names_tests(&tokens, &item))
            continue;
        if (item.body && item.body + 1 < item.last)
            blank(source, &tokens, item.body + 1, item.last - 1);
        else
            blank(source, &tokens, item.first, item.last);
        has_cut = true;
    }
    free(tokens.items);
    return has_cut;
}
