// Help for someone in the middle of a puzzle: their mistakes first, and otherwise the next step.
#pragma once

#include "metrics/analyser/analyser.h"

typedef struct gb_player_grid {
    const gb_puzzle *puzzle;
    const uint8_t *solution; // NULL unless the puzzle has exactly one
    const uint8_t *entries;  // by cell, with or without the givens; 0 for none
    const gb_digits *marks;  // by cell, the player's pencilmarks; or NULL
    const char *symbols;
} gb_player_grid;

// Each adds its findings to `text`, parted by "; ", and returns their number. A conflict is an
// entry that overwrites a given or repeats a digit in a house. Mistakes need the solution: they are
// wrong entries, and pencilmarks that lack the right digit. No finding gives the right digit away.
int gb_list_conflicts(const gb_player_grid *grid, gb_text *text);
int gb_list_mistakes(const gb_player_grid *grid, gb_text *text);

// The puzzle with the entries as givens. False when memory runs out.
bool gb_player_grid_puzzle(const gb_player_grid *grid, gb_arena *arena, gb_puzzle *puzzle);

// Where to look for a step, without the step itself: "box 5", "digit 7 in row 2, row 8", "r1c2,
// r1c7". `board` is as it stands before the step.
void gb_text_add_whereabouts(gb_text *text, const gb_board *board, const gb_step *step,
                             const char *symbols);

// The empty cell with the fewest candidates, whose digit it helps most to reveal; or -1.
int gb_cell_to_reveal(const gb_board *board);
