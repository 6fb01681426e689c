#include "source/test_code.h"

#include <stdlib.h>

#include "assignment/settings/unity_files.h"
#include "base/file.h"
#include "source/c_tokens.h"

/* How much of an item is needed. A function that is only DECLARED can do without its body. */
enum need { UNNEEDED, DECLARED, USED, CALLED };

/* A top-level declaration, function, test or directive, as indexes of tokens. */
struct item {
    size_t first, last;
    size_t open, close; /* the braces of a function or a test; 0 for any other item */
    enum need need;
    bool is_refused; /* a `void` function in which the compiler found an error */
};

struct cutter {
    struct c_tokens tokens; /* of all the files */
    bool *is_cut;           /* for each token */
    struct item *items;
    size_t item_count;
    struct name {
        struct bytes text;
        size_t item; /* that declares it */
    } * names;
    size_t name_count;
    bool is_outline; /* else every body is needed */
};

static size_t end_of_directive(const struct c_tokens *tokens, size_t at)
{
    while (
        at + 1 < tokens->count && tokens->items[at + 1].in_directive &&
        (tokens->items[at + 1].line == tokens->items[at].line || !c_token_is(tokens, at + 1, "#")))
        at++;
    return at;
}

static struct item read_item(const struct c_tokens *tokens, size_t first)
{
    struct item item = {.first = first, .last = first};
    size_t close = c_token_is(tokens, first + 1, "(") ? c_tokens_closing(tokens, first + 1) : 0;

    /* A macro that stands for whole definitions needs no semicolon. */
    if (close && !c_token_is_one_of(tokens, close + 1, "{ ( [ ; =") &&
        !bytes_start_with(tokens->items[first].text, "__"))
        return (struct item){.first = first, .last = close};
    for (bool has_value = false; item.last + 1 < tokens->count; item.last++) {
        size_t at = item.last;

        has_value |= c_token_is(tokens, at, "=");
        if (c_token_is(tokens, at, ";"))
            return item;
        if (!c_token_is(tokens, at, "{") || !c_tokens_closing(tokens, at))
            continue;
        item.last = c_tokens_closing(tokens, at);
        item.open = !has_value && c_token_is(tokens, at - 1, ")") ? at : 0;
        if (item.open || item.last + 1 == tokens->count)
            break;
    }
    item.close = item.last;
    item.last += c_token_is(tokens, item.last + 1, "END_TEST");
    item.last += c_token_is(tokens, item.last + 1, ";");
    return item;
}

static void add_name(struct cutter *cutter, size_t at)
{
    const struct c_token *token = &cutter->tokens.items[at];

    if (token->kind == C_WORD && !c_token_is_type_word(&cutter->tokens, at) &&
        !bytes_start_with(token->text, "__"))
        *APPEND(cutter->names, cutter->name_count) = (struct name){token->text, cutter->item_count};
}

/* Of variables, functions, types, tags, the constants of an enum, and a test. */
static void add_names(struct cutter *cutter, const struct item *item)
{
    const struct c_tokens *tokens = &cutter->tokens;
    bool is_enum = false, in_value = false;

    for (size_t at = item->first; at < (item->open ? item->open : item->last); at++) {
        bool is_inner = tokens->items[at].depth > 0;
        size_t close = c_token_is(tokens, at, "(") ? c_tokens_closing(tokens, at) : 0;

        is_enum |= c_token_is(tokens, at, "enum");
        if (!is_inner && c_token_is_one_of(tokens, at, "= ,"))
            in_value = c_token_is(tokens, at, "=");
        if (close && (c_token_is(tokens, at - 1, "START_TEST") || c_token_is(tokens, at + 1, "*")))
            add_name(cutter, at + 1 + c_token_is(tokens, at + 1, "*"));
        if (close)
            at = close;
        else if (is_inner ? is_enum && !in_value && c_token_is_one_of(tokens, at - 1, "{ ,")
                          : !in_value && c_token_is_one_of(tokens, at + 1, "( [ = ; , {") &&
                                !c_token_is(tokens, at, "START_TEST"))
            add_name(cutter, at);
    }
}

