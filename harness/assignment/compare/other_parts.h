/* All that a case expects but its text: standard error, files and the exit status. */
#ifndef ASSIGNMENT_COMPARE_OTHER_PARTS_H
#define ASSIGNMENT_COMPARE_OTHER_PARTS_H

#include "assignment/compare/same_text.h"

/* What an output was failed for. PART_CHECKER is any judge of the text that gives its own reason.
 */
enum output_part { PART_TEXT, PART_ERRORS, PART_FILE, PART_STATUS, PART_CHECKER, PART_TEST };

/* NULL if they are right. Else how the first wrong `part` differs, printable, to free(). */
char *other_parts_compare(const struct text_rules *rules, const struct test_case *test,
                          const struct output *actual, enum output_part *part);

#endif
