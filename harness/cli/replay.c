#include "cli/commands.h"

#include <string.h>
#include <unistd.h>

#include "grade/replay.h"
#include "model/record_json.h"
#include "reference/exercise.h"

static int run_replay(const struct arguments *args, struct error *err)
{
    const char *format = argument(args, "format");
    const struct replay_request request = {
        .dir = args->operands.items[0],
        .student = args->operands.items[1],
        .case_name = args->operands.items[2],
        .built_in = &built_in_exercise,
        .judge = {.isolate = argument(args, "isolate") != NULL,
                  .allow_unconfined = argument(args, "unconfined") != NULL},
    };
    bool as_json = format && strcmp(format, "json") == 0;

    if (format && !as_json && strcmp(format, "text") != 0)
        return fail_input(err, "--format takes text or json, not '%s'", format);

    struct replay replay;
    struct buf text = {0};
    int status = replay_run(&request, &replay, err);
    if (status == 0) {
        struct report_style style = report_style_for(STDOUT_FILENO);

        if (as_json)
            record_serialise(&replay.record, true, &text);
        else
            replay_write(&replay, &style, &text);
        printf("%s%s", text.data, as_json ? "\n" : "");
        status = (int)record_exit_status(&replay.record);
    }
    buf_release(&text);
    replay_release(&replay);
    return status;
}

static const struct command_option options[] = {
    {"format", "NAME", "text (the default) or json", 0},
    {ISOLATE_OPTION},
    {"unconfined", NULL, "go on even where this machine cannot protect files", 0},
    {0},
};

const struct command replay_command = {
    .name = "replay",
    .operands = "DIR STUDENT [CASE]",
    .summary = "Run one student's stored source again, on one case or on all",
    .examples = "cgrade replay results alee\n"
                "cgrade replay results 'Ana Lee' random-017\n",
    .options = options,
    .min_operands = 2,
    .max_operands = 3,
    .run = run_replay,
};
