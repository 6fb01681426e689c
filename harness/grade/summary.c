#include "grade/summary.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "report/log_commands.h"
#include "report/pen.h"

enum { INDENT = 2, GAP = 2, DEFAULT_WIDTH = 100, LONGEST_NAME = 28 };
/* Past these, the files have the rest. */
enum { MOST_TABLE_ROWS = 40, MOST_CHANGES = 40, MOST_IDS = 12 };

/* Reasons to look at a student: the record's own `attention`, then these. */
enum {
    LOOK_GRADER_ERROR = ATTENTION_COUNT,
    LOOK_COMPILE_ERROR,
    LOOK_MISSING,
    LOOK_IDLE_ADJUSTMENT,
    LOOK_LATE,
    LOOK_COUNT,
};

static const struct {
    int reason;
    const char *label;
} looks[LOOK_COUNT] = {
    {LOOK_GRADER_ERROR, "the grader failed, so there is no mark"},
    {ATTENTION_REGRADE_FAILED, "the grader failed, so the earlier mark stands"},
    {ATTENTION_STALE_ADJUSTMENT, "the source changed after the adjustment"},
    {LOOK_IDLE_ADJUSTMENT, "an adjustment, but no mark to add it to"},
    {LOOK_MISSING, "no source file"},
    {LOOK_COMPILE_ERROR, "did not compile"},
    {ATTENTION_NOT_PORTABLE, "written for another compiler"},
    {ATTENTION_SEVERAL_FILES, "several files to choose from"},
    {ATTENTION_WRONG_FORMAT, "right answers in the wrong format"},
    {ATTENTION_FAULT_AND_OUTPUT, "wrong output beside a memory fault"},
    {ATTENTION_IDENTICAL, "identical files"},
    {LOOK_LATE, "late"},
};

struct summary_row {
    const struct student *student;
    char *id, *name;
    char *remark;
    struct mark before, after;
    bool changed;
    bool look[LOOK_COUNT];
};

/* The kinds of fault in a few words, or the misconception if it has a name. */
static char *remark_on(const struct record *record)
{
    struct strlist parts = {0};

    for (size_t i = 0; record->status == STATUS_FAILED && i < record->findings.count; i++) {
        const struct finding *finding = &record->findings.items[i];
        const char *part =
            finding->diagnosis ? finding->diagnosis : finding_kind_name(finding->kind);

        if (finding->kind != FINDING_NOTE && finding->kind != FINDING_FUNCTION &&
            !strlist_has(&parts, part))
            strlist_add(&parts, part);
    }
    if (record->adjustment && record_has_score(record))
        strlist_take(&parts, xasprintf("adjusted by %s", tenths_text(record->adjustment).text));

    char *remark = strlist_join(&parts, ", ");
    strlist_release(&parts);
    return remark;
}

void summary_add(struct summary *summary, const struct student *student,
                 const struct record *record)
{
    struct summary_row *row = APPEND(summary->rows, summary->count);

    *row = (struct summary_row){
        .student = student,
        .id = xstrdup(record->id),
        .name = text_printable_line(bytes_of(record->name), LONGEST_NAME),
        .remark = remark_on(record),
        .before = student->mark,
        .after = mark_of(record),
        .changed = student_mark_changed(student, record),
    };
    memcpy(row->look, record->attention, sizeof record->attention);
    row->look[LOOK_GRADER_ERROR] = record->status == STATUS_GRADER_ERROR;
    row->look[LOOK_COMPILE_ERROR] = record->status == STATUS_COMPILE_ERROR;
    row->look[LOOK_MISSING] = record->status == STATUS_MISSING;
    row->look[LOOK_IDLE_ADJUSTMENT] = record->adjustment && !record_has_score(record);
    row->look[LOOK_LATE] = record->late;
    summary->has_news = summary->has_news || row->changed || student->is_new;
}

static void start_section(struct pen *pen, const char *title)
{
    pen_end_line(pen);
    pen_wrap(pen, INK_ADVICE, 0, title);
}

static void write_sentence(struct pen *pen, const char *raw)
{
    char *text = text_printable(bytes_of(raw));

    pen_pad(pen, INDENT);
    pen_wrap(pen, INK_PLAIN, 2 * INDENT, text);
    free(text);
}

static void write_headline(struct pen *pen, const struct summary *summary, const char *title,
                           const struct grading *grading)
{
    char *shown = text_printable_line(bytes_of(title), SIZE_MAX);

    pen_printf(pen, INK_STRONG, "%s: %zu student%s", shown, summary->count, plural(summary->count));
    pen_printf(pen, INK_PLAIN, " (%zu graded now", grading->judged);
    if (grading->unchanged)
        pen_printf(pen, INK_PLAIN, ", %zu unchanged", grading->unchanged);
    size_t kept = summary->count - grading->judged - grading->unchanged - grading->failed;
    if (kept)
        pen_printf(pen, INK_PLAIN, ", %zu kept", kept);
    if (grading->failed)
        pen_printf(pen, INK_BAD, ", %zu not graded", grading->failed);
    pen_printf(pen, INK_PLAIN, ")");
    pen_end_line(pen);
    free(shown);
}

