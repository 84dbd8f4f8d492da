// The miner's measure of a 9x9 Sudoku's hardness: the guesses that a model solver still needs after
// it has looked ahead, averaged over shuffles.
//
// Plain guess counts will not do. A search that maximizes them finds the blind spots of one
// branching rule: puzzles that a short chain solves, and that any other solver finds easy. So the
// model first strikes out every candidate that fails when assumed, until none does, and only then
// counts guesses:
//
//     effort = (10 + guesses) * (candidates left by the first three rounds of look-ahead) / 720
//
// The second factor is near 1 for hard puzzles. It gives the search a slope to climb among the
// ordinary ones, which need no guess at all.
//
// The model uses no back end, so that a seed mines the same puzzles however the solvers are tuned.
// A change to it changes the meaning of every seed.
#pragma once

#include "core/random.h"

enum {
    GB_CLASSIC_CELLS = 81,
    GB_EFFORT_UNIT = 100, // efforts are in hundredths
};

typedef struct gb_grid {
    uint8_t cells[GB_CLASSIC_CELLS];
} gb_grid;

// A puzzle that one quick look puts well below `bar` gets 0; with a bar of 0, none is passed over.
typedef void gb_effort_measure(const gb_grid *puzzles, size_t count, uint32_t bar,
                               gb_random *random, uint32_t *efforts);

gb_effort_measure gb_measure_efforts;

// The two builds that it chooses between. They give the same numbers.
gb_effort_measure gb_measure_efforts_portable, gb_measure_efforts_avx2;
