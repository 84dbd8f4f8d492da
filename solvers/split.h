// Counts one puzzle's solutions on several threads.
#pragma once

#include "solvers/solver.h"

// Splits the grid into smaller ones by its pencilmarks, and adds up their counts. Each thread
// opens its own solver from `spec`. No solutions are kept, and the time limit covers the whole.
void gb_count_in_parallel(const char *spec, const gb_puzzle *grid, const gb_request *request,
                          int threads, gb_outcome *outcome);