/* One very long id should not push every row to the right. */
static size_t widened(size_t width, const char *text)
{
    size_t needed = *text ? columns_of(bytes_of(text)) + GAP : 0;

    return needed > width && needed <= 2 * LONGEST_NAME ? needed : width;
}

static void write_cell(struct pen *pen, enum ink ink, size_t width, const char *text)
{
    size_t end = pen->column + width;

    pen_printf(pen, ink, "%s", text);
    pen_pad(pen, *text && pen->column >= end ? pen->column + 1 : end);
}

static void write_table(struct pen *pen, const struct summary *summary)
{
    size_t id_width = 0, name_width = 0, status_width = 0;

    for (size_t i = 0; i < summary->count; i++) {
        id_width = widened(id_width, summary->rows[i].id);
        name_width = widened(name_width, summary->rows[i].name);
        status_width = widened(status_width, status_name(summary->rows[i].after.status));
    }
    pen_end_line(pen);
    for (size_t i = 0; i < summary->count; i++) {
        const struct summary_row *row = &summary->rows[i];
        enum ink ink = row->after.status == STATUS_PASSED ? INK_GOOD : INK_BAD;

        pen_pad(pen, INDENT);
        write_cell(pen, INK_PLAIN, id_width, row->id);
        write_cell(pen, INK_PLAIN, name_width, row->name);
        pen_printf(pen, INK_STRONG, "%5s  ",
                   row->after.has_score ? tenths_text(row->after.score).text : "-");
        write_cell(pen, row->after.has_score ? ink : INK_CAUTION, status_width,
                   status_name(row->after.status));
        pen_excerpt(pen, INK_FAINT, bytes_of(row->remark), 0);
        pen_end_line(pen);
    }
}

static int by_size(const void *a, const void *b)
{
    return *(const tenths *)a - *(const tenths *)b;
}

static void write_counts(struct pen *pen, const struct summary *summary, tenths max_score)
{
    size_t statuses[STATUS_COUNT] = {0}, marked = 0;
    tenths *scores = xcalloc(summary->count, sizeof *scores);
    double sum = 0;
    struct buf line = {0};

    for (size_t i = 0; i < summary->count; i++) {
        statuses[summary->rows[i].after.status]++;
        if (summary->rows[i].after.has_score)
            sum += scores[marked++] = summary->rows[i].after.score;
    }
    for (int i = 0; i < STATUS_COUNT; i++)
        if (statuses[i])
            buf_printf(&line, "%s%zu %s", line.len ? ", " : "", statuses[i],
                       status_name((enum status)i));
    if (marked > 1) {
        qsort(scores, marked, sizeof *scores, by_size);
        size_t lower = (marked - 1) / 2, upper = marked / 2;
        double median = (scores[lower] + scores[upper]) / 2.0;
        buf_printf(&line, ". Mean %.1f, median %.1f, out of %s",
                   sum / (double)marked / TENTHS_PER_POINT, median / TENTHS_PER_POINT,
                   tenths_text(max_score).text);
    }
    buf_add_char(&line, '.');
    pen_end_line(pen);
    write_sentence(pen, line.data);
    buf_release(&line);
    free(scores);
}

static void write_changes(struct pen *pen, const struct summary *summary)
{
    size_t count = 0, id_width = 0;

    for (size_t i = 0; i < summary->count; i++)
        if (summary->rows[i].changed)
            id_width = widened(id_width, summary->rows[i].id);
    for (size_t i = 0; i < summary->count; i++) {
        const struct summary_row *row = &summary->rows[i];

        if (!row->changed || count++ >= MOST_CHANGES)
            continue;
        if (count == 1)
            start_section(pen, "Marks that changed");
        char *why = student_why_changed(row->student);
        pen_pad(pen, INDENT);
        write_cell(pen, INK_PLAIN, id_width, row->id);
        pen_printf(pen, INK_STRONG, "%5s -> %-5s  ", mark_text(row->before).text,
                   mark_text(row->after).text);
        pen_wrap(pen, INK_PLAIN, pen->column, why);
        free(why);
    }
    if (count > MOST_CHANGES) {
        pen_pad(pen, INDENT);
        pen_printf(pen, INK_FAINT, "... and %zu more, in changes.csv", count - MOST_CHANGES);
        pen_end_line(pen);
    }
}

