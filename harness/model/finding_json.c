#include "model/record_json.h"

#include <stdlib.h>

static json_t *table_to_json(const struct table *table)
{
    json_t *cells = json_array(), *marked = json_array(), *faint = json_array();

    for (size_t i = 0; i < table->rows * table->columns; i++) {
        json_array_append_new(cells, json_string(table->cells[i].text));
        if (table->cells[i].marked)
            json_array_append_new(marked, json_integer((json_int_t)i));
        if (table->cells[i].faint)
            json_array_append_new(faint, json_integer((json_int_t)i));
    }
    json_t *json =
        json_pack("{ss? sI so so so}", "caption", table->caption, "columns",
                  (json_int_t)table->columns, "cells", cells, "marked", marked, "faint", faint);
    json_set_string(json, "footer", table->footer);
    json_set_flag(json, "footer_marked", table->footer_marked);
    return json;
}

void json_set_view(json_t *object, const char *key, const struct view *view)
{
    if (view->count == 0)
        return;
    json_t *tables = json_array();
    for (size_t i = 0; i < view->count; i++)
        json_array_append_new(tables, table_to_json(&view->tables[i]));
    json_object_set_new(object, key, tables);
}

static bool lists_index(const json_t *object, const char *key, size_t index)
{
    const json_t *array = json_object_get(object, key);

    for (size_t i = 0; i < json_array_size(array); i++)
        if (json_integer_value(json_array_get(array, i)) == (json_int_t)index)
            return true;
    return false;
}

void json_get_view(const json_t *object, const char *key, struct view *view)
{
    const json_t *tables = json_object_get(object, key);

    for (size_t i = 0; i < json_array_size(tables); i++) {
        const json_t *json = json_array_get(tables, i), *cells = json_object_get(json, "cells");
        size_t columns = json_get_count(json, "columns");
        size_t rows = columns ? json_array_size(cells) / columns : 0;
        struct table *table = view_add_table(view, NULL, rows, rows ? columns : 0);

        table->caption = json_printable(json_object_get(json, "caption"));
        table->footer = json_get_printable(json, "footer");
        table->footer_marked = json_get_flag(json, "footer_marked");
        for (size_t cell = 0; cell < rows * columns; cell++)
            table->cells[cell] =
                (struct cell){json_printable(json_array_get(cells, cell)),
                              lists_index(json, "marked", cell), lists_index(json, "faint", cell)};
    }
}

static void set_place(json_t *json, const struct place *place)
{
    json_set_string(json, "file", place->file[0] ? place->file : NULL);
    json_set_count(json, "line", place->line);
    json_set_count(json, "column", place->column);
}

static struct place get_place(const json_t *json)
{
    char *file = json_get_printable(json, "file");
    struct place place =
        place_at(file, json_get_count(json, "line"), json_get_count(json, "column"));

    free(file);
    return place;
}

/* Appends an empty object to the array under `key`, which is made when first needed. */
static json_t *add_item(json_t *json, const char *key)
{
    json_t *item = json_object();

    if (!json_object_get(json, key))
        json_object_set_new(json, key, json_array());
    json_array_append_new(json_object_get(json, key), item);
    return item;
}

static void set_cost(json_t *json, const struct finding *finding)
{
    json_object_set_new(json, "cost", tenths_to_json(finding_cost(finding)));
    for (size_t i = 0; i < finding->charge_count; i++) {
        json_t *item = add_item(json, "charges");

        json_set_string(item, "group", finding->charges[i].group);
        json_object_set_new(item, "points", tenths_to_json(finding->charges[i].points));
    }
}

static void get_cost(const json_t *json, struct finding *finding)
{
    const json_t *charges = json_object_get(json, "charges");

    for (size_t i = 0; i < json_array_size(charges); i++)
        *APPEND(finding->charges, finding->charge_count) =
            (struct charge){json_get_printable(json_array_get(charges, i), "group"),
                            json_get_tenths(json_array_get(charges, i), "points")};
}

static void set_scene(json_t *json, const struct finding *finding)
{
    for (size_t i = 0; i < finding->value_count; i++) {
        json_t *item = add_item(json, "values");

        json_set_string(item, "name", finding->values[i].name);
        json_set_string(item, "value", finding->values[i].text);
        json_set_flag(item, "unset", !finding->values[i].text);
    }
    for (size_t i = 0; i < finding->call_count; i++) {
        json_t *item = add_item(json, "calls");

        json_set_string(item, "call", finding->calls[i].text);
        set_place(item, &finding->calls[i].place);
    }
}

static void get_scene(const json_t *json, struct finding *finding)
{
    const json_t *values = json_object_get(json, "values"), *calls = json_object_get(json, "calls");

    for (size_t i = 0; i < json_array_size(values); i++)
        *APPEND(finding->values, finding->value_count) =
            (struct value){json_printable(json_object_get(json_array_get(values, i), "name")),
                           json_get_printable(json_array_get(values, i), "value")};
    for (size_t i = 0; i < json_array_size(calls); i++)
        *APPEND(finding->calls, finding->call_count) =
            (struct call){json_printable(json_object_get(json_array_get(calls, i), "call")),
                          get_place(json_array_get(calls, i))};
}

