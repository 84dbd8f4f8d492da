#include "solvers/sliced/node.h"

#include <string.h>

#include "core/lanes.h"

enum { CELL_BITS = 7 }; // nine cell numbers fit a word

static const uint64_t every_route = ((uint64_t)1 << DIGITS * ROUTES) - 1;

static unsigned routes_through(int box, int line) {
    return 1U << triad_routes[box][line][0] | 1U << triad_routes[box][line][1];
}

// A band across supplies the rows of its three boxes, and a band down the columns.
static uint64_t share_of_cells(int band, int box, int line) {
    bool down = band >= FIRST_DOWN_BAND;
    int grid_box = down ? box * 3 + band % 3 : band * 3 + box;
    int grid_line = band % 3 * 3 + line;
    return (uint64_t)(down ? grid_line : grid_line * 9) << grid_box * CELL_BITS;
}

// The open routes through one triad, as near to half of them as can be. That is never more than
// two, which bounds the depth of the stacks.
static uint8_t first_branch(unsigned open) {
    unsigned best = 0;
    for (int triad = 0; triad < 9; triad++) {
        unsigned part = open & routes_through(triad / 3, triad % 3);
        if (part != open && __builtin_popcount(part) > __builtin_popcount(best))
            best = part;
    }
    return (uint8_t)best;
}

void gb_node_tables_fill(gb_node_tables *tables) {
    memset(tables, 0, sizeof *tables);
    for (int triad = 0; triad < 9; triad++) {
        int box = triad / 3, line = triad % 3;
        uint64_t closed = ALL_ROUTES & ~routes_through(box, line);
        tables->given[box][line][0] = every_route;
        for (int digit = 0; digit < DIGITS; digit++)
            tables->given[box][line][digit + 1] = every_route & ~(closed << digit * ROUTES);
        for (int band = 0; band < BANDS; band++)
            for (int i = 0; i < 2; i++)
                tables->cells[band][1 << triad_routes[box][line][i]] +=
                    share_of_cells(band, box, line);
    }
    for (unsigned open = 0; open <= ALL_ROUTES; open++)
        tables->first_branch[open] = first_branch(open);
}

void gb_node_load(const gb_node_tables *tables, const uint8_t *givens, uint64_t *words,
                  size_t stride) {
    uint64_t down[3] = {every_route, every_route, every_route};
    for (size_t band = 0; band < 3; band++, givens += 27) {
        uint64_t across = every_route;
        GB_UNROLLED
        for (int cell = 0; cell < 27; cell++) {
            int row = cell / 9, column = cell % 9;
            across &= tables->given[column / 3][row][givens[cell]];
            down[column / 3] &= tables->given[band][column % 3][givens[cell]];
        }
        words[band * stride] = across;
    }
    for (size_t band = 0; band < 3; band++)
        words[(FIRST_DOWN_BAND + band) * stride] = down[band];
}

void gb_node_load_marks(const gb_digits *marks, uint64_t *words, size_t stride) {
    const gb_cell *cells_by_box = gb_house_cells(&gb_classic_shape, 18);
    if (!marks) {
        for (size_t word = 0; word < MARK_WORDS; word++)
            words[word * stride] = UINT64_MAX;
        return;
    }
    uint64_t packed = 0;
#pragma GCC unroll 81
    for (int i = 0; i < 81; i++) {
        int shift = i * DIGITS % 64;
        gb_digits allowed = marks[cells_by_box[i]];
        packed |= allowed << shift;
        if (shift + DIGITS >= 64) {
            *words = packed;
            words += stride;
            packed = allowed >> (64 - shift);
        }
    }
    *words = packed;
}

void gb_node_solution(const gb_node_tables *tables, const uint64_t *words, size_t stride,
                      uint8_t *solution) {
    uint64_t bands[BANDS];
    GB_UNROLLED
    for (size_t band = 0; band < BANDS; band++)
        bands[band] = words[band * stride];
    for (int digit = 1; digit <= DIGITS; digit++) {
        uint64_t cells = 0;
        GB_UNROLLED
        for (int band = 0; band < BANDS; band++) {
            cells += tables->cells[band][bands[band] & ALL_ROUTES];
            bands[band] >>= ROUTES;
        }
        GB_UNROLLED
        for (int box = 0; box < 9; box++)
            solution[cells >> box * CELL_BITS & ((1 << CELL_BITS) - 1)] = (uint8_t)digit;
    }
}
