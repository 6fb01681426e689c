#include "grade/publish/summary.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/text.h"
#include "report/escapes.h"
#include "report/pen.h"
#include "report/report.h"

enum { INDENT = 2, GAP = 2, DEFAULT_WIDTH = 100, LONGEST_NAME = 28 };
/* Past these, the files have the rest. */
enum { MOST_TABLE_ROWS = 40, MOST_CHANGES = 40 };

struct summary_row {
    enum grading grading;
    char *id, *name;
    char *remark;
    struct mark before, after;
    char *why; /* it changed; NULL if it did not */
};

/* The kinds of fault in a few words, or the misconception if it has a name. */
static char *faults_in_brief(const struct record *record)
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
    if (record->attention[ATTENTION_HELD])
        strlist_add(&parts, "held");
    if (record->repair.reason)
        strlist_add(&parts, "repaired");
    if (record->late_penalty.points)
        strlist_take(&parts, xasprintf("%s off for lateness",
                                       tenths_text(record->late_penalty.points).text));
    if (record->attention[ATTENTION_AWAITS_HAND_MARKS])
        strlist_add(&parts, "awaits hand marks");
    if (record->adjustment && record_has_score(record))
        strlist_take(&parts, xasprintf("adjusted by %s", tenths_text(record->adjustment).text));

    char *remark = strlist_join(&parts, ", ");
    strlist_release(&parts);
    return remark;
}

void summary_add(struct summary *summary, const struct graded *graded, const char *why)
{
    const struct record *record = &graded->record;
    struct summary_row *row = APPEND(summary->rows, summary->count);

    *row = (struct summary_row){
        .grading = graded->student->grading,
        .id = xstrdup(record->id),
        .name = text_printable_line(bytes_of(record->name), LONGEST_NAME),
        .remark = faults_in_brief(record),
        .before = graded->student->mark,
        .after = mark_of(record),
        .why = xstrdup(why),
    };
    looks_add(&summary->looks, graded);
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

static void write_sentences(struct pen *pen, const char *title, const struct strlist *sentences)
{
    if (sentences->count)
        start_section(pen, title);
    for (size_t i = 0; i < sentences->count; i++)
        write_sentence(pen, sentences->items[i]);
}

static void write_headline(struct pen *pen, const struct summary *summary, const char *title)
{
    char *shown = text_printable_line(bytes_of(title), SIZE_MAX);
    size_t counts[GRADING_COUNT] = {0};

    for (size_t i = 0; i < summary->count; i++)
        counts[summary->rows[i].grading]++;
    pen_printf(pen, INK_STRONG, "%s: %zu student%s", shown, summary->count, plural(summary->count));
    pen_printf(pen, INK_PLAIN, " (%zu graded now", counts[GRADING_JUDGED]);
    if (counts[GRADING_UNCHANGED])
        pen_printf(pen, INK_PLAIN, ", %zu unchanged", counts[GRADING_UNCHANGED]);
    if (counts[GRADING_KEPT])
        pen_printf(pen, INK_PLAIN, ", %zu kept", counts[GRADING_KEPT]);
    if (counts[GRADING_FAILED])
        pen_printf(pen, INK_BAD, ", %zu not graded", counts[GRADING_FAILED]);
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
    size_t count = 0, id_width = 0, before_width = 0, after_width = 0;

    for (const struct summary_row *row = summary->rows; row < summary->rows + summary->count;
         row++) {
        if (!row->why)
            continue;
        id_width = widened(id_width, row->id);
        before_width = widened(before_width, mark_text(row->before).text);
        after_width = widened(after_width, mark_text(row->after).text);
    }
    for (size_t i = 0; i < summary->count; i++) {
        const struct summary_row *row = &summary->rows[i];

        if (!row->why || count++ >= MOST_CHANGES)
            continue;
        if (count == 1)
            start_section(pen, "Marks that changed");
        pen_pad(pen, INDENT);
        write_cell(pen, INK_PLAIN, id_width, row->id);
        pen_printf(pen, INK_STRONG, "%*s -> %-*s", (int)before_width - GAP,
                   mark_text(row->before).text, (int)after_width, mark_text(row->after).text);
        pen_wrap(pen, INK_PLAIN, pen->column, row->why);
    }
    if (count > MOST_CHANGES) {
        pen_pad(pen, INDENT);
        pen_printf(pen, INK_FAINT, "... and %zu more, in changes.csv", count - MOST_CHANGES);
        pen_end_line(pen);
    }
}

static void write_command(struct pen *pen, const char *before, const char *dir, const char *after)
{
    char *shown = text_printable_line(bytes_of(dir), SIZE_MAX);
    struct buf word = {0};

    text_add_shell_word(&word, shown);
    pen_pad(pen, INDENT);
    pen_printf(pen, INK_PLAIN, "%s %s%s", before, word.data, after);
    pen_end_line(pen);
    buf_release(&word);
    free(shown);
}

static void write_files(struct pen *pen, const char *dir, const struct class_run *run)
{
    const struct {
        const char *name, *purpose;
        bool is_shown;
    } files[] = {
        {"report.html", "the class at a glance; open it in a browser", true},
        {"grades.csv", "the marks (results.json has every detail)", true},
        {"feedback/", "a report for each student", true},
        {"hand-marks/", "put the markers' CSV files here; report.html makes them",
         run->assignment->hand_group_count > 0},
        {"notes/", "notes for all who fail alike; report.html makes them", true},
        {"extensions.csv", "students' own deadlines", run->deadline != NULL},
        {"adjustments.csv", "your own changes to marks", true},
    };
    char *shown = text_printable_line(bytes_of(dir), SIZE_MAX);

    pen_end_line(pen);
    pen_printf(pen, INK_ADVICE, "Results in %s", shown);
    pen_end_line(pen);
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        if (!files[i].is_shown)
            continue;
        pen_pad(pen, INDENT);
        pen_printf(pen, INK_PLAIN, "%-17s", files[i].name);
        pen_wrap(pen, INK_FAINT, pen->column, files[i].purpose);
    }
    write_command(pen, "After an edit, run: cgrade grade --out", dir, "");
    free(shown);
}

