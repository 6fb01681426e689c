#include "source/literals.h"

#include <stdlib.h>

#include "base/text.h"
#include "source/c_tokens.h"

/* Escapes by number are rare in text, and stay as they are written. */
static void literal_add_text(struct buf *out, struct bytes quoted)
{
    static const char letters[] = "ntrba\\\"'?", meanings[] = "\n\t\r\b\a\\\"'?";

    for (size_t i = 1; i + 1 < quoted.len; i++) {
        const char *escape = quoted.data[i] == '\\' && quoted.data[i + 1]
                                 ? strchr(letters, quoted.data[i + 1])
                                 : NULL;

        buf_add_char(out, *(escape ? &meanings[escape - letters] : &quoted.data[i]));
        i += escape != NULL;
    }
}

/* It gives up where a block or a branch ends, since what comes after may not run next. */
static bool read_comes_next(const struct c_tokens *tokens, size_t from)
{
    static const char reads[] = "scanf getchar fgets gets getc fgetc fscanf getline";
    static const char ends[] = "printf puts putchar fputs fprintf } return else break";

    for (size_t i = from; i < tokens->count && !c_token_is_one_of(tokens, i, ends); i++)
        if (c_token_is_one_of(tokens, i, reads))
            return true;
    return false;
}

static void add_file(struct literals *literals, const struct file *file)
{
    enum { MOST_LITERALS = 500 };
    struct c_tokens tokens = c_tokenise(buf_bytes(&file->contents));

    for (size_t i = 2; i < tokens.count && literals->count < MOST_LITERALS; i++) {
        const struct c_token *token = &tokens.items[i];

        if (token->kind != C_STRING || c_token_is(&tokens, i - 1, "include") ||
            c_token_is(&tokens, i - 2, "scanf"))
            continue;
        struct literal *literal = APPEND(literals->items, literals->count);
        bool adds_newline = c_token_is(&tokens, i - 2, "puts");

        literal->place = place_at(file->path, token->line, 0);
        literal_add_text(&literal->text, token->text);
        while (i + 1 < tokens.count && tokens.items[i + 1].kind == C_STRING)
            literal_add_text(&literal->text, tokens.items[++i].text);
        buf_add_string(&literal->text, adds_newline ? "\n" : "");
        literal->before_read = token->depth > 0 && read_comes_next(&tokens, i);
    }
    free(tokens.items);
}

struct literals literals_of(const struct files *files)
{
    struct literals literals = {0};

    for (size_t i = 0; i < files->count; i++)
        add_file(&literals, &files->items[i]);
    return literals;
}

bool literals_hold(const struct literals *literals, struct bytes word)
{
    for (size_t i = 0; i < literals->count; i++)
        if (text_holds_word(buf_bytes(&literals->items[i].text), word))
            return true;
    return false;
}

void literals_release(struct literals *literals)
{
    for (size_t i = 0; i < literals->count; i++)
        buf_release(&literals->items[i].text);
    free(literals->items);
    *literals = (struct literals){0};
}
