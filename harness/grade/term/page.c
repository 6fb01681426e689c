#include "grade/term/page.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "grade/store/store.h"
#include "report/html.h"

extern const struct embedded_file term_page_files[];

/* The way from one real path to another, so that links outlast moving them together. */
static json_t *link_to(const char *from, const char *dir)
{
    struct buf link = {0};
    char *start = xasprintf("%s/", from), *end = path_join(dir, PAGE_FILE);
    size_t shared = path_shared_len(start, end);

    for (const char *at = start + shared; *at; at++)
        buf_add_string(&link, *at == '/' ? "../" : "");
    for (const char *at = end + shared; *at; at++)
        buf_printf(&link, isalnum((unsigned char)*at) || strchr("/._-", *at) ? "%c" : "%%%02X",
                   (unsigned char)*at);

    json_t *json = json_string(buf_string(&link));
    buf_release(&link);
    free(start);
    free(end);
    return json;
}

static json_t *person_to_json(const struct term *term, const struct person *person)
{
    json_t *cells = json_array(), *repeats = json_array();

    for (size_t i = 0; i < term->column_count; i++) {
        const struct term_entry *cell = person->cells[i];

        json_array_append_new(
            cells, !entry_is_handed_in(cell)
                       ? json_null()
                       : json_pack("{ss so sb sb so}", "id", cell->record_id, "score",
                                   cell->has_score ? tenths_to_json(cell->score) : json_null(),
                                   "is_final", cell->is_final, "late", cell->late, "mistakes",
                                   json_of_strings(&cell->mistakes)));
    }
    for (size_t i = 0; i < person->repeat_count; i++)
        json_array_append_new(repeats, json_pack("{ss sI}", "mistake", person->repeats[i].mistake,
                                                 "count", (json_int_t)person->repeats[i].count));
    return json_pack("{ss ss* sI so so}", "id", person->id, "name", person->name, "missed",
                     (json_int_t)person->missed, "cells", cells, "repeats", repeats);
}

void term_page_write(const struct term *term, const char *dir, FILE *out)
{
    json_t *columns = json_array(), *people = json_array();
    char *real = realpath(dir, NULL),
         *title = xasprintf("%zu assignment%s", term->column_count, plural(term->column_count));

    for (const struct term_column *it = term->columns; it < term->columns + term->column_count;
         it++)
        json_array_append_new(columns, json_pack("{ss so so}", "title", it->title, "max_score",
                                                 tenths_to_json(it->max_score), "page",
                                                 link_to(real ? real : dir, it->dir)));
    for (size_t i = 0; i < term->count; i++)
        json_array_append_new(people, person_to_json(term, &term->people[i]));
    html_start(out, title, "The term", term_page_files);
    fputs(
        "<main class=\"stack\"><noscript>This page needs JavaScript. The marks are also "
        "in term.csv.</noscript></main>\n"
        "<footer>This page holds every student's marks: keep it to the teaching staff.</footer>\n",
        out);
    html_data(out, "id=\"term-data\"", json_pack("{so so}", "columns", columns, "people", people));
    html_finish(out, term_page_files, "startTerm");
    free(title);
    free(real);
}
