#define GB_LANES 128
#include "solvers/sliced/round.h"

const gb_kernel gb_kernel_128 = KERNEL("128");
