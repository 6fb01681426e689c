/* What cgrade exits with. */
#ifndef BASE_EXIT_STATUS_H
#define BASE_EXIT_STATUS_H

enum exit_status { EXIT_FULL_MARKS, EXIT_MARKS_LOST, EXIT_BAD_INPUT, EXIT_GRADER_FAILED };

#endif
