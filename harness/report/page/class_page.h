/* report.html: one page for a whole class, which needs no network. */
#ifndef REPORT_PAGE_CLASS_PAGE_H
#define REPORT_PAGE_CLASS_PAGE_H

#include <stdio.h>

#include "base/buf.h"
#include "model/record.h"

struct class_page;

/* Students are written to `out` as they are added, so a large class is never in memory.
 * The caller checks the stream for errors. */
struct class_page *class_page_start(FILE *out, const char *title);
/* All but `record` may be NULL. The record's groups `by_hand` can be marked on the page. */
struct class_page_student {
    const struct record *record;
    const struct files *files; /* as they were judged, so after any repair */
    const char *section, *login;
    const char *identical_to; /* the id of the first of a set of identical submissions */
    const char *source_tag;   /* goes with each hand mark, to tell which files the marker saw */
};
void class_page_add_student(struct class_page *page, const struct class_page_student *student);
/* Writes the end of the page and frees `page`. */
void class_page_finish(struct class_page *page);

#endif
