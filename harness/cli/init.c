#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "assignment/import/import.h"
#include "assignment/settings/settings.h"
#include "assignment/settings/value.h"
#include "base/rng.h"
#include "base/text.h"
#include "base/written.h"
#include "cli/commands.h"
#include "reference/exercise.h"

extern const struct embedded_file blank_assignment[], example_assignments[];

static const struct shape {
    const char *name, *folder; /* of docs/ */
    const char *solution;
} shapes[] = {
    {"library", "example-library/", "solution.c"},
    {"check", "example-check/", "solution.c"},
    {"files", "example-files/", "solution.c"},
    {"checker", "example-checker/", "solution.c"},
    {"sources", "example-sources/", "solution"},
    {"generator", "example/", "solution.c"},
    {"sheet", "example-sheet/", ""},
};

/* They become the instructor's, so no list is kept of them. */
static int write_new_files(const char *dir, const struct files *files, struct error *err)
{
    struct written folder;
    int result =
        path_exists(dir) && !dir_exists(dir) ? fail_input(err, "'%s' is not a folder", dir) : 0;

    written_open(&folder, dir, NULL, 0);
    for (size_t i = 0; result == 0 && i < files->count; i++)
        result = written_check(&folder, files->items[i].path, err);
    for (size_t i = 0; result == 0 && i < files->count; i++) {
        char *path = path_join(dir, files->items[i].path);

        result = written_put(&folder, files->items[i].path, buf_bytes(&files->items[i].contents),
                             0666, err);
        if (result == 0)
            printf("Wrote %s\n", path);
        free(path);
    }
    return written_close(&folder, result, err);
}

/* Every cgrade has these templates, so a seed of theirs could never be secret. */
static void add_with_own_seed(struct bytes settings, struct buf *out)
{
    bool names_a_seed = bytes_find(settings, "seed = ");

    for (struct bytes line; bytes_next_line(&settings, &line);) {
        bool is_seed = bytes_start_with(line, "seed = ") || bytes_start_with(line, "; seed = ");

        if (!is_seed)
            buf_printf(out, "%.*s\n", (int)line.len, line.data);
        if (is_seed || (!names_a_seed && bytes_start_with(line, "generator = ")))
            buf_printf(out, "%sseed = %" PRIu64 "\n", line.data[0] == ';' ? "; " : "",
                       rng_secret());
    }
}

/* Those files of the table that are in `folder`. */
static int start_from(const struct embedded_file *table, const char *folder, const char *dir,
                      struct error *err)
{
    struct files files = {0};

    for (; table->path; table++) {
        if (!bytes_start_with(bytes_of(table->path), folder))
            continue;
        const char *name = table->path + strlen(folder);

        if (strcmp(name, SETTINGS_FILE) == 0)
            add_with_own_seed(table->contents, &files_put(&files, name, bytes_of(""))->contents);
        else
            files_put(&files, name, table->contents);
    }

    int result = write_new_files(dir, &files, err);
    files_release(&files);
    return result;
}

static void print_next_step(const char *step, const char *program, const char *dir)
{
    struct buf command = {0};

    text_add_shell_word(&command, program);
    buf_add_string(&command, " --assignment ");
    text_add_shell_word(&command, dir);
    printf("\n%s:\n  cgrade check %s\n", step, buf_string(&command));
    buf_release(&command);
}

static int start_from_example(const char *dir, const char *name, struct error *err)
{
    const char *names[COUNT_OF(shapes)];

    for (size_t i = 0; i < COUNT_OF(shapes); i++)
        names[i] = shapes[i].name;

    int choice = value_choice(name, names, COUNT_OF(names), err);
    if (choice < 0)
        return fail_input(err, "--shape %s", err->message);
    if (start_from(example_assignments, shapes[choice].folder, dir, err) < 0)
        return -1;

    char *solution = path_join(dir, shapes[choice].solution);
    print_next_step("It works as it stands. Try it, then make it your own", solution, dir);
    free(solution);
    return 0;
}

static void print_notes(FILE *stream, const struct strlist *notes)
{
    if (notes->count)
        fprintf(stream, "\nNot carried over as it was:\n");
    for (size_t i = 0; i < notes->count; i++)
        fprintf(stream, "- %s\n", notes->items[i]);
}

static int start_from_import(const char *dir, const char *path, struct error *err)
{
    struct files files = {0};
    struct strlist notes = {0};
    int result =
        import_read(path, &files, &notes, err) < 0 ? -1 : write_new_files(dir, &files, err);

    print_notes(result == 0 ? stdout : stderr, &notes);
    if (result == 0)
        print_next_step("Read assignment.ini, then try it on a right program", "FILE", dir);
    strlist_release(&notes);
    files_release(&files);
    return result;
}

static int run(const struct arguments *args, struct error *err)
{
    const char *dir = args->operands.items[0], *shape = argument(args, "shape");
    const char *from = argument(args, "from");
    bool blank = argument(args, "blank");

    if (!*dir)
        return fail_input(err, "the folder's name is empty");
    if (blank + (shape != NULL) + (from != NULL) > 1)
        return fail_input(err, "give only one of --blank, --shape and --from");
    if (from)
        return start_from_import(dir, from, err);
    if (shape)
        return start_from_example(dir, shape, err);
    if (start_from(blank ? blank_assignment : built_in_exercise.settings, "", dir, err) < 0)
        return -1;
    print_next_step(blank ? "Name the students' file in assignment.ini and add your cases, then "
                            "try it on a program"
                          : "Adjust assignment.ini, then try it on a program",
                    "FILE", dir);
    return 0;
}

const struct command init_command = {
    .name = "init",
    .operands = "DIR",
    .summary = "Start an assignment: built in, blank, an example or another grader's",
    .examples = "cgrade init lab5\n"
                "cgrade init lab6 --blank\n"
                "cgrade init lab7 --shape library\n"
                "cgrade init lab8 --from .github/classroom/autograding.json\n",
    .options =
        (const struct command_option[]){
            {"blank", NULL, "an exercise of your own, with one sample case", 0},
            {"shape", "NAME",
             "an example: library, check, files, checker, sources, generator or sheet", 0},
            {"from", "FILE", "the tests of an autograding.json or a vpl_evaluate.cases", 0},
            {0},
        },
    .min_operands = 1,
    .max_operands = 1,
    .run = run,
};
