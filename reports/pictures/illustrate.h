// The pictures of a puzzle that take more than its own data.
#pragma once

#include "metrics/analyser/analyser.h"
#include "reports/pictures/picture.h"

// Turns a picture of a blank grid into one of the path's last step, on the board as it stood before
// that step. What it adds is in the arena, or in the path. False when memory runs out.
bool gb_picture_last_step(gb_picture *picture, const gb_path *path, gb_arena *arena);

// Adds the candidates that the givens, and then each cage by itself, leave.
bool gb_picture_candidates(gb_picture *picture, gb_arena *arena);
