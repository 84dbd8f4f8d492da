// A node of the search, as six words.
//
// A band is three boxes in a line: bands 0-2 run across and 3-5 down. Within a band a digit takes
// one line (row or column) in each box, and no line twice, so it has six possible routes:
//
//        route 0   route 1   route 2   route 3   route 4   route 5
//        # . .     # . .     . # .     . . #     . # .     . . #     one column a box,
//        . # .     . . #     # . .     # . .     . . #     . # .     one row a line;
//        . . #     . # .     . . #     . # .     # . .     # . .     a crossing is a triad
//
// A node records which routes are still open. One route across and one down fix a digit's cell in
// the box where they meet, so these 324 bits say all that 729 candidates would.
//
//     bit  63      56 55 54 53        48       11         6 5          0
//         |  choice  |     | digit 9     | ... | digit 2    | digit 1    |
//                                                             routes 5..0
#pragma once

#include "core/puzzle.h"

enum {
    BANDS = 6,
    FIRST_DOWN_BAND = 3,
    DIGITS = 9,
    ROUTES = 6,
    ALL_ROUTES = (1 << ROUTES) - 1,
    CHOICE_SHIFT = 56, // in band 0 only: the band to branch on, then the digit
    CHOICE_BAND_BITS = 3,
    CHOICE_DIGIT_BITS = 4,
    MARK_WORDS = 12, // pencilmarks: 729 bits, ordered by box, cell and digit
};

#define EVERY_ROUTE (((uint64_t)1 << DIGITS * ROUTES) - 1) // of every digit in a band

// The two routes through each triad, by box and line.
static const int triad_routes[3][3][2] = {
    {{0, 1}, {2, 3}, {4, 5}},
    {{2, 4}, {0, 5}, {1, 3}},
    {{3, 5}, {1, 4}, {0, 2}},
};

// The set of the four others.
static inline unsigned routes_missing(int box, int line) {
    return ALL_ROUTES ^ 1U << triad_routes[box][line][0] ^ 1U << triad_routes[box][line][1];
}

typedef struct gb_node_tables {
    uint64_t given[3][3][DIGITS + 1];     // by box, line and digit: what a given leaves of its band
    uint8_t first_branch[ALL_ROUTES + 1]; // which of several open routes to search first
} gb_node_tables;

void gb_node_tables_fill(gb_node_tables *tables);

// A node's words lie `stride` apart, as they do in a frame.
typedef void gb_node_loader(const gb_node_tables *tables, const uint8_t *givens, uint64_t *words,
                            size_t stride);
gb_node_loader gb_node_load, gb_node_load_avx2;
void gb_node_load_marks(const gb_digits *marks, uint64_t *words, size_t stride); // NULL allows all
