#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "assignment/cases/case_files.h"
#include "assignment/load.h"
#include "base/text.h"
#include "cli/check_output.h"
#include "cli/check_save.h"
#include "cli/commands.h"
#include "cli/setup.h"
#include "examine/examiner.h"
#include "examine/solution.h"
#include "intake/check_paths.h"
#include "report/phrases.h"
#include "report/report.h"

static int narrow_suite(const struct arguments *args, struct assignment *assignment,
                        struct error *err)
{
    const char *name = argument(args, "case"), *path = argument(args, "input");
    struct test_case own = {0};

    if (name && path)
        return fail_input(err, "give --case or --input, not both");
    if (name)
        return assignment_keep_case(assignment, name, err);
    if (!path)
        return 0;

    int result = case_files_read_input(path, &own, err);
    if (result == 0 && assignment_keep_input(assignment, &own.input, err) < 0) {
        error_set(err, err->status, 0, "cannot use the input '%s': %s", path, err->message);
        result = -1;
    }
    test_case_release(&own);
    return result < 0 ? -1 : solution_complete(assignment, err);
}

/* As the user typed it, so that a finding's command works when pasted. */
static char *command_so_far(const struct arguments *args)
{
    static const char *const kept[] = {"assignment", "compare", NULL};
    struct buf command = {0};

    if (setup_is_run_by_starter())
        return xstrdup("make test");
    text_add_shell_word(&command, program_invocation_name);
    buf_add_string(&command, " check");
    for (size_t i = 0; i < args->operands.count; i++) {
        buf_add_string(&command, args->operands.items[i][0] == '-' ? " ./" : " ");
        text_add_shell_word(&command, args->operands.items[i]);
    }
    for (const char *const *name = kept; *name; name++) {
        if (!argument(args, *name))
            continue;
        buf_printf(&command, " --%s ", *name);
        text_add_shell_word(&command, argument(args, *name));
    }
    return buf_detach(&command);
}

/* Whoever types `cgrade check` may be running another's program. A student runs their own, and a
 * tool that is lacking is theirs to install, unless the report is for a grading service. */
static void advise_on_machine(const struct arguments *args, struct record *record)
{
    const char *format = argument(args, "format");
    bool is_at_desk = !format || strcmp(format, "text") == 0 || strcmp(format, "editor") == 0 ||
                      strcmp(format, "html") == 0;
    bool lacks_tool = record->status == STATUS_GRADER_ERROR ||
                      (record->status == STATUS_INCOMPLETE && !phrase_is_unjudged(record));

    if (setup_is_run_by_starter() && is_at_desk && lacks_tool)
        replace_string(&record->next_step,
                       xstrdup("Run `make setup`, which installs the tools, and test again. If "
                               "that does not mend it, show this message to your instructor."));
    if (!setup_is_run_by_starter() && record->group_count &&
        !strlist_has(&record->containment, "landlock"))
        findings_add(
            &record->findings, FINDING_NOTE,
            xstrdup("this machine has no Landlock, so files were not protected from the program"));
}

/* A version that cannot be judged might have been the best, so its failure is the result. */
static void judge_best(const struct examiner *examiner, const struct submission *submission,
                       struct record *best)
{
    const struct files *files = &submission->files;

    examine_and_score(examiner, submission, best);
    for (size_t i = 0; i < submission->rival_count && record_exit_status(best) == EXIT_MARKS_LOST;
         i++) {
        const struct submission *rival = &submission->rivals[i];
        struct record other;

        examine_and_score(examiner, rival, &other);
        bool gains = other.score > best->score ||
                     (!best->score && version_seems_meant(&rival->files, files));
        bool wins = other.status == STATUS_GRADER_ERROR ||
                    (gains && record_meets_claim(&other, rival->claim));
        struct record worse = wins ? *best : other;
        if (wins) {
            *best = other;
            files = &rival->files;
        }
        record_release(&worse);
    }
}

