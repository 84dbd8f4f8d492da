// The search behind subsets and fish: some of a row of masks that hold few bits between them.
#pragma once

#include "core/shape.h"
#include "metrics/analyser/cell_set.h"

typedef struct gb_tight_set {
    uint64_t members; // which masks
    uint64_t span;    // the bits that they hold
} gb_tight_set;

enum { GB_MAX_TIGHT_SETS = 64 };

typedef struct gb_tight_search {
    const uint64_t *masks;
    uint64_t usable; // which masks may be chosen
    int count;       // how many to choose
    uint64_t seed;   // bits that count as held already
    int span_size;   // exactly this many bits in all
} gb_tight_search;

// Lists the sets in ascending order of `members`, up to the limit. Returns their number.
int gb_list_tight_sets(const gb_tight_search *search, gb_tight_set sets[GB_MAX_TIGHT_SETS]);

// Which of the masks have from 2 to `most` bits.
static inline uint64_t gb_masks_with_few(const uint64_t *masks, int count, int most) {
    uint64_t few = 0;
    for (int i = 0; i < count; i++) {
        uint64_t rest = masks[i] & (masks[i] - 1);
        few |= (uint64_t)((rest != 0) & gb_at_most_bits(rest, most - 1)) << i;
    }
    return few;
}

// The usual case: `size` masks of two bits or more that hold `size` bits.
static inline int gb_list_locked_sets(const uint64_t *masks, int count, int size,
                                      gb_tight_set sets[GB_MAX_TIGHT_SETS]) {
    uint64_t usable = gb_masks_with_few(masks, count, size);
    if (gb_at_most_bits(usable, size - 1))
        return 0;
    return gb_list_tight_sets(&(gb_tight_search){masks, usable, size, 0, size}, sets);
}
