// A guess places a candidate; once all below it is searched, that candidate is removed instead.
//
// The guess is made in the item with the most weight for each choice left, where an item gains
// weight each time it runs out of choices (Boussemart and others' weighted degree, ECAI 2004). The
// first guesses are made before the weights know anything, so the search restarts, each time after
// more failures. It does so only until the first solution, which is why none is counted twice.
#include "solvers/bitmask/general.h"

#include <stdlib.h>

#include "solvers/bitmask/implied_sums.h"

enum { MAX_ITEMS = GB_MAX_CELLS + GB_MAX_HOUSES * GB_MAX_SIDE, FIRST_RUN_LENGTH = 50 };

#define REWARD_GROWTH 1.001F
#define WEIGHT_CEILING 1e20F

typedef struct guess {
    gb_candidate candidate;
    gb_board_mark board_mark;
    int cages_mark, open_count;
} guess;

struct gb_general {
    gb_general_options options;
    gb_board board;
    gb_cages cages;
    gb_arena arena; // for one puzzle
    gb_search *search;
    int depth, open_count;
    uint64_t failures_left, run_length;
    float reward; // for the next failure; it grows, so that old failures fade
    float weights[MAX_ITEMS];
    uint16_t open_items[MAX_ITEMS]; // those before open_count include every unsettled one
    guess guesses[GB_MAX_CELLS];
};

gb_general *gb_general_create(gb_general_options options) {
    gb_general *solver = calloc(1, sizeof *solver);
    if (solver) {
        solver->options = options;
        solver->board.deductions = options.deductions;
    }
    return solver;
}

void gb_general_destroy(gb_general *solver) {
    if (!solver)
        return;
    gb_board_free(&solver->board);
    gb_cages_free(&solver->cages);
    gb_arena_free(&solver->arena);
    free(solver);
}

// Applies the deductions, cheapest first, until none applies. False on a contradiction.
static bool propagate(gb_general *solver) {
    gb_board *board = &solver->board;
    solver->cages.failed = NULL;
    while (gb_board_place_singles(board)) {
        gb_progress progress =
            solver->cages.cage_count ? gb_cages_filter(&solver->cages, board) : GB_STUCK;
        if (progress == GB_CONTRADICTED)
            return false;
        if (progress == GB_STUCK && !gb_board_lock_candidates(board))
            return true;
    }
    return false;
}

static void open_all_items(gb_general *solver) {
    const gb_board *board = &solver->board;
    int item_count = board->deductions.hidden ? board->item_count : board->cell_count;
    solver->open_count = 0;
    for (int item = 0; item < item_count; item++) {
        solver->open_items[solver->open_count] = (uint16_t)item;
        solver->open_count += !board->settled[item];
    }
    for (int item = 0; item < board->item_count; item++)
        solver->weights[item] = 1;
    solver->reward = 1;
}

static void blame_failure(gb_general *solver) {
    const gb_board *board = &solver->board;
    const gb_cage *cage = solver->cages.failed;
    if (board->empty_item != GB_NO_ITEM)
        solver->weights[board->empty_item] += solver->reward;
    for (int i = 0; cage && i < cage->size; i++)
        solver->weights[cage->cells[i]] += solver->reward;
    solver->reward *= REWARD_GROWTH;
    if (solver->reward < WEIGHT_CEILING)
        return;
    solver->reward /= WEIGHT_CEILING;
    for (int item = 0; item < board->item_count; item++)
        solver->weights[item] = solver->weights[item] / WEIGHT_CEILING + 1 / WEIGHT_CEILING;
}

static int choose_item(gb_general *solver) {
    const gb_board *board = &solver->board;
    uint16_t *items = solver->open_items;
    int best = GB_NO_ITEM, count = solver->open_count;
    float best_score = 0, fewest_choices = board->deductions.naked ? 2 : 1;
    for (int i = 0; i < count; i++) {
        uint16_t item = items[i];
        if (solver->weights[item] <= best_score * fewest_choices)
            continue;
        if (board->settled[item]) {
            items[i--] = items[--count];
            items[count] = item;
            continue;
        }
        float score = solver->weights[item] / (float)gb_digit_count(board->masks[item]);
        if (score > best_score) {
            best_score = score;
            best = item;
        }
    }
    solver->open_count = count;
    return best;
}

