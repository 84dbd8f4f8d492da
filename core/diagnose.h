// Reasons, found without search, why a puzzle has no solution.
#pragma once

#include "core/puzzle.h"

// True if the puzzle certainly has no solution; `why`, which may be NULL, then names the cause:
// clashing givens, a cell with no candidate, a digit with no place in a house, a cage whose target
// no digits reach, cage sums with the wrong total, or an item that no option holds. False says
// nothing either way.
bool gb_find_contradiction(const gb_puzzle *puzzle, gb_error *why);
