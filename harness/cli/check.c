#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "assignment/cases/case_files.h"
#include "assignment/load.h"
#include "assignment/parts.h"
#include "assignment/settings/settings.h"
#include "base/file.h"
#include "base/text.h"
#include "cli/check_output.h"
#include "cli/check_save.h"
#include "cli/commands.h"
#include "cli/setup.h"
#include "examine/best.h"
#include "examine/parts.h"
#include "examine/solution.h"
#include "intake/check_paths.h"
#include "report/phrases.h"
#include "report/report.h"

/* A folder is taken for a part only by its name, since it may be a student's whole work. */
static const char *part_meant_by(const char *path, const struct submission *submission)
{
    const struct submission *version;
    const char *part = NULL;

    for (size_t i = 0; (version = submission_version(submission, i)); i++) {
        if (!version->path || version->claim != CLAIM_ALWAYS)
            continue;
        if (part && !strings_equal(part, version->part))
            return NULL;
        part = version->part;
    }

    char *folder = settings_folder(path);
    bool is_meant = part && (!dir_exists(path) || strcmp(path_base(folder), part) == 0);
    free(folder);
    return is_meant ? part : NULL;
}

/* A sheet is cut down to the part that the options name, or that the one path is for. */
static int narrow_sheet(const struct arguments *args, const struct submission *submission,
                        struct assignment *assignment, struct error *err)
{
    const char *name = argument(args, "part"), *case_name = argument(args, "case"), *rest;
    const struct assignment *part =
        case_name ? parts_split_name(assignment, case_name, &rest) : NULL;

    if (!name && part)
        name = part->part;
    if (!name && args->operands.count == 1)
        name = part_meant_by(args->operands.items[0], submission);
    if (name)
        return parts_keep_one(assignment, name, err);
    if (assignment->part_count > 1 && (case_name || argument(args, "input")))
        return fail_input(err, "say which part that is for, as in `%s%s`",
                          setup_is_run_by_starter() ? "PART=" : "--part ", assignment->parts->part);
    return 0;
}

static int narrow_suite(const struct arguments *args, struct assignment *whole, struct error *err)
{
    struct assignment *assignment = assignment_part(whole, 0);
    const char *name = argument(args, "case"), *path = argument(args, "input");
    struct test_case own = {0};

    if (name && path)
        return fail_input(err, "give --case or --input, not both");
    if (name) {
        parts_split_name(whole, name, &name);
        return assignment_keep_case(assignment, name, err);
    }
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

static bool is_one_case(const struct arguments *args)
{
    return argument(args, "case") || argument(args, "input");
}

/* One case earns no points, so its report is that of its part alone. */
static int judge(const struct arguments *args, const struct assignment *whole,
                 const struct submission *submission, json_t *playbacks, struct record *record,
                 struct error *err)
{
    const struct assignment *assignment = is_one_case(args) ? assignment_part(whole, 0) : whole;
    char *command = command_so_far(args);
    struct judge_options options = {.isolate = argument(args, "isolate"),
                                    .hint = argument(args, "hint"),
                                    .allow_unconfined = true,
                                    .allow_no_valgrind = true,
                                    .walk_through = argument(args, "input"),
                                    .playbacks = playbacks,
                                    .check_command = command};
    int result = examine_best(assignment, submission, &options, record, err);

    if (result == 0) {
        parts_withhold(assignment, argument(args, "seed"), AUDIENCE_STUDENT, record);
        advise_on_machine(args, record);
    }
    if (record_is_of_sheet(record)) {
        const char *path =
            args->operands.count == 1 && whole->part_count > 1 ? args->operands.items[0] : ".";

        replace_string(&record->source_path,
                       text_printable_line(bytes_of(dir_exists(path) ? path : "."), SIZE_MAX));
    }
    free(command);
    return result;
}

static bool has_suggester(const struct assignment *assignment)
{
    for (size_t i = 0; i < assignment_part_count(assignment); i++)
        if (assignment_part(assignment, i)->suggester.count)
            return true;
    return false;
}

static struct report_style style_of(const struct arguments *args,
                                    const struct assignment *assignment, const json_t *playbacks)
{
    struct report_style style = report_style_for(STDOUT_FILENO);

    style.playbacks = playbacks;
    style.hint_is_sent = has_suggester(assignment);
    style.one_case = is_one_case(args);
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
    if (is_one_case(args))
        return fail_input(
            err, "a hint is proved on every case, so --hint goes with neither --case nor --input");
    if (has_suggester(assignment))
        fputs("If no small change is found here, your code and one failing case will be sent\n"
              "to the course's language model. Press Ctrl-C to stop.\n",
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
    struct submission submission = {0};
    struct record record = {0};
    json_t *playbacks = format && strcmp(format->name, "html") == 0 ? json_array() : NULL;
    int status = -1;

    if (format && setup_load(args, NULL, &assignment, err) == 0 &&
        intake_check_paths(&args->operands, &assignment, &submission, err) == 0 &&
        narrow_sheet(args, &submission, &assignment, err) == 0 &&
        setup_complete(&assignment, err) == 0 && allow_hint(args, &assignment, err) == 0 &&
        narrow_suite(args, &assignment, err) == 0 &&
        judge(args, &assignment, &submission, playbacks, &record, err) == 0 &&
        check_output(format, argument(args, "output"), &record,
                     style_of(args, &assignment, playbacks), err) == 0 &&
        check_save_case(argument(args, "save-case"), &assignment, &record, err) == 0)
        status = exit_status_of(&record, format);
    json_decref(playbacks);
    record_release(&record);
    submission_release(&submission);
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
                "cgrade check --assignment sheet3 --part ex2\n"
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
            {PART_OPTION},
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
