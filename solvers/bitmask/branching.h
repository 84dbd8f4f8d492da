// Where to guess: in the item with the most weight for each choice left. Items gain weight by
// taking part in failures (after Boussemart and others' weighted degree, ECAI 2004), which keeps
// the search in the part of the grid where the trouble is. Without blame, fewest choices wins.
#pragma once

#include "solvers/bitmask/board.h"

typedef struct gb_branching {
    // The open items before this count include all that are unsettled. Restore it on backtracking;
    // 0 starts afresh.
    int open_count;
    uint16_t open_items[GB_MAX_ITEMS];
    float weights[GB_MAX_ITEMS];
    uint8_t remembered[GB_MAX_CELLS]; // the digits of the fullest grid so far
    int most_placed;
    float blame; // for the next failure; it grows, so that old failures fade
} gb_branching;

// The board must have an unsettled cell.
gb_bitmask_candidate gb_branching_choose(gb_branching *branching, const gb_mask_board *board);

// Drops all blame, and leaves small random weights so that the next search is a different one.
void gb_branching_forget(gb_branching *branching, const gb_mask_board *board, uint64_t seed);

// Blames the item or the `cage` (or NULL) that failed, and every placement from `first_placed` on.
void gb_branching_blame(gb_branching *branching, const gb_mask_board *board, const gb_cage *cage,
                        int first_placed);
