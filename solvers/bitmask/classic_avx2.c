#include "solvers/bitmask/classic_search.h"

void gb_classic_solve_avx2(const gb_puzzle *puzzle, gb_search *search) {
    solve_classic(puzzle, search);
}
