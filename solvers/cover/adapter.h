// Makes a back end of an exact-cover engine. The engine sees only items and options: the adapter
// encodes grid puzzles for it, and turns the options that it chooses back into solutions.
#pragma once

#include "solvers/backend.h"

typedef struct gb_cover_run {
    const gb_cover *cover;
    gb_arena *arena; // for the engine's memory; it is reset after each puzzle
    gb_search *search;
    const gb_shape *shape; // the adapter's own
    uint8_t *solution;
} gb_cover_run;

// Searches everything, unless told to stop. False only when memory runs out.
typedef bool gb_cover_engine(gb_cover_run *run);

// Reports a solution, and returns whether the search goes on. `options` is read only if
// gb_search_wants_solution.
bool gb_cover_found(gb_cover_run *run, const int32_t *options, int count);

// The first option of every back end that uses the adapter.
#define GB_COVER_CAGES_OPTION                                                                      \
    { "cages", "auto|diagram", "an option for each tuple of a small cage, or diagrams for all" }

// A back end's `create` calls this; the other two serve as its `destroy` and `solve`.
void *gb_cover_create(gb_cover_engine *engine, const gb_setting *settings, gb_error *error);
void gb_cover_destroy(void *state);
void gb_cover_solve(void *state, const gb_puzzle *puzzle, gb_search *search);
