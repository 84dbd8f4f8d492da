// The top of the `bitset` search, for covers in which each item is in few of the options, so that
// a bit matrix would be nearly all zeros. It keeps one set of live options and a size for each
// item, and hands each subtree to the matrix search once that pays: for a dense cover, at once.
#pragma once

#include "solvers/bitset/dense.h"

// With no `dense` searcher it does the whole search itself. False only when memory runs out.
bool gb_sparse_search(gb_cover_run *run, gb_dense_searcher *dense);
