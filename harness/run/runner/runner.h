/* What the runner's files share. The runner calls no malloc of its own and prints nothing. */
#ifndef RUN_RUNNER_RUNNER_H
#define RUN_RUNNER_RUNNER_H

#include <stdbool.h>
#include <stdio.h>

#include "model/blocked_calls.h"
#include "run/runner/protocol.h"

extern struct runner_setup cgrade_setup;
extern enum memory_tool cgrade_tool;
extern struct case_notes *cgrade_notes;
extern int cgrade_prompt_fd; /* -1 unless prompts are reported */

/* The harness gives the student's .data and .bss these names, so the linker marks their ends. */
extern char __start_cgrade_data[] __attribute__((weak)), __stop_cgrade_data[] __attribute__((weak));
extern char __start_cgrade_bss[] __attribute__((weak)), __stop_cgrade_bss[] __attribute__((weak));

/* runner.c */
void cgrade_tell(struct runner_message message);
_Noreturn void cgrade_give_up(void);
/* Returns when there is a case to run, and ends the process when there are no more. */
void cgrade_await_case(void);
/* Calls the program's `main` with the arguments of that case. */
int cgrade_call_main(char **environment);

/* entry.c: runs the constructors, then `main` or a unit test. */
int cgrade_enter(int argc, char **argv, char **environment);

/* For compile/frameworks/. Is this a second try of a test that failed for want of a file, which an
 * earlier test may have written? */
bool cgrade_wants_earlier_files(void);
/* Between the two, the memory tools report nothing and the time is not counted. The first is
 * false for a test that is known to pass a limit. `test` is its address, or 0 for a fixture. */
bool cgrade_begin_rehearsal(uintptr_t test);
void cgrade_end_rehearsal(void);

/* snapshot.c: the student's globals, statics and thread-locals, and if asked libc's. */
bool cgrade_save_state(bool with_libc);
void cgrade_restore_state(void);
/* For an exercise's tests of functions. The first call saves them, and later ones put them back. */
void cgrade_reset_variables(void);

/* held_blocks.c. The first gives its block back. The others say whether they freed any, and
 * before they do, they call `first` unless that is NULL. */
void *cgrade_note_block(void *block, size_t size);
bool cgrade_free_held_blocks(const void *stack_start, const void *stack_end, void (*first)(void));
bool cgrade_close_held_streams(void (*first)(void));

/* batch.c. A unit test sets the first if it had no chance to free its blocks. */
extern bool cgrade_is_cut_short;
_Noreturn void cgrade_run_batch(char **environment);

/* Ends the case, flushing nothing. */
_Noreturn void cgrade_end_batched_case(int status);

/* sanitizer_hooks.c: false if the program is not sanitized. */
bool cgrade_hook_sanitizers(void);
/* Ends a report with `text`, and pauses for a closer look if one is being taken. */
void cgrade_report(const char *text);

/* stand_ins.c. The first ends the process, whatever handlers the program has set. */
void cgrade_end_with(int signal_number);
/* Ends the case, in a batch too. */
_Noreturn void cgrade__exit(int status);
/* If not NULL, it is told of each new block. */
extern void (*cgrade_block_listener)(const void *block);

/* refusals.c. `frame` is that of the stand-in which the program called. */
void cgrade_note_refusal(enum refusal_weight weight, enum blocked_call call, void *frame);

/* clocks.c */
void cgrade_reset_clock(void);

/* chance.c */
enum { FIXED_PID = 4242 };
void cgrade_reset_chance(void);
/* Each takes what opening `path` gave, and fixes what will be read if that is a random device. */
FILE *cgrade_fix_stream(FILE *opened, const char *path);
int cgrade_fix_descriptor(int opened, const char *path);
ssize_t cgrade_read_fixed(int fd, void *out, size_t size);

/* stored_bytes.c */
void cgrade_forget_stored_bytes(void);

/* reads.c */
void cgrade_forget_reads(void);

int __real_main(int argc, char **argv, char **environment);

#endif
