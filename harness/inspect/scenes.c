#include "inspect/scenes.h"

#include <stdlib.h>

#include "base/text.h"
#include "inspect/values.h"
#include "source/reading_habits.h"

enum {
    MOST_VALUES = 6,
    MOST_CALLS = 4,
    MOST_TOKENS = 400,
    LONGEST_INDEX = 16, /* in tokens */
    LONGEST_NAME = 60,
    LONGEST_TEXT = 120,
    LONGEST_ARGUMENT = 24,
};

struct reader {
    const struct pause *pause;
    const struct frame *frame;
    const struct c_tokens *tokens;
};

/* A variable and as much of what follows it, in [], . and ->, as could be followed. */
struct path {
    struct c_span span;
    size_t whole_end; /* past all that follows it */
    struct object variable, object;
};

struct c_tokens tokens_at(const struct debug_info *info, const struct place *place)
{
    const struct file *file = files_find(info->files, place->file);

    return file ? c_tokenise(buf_bytes(&file->contents)) : (struct c_tokens){0};
}

static bool follow_path(const struct reader *reader, size_t at, struct path *path);

static bool read_sum(const struct reader *reader, struct c_span span, int64_t *sum);

static bool read_operand(const struct reader *reader, size_t *at, int64_t *value)
{
    const struct c_token *token = c_token_meaning(reader->tokens, &reader->tokens->items[*at]);
    struct c_span inside = {*at + 1, 0};
    struct path path;

    if (c_token_is(reader->tokens, *at, "(")) {
        inside.end = statement_closing(reader->tokens, *at);
        *at = inside.end + 1;
        return read_sum(reader, inside, value);
    }
    if (token->kind == C_NUMBER) {
        char *digits = xstrndup(token->text.data, token->text.len), *rest;

        *value = strtoll(digits, &rest, 0);
        bool is_plain = !*rest;
        free(digits);
        ++*at;
        return is_plain;
    }
    if (!follow_path(reader, *at, &path) || path.span.end != path.whole_end)
        return false;
    *at = path.span.end;
    return object_kind(&path.object) == OBJECT_NUMBER && object_integer(&path.object, value);
}

static bool read_product(const struct reader *reader, size_t *at, int64_t *product)
{
    bool known = read_operand(reader, at, product);
    int64_t factor;

    while (known && c_token_is_one_of(reader->tokens, *at, "* / %")) {
        char sign = reader->tokens->items[(*at)++].text.data[0];

        known = *at < reader->tokens->count && read_operand(reader, at, &factor) &&
                (sign == '*' ? !__builtin_mul_overflow(*product, factor, product) : factor > 0);
        if (known && sign != '*')
            *product = sign == '/' ? *product / factor : *product % factor;
    }
    return known;
}

/* Arithmetic on whole numbers: an index such as `n - i - 1`. */
static bool read_sum(const struct reader *reader, struct c_span span, int64_t *sum)
{
    bool subtracts = false;
    int64_t term;

    *sum = 0;
    for (size_t at = span.first; at < span.end && span.end - span.first <= LONGEST_INDEX; at++) {
        if (!read_product(reader, &at, &term) ||
            (subtracts ? __builtin_sub_overflow(*sum, term, sum)
                       : __builtin_add_overflow(*sum, term, sum)))
            return false;
        subtracts = c_token_is(reader->tokens, at, "-");
        if (!c_token_is_one_of(reader->tokens, at, "+ -"))
            return at == span.end;
    }
    return false;
}

