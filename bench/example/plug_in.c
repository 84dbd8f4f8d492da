// A small solver to copy and make your own. It needs nothing from gridbench:
//
//     cc -O2 -shared -fPIC bench/example/plug_in.c -o example.so
//     gridbench bench --solver lib:path=example.so --solver bitmask @famous
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

enum { SIDE = 9, CELLS = 81, ALL_DIGITS = 0x1ff };

// `puzzle` is 81 characters, with '.' for an empty cell. Stop at `limit` solutions, write the first
// as 81 digits, and return how many there were. `config` is yours to define.
size_t solve(const char *puzzle, size_t limit, uint32_t config, char *solution, size_t *guesses);

typedef struct search {
    char grid[CELLS];
    unsigned rows[SIDE], columns[SIDE], boxes[SIDE]; // the digits used, a bit each
    size_t limit, count, guesses;
    char *solution;
} search;

static int box_of(int cell) {
    return cell / 27 * 3 + cell % SIDE / 3;
}

static unsigned candidates(const search *state, int cell) {
    return ALL_DIGITS &
           ~(state->rows[cell / SIDE] | state->columns[cell % SIDE] | state->boxes[box_of(cell)]);
}

static void toggle(search *state, int cell, unsigned digit_bit) {
    state->rows[cell / SIDE] ^= digit_bit;
    state->columns[cell % SIDE] ^= digit_bit;
    state->boxes[box_of(cell)] ^= digit_bit;
}

// The empty cell with the fewest candidates, or -1 if the grid is full.
static int tightest_cell(const search *state) {
    int best = -1, fewest = SIDE + 1;
    for (int cell = 0; cell < CELLS && fewest > 1; cell++) {
        int count = state->grid[cell] == '.' ? __builtin_popcount(candidates(state, cell)) : fewest;
        if (count < fewest) {
            best = cell;
            fewest = count;
        }
    }
    return best;
}

static void fill(search *state) {
    int cell = tightest_cell(state);
    if (cell < 0) {
        if (state->count++ == 0)
            memcpy(state->solution, state->grid, CELLS);
        return;
    }
    for (unsigned left = candidates(state, cell); left && state->count < state->limit;) {
        unsigned digit_bit = left & -left;
        left ^= digit_bit;
        state->guesses += left != 0;
        state->grid[cell] = (char)('1' + __builtin_ctz(digit_bit));
        toggle(state, cell, digit_bit);
        fill(state);
        toggle(state, cell, digit_bit);
    }
    state->grid[cell] = '.';
}

static bool place_givens(search *state, const char *puzzle) {
    memcpy(state->grid, puzzle, CELLS);
    for (int cell = 0; cell < CELLS; cell++) {
        unsigned digit_bit = puzzle[cell] == '.' ? 0 : 1U << (puzzle[cell] - '1');
        if (digit_bit & ~candidates(state, cell))
            return false;
        toggle(state, cell, digit_bit);
    }
    return true;
}

size_t solve(const char *puzzle, size_t limit, uint32_t config, char *solution, size_t *guesses) {
    (void)config;
    search state = {.limit = limit, .solution = solution};
    if (place_givens(&state, puzzle))
        fill(&state);
    *guesses = state.guesses;
    return state.count;
}
