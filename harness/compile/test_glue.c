#include "compile/test_glue.h"

#include <ctype.h>
#include <stdlib.h>

#include "compile/test_text.h"
#include "model/unit_protocol.h"
#include "source/c_tokens.h"
#include "source/test_code.h"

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

    buf_printf(out, "%s#line 1 \"%s\"\n", ENDING_DECLARATIONS, file->path);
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
    buf_printf(out, "%sint main(void) { ", ENDING_DECLARATIONS);
    add_failure(errors, out);
    buf_add_string(out, " }\n");
}

char *glue_main_of(const struct build *build, const struct unit *entry)
{
    return build->has_several_tests ? xasprintf("cgrade_tests_main_%td", entry - build->units)
                                    : xstrdup("cgrade_tests_main");
}

void glue_choose_program(const struct build *build, struct buf *out)
{
    if (!build->has_several_tests)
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
            buf_printf(out, "%s%s{ cgrade_test_fail(\"" UNIT_CALLS "%s%s\"); }\n",
                       ENDING_DECLARATIONS, head, name,
                       strlist_has(&program->own_functions, name) ? UNIT_STATIC : UNIT_UNWRITTEN);
        free(head);
        free(name);
    }
}
