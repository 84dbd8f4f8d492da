// The `sat` back end, and its engine for those who need more than an outcome.
#pragma once

#include "solvers/sat/driver.h"

extern const gb_backend gb_sat_backend;

// CaDiCaL. Its context is NULL, or a FILE that receives a DRAT proof, complete once the instance
// is closed.
extern const gb_sat_engine gb_cadical_engine;
