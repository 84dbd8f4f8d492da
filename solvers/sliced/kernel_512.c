#define GB_LANES 512
#include "solvers/sliced/round.h"

const gb_kernel gb_kernel_512 = {
    "512 lanes, " GB_INSTRUCTIONS_NAME, GB_INSTRUCTIONS, GB_LANES, sizeof(slices), run_round,
};
