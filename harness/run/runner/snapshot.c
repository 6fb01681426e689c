/* Saving a program's variables, and putting them back. */
#include "run/runner/runner.h"

#include <link.h>
#include <sys/mman.h>
#include <unistd.h>
#include <valgrind/memcheck.h>

void __asan_init(void) __attribute__((weak));

enum { MOST_REGIONS = 24, LARGEST_PAGE = 64 << 10, LARGEST_COPIED = 4 * LARGEST_PAGE };

static struct {
    char *start;
    size_t size;
} regions[MOST_REGIONS];
static size_t region_count, total_size;
static char *saved;
/* Pages of zeros, which are put back by dropping them: that costs only for those that were used. */
static struct {
    uintptr_t start, end;
} zeros;

static void add_region(uintptr_t start, uintptr_t end)
{
    if (start && start < end && region_count < MOST_REGIONS) {
        regions[region_count].start = (char *)start;
        regions[region_count++].size = end - start;
        total_size += end - start;
    }
}

static int add_regions_of(struct dl_phdr_info *object, size_t size, void *with_libc)
{
    const char *name = object->dlpi_name;
    bool is_libc = *(bool *)with_libc && (strstr(name, "/libc.so") || strstr(name, "/libm.so"));
    bool is_program = name[0] == '\0';
    uintptr_t read_only_end = 0, data_start = 0, data_end = 0;

    (void)size;
    for (int i = 0; i < object->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &object->dlpi_phdr[i];
        uintptr_t start = object->dlpi_addr + segment->p_vaddr, end = start + segment->p_memsz;
        uintptr_t locals = (uintptr_t)object->dlpi_tls_data;

        /* clang links its sanitizer into the program, whose thread-locals are then not all ours. */
        if (segment->p_type == PT_LOAD && start <= (uintptr_t)__asan_init &&
            (uintptr_t)__asan_init < end)
            is_program = false;
        if (segment->p_type == PT_GNU_RELRO)
            read_only_end = end;
        if (segment->p_type == PT_LOAD && (segment->p_flags & PF_W)) {
            data_start = start;
            data_end = end;
        }
        if (segment->p_type == PT_TLS && (is_libc || is_program))
            add_region(locals, locals + segment->p_memsz);
    }
    if (is_libc)
        add_region(data_start > read_only_end ? data_start : read_only_end, data_end);
    return 0;
}

static long holds_only_zeros(long valgrind_thread, long start, long end)
{
    (void)valgrind_thread;
    for (const volatile long *word = (long *)start; word < (long *)end; word++)
        if (*word)
            return false;
    return true;
}

static void add_zeroed_region(uintptr_t start, uintptr_t end)
{
    long first = (long)(start + LARGEST_PAGE - 1) & -LARGEST_PAGE, last = (long)end & -LARGEST_PAGE;

    /* A constructor may have written there. */
    if (end - start > LARGEST_COPIED &&
        (RUNNING_ON_VALGRIND ? (long)VALGRIND_NON_SIMD_CALL2(holds_only_zeros, first, last)
                             : holds_only_zeros(0, first, last))) {
        zeros.start = (uintptr_t)first;
        zeros.end = (uintptr_t)last;
        add_region(start, zeros.start);
        start = zeros.end;
    }
    add_region(start, end);
}

static void find_regions(bool with_libc)
{
    add_region((uintptr_t)__start_cgrade_data, (uintptr_t)__stop_cgrade_data);
    add_zeroed_region((uintptr_t)__start_cgrade_bss, (uintptr_t)__stop_cgrade_bss);
    if (with_libc) {
        /* The linker may have copied these out of libc. */
        add_region((uintptr_t)&stdin, (uintptr_t)(&stdin + 1));
        add_region((uintptr_t)&stdout, (uintptr_t)(&stdout + 1));
        add_region((uintptr_t)&stderr, (uintptr_t)(&stderr + 1));
        add_region((uintptr_t)&optind, (uintptr_t)(&optind + 1));
        add_region((uintptr_t)&opterr, (uintptr_t)(&opterr + 1));
        add_region((uintptr_t)&optopt, (uintptr_t)(&optopt + 1));
        add_region((uintptr_t)&optarg, (uintptr_t)(&optarg + 1));
    }
    dl_iterate_phdr(add_regions_of, &with_libc);
}

/* Not memcpy, which ASan checks and which must not be called from outside Valgrind's simulation. */
static void copy_bytes(char *to, const char *from, size_t size)
{
    typedef uint64_t __attribute__((aligned(1), may_alias)) word;
    size_t at = 0;

    for (; at + sizeof(word) <= size; at += sizeof(word))
        *(volatile word *)(to + at) = *(const word *)(from + at);
    for (; at < size; at++)
        ((volatile char *)to)[at] = from[at];
}

static long copy_regions(long valgrind_thread, long restoring)
{
    char *copy = saved;

    (void)valgrind_thread;
    for (size_t i = 0; i < region_count; copy += regions[i++].size)
        copy_bytes(restoring ? regions[i].start : copy, restoring ? copy : regions[i].start,
                   regions[i].size);
    return 0;
}

/* On the real CPU: simulated, the copy would cost as much as the case. */
static void copy_unchecked(long restoring)
{
    if (RUNNING_ON_VALGRIND)
        (void)VALGRIND_NON_SIMD_CALL1(copy_regions, restoring);
    else
        copy_regions(0, restoring);
}

bool cgrade_save_state(bool with_libc)
{
    find_regions(with_libc);
    saved = mmap(NULL, total_size + 1, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (saved == MAP_FAILED) {
        region_count = 0;
        return false;
    }
    copy_unchecked(false);
    return true;
}

void cgrade_restore_state(void)
{
    copy_unchecked(true);
    if (zeros.start) {
        madvise((void *)zeros.start, zeros.end - zeros.start, MADV_DONTNEED);
        VALGRIND_MAKE_MEM_DEFINED(zeros.start, zeros.end - zeros.start);
    }
    for (size_t i = 0; i < region_count; i++)
        VALGRIND_MAKE_MEM_DEFINED(regions[i].start, regions[i].size);
}

void cgrade_reset_variables(void)
{
    if (!saved)
        cgrade_save_state(false);
    else
        cgrade_restore_state();
}
