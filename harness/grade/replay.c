#include "grade/replay.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "assignment/load.h"
#include "base/text.h"
#include "grade/judgements.h"
#include "grade/records.h"
#include "judge/score.h"
#include "model/unit_case.h"
#include "report/pen.h"

enum { INDENT = 2, DEFAULT_WIDTH = 80, INPUT_LINES = 20, CASES_LISTED = 20 };

static const struct student *find_student(const struct replay_request *request,
                                          const struct ledger *ledger, struct error *err)
{
    const struct student *student = ledger_find_named(ledger, request->student, err);

    if (ledger->count == 0)
        (void)fail_input(err, "'%s' holds no results of `cgrade grade`", request->dir);
    else if (student && !key_is_set(student->counted.judgement))
        (void)fail_input(err, "'%s' has no mark to replay; run `cgrade grade` again", student->id);
    else if (student && !key_is_set(student->counted.source))
        (void)fail_input(err, "'%s' has no source to replay: %s", student->id,
                         student->submissions[student->counted.submission].details.problem);
    else
        return student;
    return NULL;
}

/* One case alone might pass under a reading that the rest of the program does not follow. */
static void pin_reading(struct assignment *assignment, const char *reading)
{
    if (reading && assignment_reading_name(assignment) &&
        strcmp(assignment_reading_name(assignment), reading) != 0)
        assignment_swap_readings(assignment);
    assignment->accepts_either &= !reading;
}

static int choose_cases(const char *case_name, struct replay *replay, struct error *err)
{
    struct assignment *assignment = &replay->assignment;
    struct strlist hidden = {0};
    int result = 0;

    for (size_t i = 0; i < assignment->suite.count; i++) {
        struct test_case *test = &assignment->suite.cases[i];

        if (test->hidden)
            strlist_add(&hidden, test->name);
        /* assignment_keep_case() is for students too, so it refuses a hidden one. */
        test->hidden = test->hidden && !case_name;
    }
    pin_reading(assignment, replay->stored.reading);
    if (case_name && assignment_keep_case(assignment, case_name, err) < 0)
        result = fail_input(err,
                            "there is no case '%s'; results.json lists each student's "
                            "failed_cases, and so does a replay without a case",
                            case_name);
    else if (case_name)
        replay->test = &assignment->suite.cases[0];
    replay->had_hidden_cases =
        replay->test ? strlist_has(&hidden, replay->test->name) : hidden.count > 0;
    strlist_release(&hidden);
    return result;
}

static int judge_again(struct results *results, const struct student *student,
                       const struct graded *graded, const struct judge_options *options,
                       struct replay *replay, struct error *err)
{
    const struct stored_assignment *current =
        results_get_assignment(results, results->ledger.assignment, err);
    struct examiner *examiner = current ? examiner_open(&replay->assignment, options, err) : NULL;
    struct judgement judgement;

    if (!examiner)
        return -1;
    judgement_make(results, examiner, student, graded->judged, &judgement);
    score_judgement(&replay->assignment, &graded->submission, &judgement, &replay->record);
    if (!replay->test) {
        struct final_rules rules = final_rules_of(&results->ledger, current->assignment);

        final_mark_apply(student, graded->judged, &rules, &replay->record);
        replay->record.repair_diff = xstrdup(replay->stored.repair_diff);
    }
    judgement_release(&judgement);
    examiner_close(examiner);
    return 0;
}

int replay_run(const struct replay_request *request, struct replay *replay, struct error *err)
{
    struct results results;
    struct graded graded = {0};
    const struct student *student = NULL;
    int result = -1;

    *replay = (struct replay){0};
    if (results_open(&results, request->dir, request->built_in, false, err) < 0 ||
        !(student = find_student(request, &results.ledger, err)) ||
        records_build(&results, student, &graded, err) < 0)
        goto out;
    replay->stored = graded.record;
    graded.record = (struct record){0};
    if (results_load_assignment(&results, graded.judged->assignment, &replay->assignment, err) ==
            0 &&
        choose_cases(request->case_name, replay, err) == 0)
        result = judge_again(&results, student, &graded, &request->judge, replay, err);
out:
    graded_release(&graded);
    results_close(&results);
    return result;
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
    if (stored->repair.reason)
        buf_add_string(&line, ", as it was repaired");
    pen_wrap(pen, INK_STRONG, 0, line.data);
    if (replay->had_hidden_cases)
        pen_wrap(pen, INK_CAUTION, 0, "This shows hidden cases. Do not pass it on to students.");
    buf_release(&line);
}

static void write_fact(struct pen *pen, const char *label, const struct buf *raw)
{
    char *text = text_printable_line(buf_bytes(raw), SIZE_MAX);

    if (*text) {
        pen_pad(pen, INDENT);
        pen_printf(pen, INK_PLAIN, "%s:%s", label, text);
        pen_end_line(pen);
    }
    free(text);
}

static void write_arguments_and_files(struct pen *pen, const struct test_case *test)
{
    const struct input *input = &test->input;
    struct buf arguments = {0}, files = {0};

    for (size_t i = 0; i < input->arguments.count; i++) {
        buf_add_char(&arguments, ' ');
        text_add_shell_word(&arguments, input->arguments.items[i]);
    }
    for (size_t i = 0; i < input->files.count && i < CASES_LISTED; i++)
        buf_printf(&files, "%s %s (%zu byte%s)", i ? "," : "", input->files.items[i].path,
                   input->files.items[i].contents.len, plural(input->files.items[i].contents.len));
    if (input->files.count > CASES_LISTED)
        buf_printf(&files, " and %zu more", input->files.count - CASES_LISTED);
    write_fact(pen, "Arguments", &arguments);
    write_fact(pen, "Files in its folder", &files);
    buf_release(&arguments);
    buf_release(&files);
}

/* A finding shows a smaller input where it can, so the case itself is shown here. */
static void write_case(struct pen *pen, const struct test_case *test)
{
    char *input = text_printable(buf_bytes(&test->input.text));
    char *raw =
        xasprintf("The %s %s%s%s", is_unit_case(test) ? "Check test" : "case", test->name,
                  test->description ? ": " : "", test->description ? test->description : "");
    char *title = text_printable(bytes_of(raw));

    pen_end_line(pen);
    pen_wrap(pen, INK_ADVICE, 0, title);
    if (!is_unit_case(test))
        write_arguments_and_files(pen, test);
    if (*input)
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
                   failed ? "failed"
                   : now->status == STATUS_PASSED || now->failed_cases.count
                       ? "passed"
                       : "had the right output",
                   tenths_text(then->score).text);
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
    struct report_style for_report = *style;

    for_report.one_case = replay->test != NULL;
    write_subject(&pen, replay);
    if (replay->test)
        write_case(&pen, replay->test);
    pen_end_line(&pen);
    report_text(&replay->record, &for_report, out);
    if (record_has_score(&replay->record))
        write_comparison(&pen, replay);
}

void replay_release(struct replay *replay)
{
    record_release(&replay->record);
    record_release(&replay->stored);
    assignment_release(&replay->assignment);
}
