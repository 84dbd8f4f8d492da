// A group with one member left.
#include "metrics/techniques/finders.h"

enum { FULL_HOUSE = 10, IN_BOX = 12, IN_LINE = 15, NAKED = 23 };

void gb_find_full_house(gb_scan *scan, int unused) {
    (void)unused;
    const gb_board *board = scan->board;
    for (int i = 0; i < board->geometry->house_count; i++) {
        int house = board->geometry->scan_order[i];
        if (board->house_spaces[house] != 1)
            continue;
        const gb_cell *cell = gb_house_cells(board->geometry->shape, house);
        while (board->digits[*cell])
            cell++;
        int digit = gb_lowest_digit(gb_candidates(board, *cell));
        gb_scan_place(scan, *cell, digit);
        gb_scan_base(scan, gb_place_group(board, house, digit));
        gb_scan_say(scan, "{cell} is the last empty cell of {house}", *cell, house);
        if (gb_scan_submit(scan, FULL_HOUSE))
            return;
    }
}

void gb_find_hidden_single(gb_scan *scan, int unused) {
    (void)unused;
    const gb_board *board = scan->board;
    const gb_geometry *geometry = board->geometry;
    for (int i = 0; i < geometry->house_count; i++) {
        int house = geometry->scan_order[i];
        if (board->house_spaces[house] == 0)
            continue;
        const uint64_t *places = &board->groups[gb_place_group(board, house, 1)];
        for (int digit = 1; digit <= board->side; digit++) {
            if (!gb_one_bit(places[digit - 1]))
                continue;
            gb_scan_place(scan, gb_cell_at(geometry, house, gb_first_bit(places[digit - 1])),
                          digit);
            gb_scan_base(scan, gb_place_group(board, house, digit));
            gb_scan_say(scan, "{digit} has one place in {house}", digit, house);
            if (gb_scan_submit(scan,
                               gb_kind_of_house(geometry, house) == GB_BOX ? IN_BOX : IN_LINE))
                return;
        }
    }
}

void gb_find_naked_single(gb_scan *scan, int unused) {
    (void)unused;
    for (int cell = 0; cell < scan->board->cell_count; cell++) {
        gb_digits digits = gb_candidates(scan->board, cell);
        if (!gb_one_bit(digits))
            continue;
        gb_scan_place(scan, cell, gb_lowest_digit(digits));
        gb_scan_base(scan, cell);
        gb_scan_say(scan, "{cell} has one candidate", cell);
        if (gb_scan_submit(scan, NAKED))
            return;
    }
}
