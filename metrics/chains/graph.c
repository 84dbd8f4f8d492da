#include "metrics/chains/graph.h"

#include <string.h>

static void add_tie(gb_graph *graph, gb_vertex *vertex, int group, int bit) {
    vertex->ties[vertex->tie_count++] = (gb_tie){(uint16_t)group, (uint16_t)gb_bit(bit)};
    graph->members[group][bit] = (uint16_t)graph->count;
}

static void number_vertices(gb_graph *graph) {
    const gb_board *board = graph->board;
    for (int cell = 0; cell < board->cell_count; cell++) {
        const gb_seats *seats = &board->geometry->seats[cell];
        for (gb_digits digits = gb_candidates(board, cell); digits;) {
            int digit = gb_take_bit(&digits) + 1;
            gb_vertex *vertex = &graph->vertices[graph->count];
            vertex->candidate = (gb_candidate){(gb_cell)cell, (uint8_t)digit};
            vertex->tie_count = 0;
            add_tie(graph, vertex, cell, digit - 1);
            uint64_t foes = gb_candidates(board, cell) & ~gb_digit_bit(digit);
            for (int i = 0; i < seats->count; i++) {
                int group = gb_place_group(board, seats->in[i].house, digit);
                add_tie(graph, vertex, group, seats->in[i].position);
                foes |= board->groups[group] & ~gb_bit(seats->in[i].position);
            }
            graph->count += foes != 0; // a candidate with no foe is as good as placed
        }
    }
}

static uint16_t *link_vertex(gb_graph *graph, int index, uint16_t *foes) {
    gb_vertex *vertex = &graph->vertices[index];
    uint64_t *house_foes = graph->house_foes + index * graph->words;
    int foe_count = 0, partner_count = 0;
    for (int i = 0; i < vertex->tie_count; i++) {
        gb_tie tie = vertex->ties[i];
        uint64_t others = graph->board->groups[tie.group] & ~(uint64_t)tie.bit;
        bool pair = gb_one_bit(others);
        uint16_t foe = 0;
        while (others) {
            foes[foe_count] = foe = graph->members[tie.group][gb_take_bit(&others)];
            foe_count += !gb_bits_have(house_foes, foe);
            house_foes[foe >> 6] |= (uint64_t)(i > 0) << (foe & 63);
        }
        vertex->partners[partner_count] = (gb_partner){foe, tie.group};
        partner_count += pair;
        if (i == 0) {
            vertex->cell_foe_count = (uint8_t)foe_count;
            vertex->cell_partner_count = (uint8_t)partner_count;
        }
    }
    vertex->foes = foes;
    vertex->foe_count = (uint8_t)foe_count;
    vertex->partner_count = (uint8_t)partner_count;
    return foes + foe_count;
}

bool gb_graph_build(gb_graph *graph, gb_arena *arena, const gb_board *board) {
    size_t most = (size_t)(board->cell_count * board->side) + 1;
    *graph = (gb_graph){
        .board = board,
        .vertices = gb_arena_alloc(arena, most * sizeof *graph->vertices),
        .members = gb_arena_alloc(arena, (size_t)board->group_count * sizeof *graph->members),
    };
    if (!graph->vertices || !graph->members)
        return false;
    number_vertices(graph);
    graph->words = graph->count / 64 + 1;
    size_t count = (size_t)graph->count + 1;
    uint16_t *foes =
        gb_arena_alloc(arena, count * GB_MAX_TIES * (size_t)board->side * sizeof *foes);
    graph->house_foes = gb_arena_zeroed(arena, count * (size_t)graph->words, sizeof(uint64_t));
    if (!foes || !graph->house_foes)
        return false;
    for (int index = 0; index < graph->count; index++)
        foes = link_vertex(graph, index, foes);
    return true;
}

typedef struct edge { // if `from` is on, so is `to`; both as offsets of their sets
    uint32_t from, to;
} edge;

static int list_edges(const gb_graph *graph, gb_links links, edge *edges) {
    int count = 0;
    for (const gb_vertex *off = graph->vertices; off < graph->vertices + graph->count; off++) {
        const gb_partner *end = gb_partners_end(off, links);
        for (const gb_partner *on = gb_partners_begin(off, links); on < end; on++)
            for (int i = gb_first_foe(off, links); i < off->foe_count; i++) {
                edges[count] = (edge){(uint32_t)(off->foes[i] * graph->words),
                                      (uint32_t)(on->vertex * graph->words)};
                count += off->foes[i] != on->vertex;
            }
    }
    return count;
}

static size_t most_edges(const gb_graph *graph) {
    size_t count = 1;
    for (int i = 0; i < graph->count; i++)
        count += (size_t)graph->vertices[i].partner_count * graph->vertices[i].foe_count;
    return count;
}

// Sweeps the edges forward and backward in turn until the sets stop growing.
static inline void spread(uint64_t *sets, const edge *edges, int count, int words) {
    uint64_t grown = 1;
    for (int step = 1; grown; step = -step) {
        grown = 0;
        for (int left = count, i = step > 0 ? 0 : count - 1; left > 0; left--, i += step) {
            uint64_t *restrict from = sets + edges[i].from;
            const uint64_t *restrict to = sets + edges[i].to;
#pragma GCC unroll 4
            for (int word = 0; word < words; word++) {
                grown |= to[word] & ~from[word];
                from[word] |= to[word];
            }
        }
    }
}

uint64_t *gb_graph_closure(const gb_graph *graph, gb_arena *arena, gb_links links) {
    size_t size = (size_t)((graph->count + 1) * graph->words) * sizeof(uint64_t);
    uint64_t *sets = gb_arena_copy(arena, graph->house_foes, size);
    edge *edges = gb_arena_alloc(arena, most_edges(graph) * sizeof *edges);
    if (!sets || !edges)
        return NULL;
    for (int index = 0; index < graph->count && links != GB_HOUSE_LINKS; index++)
        for (int i = 0; i < graph->vertices[index].cell_foe_count; i++)
            gb_bits_add(sets + index * graph->words, graph->vertices[index].foes[i]);
    int count = list_edges(graph, links, edges);
    switch (graph->words) { // a constant width lets the compiler unroll the inner loop
    case 2:
        spread(sets, edges, count, 2);
        break;
    case 3:
        spread(sets, edges, count, 3);
        break;
    case 4:
        spread(sets, edges, count, 4);
        break;
    default:
        spread(sets, edges, count, graph->words);
    }
    return sets;
}
