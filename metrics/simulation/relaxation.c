// The search keeps, for each digit, the set of cells that could take it. A house that lost an edge
// may repeat a digit and lack another, so the solvers' hidden singles would be unsound here.
#include "metrics/simulation/relaxation.h"

enum { MAX_SIDE = 11, PAPER_DELETED = 45, PAPER_EDGES = 810 };

typedef uint64_t cell_set __attribute__((vector_size(GB_MAX_RELAXED_CELLS / 8)));

typedef struct position {
    cell_set planes[MAX_SIDE]; // by digit - 1; a filled cell stays in its digit's plane
    cell_set empty;
} position;

typedef struct graph {
    gb_subject *subject;
    int side;
    cell_set neighbours[GB_MAX_RELAXED_CELLS];
    cell_set truth[MAX_SIDE]; // the original solution, by digit - 1
    cell_set loose;           // cells that some solution fills otherwise
    uint64_t solutions;
} graph;

static inline cell_set only(int cell) {
    uint64_t bit = (uint64_t)1 << (cell % 64);
    return (cell_set){cell < 64 ? bit : 0, cell < 64 ? 0 : bit};
}

static inline bool any(cell_set cells) {
    return (cells[0] | cells[1]) != 0;
}

static inline int first_cell(cell_set cells) {
    return cells[0] ? __builtin_ctzll(cells[0]) : 64 + __builtin_ctzll(cells[1]);
}

static void place(const graph *self, position *state, int cell, int plane) {
    for (int other = 0; other < self->side; other++)
        state->planes[other] &= ~only(cell);
    state->planes[plane] = (state->planes[plane] | only(cell)) & ~self->neighbours[cell];
    state->empty &= ~only(cell);
}

// Plays naked singles, and gives the empty cells with two candidates. False at a contradiction.
static bool play_singles(const graph *self, position *state, cell_set *pairs) {
    for (;;) {
        cell_set some = {0}, two = {0}, three = {0};
        for (int plane = 0; plane < self->side; plane++) {
            three |= two & state->planes[plane];
            two |= some & state->planes[plane];
            some |= state->planes[plane];
        }
        if (any(state->empty & ~some))
            return false;
        cell_set singles = state->empty & ~two;
        if (!any(singles)) {
            *pairs = two & ~three;
            return true;
        }
        state->empty &= ~singles;
        for (int plane = 0; plane < self->side; plane++) {
            cell_set placed = singles & state->planes[plane], seen = {0};
            for (cell_set rest = placed; any(rest); rest &= ~only(first_cell(rest)))
                seen |= self->neighbours[first_cell(rest)];
            if (any(placed & seen))
                return false;
            state->planes[plane] &= ~seen;
        }
    }
}

static int narrowest_cell(const graph *self, const position *state) {
    int best = 0, fewest = MAX_SIDE + 1;
    for (cell_set rest = state->empty; any(rest); rest &= ~only(first_cell(rest))) {
        int cell = first_cell(rest), count = 0;
        for (int plane = 0; plane < self->side; plane++)
            count += any(state->planes[plane] & only(cell));
        if (count < fewest) {
            fewest = count;
            best = cell;
        }
    }
    return best;
}

static void search(graph *self, position *state) {
    cell_set pairs;
    if (!gb_budget_step(&self->subject->budget) || !play_singles(self, state, &pairs))
        return;
    if (!any(state->empty)) {
        self->solutions++;
        for (int plane = 0; plane < self->side; plane++)
            self->loose |= state->planes[plane] ^ self->truth[plane];
        return;
    }
    int cell = any(pairs) ? first_cell(pairs) : narrowest_cell(self, state);
    for (int plane = 0; plane < self->side; plane++) {
        if (any(state->planes[plane] & only(cell))) {
            position child = *state;
            place(self, &child, cell, plane);
            search(self, &child);
        }
    }
}

static void connect(graph *self, const gb_edge *deleted, int count) {
    const gb_shape *shape = self->subject->puzzle->shape;
    for (int house = 0; house < shape->house_count; house++) {
        const gb_cell *cells = gb_house_cells(shape, house);
        cell_set members = {0};
        for (int i = 0; i < shape->side; i++)
            members |= only(cells[i]);
        for (int i = 0; i < shape->side; i++)
            self->neighbours[cells[i]] |= members & ~only(cells[i]);
    }
    for (int i = 0; i < count; i++) {
        self->neighbours[deleted[i].first] &= ~only(deleted[i].second);
        self->neighbours[deleted[i].second] &= ~only(deleted[i].first);
    }
}

bool gb_relax(gb_subject *subject, const gb_edge *deleted, int count, gb_looseness *looseness) {
    const gb_shape *shape = subject->puzzle->shape;
    graph self = {.subject = subject, .side = shape->side};
    connect(&self, deleted, count);
    position start = {0};
    for (int cell = 0; cell < shape->cell_count; cell++) {
        self.truth[subject->solution[cell] - 1] |= only(cell);
        start.empty |= only(cell);
        for (gb_digits rest = gb_allowed_digits(subject->puzzle, cell); rest; rest &= rest - 1)
            start.planes[gb_lowest_digit(rest) - 1] |= only(cell);
    }
    search(&self, &start);
    int loose_count = __builtin_popcountll(self.loose[0]) + __builtin_popcountll(self.loose[1]);
    *looseness = (gb_looseness){(double)self.solutions - 1, shape->cell_count - loose_count};
    return !subject->budget.spent;
}

static gb_edge *list_edges(gb_subject *subject, int *count) {
    const gb_shape *shape = subject->puzzle->shape;
    size_t most = (size_t)(shape->house_count * shape->side * shape->side);
    gb_edge *edges = gb_arena_alloc(subject->arena, most * sizeof *edges);
    *count = 0;
    for (gb_cell first = 0; edges && first < shape->cell_count; first++)
        for (gb_cell second = 0; second < first; second++)
            if (gb_share_house(shape, first, second))
                edges[(*count)++] = (gb_edge){first, second};
    return edges;
}

bool gb_relax_at_random(gb_subject *subject, int count, int samples, gb_looseness *mean) {
    int edge_count;
    gb_edge *edges = list_edges(subject, &edge_count);
    if (!edges)
        return false;
    count = count < 0 ? (edge_count * PAPER_DELETED + PAPER_EDGES / 2) / PAPER_EDGES : count;
    count = count < edge_count ? count : edge_count;
    gb_looseness sum = {0}, sample;
    for (int round = 0; round < samples; round++) {
        for (int i = 0; i < count; i++) {
            int pick = i + gb_random_below(&subject->random, edge_count - i);
            gb_edge picked = edges[pick];
            edges[pick] = edges[i];
            edges[i] = picked;
        }
        if (!gb_relax(subject, edges, count, &sample))
            return true;
        sum.other_solutions += sample.other_solutions;
        sum.fixed_cells += sample.fixed_cells;
    }
    *mean = (gb_looseness){sum.other_solutions / samples, sum.fixed_cells / samples};
    return true;
}
