/* What the hooks of inspect/hooks.h call. The latest events are kept in a ring, which the harness
 * reads at a pause, so a step costs no system call. */
#include "run/tracer/tracer.h"

enum { MOST_LENT = 16, BLOCKS_FOR_A_STEP = 2 };

struct note {
    unsigned site;
    const char *at;
    size_t size;
    int type;
};

void cgrade_end(unsigned site);
void cgrade_note(unsigned site, const char *at, size_t size, int type);
void cgrade_lend(unsigned site, const char *at, size_t size, int type, int number);
void cgrade_settle(long count);
void cgrade_unset(void *at, size_t size);

static struct probe_event events[PROBE_EVENTS_KEPT];
static struct note lent[MOST_LENT];

/* What a rehearsal runs may be a hidden test, and so is put aside. */
static inline struct probe_event *next_event(enum probe_event_kind kind, unsigned site)
{
    static struct probe_event aside;
    struct probe_event *event =
        cgrade_is_muted ? &aside : &events[cgrade_recorded.event_count++ % PROBE_EVENTS_KEPT];

    event->kind = (uint8_t)kind;
    event->site = site;
    return event;
}

void cgrade_record(enum probe_event_kind kind)
{
    cgrade_recorded.events = (uintptr_t)events;
    if (cgrade_plan.records)
        next_event(kind, 0);
}

static size_t record_string(const char *at)
{
    size_t len = strnlen(at, PROBE_LONGEST_STRING);

    for (size_t done = 0; done < len; done += sizeof(uint64_t)) {
        uint64_t *piece = &next_event(EVENT_TEXT, 0)->value;

        *piece = 0;
        memcpy(piece, at + done, len - done < sizeof *piece ? len - done : sizeof *piece);
    }
    return len + 1;
}

/* Each size is spelt out, since a call of memcpy would take as long as all the rest. */
static inline uint64_t value_at(const char *at, size_t size, int type)
{
    uint64_t value = 0;

    if (size == sizeof(uint32_t))
        return *(const uint32_t *)at;
    if (size == sizeof(uint64_t))
        return *(const uint64_t *)at;
    if (size < sizeof(uint32_t))
        return size == 1 ? *(const uint8_t *)at : *(const uint16_t *)at;
    if (type == 'f')
        memcpy(&value, &(double){(double)*(const long double *)at}, sizeof value);
    return value;
}

__attribute__((always_inline)) static inline void record_value(unsigned site, const char *at,
                                                               size_t size, int type)
{
    if (!at)
        return;
    if (type == 's')
        size = record_string(at);

    uint64_t value = type && type != 's' ? value_at(at, size, type) : 0;
    struct probe_event *event = next_event(EVENT_VALUE, site);
    event->type = (uint8_t)type;
    event->size = size < UINT16_MAX ? (uint16_t)size : UINT16_MAX;
    event->address = (uintptr_t)at;
    event->value = value;
}

static void advance(unsigned site)
{
    if ((cgrade_progress += site + 1) == cgrade_plan.fault_at)
        cgrade_pause_for(PAUSE_FAULT);
}

void cgrade_note(unsigned site, const char *at, size_t size, int type)
{
    record_value(site, at, size, type);
    advance(site);
}

void cgrade_end(unsigned site)
{
    next_event(EVENT_END, site);
    cgrade_count_steps(BLOCKS_FOR_A_STEP);
    if (!cgrade_is_muted && ++cgrade_recorded.step_count > cgrade_plan.unpaused_steps)
        cgrade_pause_for(PAUSE_STEP);
    advance(site);
}

void cgrade_lend(unsigned site, const char *at, size_t size, int type, int number)
{
    if (number < MOST_LENT)
        lent[number] = (struct note){site, at, size, type};
}

/* `count` is scanf's result, or a pointer that is NULL if nothing was stored. */
void cgrade_settle(long count)
{
    for (long i = 0; i < MOST_LENT; i++) {
        if (i < count)
            record_value(lent[i].site, lent[i].at, lent[i].size, lent[i].type);
        lent[i].at = NULL;
    }
}

void cgrade_unset(void *at, size_t size)
{
    memset(at, cgrade_plan.fill, size < LARGEST_FILL ? size : LARGEST_FILL);
}
