#include "cli/commands.h"

#include <string.h>

#include "cli/class_setup.h"
#include "cli/setup.h"
#include "grade/replay.h"

static int run_replay(const struct arguments *args, struct error *err)
{
    struct replay_request request = {.student = args->operands.items[1],
                                     .case_name = args->operands.items[2],
                                     .judge = setup_judge_options(args)};
    const char *format = argument(args, "format");
    struct results results;

    if (format && strcmp(format, "html") == 0)
        request.judge.playbacks = json_array();
    else if (setup_wants_json(args, &request.as_json, err) < 0)
        return fail_input(err, "--format takes text, json or html, not '%s'", format);

    int status = class_open(&results, args->operands.items[0], false, err);
    if (status == 0)
        status = replay_run(&results, &request, err);
    results_close(&results);
    json_decref(request.judge.playbacks);
    return status;
}

static const struct command_option options[] = {
    {"format", "NAME", "text (the default), json or html", 0},
    {ISOLATE_OPTION},
    {"unconfined", NULL, "go on even where this machine cannot protect files", 0},
    {0},
};

const struct command replay_command = {
    .name = "replay",
    .operands = "DIR STUDENT [CASE]",
    .summary = "Run one student's stored source again, on one case or on all",
    .examples = "cgrade replay results alee\n"
                "cgrade replay results 'Ana Lee' random-017\n"
                "cgrade replay results alee --format html > steps.html\n",
    .options = options,
    .min_operands = 2,
    .max_operands = 3,
    .run = run_replay,
};
