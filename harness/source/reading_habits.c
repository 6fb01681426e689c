#include "source/reading_habits.h"

#include <stdlib.h>

enum read_kind { NO_READ, READS_VALUE, READS_CHARACTER, READS_LINE };

/* Without its quotes; empty unless the token at `index` starts a call of scanf. */
static struct bytes format_at(const struct c_tokens *tokens, size_t index)
{
    if (!c_token_is(tokens, index, "scanf") || index + 2 >= tokens->count ||
        tokens->items[index + 2].kind != C_STRING || tokens->items[index + 2].text.len < 2)
        return bytes_of("");
    return bytes_slice(tokens->items[index + 2].text, 1, tokens->items[index + 2].text.len - 2);
}

static bool has_argument_stdin(const struct c_tokens *tokens, size_t call)
{
    for (size_t i = call; i < tokens->count && !c_token_is(tokens, i, ";"); i++)
        if (c_token_is(tokens, i, "stdin"))
            return true;
    return false;
}

static enum read_kind read_at(const struct c_tokens *tokens, size_t index)
{
    struct bytes format = format_at(tokens, index);
    size_t letter = 1;

    while (letter < format.len && format.data[letter] >= '0' && format.data[letter] <= '9')
        letter++;
    if (bytes_start_with(format, "%c") || bytes_start_with(format, "%*c") ||
        c_token_is(tokens, index, "getchar") ||
        ((c_token_is(tokens, index, "getc") || c_token_is(tokens, index, "fgetc")) &&
         has_argument_stdin(tokens, index)))
        return READS_CHARACTER;
    if ((bytes_start_with(format, "%") && letter < format.len && format.data[letter] == '[') ||
        c_token_is(tokens, index, "gets") ||
        (c_token_is(tokens, index, "fgets") && has_argument_stdin(tokens, index)))
        return READS_LINE;
    return format.len ? READS_VALUE : NO_READ;
}

static bool stops_before_newline(struct bytes format)
{
    return format.len > 1 && !bytes_end_with(format, "\\n") && !bytes_end_with(format, "c") &&
           !bytes_end_with(format, " ");
}

/* A read that is followed at once by another, or by a test for '\n', may be there to skip it. */
static bool may_be_meant(const struct c_tokens *tokens, size_t read)
{
    enum { NEARBY = 30 };
    enum read_kind kind = read_at(tokens, read);

    for (size_t i = 0; kind == READS_CHARACTER && i < tokens->count; i++)
        if (c_token_is(tokens, i, "'\\n'"))
            return true;
    for (size_t i = read + 1; i < tokens->count && i < read + NEARBY; i++)
        if (read_at(tokens, i) >= READS_CHARACTER)
            return true;
    return bytes_start_with(format_at(tokens, read), "%*") ||
           (!c_token_is(tokens, read, "scanf") && kind == READS_CHARACTER &&
            !c_token_is(tokens, read - 1, "="));
}

struct unread_newline reading_leaves_newline(struct bytes source)
{
    struct c_tokens tokens = c_tokenise(source);
    struct unread_newline found = {0};

    for (size_t i = 0; i < tokens.count && !found.read_line; i++) {
        enum read_kind kind = read_at(&tokens, i);
        bool flushes = c_token_is(&tokens, i, "fflush");

        /* A function of the student's own, called in between, may skip the line. */
        bool calls_other = tokens.items[i].kind == C_WORD && c_token_is(&tokens, i + 1, "(") &&
                           c_token_is(&tokens, i + 2, ")") && kind == NO_READ;
        if ((flushes || c_token_is(&tokens, i, "rewind")) && c_token_is(&tokens, i + 2, "stdin")) {
            found.flush_line = tokens.items[i].line;
            found.flush_name = flushes ? "fflush" : "rewind";
        } else if (kind >= READS_CHARACTER && found.scanf_line &&
                   (found.flush_line || !may_be_meant(&tokens, i))) {
            found.read_line = tokens.items[i].line;
            found.by_scanf = c_token_is(&tokens, i, "scanf");
        } else if (kind != NO_READ || calls_other || tokens.items[i].depth == 0) {
            found = (struct unread_newline){
                .scanf_line =
                    stops_before_newline(format_at(&tokens, i)) ? tokens.items[i].line : 0};
        }
    }
    free(tokens.items);
    return found.read_line ? found : (struct unread_newline){0};
}

