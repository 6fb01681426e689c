/* Running one case in a program that pauses to be looked at: the harness's side of
 * run/runner/probe_protocol.h. The program is contained as in any other run. */
#ifndef INSPECT_PROBE_H
#define INSPECT_PROBE_H

#include "run/debug_info.h"
#include "run/runner/probe_protocol.h"
#include "run/session.h"

/* A call under way in the student's files. */
struct frame {
    const struct function *function;
    struct place place;
    uint64_t pc, registers[PROBE_REGISTER_COUNT];
    uint64_t top; /* DWARF's canonical frame address */
};

/* It lasts only as long as the program is paused. None of its numbers can be trusted. */
struct pause {
    const struct debug_info *info;
    struct probe_details details;
    struct probe_recorded recorded;
    uint64_t progress;
    struct frame frames[PROBE_MOST_FRAMES]; /* the innermost first */
    size_t frame_count;
    unsigned char filling; /* the byte that unset variables hold, or 0 if that cannot be told */
    int socket;
    struct pages *pages; /* what has been copied at this pause; NULL under a memory tool */
};

struct memory {
    unsigned char states[PROBE_LONGEST_READ]; /* each an `enum probe_byte` */
    unsigned char bytes[PROBE_LONGEST_READ];
};

/* What cannot be read is BYTE_FOREIGN. `size` is at most PROBE_LONGEST_READ. */
void pause_read(const struct pause *pause, uint64_t address, size_t size, struct memory *memory);

/* Quicker, for a program under no memory tool. `size` is from 2 to PROBE_LONGEST_COPY. */
bool pause_copy(const struct pause *pause, uint64_t address, size_t size, void *bytes);

/* Likewise, and within one page; else NULL. The bytes last until the next call. */
const void *pause_peek(const struct pause *pause, uint64_t address, size_t size);

struct probe {
    const struct program *program; /* sanitized or traced */
    const struct debug_info *info;
    bool under_valgrind;
    const struct probe_plan *plan; /* for a traced program */
    /* Called on another thread. False ends the program. */
    bool (*on_pause)(struct pause *pause, void *context);
    void *context;
    unsigned more_pauses; /* than the few hundred that any run may make */
};

/* If the program cannot be run, there are no pauses and the outcome stays as it was. */
void probe_run(const struct probe *probe, const struct input *input, struct outcome *outcome);

#endif
