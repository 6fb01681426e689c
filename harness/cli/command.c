#include "cli/command.h"

#include <errno.h>
#include <getopt.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include "assignment/settings/settings.h"
#include "base/file.h"

enum { MOST_OPTIONS = 32, FIRST_LONG_ONLY = 256 };

static const struct command_option assignment_options[] = {
    {"assignment", "DIR", "the folder with assignment.ini (default: this one, or built in)", 0},
    {"seed", "N", "the seed of the random cases", 0},
    {"reading", "NAME", "for an exercise with two readings: accept one, or `either`", 0},
    {"compare", "HOW", "tokens, lines, exact, numbers, contains or regex", 0},
    {0},
};
static const struct command_option help_option = {"help", NULL, "show this help", 'h'};

struct option_list {
    const struct command_option *items[MOST_OPTIONS];
    size_t count;
};

static struct option_list options_of(const struct command *command)
{
    struct option_list list = {0};

    for (const struct command_option *own = command->options; own->name; own++)
        list.items[list.count++] = own;
    for (size_t i = 0; command->takes_assignment && assignment_options[i].name; i++)
        list.items[list.count++] = &assignment_options[i];
    list.items[list.count++] = &help_option;
    return list;
}

static void print_command_help(const struct command *command)
{
    struct option_list options = options_of(command);

    printf("Usage: cgrade %s%s%s [OPTION...]\n\n%s\n\nOptions:\n", command->name,
           *command->operands ? " " : "", command->operands, command->summary);
    for (size_t i = 0; i < options.count; i++) {
        const struct command_option *option = options.items[i];
        struct buf form = {0};

        if (option->letter)
            buf_printf(&form, "-%c, ", option->letter);
        buf_printf(&form, "--%s %s", option->name, option->value ? option->value : "");
        printf("  %-22s %s\n", form.data, option->help);
        buf_release(&form);
    }
    puts("\nExamples:");
    for (struct bytes rest = bytes_of(command->examples), line; bytes_next_line(&rest, &line);)
        printf("  %.*s\n", (int)line.len, line.data);
}

static void print_overview(const struct command *const *commands, FILE *out)
{
    fputs("Usage: cgrade COMMAND [OPTION...]\n\n"
          "Grades C programs: compiles them, runs every case under Valgrind and the\n"
          "sanitizers, and explains what is wrong.\n\nCommands:\n",
          out);
    for (; *commands; commands++)
        fprintf(out, "  %-10s %s\n", (*commands)->name, (*commands)->summary);
    fputs("\n`cgrade COMMAND --help` gives options and examples; `cgrade --version` the version.\n"
          "Exit status: 0 full marks, 1 marks lost, 2 bad usage, 3 the grader failed.\n",
          out);
}

static int parse(const struct command *command, int argc, char **argv, struct arguments *args,
                 struct error *err)
{
    struct option_list options = options_of(command);
    struct option longs[MOST_OPTIONS + 1] = {0};
    char letters[2 * MOST_OPTIONS + 2] = ":", *end = letters + 1;

    for (size_t i = 0; i < options.count; i++) {
        const struct command_option *option = options.items[i];

        longs[i] = (struct option){option->name, option->value != NULL, NULL,
                                   option->letter ? option->letter : FIRST_LONG_ONLY + (int)i};
        if (option->letter)
            *end++ = option->letter;
        if (option->letter && option->value)
            *end++ = ':';
    }
    for (int code; (code = getopt_long(argc, argv, letters, longs, NULL)) != -1;) {
        size_t i = 0;

        while (i < options.count && longs[i].val != code)
            i++;
        if (code == ':' || (i < options.count && optarg && !*optarg))
            return fail_input(err, "'%s' needs a value",
                              i < options.count ? options.items[i]->name : argv[optind - 1]);
        if (i == options.count)
            return fail_input(err, "`cgrade %s` has no option '%s' (see `cgrade %s --help`)",
                              command->name, argv[optind - 1], command->name);
        strlist_add(&args->names, options.items[i]->name);
        strlist_add(&args->values, optarg ? optarg : "");
    }
    for (int i = optind; i < argc; i++)
        strlist_add(&args->operands, argv[i]);
    return 0;
}

static int run(const struct command *command, struct arguments *args, struct error *err)
{
    size_t count = args->operands.count;

    if (argument(args, "help")) {
        print_command_help(command);
        return 0;
    }
    if (count < command->min_operands || count > command->max_operands)
        return fail_input(err, "too %s arguments; usage: cgrade %s %s",
                          count < command->min_operands ? "few" : "many", command->name,
                          command->operands);
    struct option_list options = options_of(command);
    for (size_t i = 0; i < options.count && !command->remembers_assignment; i++)
        if (strcmp(options.items[i]->name, "assignment") == 0)
            arguments_add_assignment_here(args);
    return command->run(args, err);
}

static int dispatch(const struct command *const *commands, int argc, char **argv, struct error *err)
{
    bool wants_help = strcmp(argv[0], "--help") == 0 || strcmp(argv[0], "-h") == 0 ||
                      strcmp(argv[0], "help") == 0;

    if (strcmp(argv[0], "--version") == 0) {
        puts("cgrade " CGRADE_VERSION);
        return 0;
    }
    if (wants_help && argc == 1) {
        print_overview(commands, stdout);
        return 0;
    }
    const char *name = argv[wants_help ? 1 : 0];
    while (*commands && strcmp((*commands)->name, name) != 0)
        commands++;
    if (!*commands)
        return fail_input(err, "there is no command '%s' (see `cgrade --help`)", name);
    if (wants_help) {
        print_command_help(*commands);
        return 0;
    }

    struct arguments args = {0};
    int status = parse(*commands, argc, argv, &args, err) < 0 ? -1 : run(*commands, &args, err);
    strlist_release(&args.operands);
    strlist_release(&args.names);
    strlist_release(&args.values);
    return status;
}

int command_main(const struct command *const *commands, int argc, char **argv)
{
    struct error err;

    if (argc < 2) {
        print_overview(commands, stderr);
        return EXIT_BAD_INPUT;
    }
    signal(SIGXFSZ, SIG_IGN); /* so that a write past `ulimit -f` is an error with a message */
    int status = dispatch(commands, argc - 1, argv + 1, &err);
    if (status >= 0 && (fflush(stdout) != 0 || ferror(stdout)))
        status = fail_grader_errno(&err, "cannot write to standard output");
    return status < 0 ? error_print(&err) : status;
}

const char *argument(const struct arguments *args, const char *name)
{
    for (size_t i = args->names.count; i--;)
        if (strcmp(args->names.items[i], name) == 0)
            return args->values.items[i];
    return NULL;
}

void arguments_add_assignment_here(struct arguments *args)
{
    if (argument(args, "assignment") || !path_exists(SETTINGS_FILE))
        return;
    strlist_add(&args->names, "assignment");
    strlist_add(&args->values, ".");
}

int argument_count(const struct arguments *args, const char *name, size_t largest, size_t *count,
                   struct error *err)
{
    const char *text = argument(args, name);
    char *end;

    if (!text)
        return 0;
    errno = 0;
    long long value = strtoll(text, &end, 10);
    if (errno || *end || value < 1 || (size_t)value > largest)
        return fail_input(err, "--%s takes a whole number from 1 to %zu, not '%s'", name, largest,
                          text);
    *count = (size_t)value;
    return 0;
}
