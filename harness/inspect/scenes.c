#include "inspect/scenes.h"

#include <stdlib.h>

#include "base/text.h"
#include "inspect/values.h"

enum {
    MOST_VALUES = 6,
    MOST_CALLS = 4,
    MOST_NAMES = 100,
    LONGEST_PATH = 40, /* in tokens */
    LONGEST_TEXT = 120,
    LONGEST_ARGUMENT = 24,
};

struct reader {
    const struct pause *pause;
    const struct frame *frame;
    const struct c_tree *tree;
};

static bool evaluate(const struct reader *reader, const struct c_node *it, int64_t *value);

/* A variable, or an element, a member or the target of one. */
static bool locate(const struct reader *reader, const struct c_node *it, struct object *object)
{
    const struct c_tokens *tokens = &reader->tree->tokens;
    struct bytes name = tokens->items[it->at].text;
    Dwarf_Die variable;
    int64_t index;

    if (it->kind == C_NAME) {
        if (!variable_find(reader->pause->info, reader->frame, name, &variable) ||
            !object_of(reader->pause, reader->frame, &variable, object))
            return false;
        if (c_token_is(tokens, it->at + 1, "["))
            object_find_array(object);
        return true;
    }
    if (!it->left || c_next_part(reader->tree, it->left) != it ||
        it->span.end - it->span.first > LONGEST_PATH || !locate(reader, it->left, object))
        return false;
    if (it->kind == C_INDEX)
        return evaluate(reader, it->right, &index) && object_element(object, index, object);
    if (!c_token_is(tokens, it->at - 1, ".") && !object_element(object, 0, object))
        return false;
    return it->kind != C_MEMBER || object_member(object, name, object);
}

static bool calculate(char sign, int64_t left, int64_t right, int64_t *value)
{
    if (sign == '+')
        return !__builtin_add_overflow(left, right, value);
    if (sign == '-')
        return !__builtin_sub_overflow(left, right, value);
    if (sign == '*')
        return !__builtin_mul_overflow(left, right, value);
    *value = right <= 0 ? 0 : sign == '/' ? left / right : left % right;
    return right > 0;
}

/* Arithmetic on whole numbers: an index such as `n - i - 1`. */
static bool evaluate(const struct reader *reader, const struct c_node *it, int64_t *value)
{
    const struct c_tree *tree = reader->tree;
    struct object object;
    int64_t left, right;

    if (!(it = c_bare(it)))
        return false;

    const struct c_token *token = c_token_meaning(&tree->directives, &tree->tokens.items[it->at]);
    if (c_is(tree, it, C_BINARY, "+ - * / %"))
        return evaluate(reader, it->left, &left) && evaluate(reader, it->right, &right) &&
               calculate(token->text.data[0], left, right, value);
    if (token->kind != C_NUMBER || it->kind == C_UNKNOWN)
        return locate(reader, it, &object) && object_kind(&object) == OBJECT_NUMBER &&
               object_integer(&object, value);

    char *rest;
    *value = strtoll(token->text.data, &rest, 0);
    return rest == token->text.data + token->text.len;
}

/* getchar's result is kept in an int, and a beginner does not know that 48 is '0'. */
static void add_character_read(const struct c_tree *tree, const struct c_node *it, struct buf *text)
{
    char *rest;
    long code = strtol(buf_string(text), &rest, 10);

    if (!*rest && c_keeps_character(tree, it))
        value_add_as_character(text, code);
}

/* Returns the value's text, or NULL if there is none to show or it is unset. */
static const char *add_value(const struct reader *reader, const struct c_node *it,
                             const struct object *object, struct scene *scene)
{
    char *name = c_span_quote(&reader->tree->tokens, it->span);
    struct buf text = {0};
    size_t i = 0;

    while (i < scene->value_count && strcmp(scene->values[i].name, name) != 0)
        i++;
    enum probe_byte state =
        i == scene->value_count && i < MOST_VALUES ? value_text(object, &text) : BYTE_FOREIGN;
    if (state == BYTE_SET)
        add_character_read(reader->tree, it, &text);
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
static void add_path(const struct reader *reader, const struct c_node *name, struct scene *scene)
{
    const struct c_tree *tree = reader->tree;
    const struct c_node *whole = name, *reached = name;
    struct object variable, object, part;
    unsigned char bytes[LARGEST_SCALAR];
    size_t size;

    if (!locate(reader, name, &variable))
        return;
    for (object = variable; c_next_part(tree, whole); whole = whole->parent) {
        if (reached == whole && locate(reader, whole->parent, &part)) {
            reached = whole->parent;
            object = part;
        }
    }
    enum c_use use = c_use_of(tree, whole);
    bool is_read = use == C_READ || (use == C_UPDATED && whole->parent->kind == C_ASSIGNMENT);
    bool is_unset = object_read(&object, bytes, &size) == BYTE_UNSET;
    bool stopped_at_pointer = reached != whole && (is_null(&object) || is_unset);
    if (!is_read && !stopped_at_pointer)
        return;

    /* A short array says more than one element of it. */
    if (is_read && c_token_is(&tree->tokens, name->at + 1, "[")) {
        const char *all = add_value(reader, name, &variable, scene);

        if ((reached != whole && !stopped_at_pointer) ||
            (all && !strstr(all, "...") && reached->kind == C_INDEX && !is_unset))
            return;
    }
    add_value(reader, reached, &object, scene);
}

void scene_add_values(const struct pause *pause, size_t frame, struct c_span span,
                      struct scene *scene)
{
    struct reader reader = {pause, &pause->frames[frame],
                            debug_tree(pause->info, &pause->frames[frame].place)};
    size_t names = 0;

    EACH_NODE (it, reader.tree)
        if (it->kind == C_NAME && c_span_holds(span, it->at) && names++ < MOST_NAMES)
            add_path(&reader, it, scene);
}

/* A parameter shows only its name if its value is long, an address, or may have changed since. */
static char *call_text(const struct pause *pause, const struct frame *frame)
{
    struct variables parameters = variables_of(frame->function, true);
    const struct c_tree *tree = debug_tree(pause->info, &frame->place);
    const struct c_node *function = c_function_named(tree, bytes_of(frame->function->name));
    struct buf text = {0}, value = {0};
    struct object object;

    buf_printf(&text, "%s(", frame->function->name);
    for (size_t i = 0; i < parameters.count && text.len < LONGEST_TEXT; i++) {
        const struct c_node *declaration = function ? c_item(function->left, i) : NULL;

        buf_printf(&text, "%s%s", i ? ", " : "", variable_name(&parameters.items[i]));
        buf_set_len(&value, 0);
        if (declaration && !c_change(tree, function->span, declaration->left) &&
            object_of(pause, frame, &parameters.items[i], &object) &&
            value_text(&object, &value) == BYTE_SET && value.len <= LONGEST_ARGUMENT)
            buf_printf(&text, " = %s", buf_string(&value));
    }
    buf_add_char(&text, ')');

    char *printable = text_printable_line(buf_bytes(&text), LONGEST_TEXT);
    buf_release(&text);
    buf_release(&value);
    free(parameters.items);
    return printable;
}

void scene_take(const struct pause *pause, size_t frame, struct scene *scene)
{
    scene_release(scene);
    if (frame >= pause->frame_count)
        return;
    scene->place = pause->frames[frame].place;
    scene_add_values(pause, frame,
                     c_span_of_line(debug_tree(pause->info, &scene->place), scene->place.line),
                     scene);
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
