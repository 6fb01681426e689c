/* The page is a shell, one JSON block for each student, one for the class, and the script that
 * draws them (page/). A student's block is not parsed until that student is opened. */
#include "report/page/class_page.h"

#include <stdlib.h>

#include "base/text.h"
#include "report/html.h"

extern const struct embedded_file page_files[];

struct class_page {
    FILE *out;
    json_t *summary;
};

struct class_page *class_page_start(FILE *out, const char *title, json_t *marking)
{
    struct class_page *page = xcalloc(1, sizeof *page);
    char *printable = text_printable(bytes_of(title ? title : "Assignment"));

    *page = (struct class_page){out, class_data_start(printable, marking)};
    html_start(out, printable, "Class report", page_files);
    fputs("<main><noscript>This page needs JavaScript. The marks are also in grades.csv."
          "</noscript></main>\n"
          "<footer>cgrade " CGRADE_VERSION ". This page holds every student's mark and source: "
          "keep it to the teaching staff.</footer>\n",
          out);
    free(printable);
    return page;
}

void class_page_add_student(struct class_page *page, const struct class_page_student *student)
{
    class_data_add(page->summary, student);
    html_data(page->out, "class=\"student-data\"", class_data_student(student));
}

void class_page_finish(struct class_page *page)
{
    html_data(page->out, "id=\"class-data\"", page->summary);
    html_finish(page->out, page_files, "startPage");
    free(page);
}