/* The first few ids of a list that may be long. */
struct id_list {
    struct buf text;
    size_t count;
};

static void id_list_add(struct id_list *list, const char *separator, const char *id)
{
    if (list->count++ < MOST_IDS)
        buf_printf(&list->text, "%s%s", list->count > 1 ? separator : "", id);
}

static void id_list_finish(struct pen *pen, const char *label, struct id_list *list)
{
    if (list->count > MOST_IDS)
        buf_printf(&list->text, " and %zu more", list->count - MOST_IDS);
    char *line = xasprintf("%s (%zu): %s", label, list->count, buf_string(&list->text));
    write_sentence(pen, line);
    free(line);
    buf_release(&list->text);
}

/* Those who share a file are listed together: "a = b, c = d". */
static void list_twins(const struct summary *summary, size_t first, struct id_list *list)
{
    const struct student *leader = summary->rows[first].student;

    if (leader->first_twin != leader)
        return;
    for (size_t i = first; i < summary->count; i++)
        if (summary->rows[i].student->first_twin == leader)
            id_list_add(list, i == first ? ", " : " = ", summary->rows[i].id);
}

static void write_looks(struct pen *pen, const struct summary *summary)
{
    bool started = false;

    for (size_t look = 0; look < LOOK_COUNT; look++) {
        struct id_list list = {0};

        for (size_t i = 0; i < summary->count; i++) {
            if (looks[look].reason == ATTENTION_IDENTICAL)
                list_twins(summary, i, &list);
            else if (summary->rows[i].look[looks[look].reason])
                id_list_add(&list, ", ", summary->rows[i].id);
        }
        if (list.count == 0)
            continue;
        if (!started)
            start_section(pen, "Needs a look");
        started = true;
        id_list_finish(pen, looks[look].label, &list);
    }
}

static void write_notes(struct pen *pen, const struct summary *summary, size_t outdated)
{
    struct id_list kept = {0};

    for (size_t i = 0; i < summary->count; i++)
        if (summary->rows[i].student->absent && summary->rows[i].after.status != STATUS_MISSING)
            id_list_add(&kept, ", ", summary->rows[i].id);
    if (kept.count || summary->notes.count)
        start_section(pen, "Notes");
    if (kept.count)
        id_list_finish(pen, "Not in this run's paths, so kept from earlier runs", &kept);
    if (outdated) {
        char *warning = xasprintf("Of those, %zu had another seed, other cases or other settings. "
                                  "Give their paths too, to grade the whole class alike.",
                                  outdated);
        write_sentence(pen, warning);
        free(warning);
    }
    for (size_t i = 0; i < summary->notes.count; i++)
        write_sentence(pen, summary->notes.items[i]);
}

static void write_files(struct pen *pen, const struct summary *summary, const char *dir)
{
    static const char *const files[][2] = {
        {"report.html", "the class at a glance; open it in a browser"},
        {"grades.csv", "the marks (results.json has every detail)"},
        {"feedback/", "a report for each student"},
        {"adjustments.csv", "your own changes to marks; edit it and run this again"},
    };
    char *shown = text_printable_line(bytes_of(dir), SIZE_MAX);

    pen_end_line(pen);
    pen_printf(pen, INK_ADVICE, "Results in %s", shown);
    pen_end_line(pen);
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        pen_pad(pen, INDENT);
        pen_printf(pen, INK_PLAIN, "%-17s", files[i][0]);
        pen_wrap(pen, INK_FAINT, pen->column, files[i][1]);
    }
    for (size_t i = 0; i < summary->for_the_lms.count; i++)
        write_sentence(pen, summary->for_the_lms.items[i]);
    free(shown);
}

void summary_write(const struct summary *summary, const struct class_request *request,
                   const struct grading *grading, const struct report_style *style, struct buf *out)
{
    struct buf text = {0};
    struct pen pen = {&text, style->colour, style->width ? style->width : DEFAULT_WIDTH, 0};

    write_headline(&pen, summary, request->assignment->title, grading);
    if (summary->count <= MOST_TABLE_ROWS)
        write_table(&pen, summary);
    write_counts(&pen, summary, assignment_max_score(request->assignment));
    write_changes(&pen, summary);
    write_looks(&pen, summary);
    write_notes(&pen, summary, grading->outdated);
    write_files(&pen, summary, request->dir);
    log_commands_defuse(buf_bytes(&text), ESCAPE_HEX, out);
    buf_release(&text);
}

void summary_release(struct summary *summary)
{
    for (size_t i = 0; i < summary->count; i++) {
        free(summary->rows[i].id);
        free(summary->rows[i].name);
        free(summary->rows[i].remark);
    }
    free(summary->rows);
    strlist_release(&summary->notes);
    strlist_release(&summary->for_the_lms);
    *summary = (struct summary){0};
}
