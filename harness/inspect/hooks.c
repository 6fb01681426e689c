#include "inspect/hooks.h"

#include <stdlib.h>

#include "base/embedded.h"
#include "base/text.h"
#include "source/c_queries.h"

#define SCAN_CALLS "scanf fscanf sscanf"
#define FILL_CALLS "fgets gets strcpy strncpy strcat strncat sprintf snprintf"
#define STRING_CALLS "printf fprintf puts fputs strlen strcmp strcasecmp strchr strstr atoi atof"

extern const struct embedded_file hook_macros[];

/* A chain such as `a + b + c` nests as deep as it is long. */
enum { DEEPEST_NODE = 200 };
enum { LONGEST_CALL = 50 };

/* It goes through one file from its start. */
struct writer {
    struct hooks *hooks;
    const char *file;
    const struct c_tree *tree;
    struct c_margin *margins;
    struct buf bit_fields; /* their names */
    bool reads_characters;
    size_t step; /* the site of the one that it is in */
    int depth;
};

static const struct c_token *token_at(const struct writer *writer, size_t at)
{
    return &writer->tree->tokens.items[at];
}

/* Each of these two returns where to add text, on that side of a token. */
static struct buf *before(struct writer *writer, size_t at)
{
    buf_add_char(&writer->margins[at].before, ' ');
    return &writer->margins[at].before;
}

static struct buf *after(struct writer *writer, size_t at)
{
    return &writer->margins[at].after;
}

static size_t add_site(struct writer *writer, enum site_role role, const struct c_node *it)
{
    struct hooks *hooks = writer->hooks;
    const struct c_node *array = c_within(it, C_INDEX);
    struct c_span span = c_spelling(it);

    *APPEND(hooks->sites, hooks->site_count) = (struct site){
        .role = role,
        .step = writer->step,
        .is_index = array && it->at > array->at,
        .is_passed_on = role == SITE_RESULT && (!c_is_expression(it->parent) ||
                                                c_is(writer->tree, it->parent, C_ASSIGNMENT, "=")),
        .file = writer->file,
        .line = token_at(writer, span.first)->line,
        .code = c_span_quote(&writer->tree->tokens, span),
        .keeps_character = writer->reads_characters && it->type.base == C_INT &&
                           c_keeps_character(writer->tree, it)};
    return hooks->site_count - 1;
}

static size_t add_step(struct writer *writer, enum step_kind kind, struct c_span span)
{
    span.end -= c_token_is(&writer->tree->tokens, span.end - 1, ";");
    writer->step = writer->hooks->site_count;

    size_t site = add_site(writer, SITE_STEP, &(struct c_node){.span = span});
    writer->hooks->sites[site].kind = kind;
    return site;
}

/* Does it have an address? A name that the file does not declare may be a macro. */
static bool is_object(const struct writer *writer, const struct c_node *it)
{
    const struct c_tree *tree = writer->tree;
    const struct c_tokens *tokens = &tree->tokens;

    if (!(it = c_bare(it)) || it->kind == C_NAME)
        return it && it->declared && it->declared->kind == C_VARIABLE;
    if (it->kind != C_MEMBER)
        return it->kind == C_INDEX || c_is(tree, it, C_UNARY, "*");
    if (it->span.end - it->span.first > DEEPEST_NODE ||
        c_is(tree, it, C_MEMBER, buf_string(&writer->bit_fields)))
        return false;
    return c_token_is(tokens, it->at - 1, "->") || is_object(writer, it->left);
}

/* A macro may quote its arguments, or want a type or a name there. */
static bool calls_macro(const struct c_tree *tree, const struct c_node *call)
{
    return c_calls_own_macro(tree, call) ||
           c_is(tree, call, C_CALL,
                "assert static_assert _Static_assert va_start va_arg va_copy va_end offsetof");
}

static void hook_value(struct writer *writer, const struct c_node *it, bool is_used);

static void wrap(struct writer *writer, const char *macro, size_t site, const struct c_node *it)
{
    buf_printf(before(writer, it->span.first), "CGRADE_%s(%zu, ", macro, site);
    hook_value(writer, it, true);
    buf_add_char(after(writer, it->span.end - 1), ')');
}

