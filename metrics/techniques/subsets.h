// Naked subsets in which several cells act as one, for the uniqueness techniques.
#pragma once

#include "metrics/analyser/scan.h"
#include "metrics/techniques/tight_sets.h"

// One of the cells at the positions `merged` takes one of the digits `extras`.
typedef struct gb_merged_cell {
    int house;
    uint64_t merged;
    gb_digits extras;
} gb_merged_cell;

// Drafts the removals of the first productive naked subset of `size` with the merged cell in it,
// and gives the other members' positions and the subset's digits. False if there is none.
bool gb_draft_merged_subset(gb_scan *scan, gb_merged_cell cell, int size, gb_tight_set *subset);

// Makes the cells at these positions bases of the draft.
void gb_scan_base_places(gb_scan *scan, int house, uint64_t places);

// The candidates of the house's cells, by position.
void gb_gather_house(const gb_board *board, int house, gb_digits *masks);
