/* Each subcommand is defined in the file of its name. */
#ifndef CLI_COMMANDS_H
#define CLI_COMMANDS_H

#include "cli/command.h"

extern const struct command check_command, grade_command, replay_command, repair_command,
    release_command, term_command, generate_command, audit_command, package_command, init_command,
    doctor_command;

#endif
