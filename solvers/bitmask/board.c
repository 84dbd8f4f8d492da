#include "solvers/bitmask/board.h"

#include <string.h>

#include "core/candidates.h"

static bool allocate(gb_mask_board *board, const gb_shape *shape) {
    gb_arena *arena = &board->arena;
    size_t side = (size_t)shape->side, cells = (size_t)shape->cell_count;
    size_t houses = (size_t)shape->house_count, items = cells + houses * side;
    board->side = shape->side;
    board->cell_count = shape->cell_count;
    board->item_count = (int)items;
    board->seats = gb_arena_zeroed(arena, cells, sizeof *board->seats);
    board->house_items = gb_arena_alloc(arena, houses * side * sizeof *board->house_items);
    board->overlaps = gb_arena_zeroed(arena, houses * houses, sizeof *board->overlaps);
    board->masks = gb_arena_alloc(arena, items * sizeof *board->masks);
    board->settled = gb_arena_alloc(arena, items * sizeof *board->settled);
    // An item is queued with one choice and again with none, and the queue is written one ahead.
    board->singles = gb_arena_alloc(arena, (2 * items + 1) * sizeof *board->singles);
    board->removed = gb_arena_alloc(arena, cells * side * sizeof *board->removed);
    board->placed = gb_arena_alloc(arena, cells * sizeof *board->placed);
    return board->seats && board->house_items && board->overlaps && board->masks &&
           board->settled && board->singles && board->removed && board->placed;
}

static void seat_house(gb_mask_board *board, int house) {
    const gb_shape *shape = board->shape;
    uint64_t *overlaps = board->overlaps + house * shape->house_count;
    int offset = house * shape->side;
    for (int i = 0; i < shape->side; i++) {
        int cell = shape->house_cells[offset + i];
        gb_bitmask_seats *seats = &board->seats[cell];
        uint64_t bit = (uint64_t)1 << i;
        seats->in[seats->count++] = (gb_bitmask_seat){bit, house, shape->cell_count + offset};
        board->house_items[offset + i] = (gb_house_item){(uint16_t)offset, (uint16_t)i};
        for (int k = 0; k < shape->cell_houses[cell].count; k++) {
            int other = shape->cell_houses[cell].houses[k];
            if (other != house) {
                board->houses_overlap |= overlaps[other] != 0;
                overlaps[other] |= bit;
            }
        }
    }
}

static bool adopt_shape(gb_mask_board *board, const gb_shape *shape) {
    if (board->shape && gb_shape_equal(board->shape, shape))
        return true;
    gb_arena_reset(&board->arena);
    board->shape =
        allocate(board, shape) ? gb_shape_create(&board->arena, &shape->layout, NULL) : NULL;
    board->houses_overlap = false;
    for (int house = 0; board->shape && house < shape->house_count; house++)
        seat_house(board, house);
    return board->shape != NULL;
}

// Queues the item if it has at most one choice left. That is hard to predict, hence no branch.
static inline void notice(gb_mask_board *board, int item, uint64_t mask) {
    board->singles[board->singles_count] = (uint16_t)item;
    board->singles_count += !gb_has_several(mask) & !board->settled[item];
    if (__builtin_expect(!mask, false))
        board->empty_item = item;
}

static inline void remove_candidate(gb_mask_board *board, int cell, int value) {
    const gb_bitmask_seats *seats = &board->seats[cell];
    gb_digits digit = (gb_digits)1 << value;
    uint64_t *masks = board->masks;
    board->removed[board->removed_count++] =
        (gb_bitmask_candidate){(uint16_t)cell, (uint16_t)value};
    notice(board, cell, masks[cell] ^= digit);
    for (const gb_bitmask_seat *seat = seats->in, *end = seat + seats->count; seat < end; seat++) {
        int item = seat->first_item + value;
        board->changed[seat->house] |= digit;
        notice(board, item, masks[item] ^= seat->bit);
    }
}

void gb_mask_remove(gb_mask_board *board, gb_bitmask_candidate candidate) {
    remove_candidate(board, candidate.cell, candidate.value);
}

bool gb_mask_restrict(gb_mask_board *board, int cell, gb_digits kept) {
    gb_digits lost = board->masks[cell] & ~kept;
    for (gb_digits rest = lost; rest; rest &= rest - 1)
        remove_candidate(board, cell, __builtin_ctzll(rest));
    return lost != 0;
}

bool gb_mask_confine(gb_mask_board *board, int house, int value, uint64_t kept_places) {
    const gb_cell *cells = gb_house_cells(board->shape, house);
    uint64_t lost = gb_mask_places(board, house)[value] & ~kept_places;
    for (uint64_t rest = lost; rest; rest &= rest - 1)
        remove_candidate(board, cells[__builtin_ctzll(rest)], value);
    return lost != 0;
}

