#include "bench/micro/shim.h"

#include <benchmark/benchmark.h>

#include <cstring>
#include <iostream>
#include <string>

struct micro_state {
    benchmark::State &inner;
};

bool micro_initialize(int *count, char **words) {
    // The library's CSV writer aborts when benchmarks have different counters.
    for (int i = 1; i < *count; i++) {
        if (std::strstr(words[i], "format=csv")) {
            std::cerr << "CSV is not offered: write JSON, and 'gridbench report' makes CSV of it\n";
            return false;
        }
    }
    benchmark::Initialize(count, words);
    return !benchmark::ReportUnrecognizedArguments(*count, words);
}

void micro_context(const char *key, const char *value) {
    benchmark::AddCustomContext(key, value);
}

void micro_add(const char *name, const char *label, micro_body *body, const void *context) {
    std::string kept_label = label;
    benchmark::RegisterBenchmark(name, [=](benchmark::State &inner) {
        micro_state state{inner};
        body(&state, context);
        inner.SetLabel(kept_label);
    });
}

size_t micro_run(void) {
    size_t matched = benchmark::RunSpecifiedBenchmarks();
    benchmark::Shutdown();
    return matched;
}

bool micro_next(micro_state *state, size_t items) {
    return state->inner.KeepRunningBatch(static_cast<benchmark::IterationCount>(items));
}

void micro_skip(micro_state *state, const char *reason) {
    state->inner.SkipWithError(reason);
}

// A counter that is always zero has no coefficient of variation, and its NaN would spoil the JSON.
void micro_counter(micro_state *state, const char *name, double value) {
    if (value != 0)
        state->inner.counters[name] = value;
}
