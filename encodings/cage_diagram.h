// A cage as a layered decision diagram. A node stands for what the remaining cells must still make,
// so fillings that agree on that share their endings, and the size grows with the number of partial
// sums or products and not with the number of fillings. Three cells with the sum 5:
//
//     node 0 --1--> (4 left) --1--> (3 left) --3--> last node
//           \--2--> (3 left) ...
//
// Every path from node 0 to the last node meets the target, and every legal filling is one path.
// A path may repeat a digit in a house: the caller's own house constraints rule that out.
#pragma once

#include "encodings/cage_tuples.h"

// Enough for any cage of a 9x9 puzzle.
enum { GB_DIAGRAM_MAX_EDGES = 1 << 21 };

typedef struct gb_diagram_edge {
    int32_t from, to;
    int32_t digit;
} gb_diagram_edge;

// Layer i is the nodes node_start[i] up to node_start[i + 1], for i from 0 to cage->size. Their
// edges, edge_start[i] up to edge_start[i + 1], fill cage->cells[i] and are sorted by `from`, then
// `digit`. Every node lies on a path, so a cage that cannot be filled has no nodes and no edges.
typedef struct gb_cage_diagram {
    int node_count, edge_count;
    const int32_t *node_start, *edge_start;
    const gb_diagram_edge *edges;
    // No path repeats a digit. If this is false for a distinct cage, because tracking the used
    // digits would take too many nodes, the caller must forbid repeats.
    bool distinct;
} gb_cage_diagram;

// `candidates` is by cell. Time and memory are in proportion to `max_edges`: a cage that needs more
// is GB_BUILD_TOO_LARGE.
gb_build_status gb_cage_diagram_build(gb_arena *arena, const gb_shape *shape, const gb_cage *cage,
                                      const gb_digits *candidates, int max_edges,
                                      gb_cage_diagram *diagram);
