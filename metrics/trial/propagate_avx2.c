#ifdef __AVX2__
#define GB_LANES 256
#endif
#include "metrics/trial/propagate.h"

const gb_propagator gb_avx2_propagator = {GB_LANES, reset, run};