static int judge_paths(const struct arguments *args, const struct assignment *assignment,
                       json_t *playbacks, struct record *record, struct error *err)
{
    struct submission submission;

    if (intake_check_paths(&args->operands, assignment, &submission, err) < 0) {
        submission_release(&submission);
        return -1;
    }
    char *command = command_so_far(args);
    struct judge_options options = {.isolate = argument(args, "isolate"),
                                    .hint = argument(args, "hint"),
                                    .allow_unconfined = true,
                                    .allow_no_valgrind = true,
                                    .walk_through = argument(args, "input"),
                                    .playbacks = playbacks,
                                    .check_command = command};
    struct examiner *examiner = examiner_open(assignment, &options, err);
    int result = !examiner && err->status == EXIT_BAD_INPUT ? -1 : 0;

    if (examiner)
        judge_best(examiner, &submission, record);
    else
        examine_failed(assignment, &submission, err->message, record);
    record_withhold(record, &assignment->suite, assignment->private_seed && !argument(args, "seed"),
                    AUDIENCE_STUDENT);
    advise_on_machine(args, record);
    examiner_close(examiner);
    free(command);
    submission_release(&submission);
    return result;
}

static struct report_style style_of(const struct arguments *args,
                                    const struct assignment *assignment, const json_t *playbacks)
{
    struct report_style style = report_style_for(STDOUT_FILENO);

    style.playbacks = playbacks;
    style.hint_is_sent = assignment->suggester.count;
    style.one_case = argument(args, "case") || argument(args, "input");
    if (!argument(args, "verbose"))
        style.verbose_option = setup_is_run_by_starter() ? "VERBOSE=1" : "--verbose";
    if (assignment->hints && !style.one_case)
        style.hint_command = setup_is_run_by_starter() ? "make hint" : "--hint";
    return style;
}

static int allow_hint(const struct arguments *args, const struct assignment *assignment,
                      struct error *err)
{
    if (!argument(args, "hint"))
        return 0;
    if (!assignment->hints)
        return fail_input(err, "hints are turned off for this assignment (`hints = no`), but the "
                               "check without one still explains what is wrong");
    if (argument(args, "case") || argument(args, "input"))
        return fail_input(
            err, "a hint is proved on every case, so --hint goes with neither --case nor --input");
    if (assignment->suggester.count)
        fputs("If no small change is found here, your code and one failing case will be sent to "
              "the course's language model. Press Ctrl-C to stop.\n",
              stderr);
    return 0;
}

static int exit_status_of(const struct record *record, const struct report_format *format)
{
    enum exit_status status = record_exit_status(record);

    if (status == EXIT_GRADER_FAILED && phrase_is_unjudged(record) && record->cases.under_valgrind)
        return 0;
    return status == EXIT_MARKS_LOST && format->lost_marks_exit_zero ? 0 : (int)status;
}

static int run_check(const struct arguments *args, struct error *err)
{
    const char *format_name = argument(args, "format");
    const struct report_format *format =
        report_format_find(format_name ? format_name : "text", err);
    struct assignment assignment = {0};
    struct record record = {0};
    json_t *playbacks = format && strcmp(format->name, "html") == 0 ? json_array() : NULL;
    int status = -1;

    if (format && setup_assignment(args, &assignment, err) == 0 &&
        allow_hint(args, &assignment, err) == 0 && narrow_suite(args, &assignment, err) == 0 &&
        judge_paths(args, &assignment, playbacks, &record, err) == 0 &&
        check_output(format, argument(args, "output"), &record,
                     style_of(args, &assignment, playbacks), err) == 0 &&
        check_save_case(argument(args, "save-case"), &assignment, &record, err) == 0)
        status = exit_status_of(&record, format);
    json_decref(playbacks);
    record_release(&record);
    assignment_release(&assignment);
    return status;
}

const struct command check_command = {
    .name = "check",
    .operands = "[FILE...|DIR]",
    .summary = "Grade one program, and explain what is wrong with it",
    .examples = "cgrade check\n"
                "cgrade check --hint\n"
                "cgrade check list.c list.h --assignment lab5\n"
                "cgrade check lab/mine.c --input my-case.in\n"
                "cgrade check --format html --output steps.html\n"
                "cgrade check --format junit --output report.xml\n",
    .options =
        (const struct command_option[]){
            {"hint", NULL, "look for a line where one small change mends the program", 0},
            {"verbose", NULL, "show every finding whole, and not just one screen", 'v'},
            {"format", "NAME",
             "text, html, json, junit, tap, github, gradescope, classroom50 or editor", 0},
            {"output", "FILE", "write that format to FILE, and show the text report", 'o'},
            {"case", "NAME", "run only this case", 0},
            {"input", "FILE", "run only this input (- for standard input)", 0},
            {"save-case", "NAME",
             "write the case that the report shows first as NAME.in, and so on", 0},
            {ISOLATE_OPTION},
            {0},
        },
    .takes_assignment = true,
    .max_operands = SIZE_MAX,
    .run = run_check,
};
