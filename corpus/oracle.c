#include "corpus/oracle.h"

#include <float.h>
#include <math.h>

const gb_setback gb_memory_setback = {"out of memory", GB_STOP_ERROR};

gb_setback gb_setback_of(const gb_outcome *outcome) {
    if (outcome->stop == GB_STOP_LIMIT || outcome->stop == GB_STOP_EXHAUSTED)
        return (gb_setback){0};
    return (gb_setback){outcome->reason ? outcome->reason : "the solver failed", outcome->stop};
}

gb_setback gb_oracle_poll(gb_oracle *oracle) {
    gb_budget_poll(&oracle->budget);
    return (gb_setback){oracle->budget.spent, GB_STOP_BUDGET};
}

static void ask(gb_oracle *oracle, const gb_puzzle *puzzles, size_t count, gb_request request,
                gb_outcome *outcomes) {
    bool may_start = gb_budget_poll(&oracle->budget);
    for (size_t i = 0; i < count; i++)
        outcomes[i] = (gb_outcome){.stop = GB_STOP_BUDGET, .reason = oracle->budget.spent};
    if (!may_start)
        return;
    request.limits = oracle->budget.limits;
    if (request.limits.seconds > 0)
        request.limits.seconds = fmax(oracle->budget.deadline - gb_now(), DBL_MIN);
    gb_solve_batch(oracle->solver, puzzles, count, &request, outcomes);
}

void gb_oracle_count(gb_oracle *oracle, const gb_puzzle *puzzles, size_t count, uint64_t limit,
                     gb_outcome *outcomes) {
    ask(oracle, puzzles, count, (gb_request){.limit = limit}, outcomes);
}

gb_outcome gb_oracle_list(gb_oracle *oracle, const gb_puzzle *puzzle, uint64_t limit,
                          bool (*visit)(void *context, const uint8_t *solution), void *context) {
    gb_outcome outcome;
    ask(oracle, puzzle, 1, (gb_request){.limit = limit, .visit = visit, .context = context},
        &outcome);
    return outcome;
}
