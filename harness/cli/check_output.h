/* Where the report of `cgrade check` goes. */
#ifndef CLI_CHECK_OUTPUT_H
#define CLI_CHECK_OUTPUT_H

#include "report/report.h"

/* Prints the record in `format`. With an `output_path`, that gets it, and the text is printed. */
int check_output(const struct report_format *format, const char *output_path,
                 const struct record *record, struct report_style style, struct error *err);

#endif
