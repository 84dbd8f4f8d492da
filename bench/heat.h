// The heats of a run in their fixed order: by corpus, measure, repetition and item. Shards deal
// them out in turn, and a record lists its samples in this order.
#pragma once

#include "bench/record.h"

typedef struct gb_heat {
    int corpus;
    gb_measure measure;
    int repetition, item;
    uint64_t number; // its place in the whole run, from 0
} gb_heat;

int gb_item_count(const gb_run *run, int corpus, gb_measure measure);
int gb_repetition_count(const gb_run_corpus *corpus, gb_measure measure);

// For the heats of the run's own shard: `for (gb_heat heat = GB_BEFORE_HEATS; gb_next_heat(...);)`.
#define GB_BEFORE_HEATS ((gb_heat){.number = UINT64_MAX})
bool gb_next_heat(const gb_run *run, gb_heat *heat);

uint64_t gb_heat_number(const gb_run *run, const gb_sample *sample);
bool gb_takes_part(const gb_run *run, int solver, gb_measure measure); // only outsiders are probed

int gb_compare_samples(const void *a, const void *b); // for qsort: by heat, then solver
