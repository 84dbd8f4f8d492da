// The tuned path of `bitmask`: one 9x9 Sudoku at a time, with all nine boxes in each vector.
#pragma once

#include "solvers/search.h"

// The puzzle must be classic. It adds its guesses to the first counter, and allocates nothing.
void gb_classic_solve(const gb_puzzle *puzzle, gb_search *search);

// One source, classic_search.h, built twice. gb_classic_solve chooses.
void gb_classic_solve_portable(const gb_puzzle *puzzle, gb_search *search);
void gb_classic_solve_avx2(const gb_puzzle *puzzle, gb_search *search);
