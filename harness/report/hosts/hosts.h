/* The formats for CI systems and grading services, and what they share. docs/results.md gives
 * each host's rules. */
#ifndef REPORT_HOSTS_HOSTS_H
#define REPORT_HOSTS_HOSTS_H

#include "report/style.h"

report_writer report_junit, report_tap, report_github, report_gradescope, report_classroom50;

/* No host is sent more of one text than this, in bytes. */
enum { HOST_TEXT_LIMIT = 32 * 1024 };

/* A copy of `text` of at most `limit` bytes, which says so if it was cut. The caller frees it. */
char *host_text(const char *text, size_t limit);
/* The text report, without colour and within HOST_TEXT_LIMIT. The caller frees it. */
char *host_report(const struct record *record);
/* Appends a whole JSON file, and takes over the reference. */
void host_json(json_t *json, struct buf *out);

#endif
