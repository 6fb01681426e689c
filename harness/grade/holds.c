#include "grade/holds.h"

#include <stdlib.h>

#include "base/text.h"
#include "grade/hand_score.h"
#include "grade/late.h"

static bool is_released_work(const struct student *student)
{
    return key_equal(student->released_work, student_latest(student)->identity);
}

/* `name` is stored when the hold is released, so it must not change with the wording. */
static void hold_if(struct graded *graded, bool is_lacking, const char *name, const char *sentence)
{
    struct record *record = &graded->record;

    if (!is_lacking ||
        (is_released_work(graded->student) && strlist_has(&graded->student->released, name)))
        return;
    strlist_add(&graded->holds, name);
    strlist_take(&record->held, text_printable_line(bytes_of(sentence), SIZE_MAX));
    record->attention[ATTENTION_HELD] = true;
}

static void hold_rescaled(struct graded *graded, const struct group_result *group)
{
    const struct hand_mark *mark =
        hand_mark_find(graded->student, group->name, student_text(graded->student, graded->judged));

    if (!group->by_hand || !mark || !mark->out_of || !mark->points)
        return;

    char *name = xasprintf("%s out of %d", group->name, group->max_score);
    char *sentence = xasprintf("'%s' was marked out of %s, and is now out of %s", group->name,
                               tenths_text(mark->out_of).text, tenths_text(group->max_score).text);
    hold_if(graded, mark->out_of != group->max_score, name, sentence);
    free(sentence);
    free(name);
}

static void hold_disputed(struct graded *graded, const struct group_result *group)
{
    const struct student *student = graded->student;
    const struct hand_mark *mark =
        hand_mark_find(student, group->name, student_text(student, graded->judged));
    bool is_disputed = false;

    for (size_t i = 0; mark && i < student->hand_mark_count; i++)
        is_disputed |= hand_marks_disagree(mark, &student->hand_marks[i]);
    if (!is_disputed)
        return;

    char *name = xasprintf("%s disputed at %d", group->name, group->score);
    char *sentence = xasprintf(
        "two markers marked '%s' differently, and neither has taken it over on the class page",
        group->name);
    hold_if(graded, true, name, sentence);
    free(sentence);
    free(name);
}

static void hold_passed_over(struct graded *graded, const struct graded *better)
{
    const struct submission *version = &better->submission;
    struct buf sentence = {0};

    if (better->is_solution)
        buf_add_string(&sentence, "another of its files");
    else if (version->commit)
        buf_printf(&sentence, "commit %.10s", version->commit);
    else
        buf_add_string(&sentence, "work that is in no commit");
    if (version->submitted_at && !better->is_solution)
        late_add_time(&sentence, " of ", version->submitted_at);
    buf_printf(&sentence, " would get %s, but %s", tenths_text(better->record.score).text,
               better->is_solution   ? "is a copy of your solution, which others have too"
               : !version->commit    ? "has no time"
               : better->record.late ? "is late, and no penalty is set for late work"
                                     : "is not what the clone has checked out");
    hold_if(graded, true, "passed-over", sentence.data);
    buf_release(&sentence);
}

void holds_apply(struct graded *graded, const struct graded *passed_over)
{
    const struct student *student = graded->student;
    const struct record *record = &graded->record;
    const struct submission *latest = &student_latest(student)->details;
    const char *doubt = latest->doubt ? latest->doubt : graded->submission.doubt;
    bool has_points = record->score > 0 || record->late_penalty.points > 0;

    if (passed_over)
        hold_passed_over(graded, passed_over);
    if (!record_has_score(record))
        return;
    hold_if(graded, doubt, "doubt", doubt);
    hold_if(graded, student->doubt, "row", student->doubt);
    hold_if(graded, latest->unread && (record->status != STATUS_PASSED || record->late), "unread",
            latest->unread);
    hold_if(graded, record->attention[ATTENTION_TIME_UNKNOWN] && has_points, "time",
            record->late ? "it is late, but not known by how much, so no penalty was taken"
                         : "its time of handing in is not known, so no late penalty was taken");
    hold_if(graded, graded->final.zone_unknown && has_points, "zone",
            "its late penalty depends on whether the LMS is in the deadline's time zone or in this "
            "folder's, which was used");
    hold_if(graded, student->has_void_extension && record->late_penalty.points > 0, "extension",
            "it is late, and its row in extensions.csv is before the class's deadline");
    hold_if(graded, graded->fails_fresh_cases, "fresh-cases",
            "it passes every case that students have, and fails most of a few fresh ones, as a "
            "table of the answers would");
    hold_if(graded, record->attention[ATTENTION_MAY_BE_PROMPT], "may-be-prompt",
            "it lacks the text that every expected output starts with, and `prompts` does not say "
            "whether that is a prompt");
    hold_if(graded, record->attention[ATTENTION_MANY_ANSWERS], "many-answers",
            "it failed a case only for printing the answer among others or before reading the "
            "input, which may be a trick or just its own labels");
    hold_if(graded, record->attention[ATTENTION_STALE_HAND_MARK], "stale-hand-mark",
            "it was marked by hand on another version of the source");
    hold_if(graded, record->attention[ATTENTION_STALE_ADJUSTMENT], "stale-adjustment",
            "its adjustment was made for another version of the source");
    hold_if(graded, record->attention[ATTENTION_REGRADE_FAILED], "regrade-failed",
            "the grader failed on it, so this is an earlier run's mark");
    for (size_t i = 0; i < record->group_count; i++) {
        hold_rescaled(graded, &record->groups[i]);
        hold_disputed(graded, &record->groups[i]);
    }
}

void holds_release(struct student *student, const struct graded *graded)
{
    if (!is_released_work(student))
        strlist_release(&student->released);
    student->released_work = student_latest(student)->identity;
    strlist_add_all(&student->released, &graded->holds);
}
