// One round for every lane: slice the nodes, propagate, choose branches, and turn them back.
#pragma once

#include "solvers/sliced/choose.h"
#include "solvers/sliced/kernel.h"
#include "solvers/sliced/propagate.h"
#include "solvers/sliced/transpose.h"

enum {
    UPDATES = 18,
    UPDATES_WITH_TRIADS = 9, // the first ones
    UPDATES_WATCHED = 4, // the last ones: a lane that places a digit in them does not branch yet
    ROUTE_BYTES = 7,
    WORD_BYTES = 8,
};

// Boxes that follow each other share no band, so the processor can overlap their updates.
static const int box_order[9] = {0, 4, 8, 1, 5, 6, 2, 3, 7};

GB_INLINE findings propagate(slices *state, bool with_marks) {
    findings all = {0};
    for (int box = 0; box < 9; box++)
        recall_placed_digits(state, box);
    for (int update = 0; update < UPDATES; update++) {
        int box = box_order[update % 9];
        if (update < UPDATES_WITH_TRIADS) {
            all.dead |= update_box(state, box, with_marks, true).dead;
            continue;
        }
        findings found = update_box(state, box, with_marks, false);
        all.dead |= found.dead;
        if (update >= UPDATES - UPDATES_WATCHED)
            all.placed |= found.placed;
    }
    return all;
}

GB_INLINE void advance(slices *state, gb_frame *frame, bool with_marks) {
    findings found = propagate(state, with_marks);
    gb_lanes unfinished = choose_branches(state, &found.dead);
    gb_lanes solved = ~(unfinished | found.dead);
    if (gb_any_lane(solved))
        solved &= fills_every_cell(state, with_marks);
    unfinished &= ~found.dead;
    *(gb_lanes *)frame->solved = solved;
    *(gb_lanes *)frame->stuck = unfinished & ~found.placed;
    *(gb_lanes *)frame->dead = ~(solved | unfinished);
}

static void run_round(gb_frame *frame) {
    slices *state = frame->scratch;
    gb_lanes(*words)[64] = (void *)frame->nodes, (*mark_words)[64] = (void *)frame->marks;
    for (int band = 0; band < BANDS; band++)
        words_to_slices(words[band], state->bands[band], ROUTE_BYTES);
    for (int word = 0; mark_words && frame->marks_changed && word < MARK_WORDS; word++)
        words_to_slices(mark_words[word], &state->marks[64 * word], WORD_BYTES);
    frame->marks_changed = false;

    if (mark_words)
        advance(state, frame, true);
    else
        advance(state, frame, false);

    for (int band = 0; band < BANDS; band++)
        slices_to_words(state->bands[band], words[band], band == 0 ? WORD_BYTES : ROUTE_BYTES);
}

#ifdef __AVX2__
#define CONVERSIONS gb_node_load_avx2, gb_write_solution_avx2
#else
#define CONVERSIONS gb_node_load, gb_write_solution
#endif

#define KERNEL(width)                                                                              \
    {                                                                                              \
        width " lanes, " GB_INSTRUCTIONS_NAME, GB_INSTRUCTIONS, GB_LANES, sizeof(slices),          \
            run_round, CONVERSIONS                                                                 \
    }
