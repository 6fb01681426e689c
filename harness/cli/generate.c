#include "assignment/cases/case_search.h"

#include "assignment/cases/case_writing.h"
#include "base/text.h"
#include "base/written.h"
#include "cli/commands.h"
#include "cli/setup.h"
#include "model/unit_case.h"
#include <stdlib.h>

#define LIST_OF_WRITTEN ".cgrade-written"

static bool holds_own_cases(const struct suite *suite, const char *out)
{
    for (size_t i = 0; i < suite->count; i++)
        if (suite->cases[i].path && path_is_within(suite->cases[i].path, out))
            return true;
    return false;
}

/* Files written below the assignment's folder must not come back as further cases. */
static int add_marker(const struct assignment *assignment, const char *out, struct files *files,
                      struct error *err)
{
    if (!assignment->dir || !path_is_within(out, assignment->dir))
        return 0;
    if (path_is_within(assignment->dir, out) || holds_own_cases(&assignment->suite, out))
        return fail_input(err, "'%s' holds the assignment's own files; give --out a new folder",
                          out);
    files_put(files, IGNORE_MARKER, bytes_of("cgrade looks for no cases in this folder.\n"));
    return 0;
}

/* What is left of an earlier suite goes, or an old NAME.exit would join the new NAME.in. */
static int write_files(const struct files *files, const char *out, struct error *err)
{
    const struct file *end = files->items + files->count;
    struct strlist earlier = {0};
    struct written folder;
    int result = dir_create(out, err);

    written_open(&folder, out, LIST_OF_WRITTEN, 0666);
    written_names(&folder, &earlier);
    for (const struct file *file = files->items; result == 0 && file < end; file++)
        if (!written_holds(&folder, file->path, buf_bytes(&file->contents)))
            result = written_check(&folder, file->path, err);
    for (size_t i = 0; result == 0 && i < earlier.count; i++)
        if (!files_find(files, earlier.items[i]) &&
            written_state(&folder, earlier.items[i]) == WRITTEN_OURS)
            result = written_remove(&folder, earlier.items[i], err);
    for (const struct file *file = files->items; result == 0 && file < end; file++)
        result = written_put(&folder, file->path, buf_bytes(&file->contents), 0666, err);
    strlist_release(&earlier);
    return written_close(&folder, result, err);
}

static int write_suite(const struct assignment *assignment, const char *out, struct error *err)
{
    const struct suite *suite = &assignment->suite;
    size_t written = 0, hidden = 0;
    struct files files = {0};

    for (const struct test_case *test = suite->cases; test < suite->cases + suite->count; test++) {
        case_files_add(test, &files);
        written += !is_unit_case(test);
        hidden += !is_unit_case(test) && test->hidden;
    }
    int result = add_marker(assignment, out, &files, err) < 0 ? -1 : write_files(&files, out, err);
    files_release(&files);
    if (result < 0)
        return -1;
    printf("Wrote %zu case%s to %s", written, plural(written), out);
    if (assignment_reading_name(assignment))
        printf(", with the answers of the `%s` reading", assignment_reading_name(assignment));
    puts(".");
    if (written < suite->count)
        printf("The unit tests have no files of their own.\n");
    if (hidden)
        printf("The folder holds %zu hidden case%s, so keep it from students.\n", hidden,
               plural(hidden));
    return 0;
}

static int run(const struct arguments *args, struct error *err)
{
    const char *out = argument(args, "out");
    struct assignment assignment;

    if (!out)
        return fail_input(err, "say where to write the cases: cgrade generate --out DIR");
    if (path_exists(out) && !dir_exists(out))
        return fail_input(err, "'%s' is not a folder", out);
    int result = setup_assignment(args, &assignment, err);
    for (size_t i = 0; result == 0 && i < assignment_part_count(&assignment); i++) {
        const struct assignment *part = assignment_part(&assignment, i);
        char *folder = part->part ? path_join(out, part->part) : xstrdup(out);

        result = write_suite(part, folder, err);
        free(folder);
    }
    assignment_release(&assignment);
    return result;
}

const struct command generate_command = {
    .name = "generate",
    .operands = "--out DIR",
    .summary = "Write the suite as NAME.in and NAME.out files",
    .examples = "cgrade generate --out suite\n"
                "cgrade generate --out suite --seed 7\n"
                "cgrade generate --out suite --assignment lab6\n",
    .options =
        (const struct command_option[]){
            {"out", "DIR", "the folder to write; an earlier suite there is replaced", 'o'},
            {PART_OPTION},
            {0},
        },
    .takes_assignment = true,
    .run = run,
};
