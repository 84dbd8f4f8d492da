#include "metrics/simulation/worksheet.h"

#include <string.h>

#include "core/candidates.h"

static bool is_one_bit(uint64_t bits) {
    return (bits & (bits - 1)) == 0;
}

static void note_single(gb_worksheet *sheet, int cell, int digit) {
    if (sheet->forced[cell])
        return;
    sheet->forced[cell] = (uint8_t)digit;
    sheet->singles[sheet->single_count++] = (gb_cell)cell;
}

static inline void review_cell(gb_worksheet *sheet, int cell) {
    gb_digits left = sheet->candidates[cell];
    if (!is_one_bit(left))
        return;
    if (left)
        note_single(sheet, cell, gb_lowest_digit(left));
    else
        sheet->broken = true;
}

static inline void review_places(gb_worksheet *sheet, int house, int digit, uint64_t left) {
    if (!is_one_bit(left))
        return;
    if (left)
        note_single(sheet, gb_house_cells(sheet->shape, house)[__builtin_ctzll(left)], digit);
    else
        sheet->broken = true;
}

static inline void vacate(gb_worksheet *sheet, int cell, int digit) {
    const gb_worksheet_seats *of_cell = &sheet->seats[cell];
    for (int i = 0; i < of_cell->count; i++) {
        gb_worksheet_seat seat = of_cell->seats[i];
        uint64_t *places = &sheet->places[seat.house * sheet->shape->side + digit - 1];
        if (*places) {
            *places &= ~((uint64_t)1 << seat.position);
            review_places(sheet, seat.house, digit, *places);
        }
    }
}

void gb_worksheet_place(gb_worksheet *sheet, int cell, int digit) {
    const gb_worksheet_seats *of_cell = &sheet->seats[cell];
    gb_digits bit = gb_digit_bit(digit), others = sheet->candidates[cell] & ~bit;
    uint64_t rivals[GB_MAX_CELL_HOUSES];
    sheet->candidates[cell] = 0;
    sheet->forced[cell] = (uint8_t)digit;
    sheet->empty_count--;
    for (int i = 0; i < of_cell->count; i++) {
        uint64_t *places = &sheet->places[of_cell->seats[i].house * sheet->shape->side + digit - 1];
        rivals[i] = *places;
        *places = 0;
    }
    for (; others; others &= others - 1)
        vacate(sheet, cell, gb_lowest_digit(others));
    for (int i = 0; i < of_cell->count; i++) {
        const gb_cell *cells = gb_house_cells(sheet->shape, of_cell->seats[i].house);
        for (uint64_t rest = rivals[i]; rest; rest &= rest - 1) {
            int peer = cells[__builtin_ctzll(rest)];
            if (sheet->candidates[peer] & bit) {
                sheet->candidates[peer] &= ~bit;
                review_cell(sheet, peer);
                vacate(sheet, peer, digit);
            }
        }
    }
}

void gb_worksheet_play(gb_worksheet *sheet, int single) {
    int cell = sheet->singles[single];
    sheet->singles[single] = sheet->singles[--sheet->single_count];
    gb_worksheet_place(sheet, cell, sheet->forced[cell]);
}

static bool allocate(gb_worksheet *sheet, gb_arena *arena) {
    size_t cells = (size_t)sheet->shape->cell_count;
    size_t groups = (size_t)(sheet->shape->house_count * sheet->shape->side);
    sheet->size = (cells + groups) * sizeof(uint64_t) + cells * (sizeof(gb_cell) + 1);
    sheet->candidates = gb_arena_zeroed(arena, 1, sheet->size);
    if (!sheet->candidates)
        return false;
    sheet->places = sheet->candidates + cells;
    sheet->singles = (gb_cell *)(sheet->places + groups);
    sheet->forced = (uint8_t *)(sheet->singles + cells);
    return true;
}

static const gb_worksheet_seats *find_seats(gb_arena *arena, const gb_shape *shape) {
    gb_worksheet_seats *seats = gb_arena_zeroed(arena, (size_t)shape->cell_count, sizeof *seats);
    for (int house = 0; seats && house < shape->house_count; house++) {
        for (int position = 0; position < shape->side; position++) {
            gb_worksheet_seats *of_cell = &seats[gb_house_cells(shape, house)[position]];
            of_cell->seats[of_cell->count++] =
                (gb_worksheet_seat){(uint8_t)house, (uint8_t)position};
        }
    }
    return seats;
}

static void find_places(gb_worksheet *sheet, int house) {
    int side = sheet->shape->side;
    uint64_t *places = &sheet->places[house * side];
    const gb_cell *cells = gb_house_cells(sheet->shape, house);
    for (int position = 0; position < side; position++)
        for (gb_digits rest = sheet->candidates[cells[position]]; rest; rest &= rest - 1)
            places[gb_lowest_digit(rest) - 1] |= (uint64_t)1 << position;
    for (int digit = 1; digit <= side; digit++)
        if (places[digit - 1])
            review_places(sheet, house, digit, places[digit - 1]);
}

bool gb_worksheet_create(gb_worksheet *sheet, gb_arena *arena, const gb_puzzle *puzzle) {
    const gb_shape *shape = puzzle->shape;
    *sheet = (gb_worksheet){.shape = shape, .seats = find_seats(arena, shape)};
    if (!sheet->seats || !allocate(sheet, arena))
        return false;
    gb_puzzle_candidates(puzzle, sheet->candidates);
    for (int cell = 0; cell < shape->cell_count; cell++) {
        if (puzzle->givens[cell]) {
            sheet->candidates[cell] = 0;
        } else {
            sheet->empty_count++;
            review_cell(sheet, cell);
        }
    }
    for (int house = 0; house < shape->house_count; house++)
        find_places(sheet, house);
    return true;
}

bool gb_worksheet_clone(gb_worksheet *sheet, gb_arena *arena, const gb_worksheet *original) {
    *sheet = *original;
    if (!allocate(sheet, arena))
        return false;
    gb_worksheet_copy(sheet, original);
    return true;
}

void gb_worksheet_copy(gb_worksheet *to, const gb_worksheet *from) {
    to->empty_count = from->empty_count;
    to->single_count = from->single_count;
    to->broken = from->broken;
    memcpy(to->candidates, from->candidates, from->size);
}

static bool is_box(const gb_shape *shape, int house) {
    return gb_has_boxes(&shape->layout) && house >= 2 * shape->side && house < 3 * shape->side;
}

unsigned gb_worksheet_single_kinds(const gb_worksheet *sheet, int cell) {
    unsigned kinds = is_one_bit(sheet->candidates[cell]) ? GB_SINGLE_NAKED : 0;
    const gb_worksheet_seats *of_cell = &sheet->seats[cell];
    for (int i = 0; i < of_cell->count; i++) {
        int house = of_cell->seats[i].house;
        if (is_one_bit(gb_worksheet_places(sheet, house, sheet->forced[cell])))
            kinds |= is_box(sheet->shape, house) ? GB_SINGLE_IN_BOX : GB_SINGLE_IN_LINE;
    }
    return kinds;
}
