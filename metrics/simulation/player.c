#include "metrics/simulation/player.h"

#include <math.h>

bool gb_player_create(gb_player *player, gb_subject *subject) {
    *player = (gb_player){.subject = subject};
    if (!gb_worksheet_create(&player->start, subject->arena, subject->puzzle))
        return false;
    size_t deepest = (size_t)player->start.empty_count + 1;
    player->imagined = gb_arena_alloc(subject->arena, deepest * sizeof *player->imagined);
    return player->imagined && gb_worksheet_clone(&player->sheet, subject->arena, &player->start);
}

bool gb_player_restart(gb_player *player) {
    gb_worksheet_copy(&player->sheet, &player->start);
    return gb_budget_step(&player->subject->budget) && gb_budget_poll(&player->subject->budget);
}

static gb_worksheet *imagine(gb_player *player, const gb_worksheet *from, int depth) {
    gb_worksheet *sheet = &player->imagined[depth];
    if (depth < player->imagined_count) {
        gb_worksheet_copy(sheet, from);
        return sheet;
    }
    if (!gb_worksheet_clone(sheet, player->subject->arena, from)) {
        player->out_of_memory = true;
        return NULL;
    }
    player->imagined_count++;
    return sheet;
}

// Whether the latest of `ties` equal choices should replace the one held, so that all are as
// likely.
static bool wins_tie(gb_player *player, int ties) {
    return gb_random_below(&player->subject->random, ties) == 0;
}

static int narrowest_cell(gb_player *player, const gb_worksheet *sheet) {
    gb_cell narrowest[GB_MAX_CELLS];
    int count = 0;
    for (int width = 2; count == 0; width++) {
        for (int cell = 0; cell < sheet->shape->cell_count; cell++) {
            gb_digits rest = sheet->candidates[cell];
            for (int i = 0; i < width; i++)
                rest &= rest - 1;
            narrowest[count] = (gb_cell)cell;
            count += (sheet->candidates[cell] != 0) & (rest == 0);
        }
    }
    return narrowest[gb_random_below(&player->subject->random, count)];
}

static double refute_all(gb_player *player, const gb_worksheet *from, int depth, int cell,
                         gb_digits wrong, double allowance);

// A refutation is abandoned once it has passed its allowance, since it can no longer be the best.
// It then counts as infinite, like one that runs out of singles.
static double play_out(gb_player *player, gb_worksheet *sheet, int depth, double allowance) {
    double steps = 0;
    while (!sheet->broken && sheet->single_count > 0) {
        if (++steps > allowance)
            return INFINITY;
        gb_worksheet_play(sheet, gb_random_below(&player->subject->random, sheet->single_count));
    }
    if (sheet->broken)
        return steps;
    if (!player->may_split)
        return INFINITY;
    int cell = narrowest_cell(player, sheet);
    steps += gb_digit_count(sheet->candidates[cell]);
    return steps +
           refute_all(player, sheet, depth + 1, cell, sheet->candidates[cell], allowance - steps);
}

static double refute_all(gb_player *player, const gb_worksheet *from, int depth, int cell,
                         gb_digits wrong, double allowance) {
    double steps = allowance < 0 ? INFINITY : 0;
    for (; wrong && isfinite(steps); wrong &= wrong - 1) {
        gb_worksheet *sheet = imagine(player, from, depth);
        if (!sheet || !gb_budget_step(&player->subject->budget))
            return INFINITY;
        gb_worksheet_place(sheet, cell, gb_lowest_digit(wrong));
        steps += play_out(player, sheet, depth, allowance - steps);
    }
    return steps;
}

// Cells with few candidates go first, because they tend to set a tight allowance.
static gb_breakthrough find_easiest_cell(gb_player *player) {
    const gb_worksheet *sheet = &player->sheet;
    gb_breakthrough best = {.steps = INFINITY, .split = player->may_split};
    uint8_t counts[GB_MAX_CELLS];
    int ties = 0;
    for (int cell = 0; cell < sheet->shape->cell_count; cell++)
        counts[cell] = (uint8_t)gb_digit_count(sheet->candidates[cell]);
    for (int count = 2; count <= sheet->shape->side; count++) {
        for (int cell = 0; cell < sheet->shape->cell_count; cell++) {
            if (counts[cell] != count)
                continue;
            gb_digits truth = gb_digit_bit(player->subject->solution[cell]);
            double steps =
                refute_all(player, sheet, 0, cell, sheet->candidates[cell] & ~truth, best.steps);
            if (isinf(steps))
                continue;
            ties = steps < best.steps ? 1 : ties + 1;
            best.steps = steps;
            best.cell = wins_tie(player, ties) ? cell : best.cell;
        }
    }
    return best;
}

bool gb_player_break_through(gb_player *player, gb_breakthrough *breakthrough) {
    player->may_split = false;
    *breakthrough = find_easiest_cell(player);
    if (isinf(breakthrough->steps)) {
        player->may_split = true;
        *breakthrough = find_easiest_cell(player);
    }
    if (player->out_of_memory || player->subject->budget.spent)
        return false;
    int cell = breakthrough->cell;
    gb_worksheet_place(&player->sheet, cell, player->subject->solution[cell]);
    return true;
}
