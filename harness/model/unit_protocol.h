/* How a program that holds unit tests is asked for one, and how it answers. It is shared with
 * compile/frameworks/, which is linked into that program. */
#ifndef MODEL_UNIT_PROTOCOL_H
#define MODEL_UNIT_PROTOCOL_H

/* The first argument. With a second, the name of a test, it runs that test alone. With none it
 * lists them, a line for each: its group, a tab, and its name. */
#define UNIT_OPTION "--cgrade-test"
/* After the tests of a group that has a timeout, the list has this, and the milliseconds. */
#define UNIT_TIMEOUT "timeout "

/* The answer is this file in the program's folder, so a test may print what it likes. It holds the
 * list, or a sentence on why the test failed, or else the password.
 *
 * The student's code can write that file too. So each run of a test gets a new password as a third
 * argument, which the runner takes away before any of that code runs. The session puts UNIT_PASSED
 * in place of the right password. */
enum { UNIT_PASSWORD_SIZE = 24 };
#define UNIT_RESULT_FILE "cgrade-test-result"
#define UNIT_PASSED "passed\n"
/* From the stand-in for a function that cannot be linked: UNIT_CALLS, its name, and one of these.
 */
#define UNIT_CALLS "it calls "
#define UNIT_UNWRITTEN "(), which your program does not define yet"
#define UNIT_STATIC "(), which is `static` in your program, so no other file can call it"
/* From an exercise's own test of a function, if the student has none of that name and type. */
#define FUNCTION_IS_ABSENT "absent"

#endif
