// The ratings of Sudoku Explainer 1.2.1.
#pragma once

#include "metrics/analyser/analyser.h"
#include "metrics/metric.h"

enum { GB_SE_UNSOLVED = 200 };

typedef struct gb_se_rating { // in tenths; 0 where there is no step
    int hardest;              // ER
    int to_first_placement;   // EP
    int first;                // ED
} gb_se_rating;

// Makes an analysis take the steps that Sudoku Explainer takes.
void gb_se_prepare(gb_analysis *analysis);

// For a path that was cut short, these are lower bounds.
gb_se_rating gb_se_rate(const gb_path *path);

extern const gb_metric gb_se_metric;
