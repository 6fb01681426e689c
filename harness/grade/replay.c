#include "grade/replay.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "assignment/snapshot.h"
#include "base/text.h"
#include "grade/adjustments.h"
#include "grade/judgements.h"
#include "grade/store/store.h"
#include "report/pen.h"

enum { INDENT = 2, DEFAULT_WIDTH = 80, INPUT_LINES = 20, CASES_LISTED = 20 };

static const struct student *find_student(const struct replay_request *request, struct roll *roll,
                                          struct error *err)
{
    if (roll_load(request->dir, roll, err) < 0)
        return NULL;

    const struct student *student = roll_find_typed(roll, request->id);
    if (roll->count == 0)
        (void)fail_input(err, "'%s' holds no results of `cgrade grade`", request->dir);
    else if (!student)
        (void)fail_input(err, "no student in '%s' has the id '%s'; grades.csv lists the ids",
                         request->dir, request->id);
    else if (!student->has_verdict)
        (void)fail_input(err, "'%s' has no verdict to replay; run `cgrade grade` again",
                         student->id);
    else if (!student->attempt.source)
        (void)fail_input(err, "'%s' has no source to replay: %s", student->id,
                         student->attempt.entry.problem);
    else
        return student;
    return NULL;
}

static void reveal(struct replay *replay, const char *case_name)
{
    struct assignment *assignment = &replay->assignment;

    for (size_t i = 0; i < assignment->suite.count; i++) {
        struct test_case *test = &assignment->suite.cases[i];

        if (test->hidden && (!case_name || strcmp(test->name, case_name) == 0))
            replay->had_hidden_cases = true;
        test->hidden = false;
    }
    for (size_t i = 0; i < assignment->group_count; i++)
        assignment->groups[i].hidden = false;
    assignment->private_seed = false;
}

/* One case alone might pass under a reading that the rest of the program does not follow. */
static void pin_reading(struct assignment *assignment, const char *reading)
{
    for (int i = 0; reading && i < MAX_READINGS; i++)
        if (assignment->exercise->readings[i] &&
            strcmp(assignment->exercise->readings[i], reading) == 0)
            assignment->reading = i;
}

static int restore_assignment(const struct replay_request *request, const struct student *student,
                              struct replay *replay, struct error *err)
{
    struct assignment *assignment = &replay->assignment;
    struct buf text = {0};
    int result =
        store_get(request->dir, SHELF_ASSIGNMENTS, student->attempt.assignment, &text, err);

    if (result == 0)
        result = snapshot_read(buf_bytes(&text), request->built_in, assignment, err);
    buf_release(&text);
    if (result < 0 || verdict_record(request->dir, assignment, student, &replay->stored, err) < 0)
        return -1;
    reveal(replay, request->case_name);
    pin_reading(assignment, replay->stored.reading);
    if (!request->case_name)
        return 0;
    if (assignment_keep_case(assignment, request->case_name, err) < 0)
        return fail_input(err,
                          "there is no case '%s'; results.json lists each student's failed_cases, "
                          "and so does a replay without a case",
                          request->case_name);
    replay->test = &assignment->suite.cases[0];
    return 0;
}

int replay_run(const struct replay_request *request, struct replay *replay, struct error *err)
{
    struct roll roll;
    struct judge *judge = NULL;
    const struct student *student = find_student(request, &roll, err);

    *replay = (struct replay){0};
    if (student && restore_assignment(request, student, replay, err) == 0)
        judge = judge_open(&replay->assignment, &request->judge, err);
    if (judge) {
        verdict_judge(request->dir, &replay->assignment, judge, &student->attempt, &replay->record);
        verdict_attach_student(&replay->record, &student->attempt.entry);
        if (!replay->test)
            adjustment_apply(student, &replay->record);
        judge_close(judge);
    }
    roll_release(&roll);
    return judge ? 0 : -1;
}

static void write_subject(struct pen *pen, const struct replay *replay)
{
    const struct record *stored = &replay->stored;
    struct buf line = {0};

    buf_printf(&line, "Replay of %s", stored->id);
    if (stored->name)
        buf_printf(&line, " (%s)", stored->name);
    buf_printf(&line, ": seed %" PRIu64, stored->seed);
    if (stored->reading)
        buf_printf(&line, ", %s reading", stored->reading);
    if (stored->source_path)
        buf_printf(&line, ", the source from %s", stored->source_path);
    pen_wrap(pen, INK_STRONG, 0, line.data);
    if (replay->had_hidden_cases)
        pen_wrap(pen, INK_CAUTION, 0, "This shows hidden cases. Do not pass it on to students.");
    buf_release(&line);
}

/* A finding shows a smaller input where it can, so the case itself is shown here. */
static void write_case(struct pen *pen, const struct test_case *test)
{
    char *input = text_printable(buf_bytes(&test->input.text));
    char *raw = xasprintf("The case %s%s%s", test->name, test->description ? ": " : "",
                          test->description ? test->description : "");
    char *title = text_printable(bytes_of(raw));

    pen_end_line(pen);
    pen_wrap(pen, INK_ADVICE, 0, title);
    pen_quote(pen, INDENT, input, INPUT_LINES);
    free(title);
    free(raw);
    free(input);
}

static void describe_marks(const struct replay *replay, struct buf *line)
{
    const struct record *then = &replay->stored, *now = &replay->record;
    const struct strlist *failed = &now->failed_cases;

    buf_printf(line, "The stored mark is %s, and this replay gives %s.",
               tenths_text(then->score).text,
               then->score == now->score ? "the same" : tenths_text(now->score).text);
    for (size_t i = 0; i < failed->count && i < CASES_LISTED; i++)
        buf_printf(line, "%s%s",
                   i ? ", " : "\nFailed cases, to replay by name: ", failed->items[i]);
    if (failed->count > CASES_LISTED)
        buf_printf(line, " and %zu more", failed->count - CASES_LISTED);
}

static void write_comparison(struct pen *pen, const struct replay *replay)
{
    const struct record *then = &replay->stored, *now = &replay->record;
    char *old_tools = strlist_join(&then->tools, ", "), *tools = strlist_join(&now->tools, ", ");
    struct buf line = {0};

    if (replay->test) {
        bool failed = then->status == STATUS_COMPILE_ERROR ||
                      strlist_has(&then->failed_cases, replay->test->name);

        buf_printf(&line, "When it was graded, this case %s, and the mark was %s.",
                   failed ? "failed" : "passed", tenths_text(then->score).text);
    } else {
        describe_marks(replay, &line);
    }
    if (strcmp(old_tools, tools) != 0)
        buf_printf(&line, "\nIt was graded with %s, and replayed with %s.", old_tools, tools);
    pen_end_line(pen);
    pen_wrap(pen, INK_PLAIN, 0, line.data);
    buf_release(&line);
    free(tools);
    free(old_tools);
}

void replay_write(const struct replay *replay, const struct report_style *style, struct buf *out)
{
    struct pen pen = {out, style->colour, style->width ? style->width : DEFAULT_WIDTH, 0};

    write_subject(&pen, replay);
    if (replay->test)
        write_case(&pen, replay->test);
    pen_end_line(&pen);
    report_text(&replay->record, style, out);
    if (record_has_score(&replay->record))
        write_comparison(&pen, replay);
}

void replay_release(struct replay *replay)
{
    record_release(&replay->record);
    record_release(&replay->stored);
    assignment_release(&replay->assignment);
}
