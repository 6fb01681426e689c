#include "report/steps/steps_page.h"

#include <stdlib.h>

#include "report/html.h"
#include "report/phrases.h"
#include "report/text/parts.h"

extern const struct embedded_file steps_page_files[];

/* Each version of the files, under each reading, has one. */
static json_t *playback_for(const struct record *record, const json_t *playbacks)
{
    json_t *found = NULL, *it;
    size_t i;

    json_array_foreach(playbacks, i, it)
    {
        if (record->reading && !json_is_text(json_object_get(it, "reading"), record->reading))
            continue;
        if (!found || (record->source_sha256 &&
                       json_is_text(json_object_get(it, "source_sha256"), record->source_sha256)))
            found = it;
    }
    return record->status == STATUS_COMPILE_ERROR || record->status == STATUS_MISSING ? NULL
                                                                                      : found;
}

static const struct finding *finding_played(const struct record *record, const json_t *playback)
{
    for (const struct finding *it = record->findings.items;
         it < record->findings.items + record->findings.count; it++)
        if (it->case_name && json_is_text(json_object_get(playback, "case"), it->case_name) &&
            json_is_text(json_object_get(playback, "kind"), finding_kind_name(it->kind)))
            return it;
    return NULL;
}

/* Only what the page shows, since a command names the student's folders. */
static json_t *finding_to_json(const struct finding *finding)
{
    struct finding shown = {.kind = finding->kind,
                            .message = finding->message,
                            .place = finding->place,
                            .view = finding->view};
    json_t *json = fields_write(finding_fields, &shown, json_object());

    json_set_string(json, "title", phrase_kind(finding->kind));
    return json;
}

int report_steps_page(const struct record *whole, const struct report_style *style, struct buf *out,
                      struct error *err)
{
    const struct record *record = record_lead_part(whole);
    json_t *playback = playback_for(record, style->playbacks);
    const struct finding *played = finding_played(record, playback);
    const struct finding *lead = played ? played : text_lead(record);
    char *verdict = phrase_verdict(record), *text = NULL;
    size_t len = 0;
    FILE *page = open_memstream(&text, &len);

    if (page) {
        html_start(page, record->assignment, "Step by step", steps_page_files);
        fputs("<main class=\"stack\"><noscript>This page needs JavaScript.</noscript></main>\n",
              page);
        html_data(page, "id=\"steps-data\"",
                  json_pack("{sO* ss ss* sb so*}", "playback", playback, "verdict", verdict,
                            "error", record->error, "is_played", played != NULL, "finding",
                            lead && (played || !lead->case_name) ? finding_to_json(lead) : NULL));
        html_finish(page, steps_page_files, "startSteps");
    }
    int result = page && fclose(page) == 0 ? 0 : fail_grader_errno(err, "cannot make the page");
    buf_add(out, (struct bytes){text ? text : "", len});
    free(text);
    free(verdict);
    return result;
}