static bool follow_path(const struct reader *reader, size_t at, struct path *path)
{
    const struct c_tokens *tokens = reader->tokens;
    Dwarf_Die variable;

    if (!tokens->items || tokens->items[at].kind != C_WORD || c_token_is(tokens, at - 1, ".") ||
        c_token_is(tokens, at - 1, "->") ||
        !variable_find(reader->pause->info, reader->frame, tokens->items[at].text, &variable) ||
        !object_of(reader->pause, reader->frame, &variable, &path->variable))
        return false;
    if (c_token_is(tokens, at + 1, "["))
        object_find_array(&path->variable);
    path->object = path->variable;
    path->span = (struct c_span){at, at + 1};
    for (size_t next = path->whole_end = at + 1; next + 1 < tokens->count; path->whole_end = next) {
        bool followed = path->span.end == next, arrow = c_token_is(tokens, next, "->");
        struct object part = path->object;
        int64_t index;

        if (c_token_is(tokens, next, "[")) {
            struct c_span inside = {next + 1, statement_closing(tokens, next)};

            followed =
                followed && read_sum(reader, inside, &index) && object_element(&part, index, &part);
            next = inside.end + 1;
        } else if (arrow || c_token_is(tokens, next, ".")) {
            followed = followed && (!arrow || object_element(&part, 0, &part)) &&
                       object_member(&part, tokens->items[next + 1].text, &part);
            next += 2;
        } else {
            break;
        }
        if (followed) {
            path->object = part;
            path->span.end = next;
        }
    }
    return true;
}

/* getchar's result is kept in an int, and a beginner does not know that 48 is '0'. */
static void add_character_read(const struct reader *reader, struct c_span span, struct buf *text)
{
    char *rest;
    long code = strtol(buf_string(text), &rest, 10);

    if (*rest || span.end != span.first + 1 || (code != '\n' && (code < ' ' || code > '~')) ||
        !reading_keeps_character_in(reader->tokens, span.first))
        return;
    buf_add_string(text, " (");
    value_add_character(text, (char)code);
    buf_add_char(text, ')');
}

/* Returns the value's text, or NULL if there is none to show or it is unset. */
static const char *add_value(const struct reader *reader, struct c_span span,
                             const struct object *object, struct scene *scene)
{
    char *name =
        text_printable_line(c_tokens_span(reader->tokens, span.first, span.end - 1), LONGEST_NAME);
    struct buf text = {0};
    size_t i = 0;

    while (i < scene->value_count && strcmp(scene->values[i].name, name) != 0)
        i++;
    enum probe_byte state =
        i == scene->value_count && i < MOST_VALUES ? value_text(object, &text) : BYTE_FOREIGN;
    if (state == BYTE_SET)
        add_character_read(reader, span, &text);
    if (state == BYTE_FOREIGN)
        free(name);
    else
        *APPEND(scene->values, scene->value_count) = (struct value){
            name, state == BYTE_SET ? text_printable_line(buf_bytes(&text), LONGEST_TEXT) : NULL};
    buf_release(&text);
    return i < scene->value_count ? scene->values[i].text : NULL;
}

static bool is_null(const struct object *object)
{
    int64_t value;

    return object_kind(object) == OBJECT_POINTER && object_integer(object, &value) && !value;
}

/* What the line is about to assign, or has stepped already, would only mislead. */
static void add_path(const struct reader *reader, struct path *path, struct scene *scene)
{
    const struct c_tokens *tokens = reader->tokens;
    size_t at = path->span.first;
    bool is_whole = path->span.end == path->whole_end;
    bool is_starred = c_token_is(tokens, at - 1, "*") && statement_is_unary(tokens, at - 1);
    enum c_use use = statement_use_of(tokens, (struct c_span){at - is_starred, path->whole_end});
    unsigned char bytes[LARGEST_SCALAR];
    size_t size;

    if (is_starred && is_whole && use == C_READ && object_element(&path->object, 0, &path->object))
        path->span.first--;
    bool stopped_at_pointer =
        (!is_whole || (is_starred && path->span.first == at)) &&
        (is_null(&path->object) || object_read(&path->object, bytes, &size) == BYTE_UNSET);
    if (use != C_READ && !stopped_at_pointer)
        return;

    /* A short array says more than one element of it. */
    if (c_token_is(tokens, at + 1, "[") && use == C_READ) {
        const char *whole = add_value(reader, (struct c_span){at, at + 1}, &path->variable, scene);

        if ((!is_whole && !stopped_at_pointer) ||
            (whole && !strstr(whole, "...") && c_token_is(tokens, path->span.end - 1, "]") &&
             object_read(&path->object, bytes, &size) != BYTE_UNSET))
            return;
    }
    add_value(reader, path->span, &path->object, scene);
}

