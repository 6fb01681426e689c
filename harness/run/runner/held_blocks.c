/* Valgrind's search for leaks reads all of libc's data, and takes longer than a case. It is skipped
 * when the heap is empty. So where a few blocks are plainly still held at the end of a batched
 * case, we free them first. In any doubt nothing is freed, and Valgrind decides. */
#include "run/runner/runner.h"

#include <stdlib.h>
#include <unistd.h>
#include <valgrind/memcheck.h>

enum { MOST_BLOCKS = 128, MOST_WORDS_READ = 2000 };

/* An address left in a register would hide a leak from Valgrind. */
#if __has_attribute(zero_call_used_regs)
#define LEAVES_NO_ADDRESS __attribute__((zero_call_used_regs("all-gpr")))
enum { CAN_FREE = true };
#else
#define LEAVES_NO_ADDRESS
enum { CAN_FREE = false };
#endif

/* Addresses are kept inverted, or Valgrind would take this list for what holds the blocks. */
static struct {
    uintptr_t inverted;
    size_t size;
    bool is_held;
} blocks[MOST_BLOCKS];
static size_t block_count, words_left;

void *cgrade_note_block(void *block, size_t size)
{
    if (CAN_FREE && cgrade_setup.frees_held_blocks && block && block_count++ < MOST_BLOCKS) {
        blocks[block_count - 1].inverted = ~(uintptr_t)block;
        blocks[block_count - 1].size = size;
    }
    return block;
}

static bool is_live(uintptr_t address)
{
    char validity;

    return VALGRIND_GET_VBITS(address, &validity, 1) == 1;
}

/* Memory that was never set may hold an old pointer. */
static bool is_set(const uintptr_t *word)
{
    uintptr_t validity = 1;

    return VALGRIND_GET_VBITS(word, &validity, sizeof validity) == 1 && validity == 0;
}

static void mark_from(uintptr_t start, uintptr_t end)
{
    const uintptr_t *word = (uintptr_t *)((start + sizeof *word - 1) & -sizeof *word);

    for (; (uintptr_t)(word + 1) <= end && words_left; word++) {
        words_left--;
        for (size_t i = 0; *word && i < block_count; i++) {
            if (blocks[i].is_held || *word != ~blocks[i].inverted || !is_set(word))
                continue;
            blocks[i].is_held = true;
            mark_from(*word, *word + blocks[i].size);
        }
    }
}

LEAVES_NO_ADDRESS bool cgrade_free_held_blocks(const void *stack_start, const void *stack_end,
                                               void (*first)(void))
{
    size_t live = 0, held = 0;

    for (size_t i = 0; block_count <= MOST_BLOCKS && i < block_count; i++) {
        if (is_live(~blocks[i].inverted)) {
            blocks[live] = blocks[i];
            blocks[live++].is_held = false;
        }
    }
    block_count = live;
    words_left = live ? MOST_WORDS_READ : 0;
    VALGRIND_DISABLE_ERROR_REPORTING;
    mark_from((uintptr_t)stack_start, (uintptr_t)stack_end);
    mark_from((uintptr_t)__start_cgrade_data, (uintptr_t)__stop_cgrade_data);
    mark_from((uintptr_t)__start_cgrade_bss, (uintptr_t)__stop_cgrade_bss);
    for (size_t i = 0; i < live; i++)
        held += blocks[i].is_held;
    VALGRIND_ENABLE_ERROR_REPORTING;
    if (first && live && held == live)
        first();
    VALGRIND_DISABLE_ERROR_REPORTING;
    /* An address can stand twice, if its block was freed and it was given out again. */
    for (size_t i = 0; held == live && i < live; i++)
        if (is_live(~blocks[i].inverted))
            free((void *)~blocks[i].inverted);
    VALGRIND_ENABLE_ERROR_REPORTING;
    block_count = 0;
    return live && held == live;
}

/* glibc's list of open streams. */
FILE *_IO_iter_begin(void);

/* One with no descriptor may run the program's own code as it closes. */
static FILE *find_open_file(void)
{
    FILE *stream = _IO_iter_begin();

    while (stream && stream->_fileno <= STDERR_FILENO)
        stream = stream->_chain;
    return stream;
}

bool cgrade_close_held_streams(void (*first)(void))
{
    bool any = find_open_file() != NULL;

    if (first && any)
        first();
    for (FILE *stream; (stream = find_open_file());)
        fclose(stream);
    return any;
}
