// One file of measurements: a run record, or Google Benchmark's JSON.
#pragma once

#include "reports/race/micro.h"

typedef struct gb_race_source { // {0} is empty
    const char *path;
    bool is_micro;
    gb_run run;
    gb_micro micro;
} gb_race_source;

bool gb_race_source_load(gb_race_source *source, const char *path, gb_error *error);
void gb_race_source_free(gb_race_source *source); // after a failed load too
