// A puzzle in one piece of text: a line, a table cell or a JSON string.
#pragma once

#include "corpus/formats/notes.h"

// Takes a grid with its fields, a game ID or native JSON.
bool gb_read_puzzle_text(gb_span text, gb_sketch *sketch);
bool gb_looks_like_puzzle(gb_span text); // good or bad

// Notes the labels and fields on either side of the puzzle at `place`.
bool gb_note_surroundings(gb_span text, gb_span place, gb_sketch *sketch);
