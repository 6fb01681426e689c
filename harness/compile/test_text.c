#include "compile/test_text.h"

#include <stdlib.h>

#include "assignment/settings/unity_files.h"
#include "source/c_tokens.h"
#include "source/test_files.h"

/* Unlike assert, no NDEBUG turns it off. */
static const char own_assert[] =
    "#define CGRADE_QUOTE(text) #text\n"
    "#define CGRADE_LINE(number) CGRADE_QUOTE(number)\n"
    "#define cgrade_assert(...) ((__VA_ARGS__) ? (void)0 : cgrade_test_fail( \\\n"
    "    \"assert(\" #__VA_ARGS__ \") is false (\" __FILE__ \":\" CGRADE_LINE(__LINE__) \")\"))\n";

static const char before_unity[] = "#include <stdio.h>\n"
                                   "int cgrade_unity_put(int);\n"
                                   "#undef putchar\n"
                                   "#define putchar cgrade_unity_put\n"
                                   "#define UnityDefaultTestRun cgrade_unity_own_run\n"
                                   "#line 1\n";

static const char after_unity[] =
    "\n#undef UnityDefaultTestRun\n"
    "void cgrade_unity_turn(int (*)(UnityTestFunction, const char *, int), UnityTestFunction,\n"
    "                       const char *, int);\n"
    "static int cgrade_unity_run(UnityTestFunction test, const char *name, int line)\n"
    "{\n"
    "    Unity.TestFailures = Unity.TestIgnores = 0;\n"
    "    Unity.CurrentTestFailed = Unity.CurrentTestIgnored = 0;\n"
    "    cgrade_unity_own_run(test, name, line);\n"
    "    return !Unity.TestFailures && !Unity.TestIgnores;\n"
    "}\n"
    "void UnityDefaultTestRun(UnityTestFunction test, const char *name, const int line)\n"
    "{\n"
    "    cgrade_unity_turn(cgrade_unity_run, test, name, line);\n"
    "}\n";

/* Puts `other` in place of the name in each call of `name`. */
static void replace_calls(struct buf *text, const char *name, const char *other)
{
    struct c_tokens tokens = c_tokenise(buf_bytes(text));
    struct buf changed = {0};
    size_t done = 0;

    for (size_t at = 0; at < tokens.count; at++) {
        size_t from = (size_t)(tokens.items[at].text.data - text->data);

        if (!c_token_is(&tokens, at, name) || !c_token_is(&tokens, at + 1, "(") ||
            c_token_is_one_of(&tokens, at - 1, ". ->"))
            continue;
        buf_add(&changed, bytes_slice(buf_bytes(text), done, from - done));
        buf_add_string(&changed, other);
        done = from + strlen(name);
    }
    buf_add(&changed, bytes_slice(buf_bytes(text), done, SIZE_MAX));
    free(tokens.items);
    buf_release(text);
    *text = changed;
}

/* Has a `void main` start by saying so, in a declaration, which C90 lets others follow. */
static void announce_void_main(struct buf *text)
{
    struct c_tokens tokens = c_tokenise(buf_bytes(text));
    struct buf changed = {0};
    size_t done = 0;

    for (size_t at = 1; at < tokens.count; at++) {
        if (!c_token_is(&tokens, at - 1, "void") || !c_token_is(&tokens, at, "main") ||
            !c_token_is(&tokens, at + 1, "("))
            continue;
        size_t brace = c_tokens_closing(&tokens, at + 1) + 1;
        if (!c_token_is(&tokens, brace, "{"))
            continue;
        size_t body = (size_t)(tokens.items[brace].text.data - text->data) + 1;
        buf_add(&changed, bytes_slice(buf_bytes(text), done, body - done));
        buf_add_string(&changed,
                       "extern int cgrade_main_is_void;"
                       "int cgrade_said __attribute__((unused)) = ++cgrade_main_is_void;");
        done = body;
    }
    buf_add(&changed, bytes_slice(buf_bytes(text), done, SIZE_MAX));
    free(tokens.items);
    buf_release(text);
    *text = changed;
}

void test_text_drop_ignores(struct bytes text, struct buf *out)
{
    struct c_tokens tokens = c_tokenise(text);
    size_t start = out->len;

    buf_add(out, text);
    for (size_t at = 0; at < tokens.count; at++) {
        if (!c_token_is(&tokens, at, "TEST_IGNORE") || !c_token_is(&tokens, at + 1, "(") ||
            !c_token_is(&tokens, at + 2, ")") || c_token_is(&tokens, at - 1, "define"))
            continue;
        for (size_t i = at; i <= at + 2; i++)
            memset(out->data + start + (tokens.items[i].text.data - text.data), ' ',
                   tokens.items[i].text.len);
    }
    free(tokens.items);
}

void test_text_adapt(const struct files *tests, const struct file *file, struct buf *out)
{
    struct buf text = {0};

    buf_add(&text, buf_bytes(&file->contents));
    if (strcmp(file->path, UNITY_SOURCE) == 0) {
        buf_add_string(out, before_unity);
        buf_add_string(&text, after_unity);
    } else if (!is_unity_file(file->path) && test_file_framework(file) == FRAMEWORK_ASSERT) {
        buf_printf(out, "%s%s#line 1\n", ENDING_DECLARATIONS, own_assert);
        replace_calls(&text, "assert", "cgrade_assert");
        if (test_file_is_program(tests, file))
            replace_calls(&text, "exit", "cgrade_test_exit");
    }
    announce_void_main(&text);
    buf_add(out, buf_bytes(&text));
    buf_release(&text);
}
