/* No memory tool sees a program use the result of a function that ended without returning one. So
 * the sanitized build gets source in which such functions say how they ended, and the calls whose
 * results are used ask (run/runner/missing_result.c). A call that ignores its result is no fault.
 */
#ifndef SOURCE_MISSING_RESULTS_H
#define SOURCE_MISSING_RESULTS_H

#include "model/files.h"

/* To `-include` before a watched file. */
extern const char missing_results_header[];

/* Adds a copy of every file to `watched`, with each line keeping its number. Only the student's
 * functions are watched. False, with nothing added, if there is nothing to watch. The text is not
 * preprocessed, so a copy may fail to compile. */
bool missing_results_watch(const struct files *students, const struct files *instructors,
                           struct files *watched);

#endif