static void add_text(struct cutter *cutter, struct bytes source)
{
    struct c_tokens more = c_tokenise(source), *tokens = &cutter->tokens;
    size_t at = tokens->count;

    for (size_t i = 0; i < more.count; i++)
        *APPEND(tokens->items, tokens->count) = more.items[i];
    for (struct item item; at < tokens->count; at = item.last + 1) {
        if (!tokens->items[at].in_directive) {
            item = read_item(tokens, at);
            add_names(cutter, &item);
        } else {
            item = (struct item){.first = at, .last = end_of_directive(tokens, at)};
            if (c_token_is(tokens, at + 1, "define") && item.last > at + 1)
                add_name(cutter, at + 2);
        }
        *APPEND(cutter->items, cutter->item_count) = item;
    }
    free(cutter->is_cut);
    cutter->is_cut = xcalloc(tokens->count + 1, sizeof *cutter->is_cut);
    free(more.items);
}

static void cutter_release(struct cutter *cutter)
{
    free(cutter->tokens.items);
    free(cutter->is_cut);
    free(cutter->items);
    free(cutter->names);
}

static void cut(struct cutter *cutter, size_t first, size_t last)
{
    while (first <= last)
        cutter->is_cut[first++] = true;
}

static bool mentions(const struct cutter *cutter, const struct item *item, const char *words)
{
    for (size_t at = item->first; at <= item->last; at++)
        if (!cutter->is_cut[at] && c_token_is_one_of(&cutter->tokens, at, words))
            return true;
    return false;
}

/* As `Suite *s` in a function is not the `s` at the top level. */
static bool is_local(const struct c_tokens *tokens, const struct item *item, size_t name)
{
    for (size_t at = item->open + 2; item->open && at <= name; at++) {
        size_t type = at - 1 - c_token_is(tokens, at - 1, "*");

        if (c_tokens_alike(tokens, at, name) &&
            c_token_is_one_of(tokens, type, "Suite TCase SRunner int size_t"))
            return true;
    }
    return false;
}

/* These run only when the framework calls them, which it does not while it lists. */
static bool is_test_or_fixture(const struct c_tokens *tokens, const struct item *item)
{
    size_t name = item->open - 3 - c_token_is(tokens, item->open - 2, "void");

    return item->open &&
           (c_token_is(tokens, item->first + 1, "(") ||
            (c_token_is(tokens, name - 1, "void") && c_token_is(tokens, name + 1, "(")));
}

static void reach(struct cutter *cutter, struct item *item, enum need need);

static void reach_name(struct cutter *cutter, struct bytes name, enum need need)
{
    for (size_t i = 0; i < cutter->name_count; i++)
        if (bytes_equal(cutter->names[i].text, name))
            reach(cutter, &cutter->items[cutter->names[i].item], need);
}

static void reach(struct cutter *cutter, struct item *item, enum need need)
{
    const struct c_tokens *tokens = &cutter->tokens;

    if (!cutter->is_outline ||
        (item->open && bytes_find(c_tokens_span(tokens, item->first, item->last), "tcase_add")))
        need = CALLED;
    else if (item->is_refused || (need == USED && is_test_or_fixture(tokens, item)))
        need = DECLARED;
    if (need <= item->need)
        return;
    item->need = need;
    size_t last = item->open && need == DECLARED ? item->open : item->last;
    for (size_t at = item->first; at <= last; at++) {
        const struct c_token *token = &tokens->items[at];
        bool is_call = c_token_is(tokens, at + 1, "(") && (token->depth || token->in_directive);

        if (token->kind == C_WORD && !cutter->is_cut[at] &&
            !(cutter->is_outline && is_local(tokens, item, at)))
            reach_name(cutter, token->text, need == DECLARED ? DECLARED : is_call ? CALLED : USED);
    }
}

static bool returns_nothing(const struct c_tokens *tokens, const struct item *item)
{
    size_t type = item->first + c_token_is(tokens, item->first, "static");

    return c_token_is(tokens, type, "void") && c_token_is(tokens, type + 2, "(");
}

