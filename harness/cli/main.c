#include "cli/commands.h"

int main(int argc, char **argv)
{
    /* clang-format off */
    static const struct command *const commands[] = {
        &generate_command,
        &init_command,
        NULL,
    };
    /* clang-format on */

    return command_main(commands, argc, argv);
}
