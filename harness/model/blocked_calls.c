#include "model/blocked_calls.h"

#include "base/alloc.h"

#define AS_ROW(name, deed) [CALL_##name] = {#name, deed},
static const struct {
    const char *symbol, *deed;
} calls[BLOCKED_CALL_COUNT] = {BLOCKED_CALLS(AS_ROW)};

#define AS_TRUE(name, deed) [CALL_##name] = true,
static const bool is_guarded[BLOCKED_CALL_COUNT] = {GUARDED_CALLS(AS_TRUE)};

const char *blocked_call_symbol(enum blocked_call call)
{
    return calls[call].symbol;
}

bool blocked_call_may_be_homework(enum blocked_call call)
{
    return call == CALL_clone || call == CALL_daemon || call == CALL_flock || call == CALL_link ||
           call == CALL_nice || call == CALL_truncate;
}

enum blocked_call blocked_call_always(struct bytes name)
{
    for (int call = CALL_NONE + 1; call < BLOCKED_CALL_COUNT; call++)
        if (bytes_equal(bytes_of(calls[call].symbol), name) && !is_guarded[call] &&
            !blocked_call_may_be_homework((enum blocked_call)call))
            return (enum blocked_call)call;
    return CALL_NONE;
}

char *blocked_call_describe(enum blocked_call call)
{
    return xasprintf("%s`%s` is not allowed here, where a program cannot %s",
                     is_guarded[call] ? "this use of " : "",
                     call == CALL_GOMP_parallel ? "#pragma omp parallel" : calls[call].symbol,
                     calls[call].deed);
}
