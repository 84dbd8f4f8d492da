// Joins the shards of one run.
#pragma once

#include <stdio.h>

#include "bench/record.h"

// Whether two runs have the same plan, build and processor. If not, the error names the first
// difference. Shards, hosts and dates may differ, and so may the facts that `ignored`, which may be
// NULL, names: "commit|cpu".
bool gb_runs_alike(const gb_run *run, const gb_run *other, const char *ignored, gb_error *error);

// Adds the samples of a run that is alike, and makes `run` shard 1 of 1. A sample that both have
// fails it. A merged run with missing shards is an unfinished one.
bool gb_run_absorb(gb_run *run, const gb_run *other, gb_error *error);

// Loads the records into one run, which the caller frees even after a failure.
bool gb_merge_records(const char *const *paths, size_t count, const char *ignored, gb_run *run,
                      gb_error *error);
bool gb_run_write(const gb_run *run, FILE *out, gb_error *error);
