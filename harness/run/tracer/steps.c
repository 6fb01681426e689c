/* What the hooks of inspect/hooks.h call. The latest events are kept in a ring, which the harness
 * reads at a pause, so a step costs no system call. */
#include "run/tracer/tracer.h"

enum { MOST_LENT = 16 };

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

/* What a rehearsal runs may be a hidden test. */
void cgrade_record(struct probe_event event)
{
    if (!cgrade_plan.records || cgrade_is_muted)
        return;
    cgrade_recorded.events = (uintptr_t)events;
    events[cgrade_recorded.event_count++ % PROBE_EVENTS_KEPT] = event;
}

static size_t record_string(const char *at)
{
    size_t len = strnlen(at, PROBE_LONGEST_STRING);

    for (size_t done = 0; done < len; done += sizeof(uint64_t)) {
        struct probe_event piece = {.kind = EVENT_TEXT};

        memcpy(&piece.value, at + done,
               len - done < sizeof piece.value ? len - done : sizeof piece.value);
        cgrade_record(piece);
    }
    return len + 1;
}

static void record_value(struct note note)
{
    uint64_t value = 0;

    if (!note.at)
        return;
    if (note.type == 's')
        note.size = record_string(note.at);
    else if (note.type && note.size == sizeof(int))
        memcpy(&value, note.at, sizeof(int));
    else if (note.type && note.size <= sizeof value)
        memcpy(&value, note.at, note.size);
    else if (note.type == 'f')
        memcpy(&value, &(double){(double)*(const long double *)note.at}, sizeof value);
    cgrade_record((struct probe_event){note.site, EVENT_VALUE, (uint8_t)note.type,
                                       note.size < UINT16_MAX ? (uint16_t)note.size : UINT16_MAX,
                                       (uintptr_t)note.at, value});
}

static void advance(unsigned site)
{
    if ((cgrade_progress += site + 1) == cgrade_plan.fault_at)
        cgrade_pause_for(PAUSE_FAULT);
}

void cgrade_note(unsigned site, const char *at, size_t size, int type)
{
    record_value((struct note){site, at, size, type});
    advance(site);
}

void cgrade_end(unsigned site)
{
    cgrade_record((struct probe_event){.site = site, .kind = EVENT_END});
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
            record_value(lent[i]);
        lent[i].at = NULL;
    }
}

void cgrade_unset(void *at, size_t size)
{
    memset(at, cgrade_plan.fill, size < LARGEST_FILL ? size : LARGEST_FILL);
}
