// Ways to say in CNF that at most one of some literals is true.
#pragma once

#include "encodings/cnf.h"

#define GB_AT_MOST_ONE_NAMES "auto|pairwise|ladder|commander|product|binary"

typedef enum gb_at_most_one {
    GB_AMO_AUTO, // pairwise for a short list, product for a long one
    GB_AMO_PAIRWISE,
    GB_AMO_LADDER,
    GB_AMO_COMMANDER,
    GB_AMO_PRODUCT,
    GB_AMO_BINARY,
    GB_AMO_COUNT,
} gb_at_most_one;

void gb_cnf_at_most_one(gb_cnf *cnf, gb_at_most_one method, const gb_literal *literals, int count);
