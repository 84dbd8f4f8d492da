// Hands each puzzle to the back end that was measured fastest for its kind and size.
#include <stdlib.h>

#include "solvers/solver.h"

typedef enum choice { SLICED, BITMASK, BITSET, CHOICE_COUNT } choice;

static const char *const specs[CHOICE_COUNT] = {"sliced", "bitmask", "bitset"};

typedef struct chooser {
    gb_solver *solvers[CHOICE_COUNT]; // opened on first use
} chooser;

static choice choose(const gb_puzzle *puzzle, const gb_request *request, bool in_batch) {
    // Even a batch of one goes to sliced, so that batching never changes which solution is found.
    if (gb_puzzle_is_classic(puzzle))
        return in_batch || (request->limit > 2 && !request->visit) ? SLICED : BITMASK;
    return puzzle->cover ? BITSET : BITMASK;
}

static void *create(const gb_setting *settings, gb_error *error) {
    (void)settings, (void)error;
    return calloc(1, sizeof(chooser));
}

static void destroy(void *state) {
    chooser *all = state;
    for (int i = 0; i < CHOICE_COUNT; i++)
        gb_solver_close(all->solvers[i]);
    free(all);
}

static void solve_run(chooser *all, choice chosen, const gb_puzzle *puzzles, size_t count,
                      const gb_request *request, gb_outcome *outcomes) {
    if (!all->solvers[chosen])
        all->solvers[chosen] = gb_solver_open(specs[chosen], NULL);
    if (all->solvers[chosen]) {
        gb_solve_batch(all->solvers[chosen], puzzles, count, request, outcomes);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        gb_search search;
        gb_search_begin(&search, &puzzles[i], request, &outcomes[i]);
        gb_search_out_of_memory(&search);
    }
}

static void solve(void *state, const gb_puzzle *puzzle, gb_search *search) {
    solve_run(state, choose(puzzle, search->request, false), puzzle, 1, search->request,
              search->outcome);
}

static void solve_batch(void *state, const gb_puzzle *puzzles, size_t count,
                        const gb_request *request, gb_outcome *outcomes) {
    for (size_t start = 0, end = 0; start < count; start = end) {
        choice chosen = choose(&puzzles[start], request, true);
        for (end++; end < count && choose(&puzzles[end], request, true) == chosen;)
            end++;
        solve_run(state, chosen, puzzles + start, end - start, request, outcomes + start);
    }
}

const gb_backend gb_auto_backend = {
    .name = "auto",
    .summary = "The default: the fastest back end for each kind and size of puzzle",
    .counters = {"effort"},
    .create = create,
    .destroy = destroy,
    .solve = solve,
    .solve_batch = solve_batch,
};
