// A run, summed up: for each corpus, each solver's statistics, the ranking and the paired ratios.
#pragma once

#include "reports/race/palette.h"
#include "reports/race/ratio.h"
#include "reports/race/summary.h"

enum { GB_MEASURE_COUNT = GB_LATENCY + 1 };

typedef struct gb_result { // of one solver on one corpus
    int solver;            // in the run
    const char *name;
    int style;
    bool disqualified; // it then has no samples here, and so no rank, ratio or place in a chart
    gb_trial trials[GB_MEASURE_COUNT];
    gb_ratio ratios[GB_MEASURE_COUNT]; // its time over the reference's
    gb_throughput throughput;
    gb_puzzle_time *times; // by the corpus's latency item
    gb_latency latency;
    gb_costs costs;
    gb_status worst;
} gb_result;

// By throughput; or by puzzles solved, then the geometric mean. NULL where there is nobody.
typedef struct gb_podium {
    const gb_result *first, *second;
    gb_ratio lead;              // the second's time over the first's
    const gb_result *reference; // the baseline, or else the first
} gb_podium;

typedef struct gb_contest { // on one corpus
    const gb_run_corpus *corpus;
    gb_result *results;
    int result_count;
    gb_podium podiums[GB_MEASURE_COUNT];
    gb_result virtual_best; // each puzzle by the solver fastest on it; latency only
} gb_contest;

// Neighbouring corpora under one heading and with one task and clock. They share their charts.
typedef struct gb_section {
    const char *title; // or ""
    const gb_run *run;
    const gb_contest *contests;
    int contest_count;
} gb_section;

typedef struct gb_standings {
    const gb_run *run;
    gb_contest *contests; // by corpus
    gb_section *sections;
    int section_count;
    gb_arena arena;
} gb_standings;

// `baseline` is a solver's name, or NULL. False when memory runs out.
bool gb_standings_create(gb_standings *standings, const gb_run *run, const char *baseline,
                         gb_palette *palette);
void gb_standings_free(gb_standings *standings);

const gb_result *gb_contest_result(const gb_contest *contest, int solver); // or NULL

static inline bool gb_result_has(const gb_result *result, gb_measure measure) {
    return result && result->trials[measure].observed > 0;
}

// The solver's first result in the section that has this measure, or NULL.
const gb_result *gb_section_result(const gb_section *section, int solver, gb_measure measure);
size_t gb_section_puzzle_count(const gb_section *section); // those timed one by one

const char *gb_task_phrase(int task); // "uniqueness check"
