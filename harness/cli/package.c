#include <stdlib.h>
#include <strings.h>

#include "base/file.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/setup.h"
#include "package/gather.h"
#include "package/output.h"
#include "reference/exercise.h"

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

static int write_package(struct package *package, const struct arguments *args, struct error *err)
{
    const char *out = argument(args, "out");
    bool as_zip = package->kind == PACKAGE_GRADESCOPE || names_a_zip(out);
    bool into_folder = dir_exists(out) || bytes_end_with(bytes_of(out), "/");
    const char *dir = package->assignment->dir;

    if (!as_zip && dir && path_is_within(out, dir))
        return fail_input(err,
                          "'%s' is in the assignment's folder, where its samples would be "
                          "taken for cases; choose a place outside '%s'",
                          out, dir);

    char *path = package->kind == PACKAGE_GRADESCOPE && into_folder
                     ? path_join(out, "autograder.zip")
                     : xstrdup(out);
    int result = package_gather(package, err);
    if (result == 0)
        result = as_zip ? package_write_zip(package, path, err)
                        : package_write_folder(package, path, argument(args, "update"), err);
    if (result == 0) {
        print_line("Wrote ", path);
        print_line("", kinds[package->kind].next_step);
        for (size_t i = 0; i < package->notes.count; i++)
            print_line("Note: ", package->notes.items[i]);
    }
    free(path);
    return result;
}

static int run(const struct arguments *args, struct error *err)
{
    struct assignment assignment;
    struct package package = {.assignment = &assignment,
                              .built_in = &built_in_exercise,
                              .starter = built_in_kit.starter,
                              .starter_may_pass = argument(args, "starter-passes")};

    if (find_kind(args->operands.items[0], &package.kind, err) < 0)
        return -1;
    if (!argument(args, "out"))
        return fail_input(err, "say where the package goes, with --out PATH");

    int result = setup_assignment(args, &assignment, err);
    if (result == 0)
        result = write_package(&package, args, err);
    package_release(&package);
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
