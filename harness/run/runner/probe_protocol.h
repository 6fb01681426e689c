/* How the harness looks inside a running program, with no ptrace. They share one more socket.
 *
 *   harness: a plan (to a traced program only)
 *   program: a pause     harness: READ, program: memory, ...     harness: RESUME or QUIT
 *
 * The program knows nothing of variables or lines; the harness has those from its debug
 * information. Whatever the program sends may be forged. */
#ifndef RUN_RUNNER_PROBE_PROTOCOL_H
#define RUN_RUNNER_PROBE_PROTOCOL_H

#include <stdint.h>

/* By their DWARF numbers. PROBE_REGISTERS has a bit for each that a callee must keep. */
#if defined __x86_64__
enum { PROBE_FP = 6, PROBE_SP = 7, PROBE_REGISTERS = 0xF048 };
#elif defined __aarch64__
enum { PROBE_FP = 29, PROBE_SP = 31, PROBE_REGISTERS = 0x3FF80000 };
#else
enum { PROBE_FP = 0, PROBE_SP = 31, PROBE_REGISTERS = 0 };
#endif

enum {
    PROBE_REGISTER_COUNT = 32,
    PROBE_MOST_FRAMES = 32,
    PROBE_MOST_BLOCKS = 64,
    PROBE_LONGEST_READ = 256,
    PROBE_MOST_SLOTS = 512,
    PROBE_DEEP_CALLS = 1000,
    PROBE_LONGEST_COPY = 48 << 10,
    PROBE_EVENTS_KEPT = 1 << 15,
    PROBE_LONGEST_STRING = 48,
    PROBE_MOST_HEAP_BLOCKS = 256,
};

/* Where a local variable lies while its function runs. */
struct probe_slot {
    uint64_t function, function_end;
    int32_t base; /* PROBE_FP or PROBE_SP */
    int32_t offset;
    uint32_t size, padding;
};

/* Under Valgrind, each slot becomes undefined inside functions whose names end in the octal digits
 * of its index, the innermost the highest. The origin of an unset value then spells its slot. */
#define PROBE_TAG_PREFIX "cgrade_tag_"
enum { PROBE_TAG_DIGITS = 3 };

/* A step is one basic block. Reading and printing count as several. */
struct probe_plan {
    uint64_t main;
    uint64_t steps;     /* after these, the program is taken to be in a loop */
    uint64_t output_at; /* pause at this byte of stdout and at the one before; UINT64_MAX: never */
    int32_t watched;    /* the slot of PAUSE_STILL_UNSET, or -1 */
    int32_t fill;       /* the byte that each slot starts with, outside Valgrind */
    int32_t discard_output;
    uint32_t slot_count;
    /* For a program with hooks (inspect/hooks.h), whose steps are those of its source. */
    uint32_t records, lists_blocks;
    uint64_t unpaused_steps; /* each later one brings a PAUSE_STEP */
    uint64_t fault_at;       /* the `progress` that brings a PAUSE_FAULT; 0: none */
    struct probe_slot slots[PROBE_MOST_SLOTS]; /* in order of function */
};

enum pause_reason {
    PAUSE_FAULT = 1,   /* a sanitizer has made a report; `at_end` of stdin */
    PAUSE_VALGRIND,    /* Valgrind has made its first, since the last block or `in_call` */
    PAUSE_PRINT,       /* `start` and `len` */
    PAUSE_SHORT_READ,  /* `wanted`, `got`, `start` and `at_end`; once for each call in the code */
    PAUSE_PAST_END,    /* this call has met the end of the input several times */
    PAUSE_STEP,        /* `start` bytes of stdin have been read, and `len` of stdout written */
    PAUSE_STILL_UNSET, /* a block starts, and the watched slot has not been written */
    PAUSE_LOOP,        /* `blocks` are those of this frame that keep running; `by_clock` */
    PAUSE_DEEP,        /* PROBE_DEEP_CALLS calls are under way */
    PAUSE_SIGNAL,      /* the same, with `signal_number` and `stack_top` */
    PAUSE_RETURN,      /* of main */
    PAUSE_EXIT,        /* or it has run long enough since Valgrind's first report */
};

struct probe_details {
    int32_t reason, signal_number;
    uint32_t wanted, got, at_end, by_clock, in_call, padding;
    uint64_t start, len, stack_top;
    uint64_t blocks[PROBE_MOST_BLOCKS]; /* an address in each; ends with 0 if short */
};

struct probe_frame {
    uint64_t pc; /* within the instruction under way */
    uint64_t registers[PROBE_REGISTER_COUNT];
};

enum probe_event_kind {
    EVENT_VALUE, /* at a site; a string's EVENT_TEXTs come before it */
    EVENT_TEXT,  /* `value` holds the next characters */
    EVENT_END,   /* of the step at a site */
    EVENT_ENTER,
    EVENT_LEAVE,
};

struct probe_event {
    uint32_t site;
    uint8_t kind;
    uint8_t type; /* 'c'har, 'i'nteger, 'u'nsigned, 'f'loating, 'p'ointer, 's'tring; else 0 */
    uint16_t size;
    uint64_t address, value;
};

struct probe_block {
    uint64_t address, size, serial;
};

/* What a program with hooks has to be read. */
struct probe_recorded {
    uint64_t events, event_count; /* a ring of PROBE_EVENTS_KEPT, and how many it has ever had */
    uint64_t blocks, block_count; /* on the heap, the oldest first */
    uint64_t step_count, depth;
};

struct probe_pause {
    struct probe_details details;
    struct probe_recorded recorded;
    uint64_t progress; /* grows at each hook, alike in every build */
    uint64_t frame_count;
    struct probe_frame frames[PROBE_MOST_FRAMES]; /* the innermost first, libraries' too */
};

enum probe_verb { PROBE_QUIT, PROBE_RESUME, PROBE_READ, PROBE_COPY };

struct probe_order {
    uint32_t verb, size;
    uint64_t address;
};

/* The answer to READ is one of these for each byte, then the bytes; that to COPY is only the bytes.
 * Any other length is a refusal. */
enum probe_byte { BYTE_FOREIGN, BYTE_UNSET, BYTE_SET };

#endif
