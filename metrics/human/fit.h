// Fits a human model to attempts at puzzles, and tests it on puzzles that it has not seen.
#pragma once

#include "metrics/human/human_model.h"

enum { GB_PUZZLES_FOR_SLOPES = 30, GB_PUZZLES_FOR_VALIDATION = 5, GB_FOLDS = 10 };

typedef struct gb_human_attempt {
    size_t puzzle;
    int player;                          // or -1
    double weight;                       // the solves that it stands for
    double responses[GB_RESPONSE_COUNT]; // NaN where unknown; an unfinished attempt has no time
} gb_human_attempt;

typedef struct gb_attempts {
    const gb_human_attempt *items;
    size_t count, puzzle_count, player_count;
    const double *features; // GB_HUMAN_FEATURES for each puzzle
} gb_attempts;

typedef struct gb_fit {
    gb_human_formula formulas[GB_RESPONSE_COUNT];
    size_t puzzle_counts[GB_RESPONSE_COUNT]; // that have each response
    double *paces;                           // by player; NaN for one with no time

    // By puzzle, as the logarithm of a typical player's seconds; NaN where there is none.
    double *observed, *held_out;
} gb_fit;

// With too few puzzles for slopes, time takes those of `prior`, and the other responses have none.
// The fit lives in `arena`. False when memory runs out.
bool gb_fit_attempts(gb_fit *fit, gb_arena *arena, const gb_attempts *attempts,
                     const gb_human_formula *prior, uint64_t seed);
