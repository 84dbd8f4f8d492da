#define GB_LANES 256
#include "solvers/sliced/round.h"

const gb_kernel gb_kernel_256 = {
    .name = "256 lanes, " GB_INSTRUCTIONS_NAME,
    .needs = GB_INSTRUCTIONS,
    .lanes = GB_LANES,
    .scratch_size = sizeof(slices),
    .run_round = run_round,
    .load = gb_node_load_avx2,
    .write_solution = gb_write_solution_avx2,
};
