#include "cli/commands.h"

int main(int argc, char **argv)
{
    /* clang-format off */
    static const struct command *const commands[] = {
        &check_command,
        &grade_command,
        &replay_command,
        &repair_command,
        &release_command,
        &term_command,
        &generate_command,
        &audit_command,
        &init_command,
        &package_command,
        &doctor_command,
        NULL,
    };
    /* clang-format on */

    return command_main(commands, argc, argv);
}
