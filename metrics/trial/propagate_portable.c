#include "metrics/trial/propagate.h"

const gb_propagator gb_portable_propagator = {GB_LANES, reset, run};
