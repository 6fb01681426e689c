/* The adapter for Unity. The course's own unity.c makes the assertions and runs a test, and
 * compile/test_text.c has it ask here first. Unity runs all its tests in one process, so those
 * before the wanted one are rehearsed. */
#ifndef COMPILE_FRAMEWORKS_UNITY_H
#define COMPILE_FRAMEWORKS_UNITY_H

/* Runs a test with its setUp and tearDown, and says whether it passed. */
typedef int unity_runner(void (*test)(void), const char *name, int line);

void cgrade_unity_reset(void);
/* For each RUN_TEST. */
void cgrade_unity_turn(unity_runner *run, void (*test)(void), const char *name, int line);
/* Takes all that Unity prints. */
int cgrade_unity_put(int c);

/* For tests that have none of their own. */
void setUp(void);
void tearDown(void);

#endif
