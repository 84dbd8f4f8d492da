// An experiment as its author describes it: who races on what, and under which conditions.
// docs/benchmarking.md has the file format.
#pragma once

#include "bench/record.h"

typedef struct gb_entrant {
    const char *name, *spec;
} gb_entrant;

typedef struct gb_entrants { // {0} is empty; it lives in an arena
    gb_entrant *items;
    int count;
} gb_entrants;

// `text` is [LABEL=]SPEC. An option whose value is a|b|c, or * for all its choices, sweeps: each
// combination of values enters.
bool gb_entrants_add(gb_entrants *entrants, gb_arena *arena, const char *text, gb_error *error);

typedef struct gb_race {
    const char *source, *section;
    const char *name; // or NULL, to name it after the source
    gb_conditions conditions;
    gb_entrants entrants;
} gb_race;

typedef struct gb_experiment { // {0} is empty
    const char *title;
    uint64_t seed;
    gb_race *races;
    size_t race_count, race_capacity;
    gb_arena arena;
} gb_experiment;

bool gb_experiment_add(gb_experiment *experiment, const gb_race *race, gb_error *error);
// "@NAME" is the bundled bench/NAME.experiment.
bool gb_experiment_read(const char *path, gb_experiment *experiment, gb_error *error);
// The experiment that a record was made from. It points into the run.
bool gb_experiment_of_run(const gb_run *run, gb_experiment *experiment, gb_error *error);
void gb_experiment_free(gb_experiment *experiment);
