// The KEY=VALUE options of a back end or a metric.
#pragma once

#include "solvers/backend.h"

int gb_option_count(const gb_option options[GB_MAX_OPTIONS]);
int gb_option_index(const gb_option options[GB_MAX_OPTIONS], const char *key); // or -1

// Applies one KEY=VALUE, which is cut up in place and must outlive the settings.
bool gb_option_apply(const gb_option options[GB_MAX_OPTIONS], char *pair, gb_setting *settings,
                     gb_error *error);

// Ends `list` at its first comma that is not written "\,", and returns what follows, or NULL.
char *gb_cut_at_comma(char *list);
