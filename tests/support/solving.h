// One call to a back end, for tests that care only about its answer.
#pragma once

#include "solvers/solver.h"

// The search must finish and its solutions must pass the verifier. The outcome keeps none.
gb_outcome solve_with(const char *spec, const gb_puzzle *puzzle, uint64_t limit);

uint64_t count_cover_with(const char *spec, const gb_cover *cover);