void summary_print(const struct summary *summary, const struct class_run *run)
{
    const char *dir = run->results->dir;
    struct report_style style = report_style_for(STDOUT_FILENO);
    struct buf text = {0}, defused = {0};
    struct pen pen = {&text, style.colour, style.width ? style.width : DEFAULT_WIDTH, 0};
    struct strlist held = {0}, looks = {0};

    looks_list(&summary->looks, &held, &looks);
    write_headline(&pen, summary, run->assignment->title);
    write_sentences(&pen, "Check these first", &run->remarks->doubts);
    if (summary->count <= MOST_TABLE_ROWS)
        write_table(&pen, summary);
    write_counts(&pen, summary, assignment_max_score(run->assignment));
    write_changes(&pen, summary);
    write_sentences(&pen, "Held, and so in no upload", &held);
    if (held.count)
        write_command(&pen, "To let a mark go up as it is, run: cgrade release", dir, " STUDENT");
    write_sentences(&pen, "Needs a look", &looks);
    write_sentences(&pen, "Notes", &run->remarks->notes);
    write_files(&pen, dir, run);
    write_sentences(&pen, "To upload", &run->remarks->for_the_lms);
    log_commands_defuse(buf_bytes(&text), ESCAPE_HEX, &defused);
    fputs(buf_string(&defused), stdout);
    fflush(stdout);
    buf_release(&defused);
    strlist_release(&held);
    strlist_release(&looks);
    buf_release(&text);
}

void summary_release(struct summary *summary)
{
    for (size_t i = 0; i < summary->count; i++) {
        free(summary->rows[i].id);
        free(summary->rows[i].name);
        free(summary->rows[i].remark);
        free(summary->rows[i].why);
    }
    free(summary->rows);
    looks_release(&summary->looks);
}
