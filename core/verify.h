// The verifier. It shares no code with any solver or encoder.
#pragma once

#include "core/puzzle.h"

// True if `solution` solves the puzzle. Otherwise `error`, which may be NULL, names a broken rule.
bool gb_verify(const gb_puzzle *puzzle, const uint8_t *solution, gb_error *error);
