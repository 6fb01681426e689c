/* Finding the loop that a program is stuck in. The blocks that run in each of two spells belong to
 * it or to what it calls, and the loop itself is in the outermost of their frames. */
#include "run/tracer/tracer.h"

enum { SPELL = 20000, MOST_SEEN = 256 };

static struct {
    uintptr_t pc, frame;
    bool again;
} seen[MOST_SEEN];
static size_t seen_count;

static void note_block(uintptr_t pc, uintptr_t frame, bool second_spell)
{
    size_t i = 0;

    while (i < seen_count && (seen[i].pc != pc || seen[i].frame != frame))
        i++;
    if (i < seen_count) {
        seen[i].again = second_spell;
    } else if (!second_spell && seen_count < MOST_SEEN) {
        seen[seen_count].pc = pc;
        seen[seen_count].frame = frame;
        seen[seen_count++].again = false;
    }
}

static uintptr_t outermost_frame(void)
{
    uintptr_t frame = 0;

    for (size_t i = 0; i < seen_count; i++)
        if (seen[i].again && seen[i].frame > frame)
            frame = seen[i].frame;
    return frame;
}

static void pause_in(uintptr_t frame, bool by_clock)
{
    static struct probe_details details;
    size_t count = 0;

    details = (struct probe_details){.reason = PAUSE_LOOP, .by_clock = by_clock};
    for (size_t i = 0; i < seen_count && count < PROBE_MOST_BLOCKS; i++)
        if (seen[i].again && seen[i].frame == frame)
            details.blocks[count++] = seen[i].pc;
    cgrade_probe_pause(&details);
}

void cgrade_find_loop(uintptr_t pc, uintptr_t frame, bool by_clock)
{
    static size_t step;
    static uintptr_t loop_frame;
    static bool started_by_clock;

    started_by_clock |= by_clock;
    if (++step <= 2 * (size_t)SPELL) {
        note_block(pc, frame, step > SPELL);
        loop_frame = step == 2 * (size_t)SPELL ? outermost_frame() : 0;
    } else if (frame == loop_frame || step > 3 * (size_t)SPELL) {
        /* With no way back to that frame, no block is sent, and this is only where it was. */
        pause_in(frame == loop_frame ? frame : 0, started_by_clock);
    }
}
