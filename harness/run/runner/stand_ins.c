/* The harness points the student's calls of some library functions at the runner
 * (compile/stand_ins.h). Here are those that allocate, and those that end the program. */
#include "run/runner/runner.h"

#include <errno.h>
#include <malloc.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

void *cgrade_malloc(size_t size);
void *cgrade_calloc(size_t count, size_t size);
void *cgrade_realloc(void *block, size_t size);
void *cgrade_reallocarray(void *block, size_t count, size_t size);
void *cgrade_aligned_alloc(size_t alignment, size_t size);
FILE *cgrade_tmpfile(void);
_Noreturn void cgrade__Exit(int status) __attribute__((alias("cgrade__exit")));
_Noreturn void cgrade_quick_exit(int status);
/* Only in a program with unit tests: see compile/frameworks/answer.h. */
void cgrade_unit_exiting(int status, void *unused) __attribute__((weak));

void (*cgrade_block_listener)(const void *block);

void cgrade_end_with(int signal_number)
{
    sigset_t none;

    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    signal(signal_number, SIG_DFL);
    raise(signal_number);
}

/* We decide this, since the memory tools would grant some such blocks, and object to others. */
static bool is_impossible(size_t size, void *frame)
{
    if (size <= cgrade_setup.largest_block)
        return false;
    if (cgrade_notes->weight < REFUSED_BLOCK)
        cgrade_notes->block_size = size;
    cgrade_note_refusal(REFUSED_BLOCK, CALL_NONE, frame);
    errno = ENOMEM;
    return true;
}

static size_t product(size_t count, size_t size)
{
    size_t total;

    return __builtin_mul_overflow(count, size, &total) ? SIZE_MAX : total;
}

/* Few programs check for NULL, so full memory would otherwise show as a puzzling crash. */
static void *within_limit(void *block, size_t size)
{
    if (!block && size)
        cgrade_end_with(SIGNAL_MEMORY_LIMIT);
    if (cgrade_block_listener)
        cgrade_block_listener(block);
    return cgrade_note_block(block, size);
}

void *cgrade_malloc(size_t size)
{
    if (is_impossible(size, __builtin_frame_address(0)))
        return NULL;
    size += (size_t)cgrade_setup.spare_bytes;
    /* calloc leaves a large block untouched, so a program that asks for far too much stays quick.
     */
    void *block =
        within_limit(cgrade_setup.heap_filling == 0 ? calloc(1, size) : malloc(size), size);

    return block && cgrade_setup.heap_filling > 0 ? memset(block, cgrade_setup.heap_filling, size)
                                                  : block;
}

void *cgrade_calloc(size_t count, size_t size)
{
    size_t total = product(count, size);

    return is_impossible(total, __builtin_frame_address(0))
               ? NULL
               : within_limit(calloc(1, total + (size_t)cgrade_setup.spare_bytes), total);
}

void *cgrade_realloc(void *block, size_t size)
{
    if (is_impossible(size, __builtin_frame_address(0)))
        return NULL;
    if (!block)
        return cgrade_malloc(size);
    size += (size_t)cgrade_setup.spare_bytes;
    if (cgrade_setup.heap_filling == NO_FILLING)
        return within_limit(realloc(block, size), size);

    size_t old_size = malloc_usable_size(block);
    char *grown = within_limit(realloc(block, size), size);
    if (grown && size > old_size)
        memset(grown + old_size, cgrade_setup.heap_filling, size - old_size);
    return grown;
}

void *cgrade_reallocarray(void *block, size_t count, size_t size)
{
    return cgrade_realloc(block, product(count, size));
}

void *cgrade_aligned_alloc(size_t alignment, size_t size)
{
    return is_impossible(size, __builtin_frame_address(0)) ? NULL : aligned_alloc(alignment, size);
}

/* libc's own insists on /tmp, and only the working directory is writable. */
FILE *cgrade_tmpfile(void)
{
    static const char name[] = ".tmpfile";
    FILE *file = fopen(name, "w+x");

    unlink(name);
    return file;
}

_Noreturn void cgrade__exit(int status)
{
    if (cgrade_unit_exiting)
        cgrade_unit_exiting(status, NULL);
    if (cgrade_setup.mode == RUN_BATCH)
        cgrade_end_batched_case(status);
    _exit(status);
}

_Noreturn void cgrade_quick_exit(int status)
{
    if (cgrade_unit_exiting)
        cgrade_unit_exiting(status, NULL);
    quick_exit(status);
}
