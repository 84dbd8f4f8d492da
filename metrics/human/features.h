// What the human model knows about a puzzle.
#pragma once

#include "metrics/metric.h"

enum { GB_HUMAN_FEATURES = 4 };

// Its columns are the features. It is not in the table: calibration runs it, and `human` calls it.
// When it is cut short it gives no values.
extern const gb_metric gb_human_features_metric;
