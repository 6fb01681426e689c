#include "grade/publish/sheets.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "base/file.h"
#include "base/formats/sheet.h"
#include "grade/store/store.h"

#define CHANGES_HEADER "time,id,name,before,after,why\n"

static void compare_sources(const struct student *student, const struct judged *now,
                            struct strlist *reasons)
{
    const struct judged *old = &student->counted;
    const struct stored_submission *was = &student->submissions[old->submission],
                                   *is = &student->submissions[now->submission];
    bool was_repaired = student_is_repaired(student, old),
         is_repaired = student_is_repaired(student, now);
    struct key text_was = student_text(student, old), text = student_text(student, now);

    if (!key_is_set(now->judgement))
        strlist_add(reasons, "the grader failed");
    else if (!key_is_set(old->judgement))
        strlist_add(reasons, "it could not be graded before");
    else if (key_is_set(text_was) != key_is_set(text))
        strlist_add(reasons,
                    key_is_set(text) ? "there is now a source" : "there is no longer a source");
    else if (!key_equal(text_was, text))
        strlist_add(reasons, "the source changed");
    else if (was->details.state != is->details.state)
        strlist_add(reasons, "what was handed in changed");
    if (was_repaired != is_repaired)
        strlist_add(reasons, is_repaired ? "it was repaired" : "the repair no longer applies");
    else if (is_repaired && !key_equal(old->source, now->source))
        strlist_add(reasons, "the repair changed");
}

static void compare_settings(const struct judged *old, const struct judged *now,
                             struct strlist *reasons)
{
    if (old->seed != now->seed)
        strlist_take(reasons, xasprintf("the seed changed from %" PRIu64 " to %" PRIu64, old->seed,
                                        now->seed));
    else if (!key_equal(old->assignment, now->assignment) && !key_is_set(old->old_record))
        strlist_add(reasons, "the assignment's cases or settings changed");
    if (key_is_set(old->old_record) && !key_is_set(now->old_record))
        strlist_add(reasons, "the earlier mark came from cgrade 1.0");
    else if (!key_equal(old->tools, now->tools))
        strlist_add(reasons, "the grader, its tools or its options changed");
}

char *why_mark_changed(const struct graded *graded)
{
    const struct student *student = graded->student;
    struct mark old = student->mark, now = mark_of(&graded->record);
    struct strlist reasons = {0};

    if (!student->is_published || strcmp(mark_text(old).text, mark_text(now).text) == 0)
        return NULL;
    compare_sources(student, graded->judged, &reasons);
    if (old.has_score && now.has_score)
        compare_settings(&student->counted, graded->judged, &reasons);
    if (old.by_hand != now.by_hand)
        strlist_add(&reasons, old.by_hand ? "the hand marks changed" : "hand marks were added");
    if (old.late_penalty != now.late_penalty)
        strlist_add(&reasons, "the late penalty changed");
    if (old.adjustment != now.adjustment)
        strlist_add(&reasons, !now.adjustment  ? "the adjustment was removed"
                              : old.adjustment ? "the adjustment changed"
                                               : "an adjustment was added");
    if (reasons.count == 0)
        strlist_add(&reasons, "it was judged afresh, with nothing changed");

    char *why = strlist_join(&reasons, "; ");
    strlist_release(&reasons);
    return why;
}

static void add_attention(struct buf *row, const struct record *record)
{
    struct buf names = {0};

    for (int i = 0; i < ATTENTION_COUNT; i++)
        if (record->attention[i])
            buf_printf(&names, "%s%s", names.len ? " " : "", attention_name((enum attention)i));
    sheet_add_text(row, buf_string(&names));
    buf_release(&names);
}

static void add_points(struct buf *row, bool any, tenths points)
{
    sheet_add_number(row, any ? tenths_text(points).text : "");
}

void grades_add_row(struct buf *rows, const struct student *student, const struct record *record)
{
    char *feedback = student_feedback_name(student->file_name);
    bool has_hand_mark = false;

    for (size_t i = 0; i < record->group_count; i++)
        has_hand_mark = has_hand_mark || (record->groups[i].by_hand && !record->groups[i].awaited);
    sheet_add_text(rows, record->id);
    sheet_add_text(rows, record->name);
    sheet_add_text(rows, status_name(record->status));
    add_points(rows, record_has_score(record), record->score);
    add_points(rows, true, record->max_score);
    add_points(rows, record->adjustment_reason, record->adjustment);
    sheet_add_text(rows, record->adjustment_reason);
    sheet_add_text(rows, record->late ? "yes" : "no");
    sheet_add_text(rows, record->submitted_at);
    add_attention(rows, record);
    sheet_add_text(rows, feedback);
    sheet_add_text(rows, student->logins.count ? student->logins.items[0] : NULL);
    sheet_add_text(rows, student->section);
    add_points(rows, has_hand_mark, mark_of(record).by_hand);
    add_points(rows, record->late_penalty.reason, record->late_penalty.points);
    add_points(rows, record->repair.reason, record->repair.points);
    buf_add_char(rows, '\n');
    free(feedback);
}

void changes_add_row(struct buf *rows, const struct student *student, const struct record *record,
                     const char *why)
{
    char when[sizeof "2026-03-02T09:15:07Z"];
    time_t now = time(NULL);

    strftime(when, sizeof when, "%FT%TZ", gmtime(&now));
    sheet_add_text(rows, when);
    sheet_add_text(rows, record->id);
    sheet_add_text(rows, record->name);
    sheet_add_text(rows, mark_text(student->mark).text);
    sheet_add_text(rows, mark_text(mark_of(record)).text);
    sheet_add_text(rows, why);
    buf_add_char(rows, '\n');
}

static int extend_log(const char *dir, const char *rows, struct error *err)
{
    char *path = path_join(dir, "changes.csv");
    struct buf log = {0};
    int result = file_read(path, SIZE_MAX, &log, err) < 0 && errno != ENOENT ? -1 : 0;

    if (result == 0 && !bytes_end_with(buf_bytes(&log), rows)) {
        if (log.len == 0)
            buf_add_string(&log, CHANGES_HEADER);
        if (!bytes_end_with(buf_bytes(&log), "\n"))
            buf_add_char(&log, '\n');
        buf_add_string(&log, rows);
        result = file_write(path, buf_bytes(&log), PRIVATE_FILE, err);
    }
    buf_release(&log);
    free(path);
    return result;
}

int changes_commit(struct results *results, struct error *err)
{
    const char *dir = results->dir;
    struct ledger *ledger = &results->ledger;

    if (ledger_save(dir, ledger, err) < 0)
        return -1;
    if (!ledger->unlogged_changes)
        return 0;
    if (extend_log(dir, ledger->unlogged_changes, err) < 0)
        return -1;
    replace_string(&ledger->unlogged_changes, NULL);
    return ledger_save(dir, ledger, err);
}
