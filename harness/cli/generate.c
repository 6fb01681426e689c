#include <stdlib.h>
#include <string.h>

#include "assignment/case_search.h"
#include "assignment/case_writing.h"
#include "base/file.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/setup.h"
#include "model/check_case.h"

static bool is_within(const char *path, const char *folder)
{
    char *inner = realpath(path, NULL), *outer = realpath(folder, NULL);
    size_t len = outer ? strlen(outer) : 0;
    bool within = inner && outer && strncmp(inner, outer, len) == 0 &&
                  (inner[len] == '/' || inner[len] == '\0');

    free(inner);
    free(outer);
    return within;
}

static bool holds_own_cases(const struct suite *suite, const char *out)
{
    for (size_t i = 0; i < suite->count; i++)
        if (suite->cases[i].path && is_within(suite->cases[i].path, out))
            return true;
    return false;
}

/* Files written below the assignment's folder must not come back as further cases. */
static int prepare_folder(const struct assignment *assignment, const char *out, struct error *err)
{
    if (dir_create(out, err) < 0)
        return -1;
    if (!assignment->dir || !is_within(out, assignment->dir))
        return 0;
    if (is_within(assignment->dir, out) || holds_own_cases(&assignment->suite, out))
        return fail_input(err, "'%s' holds the assignment's own files; give --out a new folder",
                          out);

    char *marker = path_join(out, IGNORE_MARKER);
    int result =
        file_write(marker, bytes_of("cgrade looks for no cases in this folder.\n"), 0666, err);
    free(marker);
    return result;
}

static int write_case(const struct test_case *test, size_t reading, const char *out,
                      struct error *err)
{
    struct files files = {0};
    int result = 0;

    case_files_add(test, reading, &files);
    for (size_t i = 0; result == 0 && i < files.count; i++) {
        char *path = path_join(out, files.items[i].path);

        result = file_write(path, buf_bytes(&files.items[i].contents), 0666, err);
        free(path);
    }
    files_release(&files);
    return result;
}

static int write_suite(const struct assignment *assignment, const char *out, struct error *err)
{
    size_t reading = assignment->reading == ANY_READING ? 0 : (size_t)assignment->reading;
    const struct suite *suite = &assignment->suite;
    size_t written = 0, hidden = 0;

    for (size_t i = 0; i < suite->count; i++) {
        const struct test_case *test = &suite->cases[i];

        if (is_check_case(test))
            continue;
        if (write_case(test, reading, out, err) < 0)
            return -1;
        written++;
        hidden += test->hidden;
    }
    printf("Wrote %zu case%s to %s", written, plural(written), out);
    if (assignment->exercise->readings[reading])
        printf(", with the answers of the `%s` reading", assignment->exercise->readings[reading]);
    puts(".");
    if (written < suite->count)
        printf("The tests of %s have no files of their own.\n", assignment->tests.items[0].path);
    if (hidden)
        printf("The folder holds %zu hidden case%s, so keep it from students.\n", hidden,
               plural(hidden));
    return 0;
}

static int run(const struct arguments *args, struct error *err)
{
    const char *out = argument(args, "out");
    struct assignment assignment;
    int result = -1;

    if (!out)
        return fail_input(err, "say where to write the cases: cgrade generate --out DIR");
    if (setup_assignment(args, &assignment, err) == 0 && prepare_folder(&assignment, out, err) == 0)
        result = write_suite(&assignment, out, err);
    assignment_release(&assignment);
    return result;
}

const struct command generate_command = {
    .name = "generate",
    .operands = "--out DIR",
    .summary = "Write the suite as NAME.in and NAME.out files",
    .examples = "cgrade generate --out suite\n"
                "cgrade generate --out suite --seed 7 --reading classic\n"
                "cgrade generate --out suite --assignment lab6\n",
    .options =
        (const struct command_option[]){
            {"out", "DIR", "the folder to write; files of the same names are replaced", 'o'},
            {0},
        },
    .takes_assignment = true,
    .run = run,
};
