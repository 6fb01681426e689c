#include "inspect/probe.h"

#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/processes/task.h"

enum { MOST_PAUSES = 300, SMALLEST_PAGE = 4096, PAGES_KEPT = 251 };

/* A look that takes longer is given up. The wall limit covers the pauses. */
enum { CPU_MS = 3000, WALL_MS = 5000, MS_FOR_A_PAUSE = 5 };

struct pages {
    uint64_t numbers[PAGES_KEPT]; /* 0 for none */
    unsigned char bytes[PAGES_KEPT][SMALLEST_PAGE];
};

struct server {
    const struct probe *probe;
    int socket;
};

/* A program that does not read its orders must not be able to hold us up. */
static bool send_whole(int socket, const void *data, size_t size)
{
    return send(socket, data, size, MSG_NOSIGNAL | MSG_DONTWAIT) == (ssize_t)size;
}

bool pause_copy(const struct pause *pause, uint64_t address, size_t size, void *bytes)
{
    struct probe_order order = {PROBE_COPY, (uint32_t)size, address};

    return send_whole(pause->socket, &order, sizeof order) &&
           recv(pause->socket, bytes, size, 0) == (ssize_t)size;
}

const void *pause_peek(const struct pause *pause, uint64_t address, size_t size)
{
    struct pages *pages = pause->pages;
    uint64_t number = address / SMALLEST_PAGE, offset = address % SMALLEST_PAGE;
    size_t slot = number % PAGES_KEPT;

    if (!pages || !number || offset + size > SMALLEST_PAGE)
        return NULL;
    if (pages->numbers[slot] != number)
        pages->numbers[slot] =
            pause_copy(pause, address - offset, SMALLEST_PAGE, pages->bytes[slot]) ? number : 0;
    return pages->numbers[slot] ? pages->bytes[slot] + offset : NULL;
}

void pause_read(const struct pause *pause, uint64_t address, size_t size, struct memory *memory)
{
    unsigned char reply[2 * PROBE_LONGEST_READ];

    memset(memory, BYTE_FOREIGN, sizeof *memory);
    /* A page at a time, since the next may not be there. */
    for (size_t done = 0, part; done < size && size <= PROBE_LONGEST_READ; done += part) {
        size_t to_next_page = SMALLEST_PAGE - (address + done) % SMALLEST_PAGE;

        part = size - done < to_next_page ? size - done : to_next_page;
        const void *copy = pause_peek(pause, address + done, part);
        if (copy) {
            memset(memory->states + done, BYTE_SET, part);
            memcpy(memory->bytes + done, copy, part);
            continue;
        }
        struct probe_order order = {PROBE_READ, (uint32_t)part, address + done};
        if (!send_whole(pause->socket, &order, sizeof order) ||
            recv(pause->socket, reply, sizeof reply, 0) != (ssize_t)(2 * part))
            return;
        memcpy(memory->states + done, reply, part);
        memcpy(memory->bytes + done, reply + part, part);
    }
}

static void read_pause(const struct probe_pause *message, struct pause *pause)
{
    pause->details = message->details;
    if (pause->pages)
        memset(pause->pages->numbers, 0, sizeof pause->pages->numbers);
    pause->recorded = message->recorded;
    pause->progress = message->progress;
    pause->frame_count = 0;
    for (size_t i = 0; i + 1 < message->frame_count && i + 1 < PROBE_MOST_FRAMES; i++) {
        struct frame *frame = &pause->frames[pause->frame_count];

        frame->pc = message->frames[i].pc;
        frame->function = debug_function_at(pause->info, frame->pc);
        frame->place = debug_place_at(pause->info, frame->pc);
        frame->top = message->frames[i + 1].registers[PROBE_SP];
        memcpy(frame->registers, message->frames[i].registers, sizeof frame->registers);
        pause->frame_count += frame->place.line > 0;
    }
}

static int serve(void *data, struct error *err)
{
    const struct server *server = data;
    const struct probe *probe = server->probe;
    struct pause pause = {.info = probe->info, .socket = server->socket};
    struct probe_order order = {.verb = PROBE_RESUME};
    struct probe_pause message;
    size_t left = MOST_PAUSES + probe->more_pauses;

    (void)err;
    if (!probe->under_valgrind)
        pause.filling =
            (unsigned char)(probe->plan ? probe->plan->fill : program_heap_filling(probe->program));
    if (probe->plan && !probe->under_valgrind)
        pause.pages = xcalloc(1, sizeof *pause.pages);
    while (order.verb == PROBE_RESUME &&
           recv(server->socket, &message, sizeof message, 0) == sizeof message) {
        read_pause(&message, &pause);
        if (!probe->on_pause(&pause, probe->context) || --left == 0)
            order.verb = PROBE_QUIT;
        send_whole(server->socket, &order, sizeof order);
    }
    free(pause.pages);
    shutdown(server->socket, SHUT_RDWR);
    return 0;
}

void probe_run(const struct probe *probe, const struct input *input, struct outcome *outcome)
{
    struct task task = {0};
    struct error ignored;
    int ends[2];

    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) < 0)
        return;

    struct server server = {probe, ends[0]};
    struct launch_spec spec = {.program = probe->program,
                               .mode = RUN_FRESH,
                               .under_valgrind = probe->under_valgrind,
                               .track_origins = probe->under_valgrind,
                               .probe_fd = ends[1]};
    unsigned more_ms = probe->more_pauses * MS_FOR_A_PAUSE;
    struct time_limits limits = {CPU_MS + more_ms, WALL_MS + more_ms};
    task_start(&task, serve, &server);
    if (!probe->plan || send_whole(ends[0], probe->plan, sizeof *probe->plan))
        session_run_once(&spec, input, limits, outcome, &ignored);
    shutdown(ends[0], SHUT_RDWR);
    task_join(&task, 0, &ignored);
    close(ends[0]);
    close(ends[1]);
}