/* Where the errors first name one of the function's lines, or NULL. */
static const char *find_error(const struct c_tokens *tokens, const struct item *item,
                              const char *path, struct bytes errors)
{
    const char *found = NULL;

    for (size_t line = tokens->items[item->open].line;
         item->open && !found && line <= tokens->items[item->close].line; line++) {
        char *place = xasprintf("%s:%zu:", path, line);

        found = bytes_find(errors, place);
        free(place);
    }
    return found;
}

/* A macro's use is named only in a note, after its error. */
static struct bytes error_at(struct bytes errors, const char *place)
{
    struct bytes found = bytes_of("");

    for (struct bytes line; bytes_next_line(&errors, &line) && line.data <= place;)
        found = bytes_find(line, "error: ") ? line : found;
    return found;
}

static bool defines(const struct c_tokens *tokens, const struct item *item, const char *name)
{
    for (size_t at = item->first; at < item->open; at++)
        if (c_token_is(tokens, at, name) &&
            (c_token_is(tokens, at + 1, "(") || c_token_is(tokens, at - 2, "START_TEST")))
            return true;
    return false;
}

bool test_code_next_broken(const struct file *file, struct bytes errors, size_t from,
                           struct bytes *body, struct bytes *error)
{
    struct cutter cutter = {0};
    const struct c_tokens *tokens = &cutter.tokens;
    const char *place = NULL;

    add_text(&cutter, buf_bytes(&file->contents));
    for (size_t i = 0; !place && i < cutter.item_count; i++) {
        const struct item *item = &cutter.items[i];
        const char *start = tokens->items[item->open].text.data + 1;

        if (!item->open || start <= file->contents.data + from || defines(tokens, item, "main"))
            continue;
        place = find_error(tokens, item, file->path, errors);
        *body = (struct bytes){start, (size_t)(tokens->items[item->close].text.data - start)};
    }
    if (place)
        *error = error_at(errors, place);
    cutter_release(&cutter);
    return place != NULL;
}

struct bytes test_code_body(struct bytes source, const char *name)
{
    struct cutter cutter = {0};
    struct bytes body = bytes_of("");

    add_text(&cutter, source);
    for (const struct item *item = cutter.items; item < cutter.items + cutter.item_count; item++)
        if (defines(&cutter.tokens, item, name))
            body = c_tokens_span(&cutter.tokens, item->open, item->close);
    cutter_release(&cutter);
    return body;
}

void test_code_outline(struct files *files, struct bytes errors)
{
    struct cutter cutter = {.is_outline = true};
    const struct c_tokens *tokens = &cutter.tokens;

    for (const struct file *file = files->items; file < files->items + files->count; file++) {
        size_t first = cutter.item_count;

        if (!is_unity_file(file->path) &&
            (path_is_c(file->path) || bytes_end_with(bytes_of(file->path), ".h")))
            add_text(&cutter, buf_bytes(&file->contents));
        for (struct item *item = cutter.items + first; item < cutter.items + cutter.item_count;
             item++)
            item->is_refused =
                returns_nothing(tokens, item) && find_error(tokens, item, file->path, errors);
    }
    reach_name(&cutter, bytes_of("main"), CALLED);
    /* A macro, such as START_TEST, may declare anything. */
    for (struct item *item = cutter.items; item < cutter.items + cutter.item_count; item++) {
        if (mentions(&cutter, item, "constructor"))
            reach(&cutter, item, CALLED);
        else if (c_token_is(tokens, item->first + 1, "("))
            reach(&cutter, item, DECLARED);
    }
    for (struct item *item = cutter.items; item < cutter.items + cutter.item_count; item++) {
        if (item->need == UNNEEDED)
            cut(&cutter, item->first, item->last);
        else if (item->open && item->need == DECLARED)
            cut(&cutter, item->open + 1, item->close - 1);
    }
    for (size_t at = 0; at < tokens->count; at++) {
        struct bytes text = tokens->items[at].text;

        for (size_t i = 0; cutter.is_cut[at] && !tokens->items[at].in_directive && i < text.len;
             i++)
            ((char *)text.data)[i] = text.data[i] == '\n' ? '\n' : ' ';
    }
    cutter_release(&cutter);
}

