#include "metrics/simulation/habits.h"

static const double box_weight = 1, line_weight = 0.3, naked_weight = 0.1;
static const double floor_weight = 0.3; // keeps the cost of a stuck step finite

static double weight_of(unsigned kinds) {
    return (kinds & GB_SINGLE_IN_BOX ? box_weight : 0) +
           (kinds & GB_SINGLE_IN_LINE ? line_weight : 0) +
           (kinds & GB_SINGLE_NAKED ? naked_weight : 0);
}

static bool break_through(gb_player *player, gb_toil *toil) {
    gb_breakthrough breakthrough;
    if (!gb_player_break_through(player, &breakthrough))
        return false;
    toil->refutation += breakthrough.steps;
    return true;
}

static void play_weighted(gb_player *player, const double *running_totals) {
    int last = player->sheet.single_count - 1, single = 0;
    double mark = gb_random_unit(&player->subject->random) * running_totals[last];
    while (single < last && running_totals[single] <= mark)
        single++;
    gb_worksheet_play(&player->sheet, single);
}

bool gb_play_scanning(gb_player *player, gb_toil *toil) {
    gb_worksheet *sheet = &player->sheet;
    if (!gb_player_restart(player))
        return false;
    while (sheet->empty_count > 0) {
        double running_totals[GB_MAX_CELLS], total = 0;
        for (int i = 0; i < sheet->single_count; i++) {
            total += weight_of(gb_worksheet_single_kinds(sheet, sheet->singles[i]));
            running_totals[i] = total;
        }
        toil->looking += sheet->empty_count / (total + floor_weight);
        if (sheet->single_count > 0)
            play_weighted(player, running_totals);
        else if (!break_through(player, toil))
            return false;
    }
    return true;
}

static int missing_copies(const gb_worksheet *sheet, int digit) {
    int count = 0;
    for (int row = 0; row < sheet->shape->side; row++)
        count += gb_worksheet_places(sheet, row, digit) != 0;
    return count;
}

static void place_hidden_singles(gb_worksheet *sheet, int digit) {
    for (int i = 0; i < sheet->single_count;) {
        int cell = sheet->singles[i];
        if (sheet->forced[cell] == digit &&
            gb_worksheet_single_kinds(sheet, cell) != GB_SINGLE_NAKED) {
            gb_worksheet_play(sheet, i);
            i = 0;
        } else {
            i++;
        }
    }
}

bool gb_play_sweeping(gb_player *player, gb_toil *toil) {
    gb_worksheet *sheet = &player->sheet;
    gb_random *random = &player->subject->random;
    if (!gb_player_restart(player))
        return false;
    while (sheet->empty_count > 0) {
        int order[GB_MAX_SIDE], empty_before = sheet->empty_count;
        gb_random_permutation(random, order, sheet->shape->side);
        for (int i = 0; i < sheet->shape->side; i++) {
            toil->looking += missing_copies(sheet, order[i] + 1);
            place_hidden_singles(sheet, order[i] + 1);
        }
        if (sheet->empty_count < empty_before)
            continue;
        if (sheet->single_count > 0)
            gb_worksheet_play(sheet, gb_random_below(random, sheet->single_count));
        else if (!break_through(player, toil))
            return false;
    }
    return true;
}
