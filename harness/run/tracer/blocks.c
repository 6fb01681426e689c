/* The list of the heap's blocks, for a recording that is to be drawn. compile/traced.h points the
 * program's calls here. */
#include "run/tracer/tracer.h"

#include <malloc.h>

void *__real_cgrade_malloc(size_t size), *__wrap_cgrade_malloc(size_t size);
void *__real_cgrade_calloc(size_t count, size_t size),
    *__wrap_cgrade_calloc(size_t count, size_t size);
void *__real_cgrade_realloc(void *block, size_t size),
    *__wrap_cgrade_realloc(void *block, size_t size);
char *__real_strdup(const char *text), *__wrap_strdup(const char *text);
void __real_free(void *block), __wrap_free(void *block);

static struct probe_block blocks[PROBE_MOST_HEAP_BLOCKS];

/* What lies past `set` would hold the allocator's addresses, which differ from run to run. */
static void *add_block(char *block, size_t size, size_t set)
{
    static uint64_t serial;

    if (!block || !cgrade_plan.lists_blocks || cgrade_is_muted)
        return block;
    if (size > set)
        memset(block + set, cgrade_plan.fill,
               size - set < LARGEST_FILL ? size - set : LARGEST_FILL);
    cgrade_recorded.blocks = (uintptr_t)blocks;
    if (cgrade_recorded.block_count < PROBE_MOST_HEAP_BLOCKS)
        blocks[cgrade_recorded.block_count++] =
            (struct probe_block){(uintptr_t)block, size, ++serial};
    return block;
}

/* Returns its size; 0 if it is not listed. */
static size_t remove_block(uintptr_t address)
{
    for (size_t i = 0; i < cgrade_recorded.block_count; i++) {
        size_t size = blocks[i].size;

        if (blocks[i].address == address) {
            memmove(&blocks[i], &blocks[i + 1],
                    (--cgrade_recorded.block_count - i) * sizeof *blocks);
            return size;
        }
    }
    return 0;
}

void *__wrap_cgrade_malloc(size_t size)
{
    return add_block(__real_cgrade_malloc(size), size, 0);
}

void *__wrap_cgrade_calloc(size_t count, size_t size)
{
    return add_block(__real_cgrade_calloc(count, size), count * size, SIZE_MAX);
}

void *__wrap_cgrade_realloc(void *block, size_t size)
{
    uintptr_t address = (uintptr_t)block;
    size_t room = malloc_usable_size(block);
    void *moved = __real_cgrade_realloc(block, size);
    size_t kept = moved || !size ? remove_block(address) : 0;

    return add_block(moved, size, kept ? kept : room);
}

char *__wrap_strdup(const char *text)
{
    return add_block(__real_strdup(text), strlen(text) + 1, SIZE_MAX);
}

void __wrap_free(void *block)
{
    remove_block((uintptr_t)block);
    __real_free(block);
}
