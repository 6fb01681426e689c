#include "grade/replay.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "assignment/load.h"
#include "assignment/parts.h"
#include "assignment/settings/value.h"
#include "base/text.h"
#include "examine/parts.h"
#include "grade/judgements.h"
#include "grade/records.h"
#include "judge/score.h"
#include "model/record_json.h"
#include "model/unit_case.h"
#include "report/pen.h"
#include "report/report.h"
#include "report/steps/steps_page.h"

enum { INDENT = 2, DEFAULT_WIDTH = 80, INPUT_LINES = 20, CASES_LISTED = 20 };

struct replay {
    struct assignment assignment; /* as it was stored */
    struct graded then;           /* with nothing withheld, like `record` */
    struct record record;
    const struct test_case *test; /* the one case that was asked for, or NULL */
    bool had_hidden_cases;
    struct judged part; /* of a sheet, the one that `test` is in */
};

static int recall(struct results *results, const char *name, struct replay *replay,
                  struct error *err)
{
    const struct student *student = ledger_find_named(&results->ledger, name, err);

    if (!student)
        return -1;
    if (!key_is_set(student->counted.judgement))
        return fail_input(err, "'%s' has no mark to replay; run `cgrade grade` again", student->id);
    if (records_build(results, student, &replay->then, err) < 0)
        return -1;
    if (!key_is_set(student->counted.source) && !replay->then.files.count)
        return fail_input(err, "'%s' has no source to replay: %s", student->id,
                          student->submissions[student->counted.submission].details.problem);
    return results_load_assignment(results, replay->then.judged->assignment, &replay->assignment,
                                   err);
}

/* Makes it the replay of the part that the case's name starts with, and takes that off the name. */
static int turn_to_part(struct results *results, const char **case_name, struct replay *replay,
                        struct error *err)
{
    struct assignment sheet = replay->assignment;
    struct graded whole = replay->then;
    struct assignment *part = parts_split_name(&sheet, *case_name, case_name);

    if (!part)
        return fail_input(err, "there is no case '%s'; in a sheet, they have names like '%s/%s'",
                          *case_name, sheet.parts->part, sheet.parts->suite.cases->name);

    replay->part = whole.parts[part - sheet.parts];
    if (!key_is_set(replay->part.source))
        return fail_input(err, "'%s' has no source for %s", whole.student->id, part->part);

    int result = records_build_version(results, whole.student, &replay->part, &replay->then, err);
    replay->then.record.score = whole.record.score;
    replay->assignment = *part;
    *part = (struct assignment){0};
    assignment_release(&sheet);
    graded_release(&whole);
    return result;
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

static int judge_again(const struct results *results, const struct judge_options *options,
                       struct assignment *assignment, const struct graded *then,
                       struct record *record, struct error *err)
{
    struct judgement judgement;

    pin_reading(assignment, then->record.reading);
    struct examiner *examiner = examiner_open(assignment, options, err);
    if (!examiner)
        return -1;
    judgement_make(results, examiner, then->student, then->judged, &judgement);
    score_judgement(assignment, &then->submission, &judgement, record);
    judgement_release(&judgement);
    examiner_close(examiner);
    return 0;
}

static int judge_parts_again(struct results *results, const struct judge_options *options,
                             struct replay *replay, struct error *err)
{
    const struct assignment *sheet = &replay->assignment;
    const struct version **chosen = xcalloc(sheet->part_count, sizeof(const struct version *));
    struct {
        struct graded then;
        struct record now;
        struct version version;
    } *parts = xcalloc(sheet->part_count, sizeof *parts);
    int result = 0;

    for (size_t i = 0; result == 0 && i < sheet->part_count; i++) {
        const struct suite *suite = &sheet->parts[i].suite;
        struct graded *then = &parts[i].then;

        replay->had_hidden_cases |= suite->cases[suite->count - 1].hidden;
        if (!key_is_set(replay->then.parts[i].judgement))
            continue;
        if (records_build_version(results, replay->then.student, &replay->then.parts[i], then,
                                  err) < 0 ||
            judge_again(results, options, &sheet->parts[i], then, &parts[i].now, err) < 0)
            result = -1;
        parts[i].version = (struct version){&then->submission, &then->files, &parts[i].now};
        chosen[i] = &parts[i].version;
    }
    if (result == 0)
        parts_join(sheet, chosen, &replay->then.submission, &replay->record);
    for (size_t i = 0; i < sheet->part_count; i++) {
        graded_release(&parts[i].then);
        record_release(&parts[i].now);
    }
    free(parts);
    free(chosen);
    return result;
}

static int run_again(struct results *results, const struct replay_request *request,
                     struct replay *replay, struct error *err)
{
    const struct graded *then = &replay->then;
    const char *case_name = request->case_name;

