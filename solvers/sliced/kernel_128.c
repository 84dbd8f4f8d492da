#define GB_LANES 128
#include "solvers/sliced/round.h"

const gb_kernel gb_kernel_128 = {
    "128 lanes, " GB_INSTRUCTIONS_NAME, GB_INSTRUCTIONS, GB_LANES, sizeof(slices), run_round,
};
