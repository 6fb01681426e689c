#include "compile/frameworks/unity.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "compile/frameworks/answer.h"
#include "compile/frameworks/ending.h"
#include "compile/frameworks/rehearsal.h"

enum { MOST_TESTS = 10000, LONGEST_NAME = 400, LONGEST_MESSAGE = 2000 };

struct unity_turn {
    unity_runner *run;
    void (*test)(void);
    const char *name;
    int line;
};

static const char *names_met[MOST_TESTS];
static size_t met_count;
static bool has_passed;

static char said[LONGEST_MESSAGE];
static size_t said_len;
static bool in_colour_code;

__attribute__((weak)) void setUp(void)
{
}

__attribute__((weak)) void tearDown(void)
{
}

void cgrade_unity_reset(void)
{
    met_count = 0;
    has_passed = false;
}

int cgrade_unity_put(int c)
{
    if (c == '\033' || in_colour_code)
        in_colour_code = c != 'm';
    else if (said_len + 1 < sizeof said)
        said[said_len++] = (char)c;
    return c;
}

/* Unity says "FILE:LINE:TEST:FAIL: why". */
static _Noreturn void fail_as_said(const char *name)
{
    char message[2 * LONGEST_MESSAGE], mark[LONGEST_NAME];

    said[said_len] = '\0';
    snprintf(mark, sizeof mark, ":%s:", name);

    char *why = strstr(said, mark);
    if (!why)
        cgrade_test_fail("an assertion failed");
    *why = '\0';
    why += strlen(mark);
    if (strncmp(why, "FAIL:", strlen("FAIL:")) == 0)
        why += strlen("FAIL:");
    why += strspn(why, ". ");
    snprintf(message, sizeof message, "%.*s (%s)", (int)strcspn(why, "\r\n"), why, basename(said));
    cgrade_test_fail(message);
}

static void rehearse(const void *subject)
{
    const struct unity_turn *turn = subject;

    if (!turn->run(turn->test, turn->name, turn->line))
        cgrade_excuse_leaks();
}

static void judge(const struct unity_turn *turn)
{
    cgrade_finish_rehearsals();
    cgrade_test_begin();
    said_len = 0;
    in_colour_code = false;
    if (!turn->run(turn->test, turn->name, turn->line))
        fail_as_said(turn->name);
    cgrade_test_pass();
    has_passed = true;
}

/* With ".2" if one of that name has been run before. */
static void name_turn(const struct unity_turn *turn, char *name, size_t size)
{
    size_t times = 1;

    if (met_count == MOST_TESTS)
        cgrade_answer_refuse("it has more than %d tests", MOST_TESTS);
    for (size_t i = 0; i < met_count; i++)
        times += strcmp(names_met[i], turn->name) == 0;
    names_met[met_count++] = turn->name;
    if (times > 1)
        snprintf(name, size, "%s.%zu", turn->name, times);
    else
        snprintf(name, size, "%s", turn->name);
}

void cgrade_unity_turn(unity_runner *run, void (*test)(void), const char *name, int line)
{
    struct unity_turn turn = {run, test, name, line};
    char full_name[LONGEST_NAME];

    /* A later test may be the one that frees what is still held. */
    if (has_passed) {
        cgrade_excuse_held_blocks();
        exit(0);
    }
    name_turn(&turn, full_name, sizeof full_name);
    if (!cgrade_wanted_test)
        cgrade_answer_list("", full_name);
    else if (strcmp(full_name, cgrade_wanted_test) == 0)
        judge(&turn);
    else
        cgrade_rehearse(rehearse, &turn, (uintptr_t)test);
}
