/* Edits of how a program reads, and of the conversions of scanf and printf. */
#include <stdlib.h>

#include "source/edits/proposer.h"

/* Takes the next conversion, such as "%.2f", from the inside of a format. */
static bool next_conversion(struct bytes *rest, struct bytes *conversion)
{
    for (const char *at; (at = bytes_find(*rest, "%"));) {
        *rest = bytes_slice(*rest, (size_t)(at - rest->data), rest->len);
        *conversion = bytes_slice(*rest, 0, strspn(at + 1, "-+0123456789.*lh") + 2);
        *rest = bytes_slice(*rest, conversion->len, rest->len);
        if (conversion->len > 1 && at[1] != '%' && at[1] != '*')
            return true;
    }
    return false;
}

/* Without the `%`; NULL if the type is not known. */
static const char *letters_for(struct c_type type, bool reads)
{
    static const char *const letters[] = {
        [C_CHAR] = "c", [C_INT] = "d", [C_LONG] = "ld", [C_FLOAT] = "f", [C_DOUBLE] = "lf"};

    if (type.levels)
        return type.base == C_CHAR && type.levels == 1 ? "s" : NULL;
    return type.base == C_DOUBLE && !reads ? "f" : letters[type.base];
}

/* Without its quotes; empty unless `it` is a call of scanf or printf that has one. */
static struct bytes format_of(const struct proposer *p, const struct c_node *it)
{
    if (!c_is(p->tree, it, C_CALL, "scanf printf") || !it->right || it->right->kind != C_CONSTANT ||
        !it->right->type.levels)
        return bytes_of("");
    return bytes_slice(text_at(p, it->right->at), 1, text_at(p, it->right->at).len - 2);
}

static struct bytes letters_of(struct bytes conversion)
{
    return bytes_slice(conversion, strspn(conversion.data, "%-+0123456789."), conversion.len);
}

void propose_also_formats(struct proposer *p, const struct c_node *declaration, enum c_base base)
{
    EACH_NODE (call, p->tree) {
        struct bytes rest = format_of(p, call), conversion;
        bool reads = c_token_is(p->tokens, call->at, "scanf");

        for (const struct c_node *value = rest.len ? call->right->next : NULL;
             value && next_conversion(&rest, &conversion); value = value->next) {
            const struct c_node *name = c_root_name(value),
                                *variable = name ? name->declared : NULL;
            /* A whole number that becomes a double still prints as it did. */
            bool stays_whole = !reads && base == C_DOUBLE && c_is_whole_number(variable) &&
                               !bytes_end_with(conversion, "f");

            if (variable && variable->parent == declaration && !bytes_end_with(conversion, "c"))
                propose_also(p, letters_of(conversion),
                             stays_whole ? "g" : letters_for((struct c_type){base, 0}, reads));
        }
    }
}

static void fit_conversion(struct proposer *p, const struct c_node *call, struct bytes conversion,
                           const struct c_node *value)
{
    static const struct claim_rule
        mismatch = {RANK_NAMED,
                    "format-mismatch",
                    "the format does not fit the type of `@`",
                    "Look up which letter goes with that type.",
                    NULL,
                    true},
        code = {RANK_NAMED,
                "character-code",
                "this prints the code of `@`, where its character is wanted",
                "Look up which letter prints a character.",
                NULL,
                true},
        address = {RANK_NAMED,
                   "missing-ampersand",
                   "scanf is given the value of `@`, and needs its address",
                   "Each number or character that scanf fills needs an & in front.",
                   NULL,
                   true},
        pointer = {RANK_NAMED,
                   "format-mismatch",
                   "this prints the address of a variable, and not its value",
                   "An & is for scanf, and not for printf.",
                   NULL,
                   true};
    bool reads = c_token_is(p->tokens, call->at, "scanf"),
         has_address = c_is(p->tree, value, C_UNARY, "&");
    const struct c_node *plain = has_address ? value->left : value;
    const char *letters = letters_for(plain->type, reads);
    struct bytes given = letters_of(conversion);

    if (reads && is_number(value) && c_root_name(value))
        propose(p, &address, call, bytes_slice(text_of(p, value), 0, 0), "&", value);
    if (!reads && has_address)
        propose(p, &pointer, call, text_at(p, value->at), "", NULL);
    if (!reads && c_is_whole_number(plain) && bytes_equal(given, bytes_of("d")))
        propose(p, &code, call, given, "c", plain);
    else if (letters && !bytes_end_with(given, "[") &&
             !(c_is_fraction(plain) && !reads && bytes_end_with(given, "f")))
        propose(p, &mismatch, call, given, letters, plain);
}

static void supply_value(struct proposer *p, const struct c_node *call)
{
    static const struct claim_rule lacking = {
        RANK_NAMED,
        "format-mismatch",
        "the format asks for a value that the call does not give",
        "Give each % in the format an argument of its own, after the closing quote.",
        NULL,
        true};

    EACH_VARIABLE (variable, p, call)
        if (is_number(variable))
            propose(p, &lacking, call, text_at(p, call->span.end - 1),
                    c_token_is(p->tokens, call->at, "scanf") ? ", &$1)" : ", $1)", variable);
}

