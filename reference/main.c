/* build/reference: the exercise itself, from standard input to standard output. */
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "reference/game/game.h"

#define USAGE "usage: reference [--reading stated|classic] < INPUT"

static const char help[] =
    USAGE "\n\n"
          "Reads a 4x4 grid, a word of 1 to 20 letters U and L, and a target, and prints what a\n"
          "right 2048.c prints. Bad input gets a message and exit status 2.\n\n"
          "  --reading stated    a merged tile can merge again in the same move (the default)\n"
          "  --reading classic   a merged tile takes no second merge in the same move\n";

struct options {
    enum reading reading;
    bool help;
};

static int parse_reading(const char *name, enum reading *reading, struct error *err)
{
    static const char *const names[READINGS] = {READING_NAMES};

    if (!name)
        return fail_input(err, "--reading needs a value: stated or classic");
    for (size_t i = 0; i < READINGS; i++) {
        if (strcmp(name, names[i]) == 0) {
            *reading = (enum reading)i;
            return 0;
        }
    }
    return fail_input(err, "unknown reading '%s': choose stated or classic", name);
}

static int parse_options(char **args, struct options *options, struct error *err)
{
    static const char joined[] = "--reading=";
    int result = 0;

    for (; result == 0 && *args; args++) {
        if (strcmp(*args, "--help") == 0 || strcmp(*args, "-h") == 0)
            options->help = true;
        else if (strcmp(*args, "--reading") == 0)
            result = parse_reading(*++args, &options->reading, err);
        else if (bytes_start_with(bytes_of(*args), joined))
            result = parse_reading(*args + strlen(joined), &options->reading, err);
        else
            result = fail_input(err, "unknown argument '%s'; " USAGE, *args);
    }
    return result;
}

static int solve(enum reading reading, struct buf *output, struct error *err)
{
    enum { MAX_INPUT_BYTES = 1024 * 1024 };
    struct buf input = {0};
    struct game game;
    int result;

    if (fd_read_all(STDIN_FILENO, MAX_INPUT_BYTES, &input) < 0)
        result = fail_input_errno(err, "cannot read standard input (1 MiB at most)");
    else
        result = game_read(buf_bytes(&input), &game, err);
    if (result == 0) {
        struct answer answer = game_answer(&game, reading);

        answer_write(&answer, output);
    }
    buf_release(&input);
    return result;
}

int main(int argc, char **argv)
{
    struct options options = {.reading = READING_STATED};
    struct buf output = {0};
    struct error err;
    int result = parse_options(argv + (argc > 0), &options, &err);

    if (result == 0 && options.help)
        buf_add_string(&output, help);
    else if (result == 0)
        result = solve(options.reading, &output, &err);
    if (result == 0 && fd_write_all(STDOUT_FILENO, buf_bytes(&output)) < 0)
        result = fail_grader_errno(&err, "cannot write to standard output");
    buf_release(&output);
    return result < 0 ? error_print(&err) : 0;
}
