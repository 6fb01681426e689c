/* Linked into the program that `make debug` builds. It calls main with the case's arguments, input
 * and files, since debuggers and editors have no one way to give a program those. It is C, but as a
 * .c file it could be taken for the student's work. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_ARGUMENTS = 4096 };

int main(int argc, char **argv, char **environment);
extern char **environ;

/* A memory error stops in the debugger. The search for leaks cannot run under one. */
const char *__asan_default_options(void)
{
    return "abort_on_error=1:detect_leaks=0:allocator_may_return_null=1:print_legend=0";
}

const char *__ubsan_default_options(void)
{
    return "abort_on_error=1";
}

#ifdef ONLY_TEST
#include <check.h>
#define QUOTE(name) #name
#define NAME_OF(test) QUOTE(test)

/* The unit tests are compiled to call this in place of Check's own. */
void add_only_test(TCase *tests, const TTest *test, int signal, int status, int start, int end)
{
    if (strcmp(test->name, NAME_OF(ONLY_TEST)) == 0)
        _tcase_add_test(tests, test, signal, status, start, end);
}
#endif

__attribute__((constructor)) static void start_case(void)
{
    static char *argv[1 + MOST_ARGUMENTS + 1];
    FILE *words = fopen(".cgrade/debug/arguments", "r");
    int argc = 0;

    if (!words || !freopen(".cgrade/debug/case.in", "r", stdin) ||
        chdir(".cgrade/debug/case.files") != 0) {
        perror("Start this program with `make debug`");
        exit(EXIT_FAILURE);
    }
    for (size_t size = 0; argc <= MOST_ARGUMENTS && getdelim(&argv[argc], &size, 0, words) > 0;
         size = 0)
        argc++;
    argv[argc] = NULL;
    fclose(words);
    /* What each line prints is seen as soon as it has run. */
    setvbuf(stdout, NULL, _IONBF, 0);
    setenv("CK_FORK", "no", 1);
    exit(main(argc, argv, environ));
}
