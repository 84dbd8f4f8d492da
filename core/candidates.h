// What the givens leave for each cell.
#pragma once

#include "core/puzzle.h"

// Fills `candidates`, by cell. A given keeps what its pencilmarks allow. An empty cell also loses
// the digits given in its houses and, if digits may not repeat there, in its cage.
void gb_puzzle_candidates(const gb_puzzle *puzzle, gb_digits *candidates);
