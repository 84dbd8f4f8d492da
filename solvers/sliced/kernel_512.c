#define GB_LANES 512
#include "solvers/sliced/round.h"

const gb_kernel gb_kernel_512 = {
    .name = "512 lanes, " GB_INSTRUCTIONS_NAME,
    .needs = GB_INSTRUCTIONS,
    .lanes = GB_LANES,
    .scratch_size = sizeof(slices),
    .run_round = run_round,
    .load = gb_node_load,
    .write_solution = gb_write_solution,
};