/* What is read on the way to an object: its indexes, and the pointers that are followed. */
static void hook_path(struct writer *writer, const struct c_node *it)
{
    if (!is_object(writer, it = c_bare(it))) {
        hook_value(writer, it, true);
    } else if (it->kind == C_UNARY ||
               (it->kind == C_MEMBER && c_token_is(&writer->tree->tokens, it->at - 1, "->"))) {
        hook_value(writer, it->left, true);
    } else if (it->left) {
        hook_path(writer, it->left);
        hook_value(writer, it->right, true);
    }
}

static void hook_assignment(struct writer *writer, const struct c_node *it)
{
    const struct c_tokens *tokens = &writer->tree->tokens;
    bool is_prefix = it->at == it->span.first;

    if (!is_object(writer, it->left)) {
        hook_value(writer, it->right, true);
        return;
    }
    size_t site =
        add_site(writer, c_token_is(tokens, it->at, "=") ? SITE_SET : SITE_UPDATE, it->left);
    buf_printf(before(writer, it->span.first), "CGRADE_SET(%zu, (", site);
    if (is_prefix)
        writer->margins[it->at].drops_token = true;
    hook_path(writer, it->left);
    buf_printf(after(writer, it->left->span.end - 1), "), %s",
               !is_prefix                         ? ""
               : c_token_is(tokens, it->at, "++") ? "+= 1"
                                                  : "-= 1");
    hook_value(writer, it->right, true);
    buf_add_char(after(writer, it->span.end - 1), ')');
}

static void hook_destination(struct writer *writer, const struct c_node *it, size_t number)
{
    bool is_address = c_is(writer->tree, it, C_UNARY, "&");
    bool is_string = !is_address && it->type.base == C_CHAR;
    size_t site = add_site(writer, SITE_SET, is_address ? it->left : it);
    char **code = &writer->hooks->sites[site].code;

    if (!is_address && !is_string)
        replace_printf(code, it->kind == C_BINARY ? "*(%s)" : "*%s", *code);
    buf_printf(before(writer, it->span.first), "CGRADE_LEND(%zu, %zu, '%c', ", site, number,
               is_string ? 's' : 'c');
    hook_path(writer, it);
    buf_add_char(after(writer, it->span.end - 1), ')');
}

static void hook_arguments(struct writer *writer, const struct c_node *call)
{
    const struct c_tree *tree = writer->tree;
    bool is_library = !call->declared;
    bool scans = is_library && c_is(tree, call, C_CALL, SCAN_CALLS);
    bool fills = is_library && c_is(tree, call, C_CALL, FILL_CALLS);
    bool takes_strings = scans || fills || (is_library && c_is(tree, call, C_CALL, STRING_CALLS));
    size_t number = 0, first = !scans ? 0 : c_is(tree, call, C_CALL, "scanf") ? 1 : 2;

    if (scans || fills)
        buf_add_string(before(writer, call->span.first), "CGRADE_STORE(");
    for (const struct c_node *it = call->right; it; it = it->next, number++) {
        if (scans ? number >= first : fills && number == 0) {
            if (it->type.levels)
                hook_destination(writer, it, number - first);
        } else if (takes_strings && it->kind != C_CONSTANT && it->type.base == C_CHAR &&
                   it->type.levels == 1) {
            wrap(writer, "STRING", add_site(writer, SITE_READ, it), it);
        } else {
            hook_value(writer, it, true);
        }
    }
    if (scans || fills)
        buf_add_char(after(writer, call->span.end - 1), ')');
}

/* The result of a call may be void, unless something uses it. */
static void hook_value(struct writer *writer, const struct c_node *it, bool is_used)
{
    const struct c_tree *tree = writer->tree;

    if (!it || writer->depth > DEEPEST_NODE || (it->kind == C_CALL && calls_macro(tree, it)))
        return;
    writer->depth++;
    if (it->kind == C_GROUP || it->kind == C_CAST) {
        hook_value(writer, it->left, is_used && (it->type.base != C_VOID || it->type.levels));
    } else if (is_object(writer, it) || (it->kind == C_CALL && is_used)) {
        bool is_call = it->kind == C_CALL;

        buf_printf(before(writer, it->span.first), "CGRADE_%s(%zu, ", is_call ? "RESULT" : "READ",
                   add_site(writer, is_call ? SITE_RESULT : SITE_READ, it));
        (is_call ? hook_arguments : hook_path)(writer, it);
        buf_add_char(after(writer, it->span.end - 1), ')');
    } else if (it->kind == C_CALL) {
        hook_arguments(writer, it);
    } else if (it->kind == C_ASSIGNMENT || c_is(tree, it, C_UNARY, "++ --")) {
        hook_assignment(writer, it);
    } else if (c_is(tree, it, C_UNARY, "&")) {
        hook_path(writer, it->left);
    } else if (it->kind == C_CHOICE) {
        size_t around = writer->step;

        wrap(writer, "TEST", add_step(writer, STEP_CONDITION, it->condition->span), it->condition);
        writer->step = around;
        hook_value(writer, it->body, is_used);
        hook_value(writer, it->otherwise, is_used);
    } else if (it->kind == C_BINARY || it->kind == C_UNARY) {
        bool is_comma = c_is(tree, it, C_BINARY, ",");

        hook_value(writer, it->left, !is_comma);
        hook_value(writer, it->right, !is_comma || is_used);
    }
    writer->depth--;
}

