/* Reading what a memory tool wrote: valgrind_xml.c and sanitizer_report.c. */
#ifndef RUN_TOOL_REPORTS_H
#define RUN_TOOL_REPORTS_H

#include "run/fault.h"

/* These two skip what they cannot read, and add to `faults`. */
void valgrind_xml_parse(struct bytes xml, const struct files *files, struct faults *faults);
void sanitizer_report_parse(struct bytes report, const struct files *files, struct faults *faults);
/* False if only UBSan spoke, or nothing did. */
bool sanitizer_report_is_from_asan(struct bytes report);
/* False for the report of a process that Valgrind did not see to its end. */
bool valgrind_xml_is_finished(struct bytes xml);

/* Replaces `faults` with those in a case's report. */
void faults_read(const struct launch_spec *spec, const struct outcome *outcome,
                 struct faults *faults);

#endif
