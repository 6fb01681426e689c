#include "source/missing_results.h"

#include <ctype.h>
#include <stdlib.h>

#include "base/file.h"
#include "source/c_queries.h"

const char missing_results_header[] =
    "void cgrade_note_ending(const unsigned *line);\n"
    "unsigned cgrade_last_ending(void);\n"
    "void cgrade_check_result(const char *function, const char *file, unsigned line);\n";

/* Generated code can have thousands, and each call is held against each. */
enum { MOST_SUSPECTS = 200, LONGEST_LOOK_BACK = 2000 };

struct text {
    const struct file *file;
    bool is_students;
    struct c_tree tree;
    struct c_margin *margins;
};

/* A function that has a result, and may end without returning it. */
struct suspect {
    struct text *text;
    struct c_span body; /* from its first brace to its last */
    char *name;
    bool is_used;
    char *callback_check; /* if the library calls it, the check that it must make itself */
};

struct watcher {
    struct text *texts;
    size_t text_count;
    struct suspect *suspects;
    size_t suspect_count;
};

static bool is_bare_return(const struct c_tokens *tokens, size_t at)
{
    return c_token_is(tokens, at, "return") && c_token_is(tokens, at + 1, ";");
}

static bool may_return_nothing(const struct c_tokens *tokens, size_t name, struct c_span body)
{
    size_t statement = body.end - 1;

    if (c_token_is(tokens, name - 1, "void") || c_token_is(tokens, name, "main"))
        return false;
    for (size_t at = body.first; at < body.end; at++)
        if (is_bare_return(tokens, at))
            return true;
    while (statement > body.first && !c_token_is_one_of(tokens, statement - 1, "; { }"))
        statement--;
    return !c_token_is(tokens, statement, "return");
}

/* A name in capitals is a macro, which may do anything with its argument. */
static bool is_function_name(const struct c_tokens *tokens, size_t at)
{
    if (at >= tokens->count || tokens->items[at].kind != C_WORD ||
        c_token_is_one_of(tokens, at, "for else do return if while switch"))
        return false;
    for (size_t i = 0; i < tokens->items[at].text.len; i++)
        if (islower((unsigned char)tokens->items[at].text.data[i]))
            return true;
    return false;
}

/* Looks outwards from a call for something that takes its value. In doubt, nothing does. */
static bool is_in_used_expression(const struct c_tokens *tokens, size_t call)
{
    static const char takers[] = "return [ = += -= *= /= %= &= |= ^= <<= >>=";
    bool follows_comma = false;
    size_t depth = 0;

    for (size_t at = call - 1; at > 0 && call - at < LONGEST_LOOK_BACK; at--) {
        bool is_inside = depth > 0, opens = c_token_is(tokens, at, "(");

        depth += c_token_is_one_of(tokens, at, ") ]");
        depth -= is_inside && c_token_is_one_of(tokens, at, "( [");
        if (is_inside)
            continue;
        if (opens && is_function_name(tokens, at - 1))
            return true;
        follows_comma |= c_token_is(tokens, at, ",");
        if (c_token_is_one_of(tokens, at, "; { } else do") || (opens && follows_comma))
            return false;
        if (opens ? c_token_is_one_of(tokens, at - 1, "if while switch")
                  : !follows_comma && c_token_is_one_of(tokens, at, takers))
            return true;
    }
    return false;
}

static bool is_result_used(const struct c_tokens *tokens, size_t call, size_t close)
{
    static const char operators[] = "== != < > <= >= + - / % & | ^ << >>";

    if (c_token_is_one_of(tokens, call - 1, ". ->"))
        return false;
    return c_token_is_one_of(tokens, call - 1, operators) || c_token_is(tokens, call - 1, "!") ||
           c_token_is_one_of(tokens, close + 1, operators) ||
           c_token_is_one_of(tokens, close + 1, "* && || ? -> . [") ||
           is_in_used_expression(tokens, call);
}

/* The one in the same file, if there are several. */
static struct suspect *suspect_named(const struct watcher *watcher, const struct text *text,
                                     size_t at)
{
    struct suspect *found = NULL;

    for (size_t i = 0; i < watcher->suspect_count; i++)
        if (c_token_is(&text->tree.tokens, at, watcher->suspects[i].name) &&
            (!found || watcher->suspects[i].text == text))
            found = &watcher->suspects[i];
    return found;
}

/* A use in the instructor's code is shown at the end of the student's function. */
static char *write_check(const struct suspect *suspect, const struct text *text, size_t at)
{
    struct buf check = {0};

    buf_printf(&check, "cgrade_check_result(\"%s\", \"", suspect->name);
    for (const char *c = (text->is_students ? text : suspect->text)->file->path; *c; c++)
        buf_printf(&check, "\\%03o", (unsigned char)*c);
    buf_printf(&check, "\", %zu);", text->is_students ? text->tree.tokens.items[at].line : 0);
    return buf_detach(&check);
}

