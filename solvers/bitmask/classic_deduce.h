// Deductions on a whole 9x9 grid at once. The grid is nine vectors, one for each position in a box:
//
//     cells[0] = the top left cell of boxes 0 to 8       0 1 2
//     cells[4] = their centre cells                      3 4 5
//                                                        6 7 8
//
// so a deduction within a box is plain logic between vectors. Boxes meet only through triads, the
// three cells where a row or column crosses a box.
#pragma once

#include "solvers/bitmask/classic_vector.h"

typedef struct grid {
    box_sets cells[9];
} grid;

typedef struct triads {
    box_sets lines[DIRECTIONS][3]; // the digits that each triad may hold
} triads;

GB_INLINE triads triads_of(const grid *board) {
    const box_sets *cells = board->cells;
    triads open;
    GB_UNROLLED
    for (int line = 0; line < 3; line++) {
        open.lines[ROWS][line] = cells[3 * line] | cells[3 * line + 1] | cells[3 * line + 2];
        open.lines[COLUMNS][line] = cells[line] | cells[line + 3] | cells[line + 6];
    }
    return open;
}

GB_INLINE box_sets in_several(const box_sets three[3]) {
    return (three[0] & three[1]) | (three[2] & (three[0] | three[1]));
}

// Locked candidates: a digit keeps a triad only if the other two boxes can give it the other lines.
GB_INLINE void lock_candidates(box_sets lines[3], int direction) {
    box_sets next[3], last[3];
    GB_UNROLLED
    for (int line = 0; line < 3; line++) {
        next[line] = from_further(lines[line], direction, 1);
        last[line] = from_further(lines[line], direction, 2);
    }
    GB_UNROLLED
    for (int line = 0; line < 3; line++) {
        int one = (line + 1) % 3, other = (line + 2) % 3;
        lines[line] &= (next[one] & last[other]) | (next[other] & last[one]);
    }
}

// A triad has three cells, so three digits confined to it shut out the rest. Returns faults.
GB_INLINE box_sets fill_triads(box_sets lines[3]) {
    box_sets spread = in_several(lines), faults = {0};
    GB_UNROLLED
    for (int line = 0; line < 3; line++) {
        box_sets beyond_two = without_lowest(without_lowest(without(lines[line], spread)));
        lines[line] = without(lines[line], without(spread, where_empty(beyond_two)));
        faults |= without_lowest(beyond_two);
    }
    return faults;
}

// Returns faults, as the next one does.
GB_INLINE box_sets place_hidden_singles(grid *board, const triads *open) {
    box_sets some = {0}, several = {0};
    GB_UNROLLED
    for (int cell = 0; cell < 9; cell++) {
        board->cells[cell] &= open->lines[ROWS][cell / 3] & open->lines[COLUMNS][cell % 3];
        several |= some & board->cells[cell];
        some |= board->cells[cell];
    }
    GB_UNROLLED
    for (int cell = 0; cell < 9; cell++) {
        box_sets hidden = without(board->cells[cell], several);
        board->cells[cell] = hidden | (board->cells[cell] & where_empty(hidden));
    }
    return without(EVERY_DIGIT, some);
}

GB_INLINE box_sets place_naked_singles(grid *board) {
    box_sets singles[9], placed = {0}, faults = {0};
    GB_UNROLLED
    for (int cell = 0; cell < 9; cell++) {
        singles[cell] = board->cells[cell] & where_empty(without_lowest(board->cells[cell]));
        faults |= (placed & singles[cell]) | where_empty(board->cells[cell]);
        placed |= singles[cell];
    }
    GB_UNROLLED
    for (int cell = 0; cell < 9; cell++)
        board->cells[cell] = singles[cell] | without(board->cells[cell], placed);
    return faults & EVERY_DIGIT;
}

GB_INLINE bool triads_differ(const triads *some, const triads *others) {
    box_sets difference = {0};
    GB_UNROLLED
    for (int i = 0; i < DIRECTIONS * 3; i++)
        difference |= some->lines[i / 3][i % 3] ^ others->lines[i / 3][i % 3];
    return any_digit(difference);
}

// Deduces to a standstill, and leaves the triads in `open`. False on a contradiction. Every
// placement narrows some triad, so there is nothing more to find once the singles narrow none.
GB_INLINE bool deduce(grid *board, triads *open) {
    *open = triads_of(board);
    triads locked;
    do {
        locked = *open;
        lock_candidates(locked.lines[ROWS], ROWS);
        lock_candidates(locked.lines[COLUMNS], COLUMNS);
        triads allowed = locked;
        box_sets faults = fill_triads(allowed.lines[ROWS]) | fill_triads(allowed.lines[COLUMNS]);
        faults |= place_hidden_singles(board, &allowed);
        faults |= place_naked_singles(board);
        if (any_digit(faults))
            return false;
        *open = triads_of(board);
    } while (triads_differ(open, &locked));
    return true;
}
