/* The report in GitHub's Markdown, opening with the mark. It stays under 512 KiB. */
#ifndef REPORT_HOSTS_MARKDOWN_H
#define REPORT_HOSTS_MARKDOWN_H

#include "model/record.h"

void markdown_report(const struct record *record, struct buf *out);

#endif
