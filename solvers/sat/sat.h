// The `sat` back end, and its engine for those who need more than an outcome.
#pragma once

#include "solvers/sat/cadical_shim.h"
#include "solvers/sat/driver.h"

extern const gb_backend gb_sat_backend;

extern const gb_sat_engine gb_cadical_engine; // its context is a gb_cadical_setup
