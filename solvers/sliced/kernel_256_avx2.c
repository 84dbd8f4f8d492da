#define GB_LANES 256
#include "solvers/sliced/round.h"

const gb_kernel gb_kernel_256 = KERNEL("256");
