#define GB_LANES 256
#include "solvers/sliced/round.h"

const gb_kernel gb_kernel_256 = {
    "256 lanes, " GB_INSTRUCTIONS_NAME, GB_INSTRUCTIONS, GB_LANES, sizeof(slices), run_round,
};
