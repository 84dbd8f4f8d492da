// Reasoning for a cage that has too many fillings to list. It keeps no state.
//
// Each filter removes candidates, and returns false if it sees that the cage cannot be filled. One
// call need not find all that a second would. Once the cage's cells have one candidate each, the
// first checks the arithmetic exactly, and the second that no digit repeats.
#pragma once

#include "solvers/bitmask/board.h"

bool gb_cage_bounds_filter(gb_mask_board *board, const gb_cage *cage);
bool gb_cage_combinations_filter(gb_mask_board *board, const gb_cage *cage); // distinct cages only