/* The hook is the starting value of one more variable, so that it can stand in a `for`. */
static void hook_declaration(struct writer *writer, const struct c_node *it)
{
    const struct c_tokens *tokens = &writer->tree->tokens;
    struct c_span type = {it->span.first, it->left ? it->left->span.first : it->span.first};
    size_t keyword = c_span_find(tokens, type, "register");

    if (c_span_has(tokens, type, "static extern typedef auto __auto_type constexpr"))
        return;
    if (keyword < type.end)
        writer->margins[keyword].drops_token = true;
    for (const struct c_node *variable = it->left; variable; variable = variable->next) {
        struct bytes name = token_at(writer, variable->at)->text;

        if (variable->kind != C_VARIABLE || (!variable->right && !variable->left))
            continue;
        size_t site =
            add_step(writer, STEP_STATEMENT, (struct c_span){variable->at, variable->span.end});
        hook_value(writer, variable->right, true);

        struct buf *out = after(writer, variable->span.end - 1);
        buf_printf(out, ", *cgrade_after_%zu = (", variable->at);
        if (variable->right) {
            buf_printf(out, "CGRADE_NOTE(%zu, %.*s), ", add_site(writer, SITE_SET, variable),
                       (int)name.len, name.data);
            buf_printf(out, "CGRADE_END(%zu)", site);
        } else {
            buf_printf(out, "CGRADE_ARRAY(%.*s)", (int)name.len, name.data);
        }
        buf_add_string(out, ", (void *)0)");
    }
}

/* The first or the third part of a `for`. */
static void hook_loop_part(struct writer *writer, const struct c_node *it)
{
    if (it && it->kind == C_DECLARATION)
        hook_declaration(writer, it);
    if (!it || !c_is_expression(it))
        return;

    size_t site = add_step(writer, STEP_STATEMENT, it->span);
    writer->hooks->sites[site].is_loop_step = it == it->parent->step;
    hook_value(writer, it, false);
    buf_printf(after(writer, it->span.end - 1), ", CGRADE_END(%zu)", site);
}

/* Braces around a macro of several statements would mend the very mistake that is to be shown. */
static void hook_plain(struct writer *writer, const struct c_node *it)
{
    const struct c_node *function = c_within(it, C_FUNCTION), *left = it->left;
    bool returns = c_is(writer->tree, it, C_JUMP, "return"),
         is_listed = it->parent->kind == C_BLOCK;
    bool is_call = left && left->kind == C_CALL;

    if (it->kind == C_SIMPLE && !is_listed && left &&
        (is_call ? calls_macro(writer->tree, left) : left->kind == C_NAME))
        return;

    size_t site = add_step(writer, returns ? STEP_RETURN : STEP_STATEMENT, it->span);
    if (returns && left && (function->type.base != C_VOID || function->type.levels)) {
        wrap(writer, "RETURN", site, left);
        return;
    }
    buf_add_string(before(writer, it->span.first), is_listed ? "" : "{");
    if (it->kind == C_JUMP || is_call)
        buf_printf(before(writer, it->span.first), "CGRADE_%s(%zu); ",
                   it->kind == C_JUMP ? "END" : "BEGIN", site);
    if (it->kind == C_SIMPLE) {
        hook_value(writer, left, false);
        buf_printf(after(writer, it->span.end - 1), " CGRADE_END(%zu);", site);
    }
    buf_add_string(after(writer, it->span.end - 1), is_listed ? "" : "}");
}

