/* The page is a shell, one JSON block for each student, one for the class, and the script that
 * draws them (page/). A student's block is not parsed until that student is opened. */
#include "report/page/class_page.h"

#include <stdlib.h>

#include "base/embedded.h"
#include "base/text.h"
#include "report/escapes.h"

extern const struct embedded_file page_files[];

struct class_page {
    FILE *out;
    json_t *summary;
};

static void write_files(FILE *out, const char *suffix)
{
    for (const struct embedded_file *file = page_files; file->path; file++)
        if (bytes_end_with(bytes_of(file->path), suffix))
            fwrite(file->contents.data, 1, file->contents.len, out);
}

/* Takes over `json`. With no '<' in it, nothing can end the block or open a comment. */
static void write_data(FILE *out, const char *attribute, json_t *json)
{
    struct buf text = {0};

    json_append(json, false, &text);
    fprintf(out, "<script type=\"application/json\" %s>", attribute);
    for (const char *at = buf_string(&text); *at; at++) {
        if (*at == '<')
            fputs("\\u003C", out);
        else
            putc_unlocked(*at, out);
    }
    fputs("</script>\n", out);
    buf_release(&text);
    json_decref(json);
}

static void write_shell(FILE *out, const char *title)
{
    fprintf(out,
            "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
            "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
            "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
            "style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n"
            "<title>%s: class report</title>\n<style>\n",
            title);
    write_files(out, ".css");
    fprintf(out,
            "</style>\n</head>\n<body>\n"
            "<header id=\"masthead\"><div><p>Class report</p><h1>%s</h1></div></header>\n"
            "<main><noscript>This page needs JavaScript. The marks are also in grades.csv."
            "</noscript></main>\n"
            "<footer>cgrade " CGRADE_VERSION ". This page holds every student's mark and source: "
            "keep it to the teaching staff.</footer>\n",
            title);
}

struct class_page *class_page_start(FILE *out, const char *title)
{
    struct class_page *page = xcalloc(1, sizeof *page);
    char *printable = text_printable(bytes_of(title ? title : "Assignment"));
    struct buf escaped = {0};

    *page = (struct class_page){out, class_data_start(printable)};
    markup_add_text(&escaped, printable);
    write_shell(out, buf_string(&escaped));
    buf_release(&escaped);
    free(printable);
    return page;
}

void class_page_add_student(struct class_page *page, const struct class_page_student *student)
{
    class_data_add(page->summary, student);
    write_data(page->out, "class=\"student-data\"", class_data_student(student));
}

void class_page_finish(struct class_page *page)
{
    write_data(page->out, "id=\"class-data\"", page->summary);
    fputs("<script>\n\"use strict\";\n", page->out);
    write_files(page->out, ".js");
    fputs("startPage();\n</script>\n</body>\n</html>\n", page->out);
    free(page);
}
