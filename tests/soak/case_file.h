// A trial as a JSON file, with its puzzles in the native form.
#pragma once

#include "tests/soak/trial.h"

bool write_case(const char *path, const trial *test, gb_error *error);
bool read_case(const char *path, gb_arena *arena, trial *test, gb_error *error);
