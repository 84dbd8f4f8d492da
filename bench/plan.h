// An experiment made ready to run: its puzzles are loaded, and every random choice follows from
// the seed, so that any heat can be dealt again, alone, on any machine.
#pragma once

#include "bench/experiment.h"
#include "bench/heat.h"

typedef struct gb_loaded_corpus {
    const gb_entry *entries;
    const int *order; // a permutation: slices cut it up, and the latency puzzles are its first
} gb_loaded_corpus;

typedef struct gb_plan {
    gb_run run; // the header; its text points into the experiment
    gb_loaded_corpus *corpora;
} gb_plan;

// Opens each solver once, so that a bad spec fails now. Free the plan with gb_run_free(&plan->run),
// even after a failure.
bool gb_plan_make(gb_plan *plan, const gb_experiment *experiment, gb_error *error);

// Puzzles as the solvers get them.
typedef struct gb_hand {
    gb_puzzle *puzzles;
    const gb_entry **origins;
    int count;
} gb_hand;

int gb_heat_shuffle(const gb_plan *plan, const gb_heat *heat); // as in gb_sample

// Each is false when memory runs out. Decoys are for warming up: up to `count` puzzles of the
// corpus, in disguises that are never timed.
bool gb_deal(const gb_plan *plan, const gb_heat *heat, gb_arena *arena, gb_hand *hand);
bool gb_deal_decoys(const gb_plan *plan, const gb_heat *heat, int count, gb_arena *arena,
                    gb_hand *hand);
bool gb_hand_allocate(gb_hand *hand, gb_arena *arena, int count);

const char *gb_entry_title(const gb_entry *entry, gb_arena *arena); // its name, or "line 12"