static void hook_statement(struct writer *writer, const struct c_node *it)
{
    bool tests_last = c_is(writer->tree, it, C_LOOP, "do");

    if (!it)
        return;
    if (it->kind == C_DECLARATION) {
        hook_declaration(writer, it);
        return;
    }
    if (it->kind == C_JUMP || (it->kind == C_SIMPLE && c_is_expression(it->left)))
        hook_plain(writer, it);
    if (tests_last)
        hook_statement(writer, it->body);
    hook_loop_part(writer, it->start);
    if (it->condition)
        wrap(writer, it->kind == C_SWITCH ? "SWITCH" : "TEST",
             add_step(writer, it->kind == C_SWITCH ? STEP_SWITCH : STEP_CONDITION,
                      it->condition->span),
             it->condition);
    hook_loop_part(writer, it->step);
    for (const struct c_node *inner = it->body; inner && !tests_last; inner = inner->next)
        hook_statement(writer, inner);
    hook_statement(writer, it->otherwise);
}

/* A result is shown as its caller gets it, so `return` needs the function's type. */
static void hook_function(struct writer *writer, const struct c_node *it)
{
    struct buf call = {0}, *out;

    /* A parameter with the function's own name hides its type. */
    for (const struct c_node *parameter = it->left; parameter; parameter = parameter->next)
        if (parameter->left && c_tokens_alike(&writer->tree->tokens, parameter->left->at, it->at))
            return;
    for (size_t at = it->at; at < it->body->span.first; at++)
        if (c_token_is(&writer->tree->tokens, at, "register"))
            writer->margins[at].drops_token = true;
    out = after(writer, it->body->span.first);
    buf_add(&call, token_at(writer, it->at)->text);
    buf_add_char(&call, '(');
    for (const struct c_node *parameter = it->left; parameter; parameter = parameter->next) {
        if (!parameter->left || c_is(writer->tree, parameter->left, C_VARIABLE, "void"))
            continue;
        struct bytes name = token_at(writer, parameter->left->at)->text;

        buf_printf(&call, "%s%.*s", parameter == it->left ? "" : ", ", (int)name.len, name.data);
        buf_printf(out, " CGRADE_NOTE(%zu, %.*s);", add_site(writer, SITE_SET, parameter->left),
                   (int)name.len, name.data);
    }
    buf_add_char(&call, ')');

    size_t site = add_step(writer, STEP_CALL, (struct c_span){it->at, it->at + 1});
    replace_string(&writer->hooks->sites[site].code,
                   text_printable_line(buf_bytes(&call), LONGEST_CALL));
    buf_printf(out, " CGRADE_END(%zu); typedef __typeof__(%s) cgrade_result_type;", site,
               call.data);
    buf_release(&call);
    hook_statement(writer, it->body);
}

struct hooks hooks_add(const struct files *files, bool only_counts)
{
    struct hooks hooks = {0};

    for (const struct file *file = files->items; file < files->items + files->count; file++) {
        struct bytes source = buf_bytes(&file->contents);
        struct c_tree tree = c_tree_of(source);
        struct buf *out = &files_put(&hooks.files, file->path, bytes_of(""))->contents;
        struct writer writer = {.hooks = &hooks,
                                .file = file->path,
                                .tree = &tree,
                                .margins = c_margins_for(&tree.tokens),
                                .reads_characters = bytes_find(source, "getc") != NULL};

        EACH_NODE (it, &tree)
            if (it->kind == C_VARIABLE && c_token_is(&tree.tokens, it->at + 1, ":"))
                buf_printf(&writer.bit_fields, "%.*s ", (int)tree.tokens.items[it->at].text.len,
                           tree.tokens.items[it->at].text.data);
        EACH_NODE (it, &tree) {
            if (!c_is_definition(it) || it->body->kind != C_BLOCK)
                continue;
            if (!out->len) {
                buf_add_string(out, only_counts ? "#define CGRADE_ONLY_COUNTS\n" : "");
                buf_add(out, hook_macros[0].contents);
            }
            hook_function(&writer, it);
        }
        c_margins_write(writer.margins, &tree.tokens, source, out);
        buf_release(&writer.bit_fields);
        c_tree_release(&tree);
    }
    return hooks;
}

void hooks_release(struct hooks *hooks)
{
    for (size_t i = 0; i < hooks->site_count; i++)
        free(hooks->sites[i].code);
    free(hooks->sites);
    files_release(&hooks->files);
    *hooks = (struct hooks){0};
}