    if ((case_name && then->parts && turn_to_part(results, &case_name, replay, err) < 0) ||
        choose_cases(case_name, replay, err) < 0 ||
        (then->parts ? judge_parts_again(results, &request->judge, replay, err)
                     : judge_again(results, &request->judge, &replay->assignment, then,
                                   &replay->record, err)) < 0)
        return -1;
    if (!replay->test) {
        final_mark_apply(then->student, then->judged, &then->rules, &replay->record);
        comments_locate(&replay->record.comments, &then->files, then->record.source_name);
        replay->record.repair_diff = xstrdup(then->record.repair_diff);
    }
    return 0;
}

static void write_subject(struct pen *pen, const struct replay *replay)
{
    const struct record *stored = &replay->then.record;
    struct buf line = {0};

    buf_printf(&line, "Replay of %s", stored->id);
    if (stored->name)
        buf_printf(&line, " (%s)", stored->name);
    if (!stored->seed_withheld)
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

static void write_fact(struct pen *pen, const char *label, const char *raw)
{
    char *text = text_printable_line(bytes_of(raw), SIZE_MAX);

    if (*text) {
        pen_pad(pen, INDENT);
        pen_printf(pen, INK_PLAIN, "%s: %s", label, text);
        pen_end_line(pen);
    }
    free(text);
}

static void write_arguments_and_files(struct pen *pen, const struct input *input)
{
    char *arguments = value_of_words(&input->arguments);
    struct strlist files = {0};
    struct buf listed = {0};

    for (const struct file *file = input->files.items;
         file < input->files.items + input->files.count; file++)
        strlist_take(&files, xasprintf("%s (%zu byte%s)", file->path, file->contents.len,
                                       plural(file->contents.len)));
    remark_add_items(&listed, &files, CASES_LISTED);
    write_fact(pen, "Arguments", arguments);
    write_fact(pen, "Files in its folder", buf_string(&listed));
    buf_release(&listed);
    strlist_release(&files);
    free(arguments);
}

/* A finding shows a smaller input where it can, so the case itself is shown here. */
static void write_case(struct pen *pen, const struct test_case *test)
{
    char *input = text_printable(buf_bytes(&test->input.text));
    char *raw =
        xasprintf("The %s %s%s%s", is_unit_case(test) ? "unit test" : "case", test->name,
                  test->description ? ": " : "", test->description ? test->description : "");
    char *title = text_printable(bytes_of(raw));

    pen_end_line(pen);
    pen_wrap(pen, INK_ADVICE, 0, title);
    if (!is_unit_case(test))
        write_arguments_and_files(pen, &test->input);
    if (*input)
        pen_quote(pen, INDENT, input, INPUT_LINES);
    free(title);
    free(raw);
    free(input);
}

static void write_comparison(struct pen *pen, const struct replay *replay)
{
    const struct record *then = &replay->then.record, *now = &replay->record;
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
        buf_printf(&line, "The stored mark is %s, and this replay gives %s.",
                   tenths_text(then->score).text,
                   then->score == now->score ? "the same" : tenths_text(now->score).text);
        if (now->failed_cases.count)
            buf_add_string(&line, "\nFailed cases, to replay by name: ");
        remark_add_items(&line, &now->failed_cases, CASES_LISTED);
    }
    if (strcmp(old_tools, tools) != 0)
        buf_printf(&line, "\nIt was graded with %s, and replayed with %s.", old_tools, tools);
    pen_end_line(pen);
    pen_wrap(pen, INK_PLAIN, 0, line.data);
    buf_release(&line);
    free(tools);
    free(old_tools);
}

static void write_text(const struct replay *replay, struct buf *out)
{
    struct report_style style = report_style_for(STDOUT_FILENO);
    struct pen pen = {out, style.colour, style.width ? style.width : DEFAULT_WIDTH, 0};

    style.one_case = replay->test != NULL;
    write_subject(&pen, replay);
    if (replay->test)
        write_case(&pen, replay->test);
    pen_end_line(&pen);
    report_text(&replay->record, &style, out);
    if (record_has_score(&replay->record))
        write_comparison(&pen, replay);
}

/* It is for passing on to the student. */
static int write_page(struct replay *replay, const json_t *playbacks, struct buf *out,
                      struct error *err)
{
    if (replay->test && replay->had_hidden_cases)
        return fail_input(
            err,
            "the case '%s' is hidden, and the page never holds a hidden case; replay it as text",
            replay->test->name);
    parts_withhold(&replay->assignment, false, AUDIENCE_STUDENT, &replay->record);
    return report_steps_page(&replay->record, &(struct report_style){.playbacks = playbacks}, out,
                             err);
}

int replay_run(struct results *results, const struct replay_request *request, struct error *err)
{
    struct replay replay = {0};
    struct buf text = {0};
    int status = -1;

    if (recall(results, request->student, &replay, err) == 0 &&
        run_again(results, request, &replay, err) == 0) {
        status = (int)record_exit_status(&replay.record);
        if (request->judge.playbacks)
            status = write_page(&replay, request->judge.playbacks, &text, err) < 0 ? -1 : status;
        else if (request->as_json)
            record_serialise(&replay.record, true, &text);
        else
            write_text(&replay, &text);
        printf("%s%s", buf_string(&text), request->as_json ? "\n" : "");
    }
    buf_release(&text);
    record_release(&replay.record);
    graded_release(&replay.then);
    assignment_release(&replay.assignment);
    return status;
}
