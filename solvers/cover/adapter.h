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

// `arena` is the back end's, so that one puzzle reuses the memory of the last.
void gb_cover_solve(gb_cover_engine *engine, gb_arena *arena, const gb_puzzle *puzzle,
                    gb_search *search);

// A back end whose whole state is that arena can use these for `create` and `destroy`.
void *gb_cover_create(const gb_setting *settings, gb_error *error);
void gb_cover_destroy(void *state);