static void make_guess(gb_general *solver) {
    gb_board *board = &solver->board;
    int item = choose_item(solver);
    gb_candidate candidate = gb_board_candidate(board, item, __builtin_ctzll(board->masks[item]));
    solver->guesses[solver->depth++] =
        (guess){candidate, gb_board_here(board), solver->cages.change_count, solver->open_count};
    solver->search->outcome->counters[GB_GENERAL_GUESSES]++;
    gb_board_place(board, candidate);
}

// Returns to just before the guess at that depth.
static gb_candidate take_back(gb_general *solver, int depth) {
    const guess *undone = &solver->guesses[depth];
    solver->search->outcome->counters[GB_GENERAL_PLACEMENTS] +=
        (uint64_t)(solver->board.placed_count - undone->board_mark.placed_count);
    gb_board_undo(&solver->board, undone->board_mark);
    gb_cages_undo(&solver->cages, &solver->board, undone->cages_mark);
    solver->open_count = undone->open_count;
    solver->depth = depth;
    return undone->candidate;
}

static bool report_solution(gb_general *solver) {
    if (!gb_search_wants_solution(solver->search))
        return gb_search_found(solver->search, NULL);
    uint8_t grid[GB_MAX_CELLS];
    for (int cell = 0; cell < solver->board.cell_count; cell++)
        grid[cell] = (uint8_t)gb_lowest_digit(solver->board.masks[cell]);
    return gb_search_found(solver->search, grid);
}

// False when memory runs out.
static bool restart(gb_general *solver, const gb_puzzle *puzzle) {
    take_back(solver, 0);
    solver->run_length += solver->run_length / 2;
    solver->failures_left = solver->run_length;
    bool first = solver->search->outcome->counters[GB_GENERAL_RESTARTS]++ == 0;
    return !first || !solver->options.implied_sums || puzzle->cage_count == 0 ||
           gb_add_implied_sums(&solver->cages, &solver->arena, &solver->board, puzzle);
}

// Each of these takes the search to its next node, and returns whether there is one.
static bool backtrack(gb_general *solver) {
    if (solver->depth == 0)
        return false;
    gb_board_remove(&solver->board, take_back(solver, solver->depth - 1));
    return true;
}

static bool recover(gb_general *solver, const gb_puzzle *puzzle) {
    if (solver->cages.out_of_memory)
        return gb_search_out_of_memory(solver->search);
    if (solver->depth > 0 && solver->options.weighted) {
        blame_failure(solver);
        if (solver->search->outcome->count == 0 && solver->failures_left-- == 0)
            return restart(solver, puzzle) || gb_search_out_of_memory(solver->search);
    }
    return backtrack(solver);
}

static bool descend(gb_general *solver) {
    if (solver->board.placed_count == solver->board.cell_count)
        return report_solution(solver) && backtrack(solver);
    if (!gb_search_step(solver->search))
        return false;
    if (solver->open_count == 0)
        open_all_items(solver);
    make_guess(solver);
    return true;
}

void gb_general_solve(gb_general *solver, const gb_puzzle *puzzle, gb_search *search) {
    gb_arena_reset(&solver->arena);
    if (!gb_board_load(&solver->board, puzzle) ||
        !gb_cages_load(&solver->cages, &solver->board, puzzle)) {
        gb_search_out_of_memory(search);
        return;
    }
    solver->search = search;
    solver->depth = solver->open_count = 0;
    solver->failures_left = solver->run_length = FIRST_RUN_LENGTH;
    while (propagate(solver) ? descend(solver) : recover(solver, puzzle))
        continue;
    search->outcome->counters[GB_GENERAL_PLACEMENTS] += (uint64_t)solver->board.placed_count;
}
