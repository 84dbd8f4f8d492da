// Scan cost: how long a person looks for singles. Each cell that a single could fill has a weight
// for how readily it is seen. A step costs the number of empty cells over the total weight, and
// picks its cell in proportion to weight.
#include <stdlib.h>

#include "metrics/settings.h"
#include "metrics/simulation/player.h"

enum { DEFAULT_RUNS = 30 };

static const double box_weight = 1, line_weight = 0.3, naked_weight = 0.1;
static const double floor_weight = 0.3; // keeps the cost of a stuck step finite

static double weight_of(unsigned kinds) {
    return (kinds & GB_SINGLE_IN_BOX ? box_weight : 0) +
           (kinds & GB_SINGLE_IN_LINE ? line_weight : 0) +
           (kinds & GB_SINGLE_NAKED ? naked_weight : 0);
}

static bool play_once(gb_player *player, double *cost) {
    gb_worksheet *sheet = &player->sheet;
    if (!gb_player_restart(player))
        return false;
    while (sheet->empty_count > 0) {
        double running_totals[GB_MAX_CELLS], total = 0;
        for (int i = 0; i < sheet->single_count; i++) {
            total += weight_of(gb_worksheet_single_kinds(sheet, sheet->singles[i]));
            running_totals[i] = total;
        }
        *cost += sheet->empty_count / (total + floor_weight);
        gb_breakthrough breakthrough;
        if (sheet->single_count > 0)
            gb_player_play_weighted(player, running_totals);
        else if (!gb_player_break_through(player, &breakthrough))
            return false;
    }
    return true;
}

static bool compute(void *state, gb_subject *subject, gb_value *values, gb_error *error) {
    int runs = *(const int *)state;
    gb_player player;
    if (!gb_player_create(&player, subject))
        return gb_fail_memory(error);
    double cost = 0;
    for (int run = 0; run < runs; run++)
        if (!play_once(&player, &cost))
            break;
    values[0].number = cost / runs;
    return !player.out_of_memory || gb_fail_memory(error);
}

static void *create(const gb_setting *settings, gb_error *error) {
    int runs = DEFAULT_RUNS;
    if (!gb_setting_number(&settings[0], "runs", 1, GB_MAX_SETTING, &runs, error))
        return NULL;
    return gb_state_copy(&runs, sizeof runs, error);
}

const gb_metric gb_scan_metric = {
    .name = "scan",
    .summary = "how long a simulated person looks for singles",
    .version = 1,
    .columns = {{"scan_cost", 2, "cells looked at over a solve"}},
    .options = {{"runs", NULL, "simulated solves (30)"}},
    .create = create,
    .destroy = free,
    .refusal = gb_refuse_cages,
    .compute = compute,
};
