// One file of measurements: a run record, or Google Benchmark's JSON.
#pragma once

#include "reports/race/micro.h"

typedef struct gb_source { // {0} is empty
    const char *path;
    bool is_micro;
    gb_run run;
    gb_micro micro;
} gb_source;

bool gb_source_load(gb_source *source, const char *path, gb_error *error);
void gb_source_free(gb_source *source); // after a failed load too
