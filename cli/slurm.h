// --slurm, for every command with CLI_TAKES_SHARD.
#pragma once

#include "cli/command.h"

// With --slurm, submits the command. With --slurm-dir alone, it is one task of such a job: it runs
// the command, and marks its shard if that is complete. Otherwise it just runs the command.
cli_status cli_run_here_or_on_slurm(const cli_arguments *arguments);
