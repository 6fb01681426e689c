#include <stdlib.h>
#include <sys/stat.h>

#include "base/file.h"
#include "base/text.h"
#include "cli/commands.h"
#include "reference/exercise.h"

extern const struct embedded_file blank_assignment[];

static int check_free(const char *path, struct error *err)
{
    struct stat info;

    if (lstat(path, &info) == 0)
        return fail_input(err, "'%s' exists already, so nothing was written", path);
    return 0;
}

static int write_new_files(const char *dir, const struct embedded_file *files, struct error *err)
{
    struct strlist paths = {0};
    int result = dir_exists(dir) ? 0 : check_free(dir, err);

    for (size_t i = 0; result == 0 && files[i].path; i++) {
        strlist_take(&paths, path_join(dir, files[i].path));
        result = check_free(paths.items[i], err);
    }
    for (size_t i = 0; result == 0 && i < paths.count; i++) {
        result = file_write(paths.items[i], files[i].contents, 0666, err);
        if (result == 0)
            printf("Wrote %s\n", paths.items[i]);
    }
    strlist_release(&paths);
    return result;
}

static int run(const struct arguments *args, struct error *err)
{
    const char *dir = args->operands.items[0];
    bool blank = argument(args, "blank");
    struct buf word = {0};

    if (!*dir)
        return fail_input(err, "the folder's name is empty");
    if (write_new_files(dir, blank ? blank_assignment : built_in_exercise.settings, err) < 0)
        return -1;
    text_add_shell_word(&word, dir);
    printf("\n%s, then try it on a program:\n  cgrade check FILE --assignment %s\n",
           blank ? "Name the students' file in assignment.ini and add your cases"
                 : "Adjust assignment.ini",
           buf_string(&word));
    buf_release(&word);
    return 0;
}

const struct command init_command = {
    .name = "init",
    .operands = "DIR",
    .summary = "Start an assignment: a copy of the built-in one, or a blank one",
    .examples = "cgrade init lab5\n"
                "cgrade init lab6 --blank\n",
    .options =
        (const struct command_option[]){
            {"blank", NULL, "an exercise of your own, with one sample case", 0},
            {0},
        },
    .min_operands = 1,
    .max_operands = 1,
    .run = run,
};
