#include <stdlib.h>
#include <strings.h>

#include "assignment/load.h"
#include "base/file.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/setup.h"
#include "package/gather.h"
#include "package/output.h"
#include "package/secrets.h"
#include "reference/exercise.h"

extern const struct embedded_file student_build[];

static const struct {
    const char *name, *next_step;
} kinds[] = {
    [PACKAGE_STUDENT] = {"student", "Hand it out, or make it your template repository, dot files "
                                    "included. Students run `make test` in it."},
    [PACKAGE_GRADESCOPE] = {"gradescope",
                            "Upload it under Configure Autograder. It holds any hidden "
                            "cases and private seed, so keep it from students."},
    [PACKAGE_CLASSROOM50] = {"classroom50",
                             "Its files go in CLASSROOM/autograders/ASSIGNMENT/. Add valgrind, "
                             "libc6-dbg and check to the assignment's runtime.apt."},
};

static int find_kind(const char *name, enum package_kind *kind, struct error *err)
{
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        *kind = (enum package_kind)i;
        if (strcmp(kinds[i].name, name) == 0)
            return 0;
    }
    return fail_input(err, "there is no package '%s'; choose student, gradescope or classroom50",
                      name);
}

/* The students' build carries the built-in settings, as this program does. */
static int read_built_in_seed(enum package_kind kind, uint64_t *seed, struct error *err)
{
    struct assignment built_in;
    int result =
        assignment_load(&(struct assignment_overrides){0}, &built_in_exercise, &built_in, err);

    if (result == 0 && built_in.private_seed && package_is_public(kind))
        result = fail_input(err, "a private seed was built into this cgrade, so the package would "
                                 "hold it. Restore testcases/assignment.ini, run `make`, and keep "
                                 "your settings in a folder made by `cgrade init`");
    *seed = built_in.private_seed ? DEFAULT_SEED : built_in.seed;
    assignment_release(&built_in);
    return result;
}

static bool names_a_zip(const char *path)
{
    const char *dot = strrchr(path, '.');

    return dot && strcasecmp(dot, ".zip") == 0;
}

static void print_line(const char *start, const char *text)
{
    char *printable = text_printable(bytes_of(text));

    printf("%s%s\n", start, printable);
    free(printable);
}

static int write_package(const struct package_request *request, const struct arguments *args,
                         struct error *err)
{
    const char *out = argument(args, "out");
    bool as_zip = request->kind == PACKAGE_GRADESCOPE || names_a_zip(out);
    bool into_folder = dir_exists(out) || bytes_end_with(bytes_of(out), "/");
    const char *dir = request->assignment->dir;
    struct package package = {0};
    struct strlist notes = {0};
    uint64_t built_in_seed;

    if (!as_zip && dir && path_is_within(out, dir))
        return fail_input(err,
                          "'%s' is in the assignment's folder, where its samples would be "
                          "taken for cases; choose a place outside '%s'",
                          out, dir);

    char *path = request->kind == PACKAGE_GRADESCOPE && into_folder
                     ? path_join(out, "autograder.zip")
                     : xstrdup(out);
    int result = read_built_in_seed(request->kind, &built_in_seed, err);
    if (result == 0)
        result = package_try(request, built_in_seed, &notes, err);
    if (result == 0)
        result = package_gather(request, &package, err);
    strlist_add_all(&package.notes, &notes);
    if (result == 0)
        result = as_zip ? package_write_zip(&package, path, err)
                        : package_write_folder(&package, request, &built_in_exercise, path,
                                               argument(args, "update"), err);
    if (result == 0) {
        print_line("Wrote ", path);
        print_line("", kinds[request->kind].next_step);
        for (size_t i = 0; i < package.notes.count; i++)
            print_line("Note: ", package.notes.items[i]);
    }
    strlist_release(&notes);
    package_release(&package);
    free(path);
    return result;
}

static int run(const struct arguments *args, struct error *err)
{
    struct assignment assignment;
    struct package_request request = {.assignment = &assignment,
                                      .student_build = student_build,
                                      .starter_may_pass = argument(args, "starter-passes")};

    if (find_kind(args->operands.items[0], &request.kind, err) < 0)
        return -1;
    if (!argument(args, "out"))
        return fail_input(err, "say where the package goes, with --out PATH");

    int result = setup_assignment(args, &assignment, err);
    if (result == 0) {
        request.starter = assignment.exercise == &built_in_exercise ? built_in_kit.starter : NULL;
        result = write_package(&request, args, err);
    }
    assignment_release(&assignment);
    return result;
}

const struct command package_command = {
    .name = "package",
    .operands = "student|gradescope|classroom50 --out PATH",
    .summary = "Write the students' repository, or an autograder for a host",
    .examples = "cgrade package student --out lab4-starter\n"
                "cgrade package student --assignment lab5 --out lab5-starter --update\n"
                "cgrade package gradescope --assignment lab5 --out autograder.zip\n"
                "cgrade package classroom50 --out cs101/autograders/lab4\n",
    .options =
        (const struct command_option[]){
            {"out", "PATH", "a folder, or a name ending in .zip (gradescope: always a zip)", 'o'},
            {"update", NULL, "replace an earlier package, but keep what you added or edited", 0},
            {"starter-passes", NULL,
             "the starter is meant to pass, so do not look for the answer in it", 0},
            {0},
        },
    .takes_assignment = true,
    .min_operands = 1,
    .max_operands = 1,
    .run = run,
};
