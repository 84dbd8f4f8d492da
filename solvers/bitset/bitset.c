#include <stdlib.h>

#include "solvers/bitset/sparse.h"

enum { MATRIX };
enum { MATRIX_NATIVE, MATRIX_PORTABLE, MATRIX_OFF };

typedef struct bitset_solver {
    gb_arena arena;
    gb_cover_engine *engine;
} bitset_solver;

static bool has_avx2(void) {
#ifdef __x86_64__
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2");
#else
    return false;
#endif
}

static bool run_with_avx2(gb_cover_run *run) {
    return gb_sparse_search(run, gb_dense_search_avx2);
}

static bool run_portably(gb_cover_run *run) {
    return gb_sparse_search(run, gb_dense_search_portable);
}

static bool run_without_matrix(gb_cover_run *run) {
    return gb_sparse_search(run, NULL);
}

static void *create(const gb_setting *settings, gb_error *error) {
    bitset_solver *solver = calloc(1, sizeof *solver);
    if (!solver)
        gb_fail_memory(error);
    else if (settings[MATRIX].choice == MATRIX_OFF)
        solver->engine = run_without_matrix;
    else if (settings[MATRIX].choice == MATRIX_NATIVE && has_avx2())
        solver->engine = run_with_avx2;
    else
        solver->engine = run_portably;
    return solver;
}

static void destroy(void *state) {
    gb_arena_free(&((bitset_solver *)state)->arena);
    free(state);
}

static void solve(void *state, const gb_puzzle *puzzle, gb_search *search) {
    bitset_solver *solver = state;
    gb_cover_solve(solver->engine, &solver->arena, puzzle, search);
}

const gb_backend gb_bitset_backend = {
    .name = "bitset",
    .summary = "Exact cover on bit matrices that narrow as the search goes deeper",
    .options = {[MATRIX] = {"matrix", "native|portable|off",
                            "the instructions for the bit matrix; off searches on lists alone"}},
    .counters = {[GB_BITSET_NODES] = "nodes", [GB_BITSET_PACKINGS] = "packings"},
    .create = create,
    .destroy = destroy,
    .solve = solve,
};
