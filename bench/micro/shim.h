// Google Benchmark, for C.
#pragma once

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct micro_state micro_state;

// A body is entered several times while the number of iterations is found. It must loop until
// micro_next is false, or else call micro_skip.
typedef void micro_body(micro_state *state, const void *context);

bool micro_initialize(int *count, char **words); // takes the usual flags; false on any other
void micro_context(const char *key, const char *value);
void micro_add(const char *name, const char *label, micro_body *body, const void *context);
size_t micro_run(void); // how many benchmarks matched the filter

bool micro_next(micro_state *state, size_t items); // times are for one item
void micro_skip(micro_state *state, const char *reason);
// The value must be the same in every repetition.
void micro_counter(micro_state *state, const char *name, double value);

#ifdef __cplusplus
}
#endif
