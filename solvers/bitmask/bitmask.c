#include "solvers/backend.h"
#include "solvers/bitmask/general.h"

enum { NAKED, HIDDEN, LOCKED, SUBSETS, SUMS, BRANCH };

static void *create(const gb_setting *settings, gb_error *error) {
    gb_general *solver = gb_general_create((gb_general_options){
        .deductions = {.naked = settings[NAKED].choice == 0,
                       .hidden = settings[HIDDEN].choice == 0,
                       .locked = settings[LOCKED].choice == 0},
        .subsets = settings[SUBSETS].choice == 0,
        .implied_sums = settings[SUMS].choice == 0,
        .weighted = settings[BRANCH].choice == 0,
    });
    if (!solver)
        gb_fail_memory(error);
    return solver;
}

static void destroy(void *state) {
    gb_general_destroy(state);
}

static void solve(void *state, const gb_puzzle *puzzle, gb_search *search) {
    gb_general_solve(state, puzzle, search);
}

static const char *refusal(const void *state, const gb_puzzle *puzzle) {
    (void)state;
    return puzzle->cover ? "bitmask solves grids, not exact-cover problems" : NULL;
}

const gb_backend gb_bitmask_backend = {
    .name = "bitmask",
    .summary = "Candidate masks with singles, locked candidates and cage tables",
    .options =
        {
            [NAKED] = {"naked", "on|off", "place a cell's last candidate"},
            [HIDDEN] = {"hidden", "on|off", "place a digit that has one cell left in a house"},
            [LOCKED] = {"locked", "on|off", "locked candidates, where two houses overlap"},
            [SUBSETS] = {"subsets", "on|off",
                         "naked and hidden subsets, once a puzzle proves hard"},
            [SUMS] = {"sums", "on|off", "derive more sum cages from the totals of houses"},
            [BRANCH] = {"branch", "weighted|fewest",
                        "guess where the search has failed most, or where choices are fewest"},
        },
    .counters = {[GB_GENERAL_GUESSES] = "guesses",
                 [GB_GENERAL_PLACEMENTS] = "placements",
                 [GB_GENERAL_RESTARTS] = "restarts"},
    .create = create,
    .destroy = destroy,
    .solve = solve,
    .refusal = refusal,
};
