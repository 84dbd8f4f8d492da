// Parses a solver spec, name[:key=value,...], against the registry.
#pragma once

#include "solvers/backend.h"

// Fills in every setting, and returns the back end or NULL. The settings point into `spec`, which
// is cut up in place.
const gb_backend *gb_spec_parse(char *spec, gb_setting settings[GB_MAX_OPTIONS], gb_error *error);
