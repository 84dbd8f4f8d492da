#include "metrics/analyser/board.h"

#include "core/candidates.h"

static void fill_groups(gb_board *board) {
    gb_puzzle_candidates(board->puzzle, board->groups);
    for (int cell = 0; cell < board->cell_count; cell++) {
        if (board->digits[cell]) {
            board->groups[cell] = 0;
            continue;
        }
        board->empty_count++;
        const gb_seats *seats = &board->geometry->seats[cell];
        for (int i = 0; i < seats->count; i++) {
            gb_seat seat = seats->in[i];
            uint64_t *places = &board->groups[gb_place_group(board, seat.house, 1)];
            board->house_spaces[seat.house]++;
            for (gb_digits digits = board->groups[cell]; digits;)
                places[gb_take_bit(&digits)] |= gb_bit(seat.position);
        }
    }
}

bool gb_board_create(gb_board *board, gb_arena *arena, const gb_puzzle *puzzle,
                     const gb_geometry *geometry) {
    const gb_shape *shape = puzzle->shape;
    int group_count = shape->cell_count + shape->house_count * shape->side;
    *board = (gb_board){
        .puzzle = puzzle,
        .geometry = geometry ? geometry : gb_geometry_create(arena, shape),
        .side = shape->side,
        .cell_count = shape->cell_count,
        .group_count = group_count,
        .digits = gb_arena_copy(arena, puzzle->givens, (size_t)shape->cell_count),
        .groups = gb_arena_zeroed(arena, (size_t)group_count, sizeof *board->groups),
        .house_spaces = gb_arena_zeroed(arena, (size_t)shape->house_count, 1),
    };
    if (!board->geometry || !board->digits || !board->groups || !board->house_spaces)
        return false;
    fill_groups(board);
    return true;
}

void gb_remove_candidate(gb_board *board, gb_candidate candidate) {
    const gb_seats *seats = &board->geometry->seats[candidate.cell];
    uint64_t houses = 0;
    board->groups[candidate.cell] &= ~gb_digit_bit(candidate.digit);
    for (const gb_seat *seat = seats->in; seat < seats->in + seats->count; seat++) {
        board->groups[gb_place_group(board, seat->house, candidate.digit)] &=
            ~gb_bit(seat->position);
        houses |= gb_house_bit(seat->house);
    }
    gb_set_add(&board->touched.cells, candidate.cell % GB_MAX_SET_CELLS);
    board->touched.houses |= houses;
    board->touched.digits |= gb_digit_bit(candidate.digit);
}

static bool cage_holds(const gb_cage *cage, int cell) {
    for (int i = 0; i < cage->size; i++)
        if (cage->cells[i] == cell)
            return true;
    return false;
}

static void remove_from_cage(gb_board *board, gb_candidate placed) {
    for (int index = 0; index < board->puzzle->cage_count; index++) {
        const gb_cage *cage = &board->puzzle->cages[index];
        if (cage->distinct && cage_holds(cage, placed.cell))
            for (int i = 0; i < cage->size; i++)
                gb_remove_candidate(board, (gb_candidate){cage->cells[i], placed.digit});
    }
}

void gb_place_digit(gb_board *board, gb_candidate candidate) {
    for (gb_digits digits = gb_candidates(board, candidate.cell); digits;)
        gb_remove_candidate(board,
                            (gb_candidate){candidate.cell, (uint8_t)(gb_take_bit(&digits) + 1)});
    const gb_seats *seats = &board->geometry->seats[candidate.cell];
    for (int i = 0; i < seats->count; i++) {
        int house = seats->in[i].house;
        const gb_cell *cells = gb_house_cells(board->geometry->shape, house);
        for (uint64_t places = gb_places(board, house, candidate.digit); places;)
            gb_remove_candidate(board,
                                (gb_candidate){cells[gb_take_bit(&places)], candidate.digit});
        board->house_spaces[house]--;
    }
    remove_from_cage(board, candidate);
    board->digits[candidate.cell] = candidate.digit;
    board->empty_count--;
}

gb_candidate gb_group_member(const gb_board *board, int group, int bit) {
    int house = gb_group_house(board, group);
    if (house < 0)
        return (gb_candidate){(gb_cell)group, (uint8_t)(bit + 1)};
    return (gb_candidate){(gb_cell)gb_cell_at(board->geometry, house, bit),
                          (uint8_t)(group - gb_place_group(board, house, 1) + 1)};
}

gb_cell_set gb_cells_with_digit(const gb_board *board, int digit) {
    gb_cell_set cells = {0};
    for (int row = 0; row < board->side; row++)
        for (uint64_t columns = gb_places(board, row, digit); columns;)
            gb_set_add(&cells, row * board->side + gb_take_bit(&columns));
    return cells;
}

gb_cell_set gb_cells_with_few(const gb_board *board, int most) {
    gb_cell_set cells = {0};
    for (int cell = 0; cell < board->cell_count; cell++) {
        gb_digits digits = gb_candidates(board, cell);
        uint64_t few = gb_several_bits(digits) && gb_at_most_bits(digits, most);
        cells.words[cell >> 6] |= few << (cell & 63);
    }
    return cells;
}
