// Pelánek's model of a person ("Difficulty Rating of Sudoku Puzzles", arXiv:1403.7373). It plays
// singles while there are any. When stuck, it fills the cell whose wrong candidates are quickest to
// refute by playing singles at random.
//
// The paper leaves open what happens when singles cannot refute all the wrong candidates of any
// cell. Here the refutations may then split: each picks a cell with the fewest candidates and
// refutes them all in turn, paying one step for each. This always ends, with a finite score.
#pragma once

#include "metrics/metric.h"
#include "metrics/simulation/worksheet.h"

typedef struct gb_player {
    gb_subject *subject;
    gb_worksheet start, sheet;
    gb_worksheet *imagined; // by depth of refutation
    int imagined_count;
    bool may_split, out_of_memory;
} gb_player;

typedef struct gb_breakthrough {
    int cell;
    double steps; // played to refute its wrong candidates
    bool split;
} gb_breakthrough;

bool gb_player_create(gb_player *player, gb_subject *subject); // false when memory runs out

// Sets the sheet back to the givens. False when the budget is spent.
bool gb_player_restart(gb_player *player);

// Fills one cell of a sheet that has no singles. False when the budget or memory runs out.
bool gb_player_break_through(gb_player *player, gb_breakthrough *breakthrough);
