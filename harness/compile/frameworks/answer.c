#include "compile/frameworks/answer.h"

#include <fcntl.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <valgrind/valgrind.h>

#include "model/unit_protocol.h"

/* The runner's. The first ends the case, in a batch too. */
_Noreturn void cgrade__exit(int status);
extern bool cgrade_is_cut_short;
extern void (*cgrade_block_listener)(const void *block);

enum { MOST_LISTED = 100000, LONGEST_LINE = 600 };

const char *cgrade_wanted_test;
static const char *password;
static size_t listed;

void cgrade_answer_begin(int argc, char **argv)
{
    listed = 0;
    cgrade_wanted_test = argc > 2 ? argv[2] : NULL;
    password = argc > 3 ? argv[3] : "";
}

static void say(const char *text)
{
    int fd = open(UNIT_RESULT_FILE, O_WRONLY | O_CREAT | O_APPEND, 0600);

    if (fd < 0 || write(fd, text, strlen(text)) < 0)
        abort();
    close(fd);
}

void cgrade_answer_list(const char *group, const char *name)
{
    char line[LONGEST_LINE];

    if (++listed > MOST_LISTED)
        cgrade_answer_refuse("it has more than %d tests", MOST_LISTED);
    snprintf(line, sizeof line, "%s\t%s\n", group, name);
    say(line);
}

void cgrade_answer_timeout(double seconds)
{
    char line[LONGEST_LINE];

    snprintf(line, sizeof line, UNIT_TIMEOUT "%.0f\n", seconds * 1000);
    say(line);
}

void cgrade_answer_verdict(const char *failure)
{
    say(failure ? failure : password);
}

_Noreturn void cgrade_answer_refuse(const char *format, ...)
{
    va_list args;

    va_start(args, format);
    vfprintf(stderr, format, args);
    va_end(args);
    abort();
}

void cgrade_excuse_leaks(void)
{
    cgrade_is_cut_short = true;
    VALGRIND_CLO_CHANGE("--leak-check=no");
}

void cgrade_excuse_held_blocks(void)
{
    cgrade_is_cut_short = true;
    VALGRIND_CLO_CHANGE("--show-leak-kinds=definite,indirect,possible");
}

_Noreturn void cgrade_abandon_test(void)
{
    cgrade_block_listener = NULL;
    cgrade_excuse_leaks();
    cgrade__exit(0);
}