/* A format of only its conversions, with spaces between them. */
static void strip_format(struct proposer *p, const struct c_node *call, struct bytes format)
{
    static const struct claim_rule fussy = {
        RANK_NAMED,
        "short-read",
        "this format asks for other characters than the input has, so scanf stops early",
        "Make the format match the input: all that is not a conversion must be there exactly.",
        NULL,
        false};
    struct buf bare = {0};
    size_t marks = 0;

    for (struct bytes rest = format, conversion; next_conversion(&rest, &conversion);) {
        buf_printf(&bare, "%s%.*s", bare.len ? " " : "", (int)conversion.len, conversion.data);
        marks += conversion.len;
    }
    for (size_t i = 0; i < format.len; i++)
        marks +=
            format.data[i] == ' ' ? 1 : bytes_start_with(bytes_slice(format, i, 2), "\\n") * 2U;
    if (bare.len && marks < format.len && !strpbrk(bare.data, "[$|"))
        propose(p, &fussy, call, format, bare.data, NULL);
    buf_release(&bare);
}

static void change_format(struct proposer *p, const struct c_node *call, struct bytes format)
{
    static const struct claim_rule
        space = {RANK_NAMED,
                 "unread-newline",
                 "this reads the newline or space that comes before the character that you want",
                 "%c and %[ take the very next character. Skip the white space first.",
                 NULL,
                 true},
        word = {RANK_SMALL,
                NULL,
                "%s reads only one word, and this needs the whole line",
                "Look up how to read a line that has spaces in it.",
                NULL,
                false};
    bool reads = c_token_is(p->tokens, call->at, "scanf");
    const struct c_node *value = call->right->next;

    for (struct bytes rest = format, conversion; next_conversion(&rest, &conversion);
         value = value->next) {
        if (reads && strchr("c[", conversion.data[conversion.len - 1]))
            propose(p, &space, call, bytes_slice(conversion, 0, 1), " %", NULL);
        if (reads && bytes_end_with(conversion, "s"))
            propose(p, &word, call, bytes_slice(conversion, conversion.len - 1, 1), "[^\\n]", NULL);
        if (!value) {
            supply_value(p, call);
            break;
        }
        fit_conversion(p, call, conversion, value);
    }
    if (reads)
        strip_format(p, call, format);
}

static void change_read(struct proposer *p, const struct c_node *it, const struct c_node *call)
{
    static const struct claim_rule
        unread = {RANK_NAMED,
                  "never-read",
                  "`@` is never read: no line gives it the value that follows in the input",
                  "Compare what you read with what the statement says that the input holds.",
                  NULL,
                  false},
        count = {RANK_NAMED,
                 "scanf-as-value",
                 "`@` gets what scanf returns, which is how many values it read, and not the value",
                 "Call scanf on its own. The value goes into the variable that you give it with &.",
                 NULL,
                 true},
        newline = {RANK_NAMED,
                   "unread-newline",
                   "this reads the newline that the last scanf left behind",
                   "Before this read, skip the rest of the line.",
                   NULL,
                   false},
        flush =
            {RANK_NAMED,
             "stdin-flush",
             "this does not skip the rest of a line here, whatever it does on Windows",
             "Read characters until the end of the line, or skip white space in the next format.",
             NULL,
             true},
        kept = {RANK_NAMED,
                "kept-newline",
                "fgets keeps the newline at the end of the line in `@`",
                "Take the newline off straight after reading.",
                NULL,
                false},
        lost = {RANK_NAMED,
                "first-read-lost",
                "what this reads is never used",
                "Read each item once, and use it before the next read.",
                NULL,
                false};

    if (c_is(p->tree, call, C_CALL, "fflush rewind")) {
        propose(p, &flush, call, text_of(p, call), "scanf(\" \")", NULL);
    } else if (!c_is(p->tree, call, C_CALL, "scanf")) {
        propose(p, &newline, it, text_of(p, it), "{ scanf(\" \"); $$ }", NULL);
    } else if (c_is(p->tree, it->left, C_ASSIGNMENT, "=") && it->left->right == call) {
        propose(p, &count, call, text_of(p, it->left), "$0", it->left->left);
    } else {
        EACH_VARIABLE (variable, p, it)
            if (is_number(variable) && !variable->right && variable->parent->parent &&
                variable->parent->parent->kind == C_BLOCK &&
                !c_change(p->tree, variable->parent->parent->span, variable)) {
                char *added =
                    xasprintf("scanf(\" %%%s\", &$1);", letters_for(variable->type, true));

                propose_after(p, &unread, it, added, variable);
                free(added);
            }
    }
    if (c_is(p->tree, call, C_CALL, "fgets") && call->right)
        propose_after(p, &kept, it, "$1[strcspn($1, \"\\n\")] = '\\0';", call->right);
    if (it->next && it->next->kind == C_LOOP && it->next->condition &&
        c_find(p->tree, it->next->condition->span, C_CALL, READ_CALLS))
        propose(p, &lost, it, text_of(p, it), ";", NULL);
}

void propose_formats(struct proposer *p, const struct c_node *it)
{
    const struct c_node *read = it->kind == C_SIMPLE
                                    ? c_find(p->tree, it->span, C_CALL, READ_CALLS " fflush rewind")
                                    : NULL;

    if (read && !c_span_has(p->tokens, it->span, "stdout"))
        change_read(p, it, read);
    if (format_of(p, it).len)
        change_format(p, it, format_of(p, it));
}
