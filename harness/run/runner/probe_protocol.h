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
    uint32_t single_steps; /* how many blocks, from the first, bring a PAUSE_STEP */
    uint32_t slot_count, padding;
    struct probe_slot slots[PROBE_MOST_SLOTS]; /* in order of function */
};

enum pause_reason {
    PAUSE_FAULT = 1,   /* a sanitizer has made a report; `at_end` of stdin */
    PAUSE_VALGRIND,    /* Valgrind has made its first, since the last block or `in_call` */
    PAUSE_PRINT,       /* `start` and `len` */
    PAUSE_SHORT_READ,  /* `wanted`, `got`, `start` and `at_end`; once for each call in the code */
    PAUSE_PAST_END,    /* this call has met the end of the input: `got` times, once or several */
    PAUSE_STEP,        /* a block starts; `is_entry` if a call of its function does too */
    PAUSE_STILL_UNSET, /* a block starts, and the watched slot has not been written */
    PAUSE_LOOP,        /* `blocks` are those of this frame that keep running; `by_clock` */
    PAUSE_DEEP,        /* PROBE_DEEP_CALLS calls are under way */
    PAUSE_SIGNAL,      /* `signal_number`; `start` is the top of the stack */
    PAUSE_RETURN, /* main returns; `blocks` are its last two; `start` bytes of stdin were read */
    PAUSE_EXIT,   /* or it has run long enough since Valgrind's first report */
};

struct probe_details {
    int32_t reason, signal_number;
    uint32_t wanted, got, at_end, by_clock, in_call, is_entry;
    uint64_t start, len;
    uint64_t blocks[PROBE_MOST_BLOCKS]; /* an address in each; ends with 0 if short */
};

struct probe_frame {
    uint64_t pc; /* within the instruction under way */
    uint64_t registers[PROBE_REGISTER_COUNT];
};

struct probe_pause {
    struct probe_details details;
    uint64_t frame_count;
    struct probe_frame frames[PROBE_MOST_FRAMES]; /* the innermost first, libraries' too */
};

enum probe_verb { PROBE_QUIT, PROBE_RESUME, PROBE_READ };

struct probe_order {
    uint32_t verb, size;
    uint64_t address;
};

/* The answer to READ is one of these for each byte, then the bytes. Any other length is a refusal.
 */
enum probe_byte { BYTE_FOREIGN, BYTE_UNSET, BYTE_SET };

#endif