json_t *finding_to_json(const struct finding *finding)
{
    json_t *json = json_pack("{ss}", "kind", finding_kind_name(finding->kind));

    json_set_string(json, "message", finding->message);
    json_set_string(json, "hint", finding->hint);
    json_set_string(json, "diagnosis", finding->diagnosis);
    set_place(json, &finding->place);
    set_cost(json, finding);
    set_scene(json, finding);
    json_set_string(json, "source_line", finding->source_line);
    json_set_string(json, "detail", finding->detail);
    json_set_count(json, "count", finding->count);
    json_set_string(json, "case", finding->case_name);
    json_set_string(json, "input", finding->input);
    json_set_string(json, "expected", finding->expected);
    json_set_string(json, "actual", finding->actual);
    json_set_count(json, "lines_skipped", finding->lines_skipped);
    json_set_count(json, "differing_line", finding->differing_line);
    json_set_string(json, "command", finding->command);
    json_set_view(json, "view", &finding->view);
    json_set_string(json, "command_line", finding->command_line);
    json_set_flag(json, "only_text", finding->only_text);
    json_set_flag(json, "only_if_marked", finding->only_if_marked);
    if (finding->public_form)
        json_object_set_new(json, "public_form", finding_to_json(finding->public_form));
    return json;
}

void finding_from_json(const json_t *json, struct finding *finding)
{
    const json_t *public_form = json_object_get(json, "public_form");

    *finding = (struct finding){
        .kind = finding_kind_named(json_string_value(json_object_get(json, "kind"))),
        .message = json_printable(json_object_get(json, "message")),
        .place = get_place(json),
        .only_text = json_get_flag(json, "only_text"),
        .only_if_marked = json_get_flag(json, "only_if_marked")};
    finding->hint = json_get_printable(json, "hint");
    finding->diagnosis = json_get_printable(json, "diagnosis");
    finding->source_line = json_get_printable(json, "source_line");
    finding->detail = json_get_printable(json, "detail");
    finding->count = json_get_count(json, "count");
    finding->case_name = json_get_printable(json, "case");
    finding->input = json_get_printable(json, "input");
    finding->expected = json_get_printable(json, "expected");
    finding->actual = json_get_printable(json, "actual");
    finding->lines_skipped = json_get_count(json, "lines_skipped");
    finding->differing_line = json_get_count(json, "differing_line");
    finding->command = json_get_printable(json, "command");
    json_get_view(json, "view", &finding->view);
    finding->command_line = json_get_printable(json, "command_line");
    get_cost(json, finding);
    get_scene(json, finding);
    if (public_form)
        finding_from_json(public_form, finding->public_form = xcalloc(1, sizeof *finding));
}

/* By way of JSON, so that no field can be copied and not stored, or stored and not copied. */
struct finding finding_copy(const struct finding *finding)
{
    json_t *json = finding_to_json(finding);
    struct finding copy;

    finding_from_json(json, &copy);
    copy.of_refusal = finding->of_refusal;
    json_decref(json);
    return copy;
}

json_t *findings_to_json(const struct findings *findings)
{
    json_t *json = json_array();

    for (size_t i = 0; i < findings->count; i++)
        json_array_append_new(json, finding_to_json(&findings->items[i]));
    return json;
}

void findings_from_json(const json_t *json, struct findings *findings)
{
    for (size_t i = 0; i < json_array_size(json); i++)
        finding_from_json(json_array_get(json, i), APPEND(findings->items, findings->count));
}

void json_set_hint(json_t *object, const struct hint *hint)
{
    json_set_flag(object, "hint_sought", hint->sought);
    if (!hint->place.line)
        return;
    json_t *json = json_object();
    set_place(json, &hint->place);
    json_set_flag(json, "makes_it_compile", hint->makes_it_compile);
    json_object_set_new(object, "hint", json);
    if (!hint->replacement)
        return;
    json_set_count(json, "offset", hint->offset);
    json_set_count(json, "length", hint->length);
    json_set_string(json, "replacement", hint->replacement);
    json_set_string(json, "before", hint->before);
    json_set_string(json, "after", hint->after);
    if (hint->makes_it_compile)
        json_object_set_new(json, "score", tenths_to_json(hint->score));
}

void json_get_hint(const json_t *object, struct hint *hint)
{
    const json_t *json = json_object_get(object, "hint");

    *hint = (struct hint){.sought = json_get_flag(object, "hint_sought"),
                          .place = get_place(json),
                          .makes_it_compile = json_get_flag(json, "makes_it_compile"),
                          .offset = json_get_count(json, "offset"),
                          .length = json_get_count(json, "length"),
                          .replacement = json_get_string(json, "replacement"),
                          .before = json_get_printable(json, "before"),
                          .after = json_get_printable(json, "after"),
                          .score = json_get_tenths(json, "score")};
}
