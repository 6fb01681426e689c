/* The runner's start-up and its fork server. */
#include "run/runner/runner.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <valgrind/memcheck.h>

#include "run/runner/probe.h"
#include "sandbox/one_process.h"

struct runner_setup cgrade_setup = {.largest_block = PTRDIFF_MAX};
enum memory_tool cgrade_tool;
struct case_notes *cgrade_notes = &(struct case_notes){0}; /* for code that runs before start() */
int cgrade_prompt_fd = -1, cgrade_edit;
static int control_fd = CONTROL_FD;
static char request[LONGEST_REQUEST];
static long request_len;

/* These two bypass libc's wrappers, which ASan intercepts at some cost. */
static long receive(void *data, size_t size)
{
    return syscall(SYS_read, control_fd, data, size);
}

void cgrade_tell(struct runner_message message)
{
    if (syscall(SYS_write, control_fd, &message, sizeof message) < 0)
        _exit(1);
}

_Noreturn void cgrade_give_up(void)
{
    cgrade_tell((struct runner_message){.event = RUNNER_FAILED, .value = errno});
    _exit(1);
}

void cgrade_await_case(void)
{
    request_len = receive(request, SHORT_REQUEST);
    if (request_len == 1)
        request_len = receive(request, sizeof request);
    if (request_len <= 0)
        _exit(0);
}

int cgrade_call_main(char **environment)
{
    static char *arguments[MOST_ARGUMENTS + 2];
    int count = 0;

    __builtin_memcpy(&cgrade_edit, request, sizeof cgrade_edit);
    for (long at = sizeof cgrade_edit; at < request_len && count <= MOST_ARGUMENTS; at++)
        if (count == 0 || request[at - 1] == '\0')
            arguments[count++] = &request[at];
    arguments[count] = NULL;
    cgrade_reset_chance();
    return cgrade_enter(count, arguments, environment);
}

/* Only Memcheck answers this request; under any other tool, or none, it gives 0. */
static bool is_under_memcheck(void)
{
    char byte = 0, validity;

    return VALGRIND_GET_VBITS(&byte, &validity, 1) == 1;
}

/* A memory tool must not see libc's own buffers: in a batch they would be lost again for each case.
 */
static void use_static_buffers(void)
{
    static char input[4096], output[4096];

    setvbuf(stdin, input, _IOFBF, sizeof input);
    setvbuf(stdout, output, _IOFBF, sizeof output);
}

static uint32_t microseconds(struct timeval time)
{
    return (uint32_t)(time.tv_sec * 1000000 + time.tv_usec);
}

/* By this name, since newer headers would give us one that older machines lack. */
int __isoc99_sscanf(const char *text, const char *format, ...);

/* Valgrind translates code as it first runs, and what a fork translates is lost with it. */
static void translate_stdio(void)
{
    char text[32], word[8];
    int number;

    snprintf(text, sizeof text, "%d %s\n", (int)getpid(), "word");
    if (__isoc99_sscanf(text, "%d %7s", &number, word) != 2)
        _exit(1);
}

/* Returns in each child, and never in the server. */
static void serve_forks(void)
{
    /* So that no child can reach the server's memory or descriptors through /proc. */
    prctl(PR_SET_DUMPABLE, 0, 0, 0, 0);
    for (;;) {
        struct rusage usage;
        int status;

        cgrade_await_case();
        pid_t child = fork();
        if (child < 0)
            cgrade_give_up();
        if (child == 0)
            break;
        cgrade_tell((struct runner_message){.event = RUNNER_STARTED, .value = child});
        if (wait4(child, &status, 0, &usage) < 0)
            cgrade_give_up();
        cgrade_tell((struct runner_message){.event = RUNNER_DONE,
                                            .value = status,
                                            .resident_kb = (uint32_t)usage.ru_maxrss,
                                            .cpu_us = microseconds(usage.ru_utime) +
                                                      microseconds(usage.ru_stime)});
    }
    if (prctl(PR_SET_PDEATHSIG, SIGKILL, 0, 0, 0) < 0 ||
        (cgrade_setup.filter_forks && keep_to_one_process() < 0))
        cgrade_give_up();
}

static void map_notes(void)
{
    cgrade_notes =
        mmap(NULL, sizeof *cgrade_notes, PROT_READ | PROT_WRITE, MAP_SHARED, NOTES_FD, 0);
    if (cgrade_notes == MAP_FAILED)
        cgrade_give_up();
    close(NOTES_FD);
}

static void start(void)
{
    if (receive(&cgrade_setup, sizeof cgrade_setup) != sizeof cgrade_setup)
        _exit(1);
    enum memory_tool tool = cgrade_hook_sanitizers() ? TOOL_SANITIZERS
                            : is_under_memcheck()    ? TOOL_VALGRIND
                                                     : TOOL_NONE;
    cgrade_tool = tool;
    if (cgrade_setup.reports_prompts)
        cgrade_prompt_fd = fcntl(REPORT_FD, F_DUPFD, FIRST_PRIVATE_FD);
    if (tool != TOOL_NONE || cgrade_setup.mode == RUN_BATCH)
        use_static_buffers();
    if (cgrade_setup.mode == RUN_BATCH)
        control_fd = fcntl(CONTROL_FD, F_DUPFD, FIRST_PRIVATE_FD);
    if (cgrade_setup.mode == RUN_FORK && tool == TOOL_VALGRIND)
        translate_stdio();
    if (cgrade_setup.probed)
        cgrade_probe_start(PROBE_FD);
    close(REPORT_FD);
    map_notes();
    cgrade_tell((struct runner_message){.event = RUNNER_READY, .value = (int32_t)tool});
    if (cgrade_setup.mode == RUN_FORK)
        serve_forks();
    if (cgrade_setup.mode == RUN_FRESH)
        cgrade_await_case();
    close(CONTROL_FD);
}

/* After libc is ready, and before any constructor of the student's. */
__attribute__((section(".init_array.00000"), used)) static void (*start_early)(void) = start;

/* A read past the end of an array often finds the stack protector's canary, which is random.
 * The frames above this one never return, so it is safe to change. */
static void fix_canary(void)
{
#ifdef __x86_64__
    __asm__ volatile("movq %0, %%fs:0x28" : : "r"(0x2F6B1D4C39A75E00UL));
#endif
}

int __wrap_main(int argc, char **argv, char **environment);

int __wrap_main(int argc, char **argv, char **environment)
{
    (void)argc;
    (void)argv;
    fix_canary();
    if (cgrade_setup.mode == RUN_BATCH)
        cgrade_run_batch(environment);
    return cgrade_call_main(environment);
}
