// Prints a table on standard output, in the form that --output asks for.
#pragma once

#include "cli/command.h"
#include "reports/table.h"

cli_status cli_print_table(const cli_arguments *arguments, const gb_table *table);
