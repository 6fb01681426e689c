/* The parts of a page that is one file, and asks for nothing else. */
#ifndef REPORT_HTML_H
#define REPORT_HTML_H

#include <stdio.h>

#include "base/embedded.h"
#include "base/formats/json.h"

/* Up to the end of the masthead, with the style sheets among `files`. `title` may hold any bytes,
 * or be NULL; `kind` is such as "Class report". */
void html_start(FILE *out, const char *title, const char *kind, const struct embedded_file *files);
/* Takes over `json`. */
void html_data(FILE *out, const char *attribute, json_t *json);
/* The scripts among `files`, a call of the function `start`, and the end of the page. */
void html_finish(FILE *out, const struct embedded_file *files, const char *start);

#endif
