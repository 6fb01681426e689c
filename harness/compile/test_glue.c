#include "compile/test_glue.h"

#include <ctype.h>
#include <stdlib.h>

#include "assignment/settings/unity_files.h"
#include "source/c_tokens.h"
#include "source/test_code.h"
#include "source/test_files.h"

/* All of it is C90, since the assignment's flags may ask for that. */
static const char declarations[] =
    "void cgrade_test_fail(const char *) __attribute__((noreturn));\n"
    "void cgrade_test_exit(int) __attribute__((noreturn));\n";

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

void glue_drop_ignores(struct bytes text, struct buf *out)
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

void glue_adapt(const struct files *tests, const struct file *file, struct buf *out)
{
    struct buf text = {0};

    buf_add(&text, buf_bytes(&file->contents));
    if (strcmp(file->path, UNITY_SOURCE) == 0) {
        buf_add_string(out, before_unity);
        buf_add_string(&text, after_unity);
    } else if (!is_unity_file(file->path) && test_file_framework(file) == FRAMEWORK_ASSERT) {
        buf_printf(out, "%s%s#line 1\n", declarations, own_assert);
        replace_calls(&text, "assert", "cgrade_assert");
        if (test_file_is_program(tests, file))
            replace_calls(&text, "exit", "cgrade_test_exit");
    }
    buf_add(out, buf_bytes(&text));
    buf_release(&text);
}

/* The statement quotes the first error. */
static void add_failure(struct bytes errors, struct buf *out)
{
    enum { LONGEST_ERROR = 200 };
    const char *error = bytes_find(errors, "error: ");

    buf_add_string(out, "cgrade_test_fail(\"it does not compile with your code: ");
    error = error ? error + strlen("error: ") : "";
    for (size_t i = 0; error[i] && error[i] != '\n' && i < LONGEST_ERROR; i++)
        buf_printf(out, "\\%03o", (unsigned char)error[i]);
    buf_add_string(out, "\");");
}

bool glue_fail_broken_functions(const struct file *file, struct bytes errors, struct buf *out)
{
    struct bytes text = buf_bytes(&file->contents), body;
    size_t done = 0;

    buf_printf(out, "%s#line 1 \"%s\"\n", declarations, file->path);
    for (struct bytes own; test_code_next_broken(file, errors, done, &body, &own);) {
        buf_add(out, bytes_slice(text, done, (size_t)(body.data - text.data) - done));
        add_failure(own, out);
        for (size_t i = 0; i < body.len; i++)
            buf_add_string(out, body.data[i] == '\n' ? "\n" : "");
        done = (size_t)(body.data - text.data) + body.len;
    }
    buf_add(out, bytes_slice(text, done, SIZE_MAX));
    return done > 0;
}

void glue_fail_all(struct bytes errors, struct buf *out)
{
    buf_printf(out, "%sint main(void) { ", declarations);
    add_failure(errors, out);
    buf_add_string(out, " }\n");
}

char *glue_main_of(const struct build *build, const struct unit *entry)
{
    return test_programs_count(&build->assignment->tests) > 1
               ? xasprintf("cgrade_tests_main_%td", entry - build->units)
               : xstrdup("cgrade_tests_main");
}

void glue_choose_program(const struct build *build, struct buf *out)
{
    if (test_programs_count(&build->assignment->tests) <= 1)
        return;
    buf_add_string(out, "int cgrade_wants_file(const char *);\n"
                        "int cgrade_tests_main(int argc, char **argv, char **environment)\n{\n");
    for (const struct unit *unit = build->units; unit < build->units + build->unit_count; unit++) {
        char *name = glue_main_of(build, unit);

        if (unit->owner == OWNER_TESTS)
            buf_printf(out,
                       "if (cgrade_wants_file(\"%s\")) {\n"
                       "    int %s(int, char **, char **);\n"
                       "    return %s(argc, argv, environment);\n}\n",
                       unit->file->path, name, name);
        free(name);
    }
    buf_add_string(out, "return 0;\n}\n");
}

/* Whether one of the files has the name, with `next` after it unless that is NULL. */
static bool mention(const struct files *files, const char *name, const char *next)
{
    bool found = false;

    for (size_t i = 0; !found && i < files->count; i++) {
        struct bytes text = buf_bytes(&files->items[i].contents);
        struct c_tokens tokens = c_tokenise(bytes_find(text, name) ? text : bytes_of(""));

        for (size_t at = 0; at < tokens.count; at++)
            found |= c_token_is(&tokens, at, name) && (!next || c_token_is(&tokens, at + 1, next));
        free(tokens.items);
    }
    return found;
}

/* Nothing can stand in for a variable, and a name that only the student uses is a slip of theirs.
 */
static bool is_asked_function(const struct build *build, const char *name)
{
    const struct files *tests = &build->assignment->tests, *provided = &build->assignment->provided;

    return strcmp(name, "main") != 0 &&
           (mention(tests, name, "(") || mention(provided, name, "(") ||
            (mention(tests, name, NULL) && mention(build->files, name, "(")));
}

void glue_stand_in(const struct program *program, struct bytes errors, struct buf *out)
{
    static const char mark[] = "undefined reference to ";

    for (struct bytes line; bytes_next_line(&errors, &line);) {
        const char *at = bytes_find(line, mark);
        size_t len = 0;

        if (!at || !at[strlen(mark)])
            continue;
        at += strlen(mark) + strlen("`");
        while (isalnum((unsigned char)at[len]) || at[len] == '_')
            len++;

        char *name = xstrndup(at, len), *head = xasprintf("\nvoid %s(void)\n", name);
        if (!bytes_find(buf_bytes(out), head) && is_asked_function(program->build, name))
            buf_printf(out, "%s%s{ cgrade_test_fail(\"it calls %s(), which %s\"); }\n",
                       declarations, head, name,
                       strlist_has(&program->own_functions, name)
                           ? "is `static` in your program, so no other file can call it"
                           : "your program does not define yet");
        free(head);
        free(name);
    }
}
