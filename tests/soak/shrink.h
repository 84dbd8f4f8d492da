// Makes a failing trial as small as it can while it still fails.
#pragma once

#include "tests/soak/trial.h"

// Takes away puzzles, options of the spec, cages, pencilmarks, givens and cover options, and lowers
// the limit, until no single such step keeps the failure. New parts live in the arena.
trial shrink(gb_arena *arena, trial failing, batch_solver *solve);
