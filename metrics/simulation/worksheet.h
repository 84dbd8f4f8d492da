// A grid as a person without pencilmarks has it: the placed digits, the candidates that they
// leave, and the cells that a naked or hidden single could fill next.
#pragma once

#include "core/puzzle.h"

typedef struct gb_worksheet_seat { // a cell's place in one of its houses
    uint8_t house, position;
} gb_worksheet_seat;

typedef struct gb_worksheet_seats {
    uint8_t count;
    gb_worksheet_seat seats[GB_MAX_CELL_HOUSES];
} gb_worksheet_seats;

typedef struct gb_worksheet {
    const gb_shape *shape;
    const gb_worksheet_seats *seats; // by cell; shared with its copies
    int empty_count, single_count;
    bool broken; // a cell has no candidate, or a digit no place in a house

    size_t size;           // of the one block that holds the arrays below
    gb_digits *candidates; // by cell; none once it is filled
    uint64_t *places;      // by house, then digit: the positions open to it; none once placed
    gb_cell *singles;      // distinct cells
    uint8_t *forced;       // by cell: the digit of its single, or 0
} gb_worksheet;

// Both fail only when memory runs out.
bool gb_worksheet_create(gb_worksheet *sheet, gb_arena *arena, const gb_puzzle *puzzle);
bool gb_worksheet_clone(gb_worksheet *sheet, gb_arena *arena, const gb_worksheet *original);

void gb_worksheet_copy(gb_worksheet *to, const gb_worksheet *from);
void gb_worksheet_place(gb_worksheet *sheet, int cell,
                        int digit);                      // only while there are no singles
void gb_worksheet_play(gb_worksheet *sheet, int single); // an index into `singles`

static inline uint64_t gb_worksheet_places(const gb_worksheet *sheet, int house, int digit) {
    return sheet->places[house * sheet->shape->side + digit - 1];
}

typedef enum gb_single_kind {
    GB_SINGLE_NAKED = 1 << 0,
    GB_SINGLE_IN_LINE = 1 << 1, // hidden in a row, a column or a diagonal
    GB_SINGLE_IN_BOX = 1 << 2,  // or in a jigsaw's region
} gb_single_kind;

unsigned gb_worksheet_single_kinds(const gb_worksheet *sheet,
                                   int cell); // all that apply to the cell
