/* AddressSanitizer leaves room around each local array, which holds whatever was there before. We
 * fill it, so that a program that reads beside an array finds the same in every run. The linker
 * sends the program's calls of the sanitizer here (compile/flags.c). */
#include "run/runner/runner.h"

#include <fcntl.h>
#include <stddef.h>
#include <stdio.h>
#include <unistd.h>

enum { ROOM = 32 }; /* at least, on each side of an array whose length is a variable */

static uint64_t filling(void)
{
    return (uint32_t)cgrade_setup.beside_arrays * 0x100000001ULL;
}

static void fill(char *start, const char *end)
{
    for (char *at = start; at < end; at++)
        *at = (char)(filling() >> (uintptr_t)at % sizeof(uint64_t) * 8);
}

/* The last word may be the sanitizer's own. The compiler leaves more room than that at the end. */
static uint64_t *filled_frame(uint64_t *frame, size_t size)
{
    uint64_t word = filling();

    for (size_t i = 0; frame && i + 1 < size / sizeof word; i++)
        frame[i] = word;
    return frame;
}

/* There is a function for each size of frame. */
#define FRAMES(class)                                                                              \
    uint64_t *__real___asan_stack_malloc_##class(size_t size) __attribute__((weak));               \
    uint64_t *__wrap___asan_stack_malloc_##class(size_t size);                                     \
    uint64_t *__wrap___asan_stack_malloc_##class(size_t size)                                      \
    {                                                                                              \
        return filled_frame(__real___asan_stack_malloc_##class(size), size);                       \
    }
FRAMES(0)
FRAMES(1)
FRAMES(2)
FRAMES(3)
FRAMES(4)
FRAMES(5)
FRAMES(6)
FRAMES(7)
FRAMES(8)
FRAMES(9)
FRAMES(10)

void __real___asan_alloca_poison(char *array, size_t size) __attribute__((weak));
void __wrap___asan_alloca_poison(char *array, size_t size);

void __wrap___asan_alloca_poison(char *array, size_t size)
{
    /* An unset length can be negative. */
    if ((ptrdiff_t)size >= 0) {
        fill(array - ROOM, array);
        fill(array + size, array + size + ROOM);
    }
    __real___asan_alloca_poison(array, size);
}

/* The sanitizers print on descriptor 2, and in a run that is judged, all that the program prints
 * counts. So `stderr` moves, and leaves them a descriptor that cannot be written to. */
static void silence_sanitizers(void)
{
    if (!cgrade_setup.spare_bytes)
        return;
    int unwritable = open(".", O_RDONLY);
    stderr->_fileno = fcntl(STDERR_FILENO, F_DUPFD, FIRST_PRIVATE_FD);
    dup2(unwritable, STDERR_FILENO);
    close(unwritable);
}

/* Just after the runner's start. */
__attribute__((section(".init_array.00001"),
               used)) static void (*silence_early)(void) = silence_sanitizers;
