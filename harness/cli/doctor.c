#include <stdlib.h>
#include <unistd.h>

#include "base/text.h"
#include "cli/commands.h"
#include "cli/setup.h"
#include "run/proof.h"

static void print_line(const char *verdict, const char *what, const char *advice)
{
    char *safe = text_printable(bytes_of(advice));

    printf("  %-6s %s\n", verdict, what);
    if (*safe)
        printf("         %s\n", safe);
    free(safe);
}

static void print_check(const char *check, const char *problem)
{
    print_line(problem ? "FAILED" : "ok", check, problem);
}

static void print_layer(bool in_force, const char *layer, const char *if_absent)
{
    print_line(in_force ? "on" : "off", layer, in_force ? NULL : if_absent);
}

static void print_containment(const struct host *host)
{
    puts("Containment");
    print_layer(host->landlock_abi, "landlock: programs reach only the system's libraries",
                "It needs Linux 5.13 or later, with landlock in the kernel's lsm= list.");
    print_layer(host->seccomp, "seccomp: no sockets, no new processes, no signals to others",
                "It needs a kernel, and a container, that allow seccomp filters.");
    print_layer(true, "rlimits: CPU time, memory, output and open files", NULL);
    print_layer(host->user != USER_UNCHANGED, "uid: programs run as an unprivileged user",
                geteuid() ? "That is usual: it is added only when cgrade runs as root."
                          : "This container does not let root change its user.");
    print_layer(host->fixed_addresses, "no address randomisation",
                "That is usual in Docker, and marks do not depend on it.");
}

static void print_filling(const struct toolchain *toolchain)
{
    if (toolchain_can_fill(toolchain))
        print_check("the compiler can fill unset variables", NULL);
    else
        print_line("WARN", "the compiler cannot fill unset variables",
                   "A program that uses one will get a mark by chance. Install gcc 12 or later "
                   "(`sudo apt-get install gcc-12`), which is then used in place of `gcc`.");
}

static int examine_tools(struct toolchain *toolchain, struct error *err)
{
    bool changed;

    puts("Tools");
    if (toolchain_probe(toolchain, err) < 0 ||
        toolchain_prefer_better(toolchain, &changed, err) < 0 ||
        (changed && toolchain_probe(toolchain, err) < 0))
        return -1;
    for (size_t i = 0; i < toolchain->versions.count; i++)
        print_check(toolchain->versions.items[i], NULL);
    print_filling(toolchain);
    if (toolchain_prove(toolchain, print_check, err) < 0)
        return -1;
    toolchain_remember(toolchain);
    return 0;
}

static int examine_assignment(struct assignment *assignment, const struct toolchain *toolchain,
                              struct error *err)
{
    struct build like = {.toolchain = toolchain,
                         .flags = &assignment->flags,
                         .limits = assignment->limits,
                         .assignment = assignment};

    if (!assignment->dir && !assignment->part)
        return 0;
    printf("%s%s\n", assignment->part ? "Part " : "Assignment",
           assignment->part ? assignment->part : "");
    int result = assignment_prove(&like, err);
    print_line(result < 0 ? "FAILED" : "ok", "its flags work, and its own C files compile", NULL);
    if (result < 0 || assignment->is_bundle)
        return result;
    fflush(stdout);
    result = setup_complete(assignment, err);
    print_line(result < 0 ? "FAILED" : "ok",
               assignment->solution ? "its solution passes, and programs that do no work fail"
                                    : "programs that do no work fail",
               NULL);
    return result;
}

/* Each has its own compiler. */
static int examine_parts(struct assignment *sheet, struct error *err)
{
    int result = 0;

    for (size_t i = 0; result == 0 && i < sheet->part_count; i++) {
        struct toolchain toolchain;

        if (toolchain_find(&toolchain, sheet->parts[i].compiler, err) < 0 ||
            toolchain_trust(&toolchain, err) < 0 ||
            examine_assignment(&sheet->parts[i], &toolchain, err) < 0)
            result = -1;
        toolchain_release(&toolchain);
    }
    return result;
}

static int examine(struct assignment *assignment, struct error *err)
{
    struct toolchain toolchain;
    const struct host *host = &toolchain.sandbox.host;
    int result = toolchain_find(&toolchain, assignment_part(assignment, 0)->compiler, err);

    /* What protects an instructor's files from a class is nothing for a student to mend. */
    if (result == 0 && !setup_is_run_by_starter())
        print_containment(host);
    if (result == 0)
        result = examine_tools(&toolchain, err);
    if (result == 0)
        result = assignment->part_count ? examine_parts(assignment, err)
                                        : examine_assignment(assignment, &toolchain, err);
    if (result == 0 && !toolchain.valgrind)
        result = fail_grader(err, "Valgrind is not installed, so `check` is incomplete and `grade` "
                                  "refuses; " INSTALL_VALGRIND);
    if (result == 0)
        puts(setup_is_run_by_starter() || (host->landlock_abi && host->seccomp)
                 ? "\nThis machine is ready to grade."
                 : "\n`check` works here. `grade` refuses unless it is given --unconfined.");
    else
        printf("\nThis %s is not ready to grade.\n",
               err->status == EXIT_BAD_INPUT ? "assignment" : "machine");
    fflush(stdout);
    toolchain_release(&toolchain);
    return result;
}

static int run_doctor(const struct arguments *args, struct error *err)
{
    struct assignment assignment;
    int result = setup_load(args, NULL, &assignment, err);

    if (result == 0)
        result = examine(&assignment, err);
    assignment_release(&assignment);
    return result;
}

const struct command doctor_command = {
    .name = "doctor",
    .operands = "",
    .summary = "Show what works on this machine, and how to mend what does not",
    .examples = "cgrade doctor\n"
                "cgrade doctor --assignment lab4\n",
    .options =
        (const struct command_option[]){
            {"assignment", "DIR", "also prove this assignment: its flags, C files and cases", 0},
            {0},
        },
    .run = run_doctor,
};
