#include "source/constructs.h"

#include <ctype.h>
#include <stdlib.h>

#include "base/file.h"
#include "source/c_queries.h"

enum { LAST_LINE = 1 << 20 }; /* #line can name any */

void constructs_own_text(struct bytes preprocessed, const char *path, struct buf *out)
{
    char *ending = xasprintf("%s\"", path_base(path));
    size_t next = 1, written = 1;
    bool is_own = false;

    for (struct bytes line; bytes_next_line(&preprocessed, &line);) {
        if (line.len > 2 && bytes_start_with(line, "# ") && isdigit((unsigned char)line.data[2])) {
            const char *name = bytes_find(line, ending);

            /* The system's headers have whole paths, and the student's do not. */
            is_own = name && strchr("\"/", name[-1]) && !bytes_find(line, "\"/");
            next = strtoul(line.data + 2, NULL, 10);
            continue;
        }
        for (; is_own && written < next && next < LAST_LINE; written++)
            buf_add_char(out, '\n');
        if (is_own && !bytes_start_with(line, "#")) {
            buf_add(out, line);
            buf_add_char(out, ' ');
        }
        next++;
    }
    free(ending);
}

typedef bool token_test(const struct c_tokens *tokens, size_t at, const void *context);

static struct place find_token(const struct files *files, token_test *test, const void *context)
{
    struct place place = {0};

    for (size_t i = 0; !place.line && i < files->count; i++) {
        struct c_tokens tokens = c_tokenise(buf_bytes(&files->items[i].contents));

        for (size_t at = 0; !place.line && at < tokens.count; at++)
            if (test(&tokens, at, context))
                place = place_at(files->items[i].path, tokens.items[at].line, 0);
        free(tokens.items);
    }
    return place;
}

static bool is_word(const struct c_tokens *tokens, size_t at, const void *word)
{
    return c_token_is(tokens, at, word);
}

struct place constructs_find_keyword(const struct files *files, const char *keyword)
{
    return find_token(files, is_word, keyword);
}

static bool names_mains_arguments(const struct c_tokens *tokens, struct bytes word)
{
    for (size_t at = 0; at < tokens->count; at++) {
        if (!c_token_is(tokens, at, "main") || !c_token_is(tokens, at + 1, "("))
            continue;
        for (size_t end = c_tokens_closing(tokens, at + 1); at < end; at++)
            if (bytes_equal(tokens->items[at].text, word))
                return true;
    }
    return false;
}

static bool is_array(const struct c_tokens *tokens, size_t at, const void *context)
{
    (void)context;
    /* A second `[` belongs with the first. */
    return at > 0 && c_token_is(tokens, at, "[") && !c_token_is(tokens, at - 1, "]") &&
           !(tokens->items[at - 1].kind == C_WORD &&
             names_mains_arguments(tokens, tokens->items[at - 1].text));
}

struct place constructs_find_array(const struct files *files)
{
    return find_token(files, is_array, NULL);
}

static bool is_global(const struct c_tokens *tokens, size_t at, const void *variables)
{
    char *name = c_tokens_text(tokens, at, at);
    bool is_one = tokens->items[at].depth == 0 && strlist_has(variables, name);
    int open = 0;

    /* Not a parameter of the same name; `(*name)` declares a pointer. */
    for (size_t i = 0; is_one && i < at; i++)
        open += (c_token_is(tokens, i, "(") && !c_token_is(tokens, i + 1, "*")) -
                (open && c_token_is(tokens, i, ")"));
    free(name);
    return is_one && open == 0;
}

struct place constructs_find_global(const struct files *files, const struct strlist *variables)
{
    return find_token(files, is_global, variables);
}

static bool is_call(const struct c_tokens *tokens, size_t at, const char *name)
{
    return c_token_is(tokens, at, name) && c_token_is_called(tokens, at) &&
           !c_token_is_type_word(tokens, at - 1);
}

void constructs_list_functions(const struct files *files, struct strlist *names)
{
    for (size_t i = 0; i < files->count; i++) {
        struct c_tree tree = c_tree_of(buf_bytes(&files->items[i].contents));

        EACH_NODE (it, &tree)
            if (c_is_definition(it))
                strlist_take(names, c_tokens_text(&tree.tokens, it->at, it->at));
        c_tree_release(&tree);
    }
}

struct call_site {
    char *caller, *callee;
    const char *file;
    size_t line;
    size_t visit; /* the last search that passed it */
};

struct call_graph {
    struct call_site *sites;
    size_t count;
};

static void add_calls(struct call_graph *graph, const struct file *file,
                      const struct strlist *defined)
{
    struct c_tree tree = c_tree_of(buf_bytes(&file->contents));
    const struct c_tokens *tokens = &tree.tokens;

    EACH_NODE (it, &tree) {
        if (!c_is_definition(it))
            continue;
        for (size_t at = it->body->span.first; at < it->span.end; at++)
            for (size_t name = 0; name < defined->count; name++)
                if (is_call(tokens, at, defined->items[name]))
                    *APPEND(graph->sites, graph->count) = (struct call_site){
                        c_tokens_text(tokens, it->at, it->at), defined->items[name], file->path,
                        tokens->items[at].line, 0};
    }
    c_tree_release(&tree);
}

static bool reaches(const struct call_graph *graph, const char *from, const char *goal,
                    size_t visit)
{
    if (strcmp(from, goal) == 0)
        return true;
    for (size_t i = 0; i < graph->count; i++) {
        struct call_site *site = &graph->sites[i];

        if (site->visit == visit || strcmp(site->caller, from) != 0)
            continue;
        site->visit = visit;
        if (reaches(graph, site->callee, goal, visit))
            return true;
    }
    return false;
}

struct place constructs_find_recursion(const struct files *files, const struct strlist *functions)
{
    struct call_graph graph = {0};
    struct place place = {0};

    for (size_t i = 0; i < files->count; i++)
        add_calls(&graph, &files->items[i], functions);
    for (size_t i = 0; !place.line && i < graph.count; i++)
        if (reaches(&graph, graph.sites[i].callee, graph.sites[i].caller, i + 1))
            place = place_at(graph.sites[i].file, graph.sites[i].line, 0);
    for (size_t i = 0; i < graph.count; i++)
        free(graph.sites[i].caller);
    free(graph.sites);
    return place;
}
