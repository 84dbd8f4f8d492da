#include "metrics/chains/graph.h"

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
            graph->count += foes != 0; // or else the next candidate takes its number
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
        for (int j = 0; j < partner_count; j++)
            pair &= vertex->partners[j].vertex != foe;
        partner_count += pair;
        if (i == 0) {
            vertex->cell_foe_count = (uint8_t)foe_count;
            vertex->cell_partner_count = (uint8_t)partner_count;
        }
    }
    uint64_t *all_foes = graph->all_foes + index * graph->words;
    for (int word = 0; word < graph->words; word++)
        all_foes[word] = house_foes[word];
    for (int i = 0; i < vertex->cell_foe_count; i++)
        gb_bits_add(all_foes, foes[i]);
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
    graph->words = 2 * (graph->count / 128 + 1);
    size_t count = (size_t)graph->count + 1;
    uint16_t *foes =
        gb_arena_alloc(arena, count * GB_MAX_TIES * (size_t)board->side * sizeof *foes);
    graph->house_foes = gb_arena_zeroed(arena, 2 * count * (size_t)graph->words, sizeof(uint64_t));
    if (!foes || !graph->house_foes)
        return false;
    graph->all_foes = graph->house_foes + graph->count * graph->words;
    for (int index = 0; index < graph->count; index++)
        foes = link_vertex(graph, index, foes);
    return true;
}
