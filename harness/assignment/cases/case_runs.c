#include "assignment/cases/case_runs.h"

#include <stdlib.h>
#include <string.h>

#include "assignment/cases/command_line.h"
#include "assignment/settings/value.h"
#include "base/file.h"
#include "base/formats/encoding.h"

/* Where OSTEP's tester lets a program write, and compares NAME.other. */
#define OUTPUT_FOLDER "tests-out/"

static const char *const script_endings[] = {"pre", "post"};

static char *beside(const char *run, const char *ending)
{
    return xasprintf("%.*s%s", (int)(strlen(run) - strlen("run")), run, ending);
}

static int parse(const char *path, struct command_line *command, struct error *err)
{
    struct buf raw = {0}, text = {0};

    *command = (struct command_line){0};
    int result = file_read(path, MOST_CASE_BYTES, &raw, err);
    encoding_for_program(buf_bytes(&raw), &text);
    if (result == 0 && command_line_parse(buf_bytes(&text), command, err) < 0)
        result = fail_input(err, "'%s' %s", path, err->message);
    buf_release(&text);
    buf_release(&raw);
    return result;
}

/* The file that a word of the command names, to free(); or NULL. */
static char *file_named(const char *run, const char *word)
{
    const char *name = path_without_dot(word), *below = strchr(name, '/');
    /* The second serves where the cases' folder is the top, or was renamed. */
    const char *const ways[][2] = {{"../", name}, {"", below ? below + 1 : name}};

    if (!value_is_inner_path(name) || bytes_start_with(bytes_of(name), OUTPUT_FOLDER))
        return NULL;
    for (size_t i = COUNT_OF(ways); i-- > 0;) {
        char *path =
            xasprintf("%.*s%s%s", (int)(path_base(run) - run), run, ways[i][0], ways[i][1]);

        if (path_exists(path) && !dir_exists(path))
            return path;
        free(path);
    }
    return NULL;
}

/* Takes over `path`. A file that is expected of one case may be given to another. */
static void claim(struct listing *listing, char *path)
{
    for (struct listed_file *file = listing->items; path && file < listing->items + listing->count;
         file++) {
        if (strcmp(path_base(file->path), path_base(path)) != 0 || file->name.part > CASE_STDIN ||
            !path_is_within(file->path, path))
            continue;
        file->name.part = CASE_NO_PART;
        file->is_claimed = true;
    }
    free(path);
}

void case_runs_claim(struct listing *listing)
{
    for (size_t i = 0; i < listing->count; i++) {
        const char *run = listing->items[i].path;
        struct command_line command;
        struct error told_later;

        if (listing->items[i].name.part != CASE_COMMAND)
            continue;
        if (parse(run, &command, &told_later) < 0)
            claim(listing, beside(run, "in"));
        for (size_t k = 0; k < command.arguments.count; k++)
            claim(listing, file_named(run, command.arguments.items[k]));
        if (command.input_file)
            claim(listing, file_named(run, command.input_file));
        for (size_t k = 0; k < COUNT_OF(script_endings); k++)
            claim(listing, beside(run, script_endings[k]));
        claim(listing, beside(run, "other"));
        claim(listing, beside(run, "binary"));
        command_line_release(&command);
    }
}

/* A word that names no file may be meant to. */
static int give_file(const char *run, const char *word, struct files *files, struct error *err)
{
    char *path = file_named(run, word);
    int result =
        path ? file_read(path, MOST_CASE_BYTES,
                         &files_put(files, path_without_dot(word), bytes_of(""))->contents, err)
             : 0;

    if (bytes_start_with(bytes_of(path_without_dot(word)), OUTPUT_FOLDER))
        files_put(files, OUTPUT_FOLDER "keep", bytes_of(""));
    free(path);
    return result;
}

static int give_input(const char *run, const struct command_line *command, struct buf *text,
                      struct error *err)
{
    char *path = command->input_file ? file_named(run, command->input_file) : NULL;

    if (command->input_file && !path)
        return fail_input(err, "'%s' reads '%s', which is not there", run, command->input_file);
    if (path || command->input_text)
        buf_release(text);
    buf_add_string(text, command->input_text ? command->input_text : "");

    int result = path ? file_read(path, MOST_CASE_BYTES, text, err) : 0;
    free(path);
    return result;
}

static int expect_other(const char *run, struct files *files, struct error *err)
{
    char *path = beside(run, "other"), *name = path_join(OUTPUT_FOLDER, path_base(path));
    int result = path_exists(path) ? file_read(path, MOST_CASE_BYTES,
                                               &files_put(files, name, bytes_of(""))->contents, err)
                                   : 0;

    free(name);
    free(path);
    return result;
}

int case_run_read(const char *path, struct test_case *test, struct error *err)
{
    struct command_line command;
    int result = 0;

    if (parse(path, &command, err) < 0)
        test->refusal = xasprintf("%s. Give its arguments, input and files in NAME.args, NAME.in "
                                  "and NAME.files/",
                                  err->message);
    for (size_t i = 0; !test->refusal && i < COUNT_OF(script_endings); i++) {
        char *script = beside(path, script_endings[i]);

        if (path_exists(script))
            test->refusal = xasprintf("'%s' is a shell script, which cgrade does not run. Put any "
                                      "files that it makes in NAME.files/",
                                      script);
        free(script);
    }
    strlist_add_all(&test->input.arguments, &command.arguments);
    for (size_t i = 0; result == 0 && i < command.arguments.count; i++)
        result = give_file(path, command.arguments.items[i], &test->input.files, err);
    if (result == 0 && !test->refusal)
        result = give_input(path, &command, &test->input.text, err);
    command_line_release(&command);
    return result < 0 ? -1 : expect_other(path, &test->expected.files, err);
}
