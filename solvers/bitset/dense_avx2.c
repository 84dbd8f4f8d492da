#include "solvers/bitset/dense_search.h"

bool gb_dense_search_avx2(const gb_dense_problem *problem, gb_cover_run *run) {
    return dense_search(problem, run);
}
