#include <stdlib.h>

#include "corpus/dig.h"
#include "corpus/mining/mine.h"

enum { BATCH = 256 };

typedef struct harvest {
    gb_oracle oracle;
    gb_arena arena;
    // Each pick with each clue left out in turn. Two puzzles that are one clue's change apart have
    // one of these in common.
    gb_fingerprint_table stems;
    gb_find *picks;
    size_t count, wanted;
} harvest;

// False when memory runs out.
static bool pick_if_distant(harvest *crop, const gb_find *find) {
    gb_fingerprint stems[GB_CLASSIC_CELLS];
    int count = 0;
    for (int cell = 0; cell < GB_CLASSIC_CELLS; cell++) {
        if (!find->grid.cells[cell])
            continue;
        gb_grid stem = find->grid;
        stem.cells[cell] = 0;
        stem = gb_canonical_grid(&stem);
        stems[count] = gb_grid_fingerprint(&stem);
        if (gb_fingerprint_find(&crop->stems, stems[count++]))
            return true;
    }
    crop->picks[crop->count++] = *find;
    while (count)
        if (!gb_fingerprint_add(&crop->stems, stems[--count], 1))
            return false;
    return true;
}

// The verdict is asked for again, because the finds may come from a file.
static gb_setback pick_from(harvest *crop, const gb_find *finds, size_t count) {
    gb_puzzle puzzles[BATCH] = {0};
    gb_outcome outcomes[BATCH];
    gb_dig digs[BATCH];
    for (size_t i = 0; i < count; i++) {
        puzzles[i] = gb_classic_puzzle(finds[i].grid.cells);
        digs[i] = (gb_dig){.puzzle = puzzles[i]};
    }
    gb_oracle_count(&crop->oracle, puzzles, count, 2, outcomes);
    gb_arena_reset(&crop->arena);
    if (!gb_dig_all(&crop->oracle, digs, count, &crop->arena))
        return gb_memory_setback;
    for (size_t i = 0; i < count && crop->count < crop->wanted; i++) {
        gb_setback setback = digs[i].setback.reason ? digs[i].setback : gb_setback_of(&outcomes[i]);
        if (setback.reason)
            return setback;
        bool sound = gb_outcome_verdict(&outcomes[i]) == GB_VERDICT_UNIQUE &&
                     digs[i].clue_count == gb_puzzle_clue_count(&puzzles[i]);
        if (sound && !pick_if_distant(crop, &finds[i]))
            return gb_memory_setback;
    }
    return (gb_setback){0};
}

gb_setback gb_mine_harvest(const gb_miner *miner, size_t wanted, gb_find *picks, size_t *count) {
    const gb_lode *lode = miner->lode;
    harvest crop = {.oracle = {miner->solvers[0], gb_budget_start(&(gb_limits){0})},
                    .picks = picks,
                    .wanted = wanted};
    gb_find *ranked = malloc((lode->count + 1) * sizeof *ranked);
    gb_setback setback = ranked ? (gb_setback){0} : gb_memory_setback;
    size_t total = 0;
    for (size_t i = 0; ranked && i < lode->count; i++)
        if (lode->finds[i].solutions == 1)
            ranked[total++] = lode->finds[i];
    if (total)
        qsort(ranked, total, sizeof *ranked, gb_compare_finds);
    for (size_t at = 0; at < total && crop.count < wanted && !setback.reason; at += BATCH)
        setback = pick_from(&crop, ranked + at, total - at < BATCH ? total - at : BATCH);
    *count = crop.count;
    free(ranked);
    gb_arena_free(&crop.arena);
    gb_fingerprint_table_free(&crop.stems);
    return setback;
}
