// Deductions, one box at a time. A box update unpacks the routes into the box's 81 candidates,
// finds its singles and full triads, and closes the routes that they rule out. No step branches on
// data.
#pragma once

#include "solvers/sliced/slices.h"

typedef struct box_work {
    gb_lanes cells[DIGITS][9]; // the candidates
    triads open[DIGITS];
    gb_lanes spread[DIGITS][DIRECTIONS]; // the digit has several rows; several columns
    gb_lanes not_naked[9];               // the cell is taken, or has several digits
    triads full;                         // three digits are confined to the triad
} box_work;

typedef struct findings {
    gb_lanes dead, placed;
} findings;

// The `with_` arguments below are constants wherever these functions are inlined.

GB_INLINE void recall_placed_digits(slices *state, int box) {
    box_state *known = &state->boxes[box];
    gb_lanes taken[9] = {0};
    for (int digit = 0; digit < DIGITS; digit++) {
        triads open = open_triads(state, box, digit);
        known->unplaced[digit] = has_several_cells(&open);
        GB_UNROLLED
        for (int row = 0; row < 3; row++)
            open.lines[ROWS][row] = gb_and_not(open.lines[ROWS][row], known->unplaced[digit]);
        GB_UNROLLED
        for (int cell = 0; cell < 9; cell++)
            taken[cell] |= crossing(&open, cell);
    }
    GB_UNROLLED
    for (int cell = 0; cell < 9; cell++)
        known->taken[cell] = taken[cell];
}

// A digit with one cell left takes it at once, so the digits after it already see that.
GB_INLINE void place_hidden_singles(slices *state, int box, box_work *restrict work,
                                    findings *found, bool with_marks, bool with_triads) {
    box_state *known = &state->boxes[box];
    for (int digit = 0; digit < DIGITS; digit++) {
        triads open = open_triads(state, box, digit);
        gb_lanes cells[9], was_unplaced = known->unplaced[digit];
        GB_UNROLLED
        for (int cell = 0; cell < 9; cell++) {
            cells[cell] = gb_and_not(crossing(&open, cell), known->taken[cell] & was_unplaced);
            if (with_marks)
                cells[cell] &= marked(state, box, cell, digit);
            work->cells[digit][cell] = cells[cell];
        }
        open = triads_of(cells);
        gb_lanes unplaced = GB_NO_LANES;
        GB_UNROLLED
        for (int direction = 0; direction < DIRECTIONS; direction++) {
            GB_UNROLLED
            for (int line = 0; line < 3; line++)
                work->open[digit].lines[direction][line] = open.lines[direction][line];
            gb_lanes spread = two_of_three(open.lines[direction]);
            if (with_triads)
                work->spread[digit][direction] = spread;
            unplaced |= spread;
        }
        GB_UNROLLED
        for (int cell = 0; cell < 9; cell++)
            known->taken[cell] |= gb_and_not(cells[cell], unplaced);
        known->unplaced[digit] = unplaced;
        found->placed |= gb_and_not(was_unplaced, unplaced);
    }
}

GB_INLINE void find_naked_singles(const box_state *known, box_work *restrict work,
                                  findings *found) {
    gb_lanes alive = GB_ALL_LANES, none_naked = GB_ALL_LANES;
    for (int cell = 0; cell < 9; cell++) {
        gb_tally digits = {.some = work->cells[0][cell], .several = known->taken[cell]};
        GB_UNROLLED
        for (int digit = 1; digit < DIGITS; digit++)
            gb_tally_add(&digits, work->cells[digit][cell]);
        work->not_naked[cell] = digits.several;
        alive &= digits.some;
        none_naked &= digits.several;
    }
    found->dead |= ~alive;
    found->placed |= ~none_naked;
}

// A triad has three cells: three digits confined to it fill it, and four are a contradiction.
GB_INLINE void find_full_triads(box_work *work, int direction, findings *found) {
    for (int line = 0; line < 3; line++) {
        gb_lanes confined[DIGITS], ones[3], twos[3];
        GB_UNROLLED
        for (int digit = 0; digit < DIGITS; digit++)
            confined[digit] = gb_and_not(work->open[digit].lines[direction][line],
                                         work->spread[digit][direction]);
        GB_UNROLLED
        for (int i = 0; i < 3; i++) {
            bit_sum sum = add_three(confined[3 * i], confined[3 * i + 1], confined[3 * i + 2]);
            ones[i] = sum.ones;
            twos[i] = sum.twos;
        }
        bit_sum low = add_three(ones[0], ones[1], ones[2]);
        gb_tally pairs = {.some = low.twos};
        GB_UNROLLED
        for (int i = 0; i < 3; i++)
            gb_tally_add(&pairs, twos[i]);
        work->full.lines[direction][line] = low.ones & pairs.some;
        found->dead |= pairs.several;
    }
}

GB_INLINE void close_routes(slices *state, int box, const box_work *restrict work,
                            bool with_triads) {
    for (int digit = 0; digit < DIGITS; digit++) {
        gb_lanes naked_cells[9];
        GB_UNROLLED
        for (int cell = 0; cell < 9; cell++)
            naked_cells[cell] = gb_and_not(work->cells[digit][cell], work->not_naked[cell]);
        triads naked = triads_of(naked_cells), kept;
        GB_UNROLLED
        for (int i = 0; i < DIRECTIONS * 3; i++) {
            int direction = i / 3, line = i % 3;
            const gb_lanes *claimed = naked.lines[direction];
            gb_lanes barred = claimed[(line + 1) % 3] | claimed[(line + 2) % 3];
            if (with_triads)
                barred |= work->full.lines[direction][line] & work->spread[digit][direction];
            kept.lines[direction][line] =
                gb_and_not(work->open[digit].lines[direction][line], barred);
        }
        keep_triads(state, box, digit, &kept);
    }
}

// A digit left with no cell is not noticed here: it loses its routes, which `survey` sees.
GB_INLINE findings update_box(slices *state, int box, bool with_marks, bool with_triads) {
    box_work work;
    findings found = {0};
    place_hidden_singles(state, box, &work, &found, with_marks, with_triads);
    find_naked_singles(&state->boxes[box], &work, &found);
    if (with_triads) {
        find_full_triads(&work, ROWS, &found);
        find_full_triads(&work, COLUMNS, &found);
    }
    close_routes(state, box, &work, with_triads);
    return found;
}

// For lanes where every digit has one route in each band: whether the digits fill the grid.
GB_INLINE gb_lanes fills_every_cell(slices *state, bool with_marks) {
    gb_lanes filled = GB_ALL_LANES;
    for (int box = 0; box < 9; box++) {
        gb_lanes cells[9] = {0};
        for (int digit = 0; digit < DIGITS; digit++) {
            triads open = open_triads(state, box, digit);
            GB_UNROLLED
            for (int cell = 0; cell < 9; cell++)
                cells[cell] |= crossing(&open, cell) &
                               (with_marks ? marked(state, box, cell, digit) : GB_ALL_LANES);
        }
        GB_UNROLLED
        for (int cell = 0; cell < 9; cell++)
            filled &= cells[cell];
    }
    return filled;
}
