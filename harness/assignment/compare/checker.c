#include "assignment/compare/checker.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "assignment/settings/value.h"
#include "base/file.h"
#include "base/processes/helper.h"
#include "base/processes/scratch.h"
#include "base/text.h"

enum { PASSES, FAILS };
enum { LONGEST_MESSAGE = 2000, MOST_OUTPUT_BYTES = 16 * 1024 * 1024 };

struct call {
    const struct assignment *assignment;
    const struct test_case *test;
    const char *dir;
    struct error *err;
};

static int write_files(const struct call *call, const char *folder, const struct files *files,
                       mode_t mode)
{
    char *dir = path_join(call->dir, folder);
    int result = files_write(files, dir, mode, call->err);

    free(dir);
    return result;
}

static int add_argument(const struct call *call, const char *name, struct bytes contents,
                        struct strlist *argv)
{
    strlist_take(argv, path_join(call->dir, name));
    return file_write(argv->items[argv->count - 1], contents, 0600, call->err);
}

/* A child that another thread forked while we wrote the program holds it open until its exec. */
static int start_when_free(const struct helper *helper, struct helper_result *ran,
                           struct error *err)
{
    enum { MOST_TRIES = 200, PAUSE_US = 10000 };

    for (int tries = 1;; tries++) {
        if (helper_run(helper, ran, err) < 0)
            return -1;
        if (ran->end != HELPER_NOT_STARTED || !strstr(ran->ending, strerror(ETXTBSY)) ||
            tries == MOST_TRIES)
            return 0;
        usleep(PAUSE_US);
    }
}

static int run_on(const struct call *call, struct bytes printed, struct helper_result *ran)
{
    const struct test_case *test = call->test;
    char *home = path_join(call->dir, "checker");
    char *arguments = value_of_words(&test->input.arguments);
    struct strlist argv = {0}, variables = {0};
    int result = -1;

    strlist_take(&variables, xasprintf("CGRADE_CASE=%s", test->name));
    strlist_take(&variables, xasprintf("CGRADE_ARGUMENTS=%s", arguments));
    strlist_take(&variables, xasprintf("CGRADE_FILES=%s/files", call->dir));
    strlist_add(&variables, "PYTHONHASHSEED=0");
    strlist_add_all(&argv, &call->assignment->checker);
    if (add_argument(call, "input", buf_bytes(&test->input.text), &argv) == 0 &&
        add_argument(call, "expected", buf_bytes(&test->expected.text), &argv) == 0 &&
        add_argument(call, "actual", printed, &argv) == 0)
        result = start_when_free(&(struct helper){.argv = (const char *const *)argv.items,
                                                  .dir = home,
                                                  .variables = (const char *const *)variables.items,
                                                  .output_bytes = MOST_OUTPUT_BYTES},
                                 ran, call->err);
    strlist_release(&variables);
    strlist_release(&argv);
    free(arguments);
    free(home);
    return result;
}

/* As in `File "check.py", line 3` and `check.js:3`. */
static bool names_a_line_of(const char *complaint, const char *file)
{
    for (const char *at = complaint; (at = strstr(at, file));) {
        at += strlen(file);

        const char *after = at + strspn(at, "\":, ");
        if (after > at && (strncmp(after, "line ", strlen("line ")) == 0 ||
                           (after == at + 1 && *at == ':' && isdigit((unsigned char)*after))))
            return true;
    }
    return false;
}

/* Python and its like end with status 1 on any exception, and say where it was raised. A failed
 * `assert` is meant, so it is a verdict. */
static bool has_crashed(const struct call *call, const struct helper_result *ran)
{
    const struct files *own = &call->assignment->checker_files;
    bool is_traced = strstr(ran->complaint, "Traceback (most recent call last)");

    for (size_t i = 0; i < own->count; i++)
        is_traced |= names_a_line_of(ran->complaint, path_base(own->items[i].path));
    return ran->status != PASSES &&
           (ran->status != FAILS || (is_traced && !strstr(ran->complaint, "AssertionError")));
}

static int refuse(const struct call *call, const struct helper_result *ran)
{
    char *command = strlist_join(&call->assignment->checker, " ");

    /* What it said may quote the case. */
    if (call->test->hidden && ran->end != HELPER_TIMED_OUT && ran->end != HELPER_NOT_STARTED)
        (void)fail_grader(call->err, "the checker (`%s`) broke down on a hidden case", command);
    else if (call->test->hidden)
        (void)fail_grader(call->err, "the checker (`%s`) %s", command, ran->ending);
    else
        (void)fail_grader(call->err, "on the case '%s', the checker (`%s`) %s", call->test->name,
                          command, ran->ending);
    free(command);
    return -1;
}

int checker_run(const struct assignment *assignment, const struct test_case *test,
                const struct output *actual, struct bytes printed, char **message,
                struct error *err)
{
    char *dir = scratch_create(err);
    struct call call = {assignment, test, dir, err};
    struct helper_result ran = {0};
    int result = -1;

    *message = NULL;
    if (dir && write_files(&call, "checker", &assignment->checker_files, 0700) == 0 &&
        write_files(&call, "files", &actual->files, 0600) == 0 && run_on(&call, printed, &ran) == 0)
        result = has_crashed(&call, &ran) ? refuse(&call, &ran) : 0;
    if (result == 0 && ran.status == FAILS) {
        struct bytes said = bytes_trim(bytes_slice(buf_bytes(&ran.output), 0, LONGEST_MESSAGE));

        *message = said.len ? text_printable(said) : xstrdup("your output is not a right answer");
    }
    buf_release(&ran.output);
    scratch_remove(dir);
    return result;
}
