// Cuts the live part out of a cover, with its items renumbered, and searches it as a bit matrix.
#pragma once

#include "solvers/bitset/dense.h"

typedef struct gb_handover {
    gb_dense_searcher *search;
    gb_cover_run *run;
    int32_t *groups; // by coloured use: a number after the items', the same for equal uses
    int group_end;
    int32_t *rows;  // by item or group: its row, or GB_NO_ROW
    gb_arena arena; // for one problem
} gb_handover;

typedef struct gb_residue {
    const uint64_t *live; // a bit for each option
    const int32_t *sizes; // by primary item: its live options, or GB_COVERED and more
    int live_count, live_uses, open_count;
    int32_t *chosen;
    int depth;
} gb_residue;

enum { GB_COVERED = 1 << 30 };

// False when memory runs out. Set `search` and `run` first, and free `arena` afterwards.
bool gb_handover_prepare(gb_handover *handover);

// Whether a bit matrix would be both faster than lists and of modest size.
bool gb_handover_pays(const gb_handover *handover, const gb_residue *residue);

// Searches all that is left, starting with `item`. Returns whether the search goes on.
bool gb_handover_search(gb_handover *handover, const gb_residue *residue, int item);
