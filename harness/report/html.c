#include "report/html.h"

#include <ctype.h>
#include <stdlib.h>

#include "base/text.h"
#include "report/escapes.h"

static void write_files(FILE *out, const struct embedded_file *files, const char *suffix)
{
    for (const struct embedded_file *file = files; file->path; file++)
        if (bytes_end_with(bytes_of(file->path), suffix))
            fwrite(file->contents.data, 1, file->contents.len, out);
}

/* With no '<' in it, nothing can end the block or open a comment. */
void html_data(FILE *out, const char *attribute, json_t *json)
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

void html_start(FILE *out, const char *title, const char *kind, const struct embedded_file *files)
{
    char *printable = text_printable(bytes_of(title ? title : "Assignment"));
    struct buf escaped = {0};

    markup_add_text(&escaped, printable);
    fprintf(out,
            "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
            "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
            "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
            "style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n"
            "<title>%s: %c%s</title>\n<style>\n",
            buf_string(&escaped), tolower(*kind), kind + 1);
    write_files(out, files, ".css");
    fprintf(out,
            "</style>\n</head>\n<body>\n"
            "<header id=\"masthead\"><div><p>%s</p><h1>%s</h1></div></header>\n",
            kind, buf_string(&escaped));
    buf_release(&escaped);
    free(printable);
}

void html_finish(FILE *out, const struct embedded_file *files, const char *start)
{
    fputs("<script>\n\"use strict\";\n", out);
    write_files(out, files, ".js");
    fprintf(out, "%s();\n</script>\n</body>\n</html>\n", start);
}