static void cut_calls_that_add(struct cutter *cutter, const char *name)
{
    const struct c_tokens *tokens = &cutter->tokens;

    for (size_t at = 1; at < tokens->count; at++) {
        if (!(bytes_start_with(tokens->items[at].text, "tcase_add_") ||
              c_token_is(tokens, at, "RUN_TEST")) ||
            !c_token_is(tokens, at + 1, "("))
            continue;

        size_t close = c_tokens_closing(tokens, at + 1);
        /* After `if (...)`, the semicolon must stay. */
        bool takes_semicolon =
            c_token_is(tokens, close + 1, ";") && c_token_is_one_of(tokens, at - 1, "; { }");
        for (size_t word = at; word < close; word++)
            if (c_token_is(tokens, word, name))
                cut(cutter, at, close + takes_semicolon);
    }
}

static bool cut_test(struct cutter *cutter, const char *name)
{
    bool found = false;

    for (const struct item *item = cutter->items; item < cutter->items + cutter->item_count; item++)
        if (defines(&cutter->tokens, item, name)) {
            cut(cutter, item->first, item->last);
            found = true;
        }
    cut_calls_that_add(cutter, name);
    return found;
}

static void cut_what_only_the_cut_needed(struct cutter *cutter)
{
    bool *was_needed = xcalloc(cutter->item_count + 1, sizeof *was_needed);

    for (size_t at = 0; at < cutter->tokens.count; at++)
        if (cutter->is_cut[at])
            reach_name(cutter, cutter->tokens.items[at].text, CALLED);
    for (size_t i = 0; i < cutter->item_count; i++) {
        was_needed[i] = cutter->items[i].need != UNNEEDED;
        cutter->items[i].need = UNNEEDED;
    }
    reach_name(cutter, bytes_of("main"), CALLED);
    for (size_t i = 0; i < cutter->item_count; i++)
        if (!was_needed[i])
            reach(cutter, &cutter->items[i], CALLED);
    for (size_t i = 0; i < cutter->item_count; i++)
        if (cutter->items[i].need == UNNEEDED)
            cut(cutter, cutter->items[i].first, cutter->items[i].last);
    free(was_needed);
}

static const char *end_of(const struct c_token *token)
{
    return token->text.data + token->text.len;
}

/* Next to a cut, a new line and the indent take the place of all between two tokens. */
static void write_kept(const struct cutter *cutter, struct bytes source, struct buf *out)
{
    const char *from = source.data;
    bool after_cut = false;

    for (size_t at = 0; at < cutter->tokens.count; at++) {
        const struct c_token *token = &cutter->tokens.items[at];

        if (!cutter->is_cut[at]) {
            if (after_cut) {
                buf_add_string(out, token->depth || c_token_is(&cutter->tokens, at, "}") ? "\n"
                                                                                         : "\n\n");
                for (from = token->text.data; from[-1] == ' ' || from[-1] == '\t';)
                    from--;
            }
            buf_add(out, (struct bytes){from, (size_t)(end_of(token) - from)});
            from = end_of(token);
        }
        after_cut = cutter->is_cut[at];
    }
    buf_add_char(out, '\n');
}

bool test_code_cut(struct bytes source, const struct strlist *names, struct buf *out)
{
    struct cutter cutter = {0};
    bool is_done = true;

    add_text(&cutter, source);
    for (size_t i = 0; i < names->count; i++)
        is_done &= cut_test(&cutter, names->items[i]);
    cut_what_only_the_cut_needed(&cutter);
    for (size_t i = 0; i < names->count; i++)
        for (size_t item = 0; item < cutter.item_count; item++)
            is_done &= !mentions(&cutter, &cutter.items[item], names->items[i]);
    write_kept(&cutter, source, out);
    cutter_release(&cutter);
    return is_done;
}
