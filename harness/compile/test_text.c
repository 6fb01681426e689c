#include "compile/test_text.h"

#include <stdlib.h>

#include "assignment/settings/unity_files.h"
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

/* Has a `void main` start by saying so, in a declaration, which C90 lets others follow. */
static void announce_void_main(const struct c_tokens *tokens, size_t name, struct c_margin *margins)
{
    size_t brace = c_tokens_closing(tokens, name + 1) + 1;

    if (c_token_is(tokens, name - 1, "void") && c_token_is(tokens, brace, "{"))
        buf_add_string(&margins[brace].after,
                       "extern int cgrade_main_is_void;"
                       "int cgrade_said __attribute__((unused)) = ++cgrade_main_is_void;");
}

void test_text_drop_ignores(const struct c_tokens *tokens, struct c_margin *margins)
{
    for (size_t at = 0; at < tokens->count; at++) {
        if (!c_token_is(tokens, at, "TEST_IGNORE") || !c_token_is(tokens, at + 1, "(") ||
            !c_token_is(tokens, at + 2, ")") || c_token_is(tokens, at - 1, "define"))
            continue;
        for (size_t i = at; i <= at + 2; i++) {
            margins[i].drops_token = true;
            buf_printf(&margins[i].after, "%*s", (int)tokens->items[i].text.len, "");
        }
    }
}

void test_text_adapt(const struct files *tests, const struct file *file, struct buf *out)
{
    struct c_tokens tokens = c_tokenise(buf_bytes(&file->contents));
    struct c_margin *margins = c_margins_for(&tokens);
    bool is_unity = strcmp(file->path, UNITY_SOURCE) == 0;
    bool asserts = !is_unity_file(file->path) && test_file_framework(file) == FRAMEWORK_ASSERT;
    bool is_one_test = asserts && test_file_is_program(tests, file);

    for (size_t at = 0; at < tokens.count; at++) {
        if (!c_token_is_called(&tokens, at))
            continue;
        if (asserts && c_token_is(&tokens, at, "assert"))
            buf_add_string(&margins[at].before, "cgrade_");
        if (is_one_test && c_token_is(&tokens, at, "exit"))
            buf_add_string(&margins[at].before, "cgrade_test_");
        if (c_token_is(&tokens, at, "main"))
            announce_void_main(&tokens, at, margins);
    }
    if (asserts)
        buf_printf(out, "%s%s#line 1\n", ENDING_DECLARATIONS, own_assert);
    buf_add_string(out, is_unity ? before_unity : "");
    c_margins_write(margins, &tokens, buf_bytes(&file->contents), out);
    buf_add_string(out, is_unity ? after_unity : "");
    free(tokens.items);
}
