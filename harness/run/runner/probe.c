#include "run/runner/probe.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <unistd.h>
#include <unwind.h>
#include <valgrind/memcheck.h>

#include "run/runner/protocol.h"

/* Only sanitized and traced programs have the unwinder, so no other pays for loading it. */
#pragma weak _Unwind_Backtrace
#pragma weak _Unwind_GetCFA
#pragma weak _Unwind_GetGR
#pragma weak _Unwind_GetIPInfo
int __asan_address_is_poisoned(const volatile void *address) __attribute__((weak));

struct probe_recorded cgrade_recorded;
uint64_t cgrade_progress;
static int probe_fd = -1;
/* Not on the stack, which may be nearly full. */
static struct probe_pause message;

void cgrade_probe_start(int fd)
{
    probe_fd = fcntl(fd, F_DUPFD, FIRST_PRIVATE_FD);
    close(fd);
}

/* System calls are made directly here, since ASan would check what libc's wrappers are given. */
bool cgrade_probe_receive_plan(struct probe_plan *plan)
{
    return syscall(SYS_read, probe_fd, plan, sizeof *plan) == sizeof *plan;
}

static _Unwind_Reason_Code add_frame(struct _Unwind_Context *context, void *unused)
{
    struct probe_frame *frame = &message.frames[message.frame_count++];
    int interrupted = 0;

    (void)unused;
    frame->pc = _Unwind_GetIPInfo(context, &interrupted);
    frame->pc -= !interrupted;
    for (int number = 0; number < PROBE_REGISTER_COUNT; number++)
        if ((unsigned)PROBE_REGISTERS >> number & 1)
            frame->registers[number] = _Unwind_GetGR(context, number);
    frame->registers[PROBE_SP] = _Unwind_GetCFA(context);
    return message.frame_count < PROBE_MOST_FRAMES ? _URC_NO_REASON : _URC_END_OF_STACK;
}

static enum probe_byte state_of(const char *byte)
{
    enum { UNADDRESSABLE = 3 };
    char undefined_bits = 0;

    if (VALGRIND_GET_VBITS(byte, &undefined_bits, 1) == UNADDRESSABLE ||
        (__asan_address_is_poisoned && __asan_address_is_poisoned(byte)))
        return BYTE_FOREIGN;
    return undefined_bits ? BYTE_UNSET : BYTE_SET;
}

/* The kernel does the reading, so a bad address is an error and not a crash. */
static void send_memory(const struct probe_order *order)
{
    static char states[PROBE_LONGEST_READ];
    char *start = (char *)(uintptr_t)order->address;
    size_t size = order->size < sizeof states ? order->size : sizeof states;
    struct iovec parts[] = {{states, size}, {start, size}};
    unsigned char resident;
    uintptr_t page = (uintptr_t)start & -(uintptr_t)getpagesize();
    /* ASan has no shadow for some addresses, and would crash on being asked. */
    bool mapped = syscall(SYS_mincore, page, 1, &resident) == 0;

    for (size_t i = 0; mapped && i < size; i++)
        states[i] = (char)state_of(start + i);
    if (!mapped || syscall(SYS_writev, probe_fd, parts, 2) < 0)
        syscall(SYS_write, probe_fd, states, 1);
}

void cgrade_probe_pause(const struct probe_details *details)
{
    struct probe_order order;
    int saved_errno = errno;

    if (probe_fd < 0 || cgrade_is_muted || !_Unwind_Backtrace)
        return;
    VALGRIND_DISABLE_ERROR_REPORTING;
    message.details = *details;
    message.recorded = cgrade_recorded;
    message.progress = cgrade_progress;
    message.frame_count = 0;
    _Unwind_Backtrace(add_frame, NULL);
    syscall(SYS_write, probe_fd, &message, sizeof message);
    do {
        if (syscall(SYS_read, probe_fd, &order, sizeof order) != sizeof order ||
            order.verb == PROBE_QUIT)
            syscall(SYS_exit_group, 0);
        if (order.verb == PROBE_READ)
            send_memory(&order);
        if (order.verb == PROBE_COPY && syscall(SYS_write, probe_fd, order.address, order.size) < 0)
            syscall(SYS_write, probe_fd, "", 1);
    } while (order.verb != PROBE_RESUME);
    VALGRIND_ENABLE_ERROR_REPORTING;
    errno = saved_errno;
}
