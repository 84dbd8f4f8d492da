// An exact-cover problem with colours, in Knuth's terms (TAOCP 7.2.2.1). A solution is a set of
// options that uses each primary item once. Options may share a secondary item only if they all
// give it the same colour.
#pragma once

#include <stdint.h>

typedef struct gb_use {
    int32_t item;
    int32_t colour; // from 1; 0 for none, which shares with nothing
} gb_use;

// Each option has a primary item, and names no item twice.
typedef struct gb_cover {
    int item_count, primary_count; // the primary items come first
    int option_count, colour_count;
    const int32_t
        *option_start; // option k is uses[option_start[k]] up to uses[option_start[k + 1]]
    const gb_use *uses;
    const char *const *item_names;   // or NULL
    const char *const *colour_names; // by colour - 1; or NULL
    const int32_t *option_numbers;   // as in the input, where some were dropped; NULL for 1, 2, ...
} gb_cover;

static inline int gb_option_number(const gb_cover *cover, int option) {
    return cover->option_numbers ? cover->option_numbers[option] : option + 1;
}