bool reading_takes_one_line(const struct c_tokens *tokens, size_t line)
{
    struct c_span read = statement_on_line(tokens, line);
    struct c_loop loop = statement_loop_around(tokens, line, line);

    if (!loop.line)
        return c_token_is(tokens, read.first, "fgets");
    return c_span_has(tokens, read, "getchar") && c_span_has(tokens, loop.condition, "'\\n'") &&
           !c_span_has(tokens, loop.condition, "|| ==") &&
           !statement_loop_around(tokens, loop.first_line - 1, loop.last_line).line;
}

static bool tests_a_flag(const struct c_tokens *tokens, struct c_span condition)
{
    for (size_t at = condition.first; at < condition.end; at++)
        if (tokens->items[at].kind == C_WORD &&
            (at == condition.first || c_token_is_one_of(tokens, at - 1, "&& !")) &&
            (at + 1 == condition.end || c_token_is(tokens, at + 1, "&&")))
            return true;
    return false;
}

bool reading_stops_on_purpose(const struct c_tree *tree)
{
    for (const struct c_statement *it = tree->items; it < tree->items + tree->count; it++)
        if (it->kind == C_LOOP && c_span_has(&tree->tokens, it->span, READ_CALLS) &&
            (c_span_has(&tree->tokens, it->span, "break return") ||
             tests_a_flag(&tree->tokens, it->condition)))
            return true;
    return false;
}

size_t reading_takes_space(struct bytes source)
{
    struct c_tokens tokens = c_tokenise(source);
    size_t line = 0;
    bool after_number = false;

    for (size_t at = 0; at < tokens.count && !line; at++) {
        struct bytes format = format_at(&tokens, at);

        if ((after_number && bytes_start_with(format, "%c")) || bytes_find(format, "d%c") ||
            bytes_find(format, "f%c"))
            line = tokens.items[at].line;
        if (read_at(&tokens, at) != NO_READ)
            after_number = bytes_end_with(format, "d") || bytes_end_with(format, "f");
    }
    free(tokens.items);
    return line;
}

bool reading_takes_one_word(const struct c_tree *tree)
{
    const struct c_statement *last = NULL;

    for (const struct c_statement *it = tree->items; it < tree->items + tree->count; it++)
        if (it->kind == C_SIMPLE && c_span_has(&tree->tokens, it->span, READ_CALLS))
            last = it;
    if (!last || c_statement_within(last, C_LOOP))
        return false;

    struct bytes format = format_at(&tree->tokens, last->span.first);
    return bytes_end_with(format, "s") && bytes_find(format, "%");
}

bool reading_keeps_character_in(const struct c_tokens *tokens, size_t name)
{
    bool is_read = false;

    for (size_t at = 0; at + 2 < tokens->count; at++) {
        if (!c_tokens_alike(tokens, at, name) ||
            !c_token_is_one_of(tokens, at + 1, "= += -= *= /= %="))
            continue;
        if (!c_token_is_one_of(tokens, at + 2, "getchar getc fgetc") ||
            !c_token_is_one_of(tokens, statement_closing(tokens, at + 3) + 1, "; , )"))
            return false;
        is_read = true;
    }
    return is_read;
}

struct char_array reading_smallest_array(struct bytes source)
{
    enum { SMALLEST = 8, LONGEST_NUMBER = 9 };
    struct c_tokens tokens = c_tokenise(source);
    struct char_array smallest = {0};
    bool declares = false;

    for (size_t at = 0; at + 3 < tokens.count; at++) {
        declares = c_token_is(&tokens, at, "char") ||
                   (declares && !c_token_is_one_of(&tokens, at, "; ) * ("));
        if (!declares || !c_token_is(&tokens, at + 1, "[") || !c_token_is(&tokens, at + 3, "]") ||
            c_token_is(&tokens, at + 4, "[") || tokens.items[at].kind != C_WORD)
            continue;

        struct bytes number = c_token_meaning(&tokens, &tokens.items[at + 2])->text;
        char *digits = xstrndup(number.data, bytes_slice(number, 0, LONGEST_NUMBER).len);
        size_t size = strtoul(digits, NULL, 10);
        if (size >= SMALLEST && (!smallest.size || size < smallest.size))
            smallest = (struct char_array){tokens.items[at].text, size};
        free(digits);
    }
    free(tokens.items);
    return smallest;
}
