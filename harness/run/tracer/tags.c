/* Valgrind traces an unset value only to a function's whole frame. But it keeps the calls that led
 * to each request to make memory undefined, so each variable gets a chain of calls of its own. */
#include "run/tracer/tracer.h"

#include <valgrind/memcheck.h>

struct request {
    void *start;
    size_t size;
    unsigned digits, digits_left;
};

static void pass_on(struct request *request);

/* The empty statement keeps the call from becoming a jump, and the eight from being merged. */
#define TAG(digit)                                                                                 \
    __attribute__((noinline)) static void cgrade_tag_##digit(struct request *request)              \
    {                                                                                              \
        pass_on(request);                                                                          \
        __asm__ volatile("" : : "i"(digit));                                                       \
    }
TAG(0)
TAG(1)
TAG(2)
TAG(3)
TAG(4)
TAG(5)
TAG(6)
TAG(7)

__attribute__((always_inline)) static inline void pass_on(struct request *request)
{
    static void (*const tags[])(struct request *) = {cgrade_tag_0, cgrade_tag_1, cgrade_tag_2,
                                                     cgrade_tag_3, cgrade_tag_4, cgrade_tag_5,
                                                     cgrade_tag_6, cgrade_tag_7};
    unsigned digit = request->digits % 8;

    request->digits /= 8;
    if (request->digits_left--)
        tags[digit](request);
    else
        VALGRIND_MAKE_MEM_UNDEFINED(request->start, request->size);
}

void cgrade_mark_unset(void *start, size_t size, unsigned slot)
{
    pass_on(&(struct request){start, size, slot, PROBE_TAG_DIGITS});
}
