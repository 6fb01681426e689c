/* The build that packages carry. It links no model answer, and nothing that instructors need. */
#include "cli/commands.h"

int main(int argc, char **argv)
{
    static const struct command *const commands[] = {&check_command, &doctor_command, NULL};

    return command_main(commands, argc, argv);
}
