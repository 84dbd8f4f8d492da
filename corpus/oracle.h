// A solver as the generators use it: for verdicts only. Which solution comes first, and after how
// many guesses, changes when a solver is tuned; verdicts do not, so a seed keeps its meaning.
#pragma once

#include "solvers/solver.h"

typedef struct gb_oracle {
    gb_solver *solver;
    gb_budget budget; // for all the questions together
} gb_oracle;

// Why work ended without its result: a limit, an unsupported puzzle or an error.
typedef struct gb_setback {
    const char *reason; // a constant string; NULL if there was no setback
    gb_stop stop;
} gb_setback;

extern const gb_setback gb_memory_setback;

gb_setback gb_setback_of(const gb_outcome *outcome);
gb_setback gb_oracle_poll(gb_oracle *oracle); // looks at the budget

// Counts each puzzle's solutions up to `limit`, keeping none.
void gb_oracle_count(gb_oracle *oracle, const gb_puzzle *puzzles, size_t count, uint64_t limit,
                     gb_outcome *outcomes);

// Shows each solution, up to `limit`, to `visit`. Their order is the solver's own.
gb_outcome gb_oracle_list(gb_oracle *oracle, const gb_puzzle *puzzle, uint64_t limit,
                          bool (*visit)(void *context, const uint8_t *solution), void *context);