static inline void set_settled(gb_mask_board *board, gb_bitmask_candidate candidate, bool settled) {
    const gb_bitmask_seats *seats = &board->seats[candidate.cell];
    board->settled[candidate.cell] = settled;
    for (int i = 0; i < seats->count; i++)
        board->settled[seats->in[i].first_item + candidate.value] = settled;
}

void gb_mask_place(gb_mask_board *board, gb_bitmask_candidate candidate) {
    const gb_bitmask_seats *seats = &board->seats[candidate.cell];
    gb_digits digit = (gb_digits)1 << candidate.value;
    board->placed[board->placed_count++] = candidate;
    set_settled(board, candidate, true);
    gb_mask_restrict(board, candidate.cell, digit);
    for (int i = 0; i < seats->count; i++)
        gb_mask_confine(board, seats->in[i].house, candidate.value, seats->in[i].bit);
    for (int i = 0; i < seats->count; i++)
        board->changed[seats->in[i].house] &= ~digit;
}

bool gb_mask_place_singles(gb_mask_board *board) {
    while (board->empty_item == GB_NO_ITEM && board->singles_done < board->singles_count) {
        int item = board->singles[board->singles_done++];
        bool wanted = item < board->cell_count ? board->deductions.naked : board->deductions.hidden;
        if (wanted && !board->settled[item])
            gb_mask_place(board,
                          gb_mask_candidate(board, item, __builtin_ctzll(board->masks[item])));
    }
    board->singles_done = board->singles_count = 0;
    return board->empty_item == GB_NO_ITEM;
}

// If a digit's places in the house all lie in a second house, it has no other place in that one.
static bool lock_digit(gb_mask_board *board, int house, int value) {
    int house_count = board->shape->house_count;
    uint64_t places = gb_mask_places(board, house)[value];
    if (!places)
        return false;
    const gb_bitmask_seats *seats =
        &board->seats[gb_house_cells(board->shape, house)[__builtin_ctzll(places)]];
    bool progress = false;
    for (int i = 0; i < seats->count; i++) {
        int other = seats->in[i].house;
        if (!(places & ~board->overlaps[house * house_count + other]))
            progress |=
                gb_mask_confine(board, other, value, board->overlaps[other * house_count + house]);
    }
    return progress;
}

bool gb_mask_lock_candidates(gb_mask_board *board) {
    if (!board->deductions.locked || !board->houses_overlap)
        return false;
    bool progress = false;
    for (int house = 0; house < board->shape->house_count && !board->singles_count; house++) {
        gb_digits digits = board->changed[house];
        board->changed[house] = 0;
        for (; digits; digits &= digits - 1)
            progress |= lock_digit(board, house, __builtin_ctzll(digits));
    }
    return progress;
}

static inline void add_places(gb_mask_board *board, int cell, int value) {
    const gb_bitmask_seats *seats = &board->seats[cell];
    for (const gb_bitmask_seat *seat = seats->in, *end = seat + seats->count; seat < end; seat++)
        board->masks[seat->first_item + value] |= seat->bit;
}

void gb_mask_undo(gb_mask_board *board, gb_mask_mark mark) {
    while (board->placed_count > mark.placed_count)
        set_settled(board, board->placed[--board->placed_count], false);
    while (board->removed_count > mark.removed_count) {
        gb_bitmask_candidate candidate = board->removed[--board->removed_count];
        board->masks[candidate.cell] |= (gb_digits)1 << candidate.value;
        add_places(board, candidate.cell, candidate.value);
    }
    memset(board->changed, 0, (size_t)board->shape->house_count * sizeof *board->changed);
    board->singles_done = board->singles_count = 0;
    board->empty_item = GB_NO_ITEM;
}

bool gb_mask_load(gb_mask_board *board, const gb_puzzle *puzzle) {
    if (!adopt_shape(board, puzzle->shape))
        return false;
    memset(board->masks, 0, (size_t)board->item_count * sizeof *board->masks);
    memset(board->settled, 0, (size_t)board->item_count * sizeof *board->settled);
    board->singles_done = board->singles_count = board->removed_count = board->placed_count = 0;
    board->empty_item = GB_NO_ITEM;
    for (int house = 0; house < board->shape->house_count; house++)
        board->changed[house] = gb_all_digits(board->side);

    gb_puzzle_candidates(puzzle, board->masks);
    for (int cell = 0; cell < board->cell_count; cell++)
        for (gb_digits digits = board->masks[cell]; digits; digits &= digits - 1)
            add_places(board, cell, __builtin_ctzll(digits));
    // A given that clashes with an earlier one has lost its only candidate by its turn.
    for (int cell = 0; cell < board->cell_count; cell++)
        if (puzzle->givens[cell] && board->masks[cell])
            gb_mask_place(board, (gb_bitmask_candidate){(uint16_t)cell,
                                                        (uint16_t)(puzzle->givens[cell] - 1)});
    board->singles_count = 0;
    for (int item = 0; item < board->item_count; item++)
        notice(board, item, board->masks[item]);
    return true;
}

void gb_mask_free(gb_mask_board *board) {
    gb_arena_free(&board->arena);
}
