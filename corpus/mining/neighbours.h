// The puzzles that are one clue away from a find.
#pragma once

#include "corpus/mining/lode.h"
#include "corpus/oracle.h"

typedef struct gb_finds { // {0} is an empty list; the caller frees `items`
    gb_find *items;
    size_t count, capacity;
} gb_finds;

// Adds the neighbours that are new to the lode, in canonical form and not yet measured.
gb_setback gb_list_neighbours(gb_oracle *oracle, const gb_lode *lode, const gb_grid *parent,
                              gb_random *random, gb_finds *neighbours);