/* `return f(n - 1);` within f only hands the result on, to a caller who may ignore it. */
static bool hands_on(const struct suspect *suspect, const struct text *text, size_t call,
                     size_t close)
{
    return suspect->text == text && call > suspect->body.first && call < suspect->body.end &&
           c_token_is(&text->tree.tokens, call - 1, "return") &&
           c_token_is(&text->tree.tokens, close + 1, ";");
}

static void watch_calls(const struct watcher *watcher, struct text *text)
{
    const struct c_tokens *tokens = &text->tree.tokens;

    for (size_t at = 1; at < tokens->count; at++) {
        if (tokens->items[at].depth == 0 || tokens->items[at].kind != C_WORD ||
            !c_token_is(tokens, at + 1, "("))
            continue;
        bool calls_back = c_token_is_one_of(tokens, at, "qsort bsearch");
        struct suspect *suspect = suspect_named(watcher, text, at);
        size_t close = suspect || calls_back ? c_tokens_closing(tokens, at + 1) : 0;

        if (close && !suspect && (suspect = suspect_named(watcher, text, close - 1))) {
            suspect->is_used = true;
            replace_string(&suspect->callback_check, write_check(suspect, text, at));
        } else if (close && suspect && is_result_used(tokens, at, close)) {
            char *check = hands_on(suspect, text, at, close)
                              ? xstrdup("cgrade_ended_at = cgrade_last_ending();")
                              : write_check(suspect, text, at);

            suspect->is_used = true;
            buf_printf(&text->margins[at].before,
                       " __extension__({ __auto_type cgrade_result_%zu = (cgrade_note_ending(0), ",
                       at);
            buf_printf(&text->margins[close].after, "); %s cgrade_result_%zu; })", check, at);
            free(check);
        }
    }
}

static void add_ending(const struct suspect *suspect, size_t at)
{
    struct buf *code = &suspect->text->margins[at].before;

    buf_printf(code, "cgrade_ended_at = %zu; ", suspect->text->tree.tokens.items[at].line);
    if (suspect->callback_check)
        buf_printf(code, "cgrade_note_ending(&cgrade_ended_at); %s ", suspect->callback_check);
}

static void watch_function(const struct suspect *suspect)
{
    struct text *text = suspect->text;

    buf_add_string(&text->margins[suspect->body.first].after,
                   " unsigned cgrade_ended_at __attribute__((cleanup(cgrade_note_ending))) = 0;");
    for (size_t at = suspect->body.first; at < suspect->body.end; at++) {
        if (!is_bare_return(&text->tree.tokens, at))
            continue;
        buf_add_string(&text->margins[at].before, "{ ");
        add_ending(suspect, at);
        buf_add_string(&text->margins[at + 1].after, " }");
    }
    add_ending(suspect, suspect->body.end);
}

static void add_texts(struct watcher *watcher, const struct files *files, bool is_students)
{
    for (const struct file *file = files->items; file < files->items + files->count; file++) {
        struct c_tree tree = c_tree_of(
            is_students || path_is_c(file->path) ? buf_bytes(&file->contents) : bytes_of(""));

        *APPEND(watcher->texts, watcher->text_count) =
            (struct text){file, is_students, tree, c_margins_for(&tree.tokens)};
    }
}

static void find_suspects(struct watcher *watcher, struct text *text)
{
    const struct c_tokens *tokens = &text->tree.tokens;

    EACH_NODE (it, &text->tree) {
        if (!c_is_definition(it) || watcher->suspect_count == MOST_SUSPECTS)
            continue;
        struct c_span body = {it->body->span.first, it->span.end - 1};

        if (may_return_nothing(tokens, it->at, body))
            *APPEND(watcher->suspects, watcher->suspect_count) =
                (struct suspect){text, body, c_tokens_text(tokens, it->at, it->at), false, NULL};
    }
}

bool missing_results_watch(const struct files *students, const struct files *instructors,
                           struct files *watched)
{
    struct watcher watcher = {0};
    bool is_any_used = false;

    add_texts(&watcher, students, true);
    add_texts(&watcher, instructors, false);
    for (size_t i = 0; i < watcher.text_count && watcher.texts[i].is_students; i++)
        find_suspects(&watcher, &watcher.texts[i]);
    for (size_t i = 0; watcher.suspect_count && i < watcher.text_count; i++)
        watch_calls(&watcher, &watcher.texts[i]);
    for (size_t i = 0; i < watcher.suspect_count; i++) {
        if (watcher.suspects[i].is_used)
            watch_function(&watcher.suspects[i]);
        is_any_used |= watcher.suspects[i].is_used;
        free(watcher.suspects[i].name);
        free(watcher.suspects[i].callback_check);
    }
    for (struct text *text = watcher.texts; text < watcher.texts + watcher.text_count; text++) {
        if (is_any_used)
            c_margins_write(text->margins, &text->tree.tokens, buf_bytes(&text->file->contents),
                            &files_put(watched, text->file->path, bytes_of(""))->contents);
        else
            free(text->margins);
        c_tree_release(&text->tree);
    }
    free(watcher.texts);
    free(watcher.suspects);
    return is_any_used;
}
