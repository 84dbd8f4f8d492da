// Notices any allocation that fails, so that the exit status says so even where the code went on
// without the memory, as jansson does in the middle of a string.
#pragma once

#include <stdbool.h>

void cli_watch_allocations(void);
bool cli_allocation_failed(void);
