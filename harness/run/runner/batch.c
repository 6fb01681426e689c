/* Many cases in one process, each as if it had the process to itself.
 *
 * Rather than reset the streams, rand, strtok, atexit and the rest one by one, we save all the
 * writable data of the student's object and of libc before the first case, and put it back after
 * each. That is sound because a checker has replaced malloc, whose state then lies elsewhere.
 * The copying is done by the kernel, which neither checker slows down or objects to. */
#include "run/runner/runner.h"

#include <errno.h>
#include <fcntl.h>
#include <link.h>
#include <setjmp.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <sys/wait.h>
#include <unistd.h>
#include <valgrind/memcheck.h>

/* The harness gives the student's .data and .bss these names, so the linker marks their ends. */
extern char __start_cgrade_data[] __attribute__((weak)), __stop_cgrade_data[] __attribute__((weak));
extern char __start_cgrade_bss[] __attribute__((weak)), __stop_cgrade_bss[] __attribute__((weak));
void __asan_init(void) __attribute__((weak));

enum { MOST_REGIONS = 16, STREAM_COUNT = 3 };

static struct iovec regions[MOST_REGIONS];
static int region_count;
static jmp_buf next_case;
static struct runner_message done;

static void add_region(uintptr_t start, uintptr_t end)
{
    if (start && start < end && region_count < MOST_REGIONS)
        /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
        regions[region_count++] = (struct iovec){(void *)start, end - start};
}

static int add_regions_of(struct dl_phdr_info *object, size_t size, void *has_sanitizer)
{
    bool is_library =
        strstr(object->dlpi_name, "/libc.so") || strstr(object->dlpi_name, "/libm.so");
    /* clang links its sanitizer into the program, whose thread-locals are then not all ours. */
    bool is_program = object->dlpi_name[0] == '\0' && !*(bool *)has_sanitizer;
    uintptr_t read_only_end = 0, data_start = 0, data_end = 0;

    (void)size;
    for (int i = 0; i < object->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &object->dlpi_phdr[i];
        uintptr_t start = object->dlpi_addr + segment->p_vaddr, end = start + segment->p_memsz;
        uintptr_t locals = (uintptr_t)object->dlpi_tls_data;

        if (segment->p_type == PT_GNU_RELRO)
            read_only_end = end;
        if (segment->p_type == PT_LOAD && (segment->p_flags & PF_W)) {
            data_start = start;
            data_end = end;
        }
        if (segment->p_type == PT_TLS && (is_library || is_program))
            add_region(locals, locals + segment->p_memsz);
    }
    if (is_library)
        add_region(data_start > read_only_end ? data_start : read_only_end, data_end);
    return 0;
}

static void find_regions(void)
{
    bool has_sanitizer = __asan_init != NULL;

    add_region((uintptr_t)__start_cgrade_data, (uintptr_t)__stop_cgrade_data);
    add_region((uintptr_t)__start_cgrade_bss, (uintptr_t)__stop_cgrade_bss);
    /* The linker may have copied these three out of libc. */
    add_region((uintptr_t)&stdin, (uintptr_t)(&stdin + 1));
    add_region((uintptr_t)&stdout, (uintptr_t)(&stdout + 1));
    add_region((uintptr_t)&stderr, (uintptr_t)(&stderr + 1));
    dl_iterate_phdr(add_regions_of, &has_sanitizer);
}

static void copy_regions(long call, int snapshot_fd)
{
    size_t size = 0;

    for (int i = 0; i < region_count; i++)
        size += regions[i].iov_len;
    if (syscall(call, snapshot_fd, regions, region_count, 0L, 0L) != (long)size)
        cgrade_give_up();
}

/* Putting the globals back loses every block that earlier cases left, so only what is lost
 * beyond those can be this case's leak. */
static bool may_have_leaked(void)
{
    static unsigned long left_before, suspicions;
    unsigned long lost = 0, dubious = 0, reachable = 0, suppressed = 0;

    if (suspicions == MOST_LEAK_SUSPICIONS)
        return false;
    VALGRIND_DO_QUICK_LEAK_CHECK;
    VALGRIND_COUNT_LEAK_BLOCKS(lost, dubious, reachable, suppressed);
    bool more_lost = lost > left_before;
    bool first_left = left_before == 0 && dubious + reachable > 0;
    left_before = lost + dubious + reachable + suppressed;
    suspicions += more_lost || first_left;
    return more_lost || first_left;
}

_Noreturn void cgrade_end_batched_case(int status)
{
    VALGRIND_MAKE_MEM_DEFINED(&status, sizeof status); /* `void main` returns any old value */
    done = (struct runner_message){.event = RUNNER_DONE,
                                   .value = W_EXITCODE(status & 0xFF, 0),
                                   .may_leak = cgrade_setup.watch_leaks && may_have_leaked()};
    longjmp(next_case, 1);
}

/* Registered before any handler of the student's, so `exit` calls it after them all. */
static void flush_and_end_case(int status, void *unused)
{
    (void)unused;
    fflush(NULL);
    cgrade_end_batched_case(status);
}

static void close_stray_files(void)
{
    /* Valgrind before 3.18 lacks the quick way. */
    static bool lacks_close_range;

    lacks_close_range =
        lacks_close_range || syscall(SYS_close_range, STREAM_COUNT, FIRST_PRIVATE_FD - 1, 0) < 0;
    for (int fd = STREAM_COUNT; lacks_close_range && fd < FIRST_PRIVATE_FD; fd++)
        syscall(SYS_close, fd);
}

_Noreturn void cgrade_run_batch(int snapshot_fd, int argc, char **argv, char **environment)
{
    static int streams[STREAM_COUNT];

    for (int fd = 0; fd < STREAM_COUNT; fd++)
        streams[fd] = fcntl(fd, F_DUPFD, FIRST_PRIVATE_FD);
    on_exit(flush_and_end_case, NULL);
    find_regions();
    errno = 0;
    copy_regions(SYS_pwritev, snapshot_fd);

    if (setjmp(next_case)) {
        copy_regions(SYS_preadv, snapshot_fd);
        for (int fd = 0; fd < STREAM_COUNT; fd++)
            syscall(SYS_dup3, streams[fd], fd, 0);
        close_stray_files();
        cgrade_tell(done);
    }
    cgrade_await_case();
    cgrade_start_clock();
    exit(__real_main(argc, argv, environment));
}
