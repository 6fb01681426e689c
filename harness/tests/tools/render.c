/* Usage: render FORMAT < RECORDS, with one JSON record a line.
 * FORMAT is one of `check --format`, where "text" is the whole report; "screen" for one screen of
 * it; "case" for that after a run of one case; or "html" for a class page, for which a record may
 * also hold "files" (an object of names and texts), "section", "logins" and
 * "identical_to". */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "model/record_json.h"
#include "report/page/class_page.h"
#include "report/report.h"

static int print_report(const char *name, const struct record *record, struct error *err)
{
    bool one_case = strcmp(name, "case") == 0, one_screen = one_case || strcmp(name, "screen") == 0;
    const struct report_format *format = report_format_find(one_screen ? "text" : name, err);
    struct report_style style = report_style_for(STDOUT_FILENO);
    struct buf report = {0};

    style.one_case = one_case;
    style.verbose_option = one_screen ? "--verbose" : NULL;
    style.hint_command = one_screen ? "--hint" : NULL;
    int result = format ? format->write(record, &style, &report, err) : -1;

    fputs(buf_string(&report), stdout);
    buf_release(&report);
    return result;
}

static const char *text_of(const json_t *json, const char *key)
{
    return json_string_value(json_object_get(json, key));
}

static void add_to_page(struct class_page *page, const json_t *json, const struct record *record)
{
    json_t *texts = json_object_get(json, "files");
    struct files files = {0};
    struct strlist logins = {0};

    json_get_strings(json, "logins", &logins);
    for (void *at = json_object_iter(texts); at; at = json_object_iter_next(texts, at))
        files_put(&files, json_object_iter_key(at),
                  bytes_of(text_of(texts, json_object_iter_key(at))));
    class_page_add_student(page, &(struct class_page_student){
                                     .record = record,
                                     .files = &files,
                                     .section = text_of(json, "section"),
                                     .logins = &logins,
                                     .identical_to = text_of(json, "identical_to"),
                                     .marking = json_pack("{ss s[] s[] s[]}", "source_tag", "sha-0",
                                                          "all_tags", "marks", "ways"),
                                 });
    strlist_release(&logins);
    files_release(&files);
}

static int render(const char *format, struct class_page *page, const char *line, struct error *err)
{
    json_t *json = json_loads(line, 0, NULL);
    struct record record;
    int result = record_from_json(json, &record, err);

    if (result == 0 && page)
        add_to_page(page, json, &record);
    else if (result == 0)
        result = print_report(format, &record, err);
    record_release(&record);
    json_decref(json);
    return result;
}

int main(int argc, char **argv)
{
    const char *format = argc > 1 ? argv[1] : "text";
    struct class_page *page =
        strcmp(format, "html") == 0
            ? class_page_start(stdout, "Lab <1> & more",
                               json_pack("{ss s[] s[]}", "folder", "0123abcd", "rubric", "notes"))
            : NULL;
    struct error err;
    char *line = NULL;
    size_t capacity = 0;
    int result = 0;

    while (result == 0 && getline(&line, &capacity, stdin) > 0)
        result = render(format, page, line, &err);
    free(line);
    if (page)
        class_page_finish(page);
    return result < 0 ? error_print(&err) : 0;
}
