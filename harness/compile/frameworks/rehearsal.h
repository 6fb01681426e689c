/* Running earlier tests and fixtures, only for what they leave behind. Each is judged in a case of
 * its own, so one that fails, exits or crashes is left at that point, and costs nothing here. */
#ifndef COMPILE_FRAMEWORKS_REHEARSAL_H
#define COMPILE_FRAMEWORKS_REHEARSAL_H

#include <signal.h>
#include <stdbool.h>
#include <stdint.h>

/* False if the step was left, or is known to be endless. `test` is the address of the test that it
 * runs, or 0. */
bool cgrade_rehearse(void (*step)(const void *), const void *subject, uintptr_t test);
void cgrade_finish_rehearsals(void);
/* Gives up what is being rehearsed; it returns only if nothing is. */
void cgrade_leave_rehearsal(void);

/* sigaction, for a handler that must work under ASan and when the stack is full. */
void cgrade_catch(int signal_number, void (*handler)(int), struct sigaction *earlier);
void cgrade_uncatch(int signal_number, const struct sigaction *earlier);

#endif