static bool is_declared_here(const struct reader *reader, size_t at)
{
    const struct c_tokens *tokens = reader->tokens;
    const struct c_token *token = &tokens->items[at];
    Dwarf_Die variable;
    int line = 0;

    for (size_t i = at; i-- && tokens->items[i].line == token->line;)
        if (bytes_equal(tokens->items[i].text, token->text))
            return false;
    return variable_find(reader->pause->info, reader->frame, token->text, &variable) &&
           dwarf_decl_line(&variable, &line) == 0 && (size_t)line == token->line;
}

void scene_add_values(const struct pause *pause, size_t frame, const struct c_tokens *tokens,
                      struct c_span span, struct scene *scene)
{
    struct reader reader = {pause, &pause->frames[frame], tokens};
    struct path path;

    for (size_t at = span.first; at < span.end && at - span.first < MOST_TOKENS; at++) {
        if (c_token_is(tokens, at, "sizeof") && c_token_is(tokens, at + 1, "("))
            at = statement_closing(tokens, at + 1);
        else if (follow_path(&reader, at, &path) && !is_declared_here(&reader, at))
            add_path(&reader, &path, scene);
    }
}

static struct c_span body_of(const struct c_tokens *tokens, const char *name)
{
    struct c_functions functions = c_functions_find(tokens);
    struct c_span body = {0, tokens->count};

    for (size_t i = 0; i < functions.count; i++)
        if (c_token_is(tokens, functions.items[i].name, name))
            body = (struct c_span){functions.items[i].open, functions.items[i].close};
    free(functions.items);
    return body;
}

/* A parameter shows only its name if its value is long, an address, or may have changed since. */
static char *call_text(const struct pause *pause, const struct frame *frame)
{
    struct variables parameters = variables_of(frame->function, true);
    struct c_tokens tokens = tokens_at(pause->info, &frame->place);
    struct c_span body = body_of(&tokens, frame->function->name);
    struct buf text = {0}, value = {0};
    struct object object;

    buf_printf(&text, "%s(", frame->function->name);
    for (size_t i = 0; i < parameters.count && text.len < LONGEST_TEXT; i++) {
        const char *name = variable_name(&parameters.items[i]);

        buf_printf(&text, "%s%s", i ? ", " : "", name);
        buf_set_len(&value, 0);
        if (!statement_changes(&tokens, body, name) &&
            object_of(pause, frame, &parameters.items[i], &object) &&
            value_text(&object, &value) == BYTE_SET && value.len <= LONGEST_ARGUMENT)
            buf_printf(&text, " = %s", buf_string(&value));
    }
    buf_add_char(&text, ')');

    char *printable = text_printable_line(buf_bytes(&text), LONGEST_TEXT);
    buf_release(&text);
    buf_release(&value);
    free(parameters.items);
    free(tokens.items);
    return printable;
}

void scene_take(const struct pause *pause, size_t frame, struct scene *scene)
{
    scene_release(scene);
    if (frame >= pause->frame_count)
        return;
    scene->place = pause->frames[frame].place;

    struct c_tokens tokens = tokens_at(pause->info, &scene->place);
    scene_add_values(pause, frame, &tokens, statement_on_line(&tokens, scene->place.line), scene);
    free(tokens.items);
    for (size_t i = frame; i < pause->frame_count && scene->call_count < MOST_CALLS; i++) {
        bool has_caller = i + 1 < pause->frame_count;

        if (!has_caller && strcmp(pause->frames[i].function->name, "main") == 0)
            break;
        struct call *call = APPEND(scene->calls, scene->call_count);
        call->text = call_text(pause, &pause->frames[i]);
        if (has_caller)
            call->place = pause->frames[i + 1].place;
    }
}
