#define GB_LANES 128
#include "solvers/sliced/round.h"

const gb_kernel gb_kernel_128 = {
    .name = "128 lanes, " GB_INSTRUCTIONS_NAME,
    .needs = GB_INSTRUCTIONS,
    .lanes = GB_LANES,
    .scratch_size = sizeof(slices),
    .run_round = run_round,
    .load = gb_node_load,
    .write_solution = gb_write_solution,
};
