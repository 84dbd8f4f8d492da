#include "core/budget.h"

#include <stddef.h>
#include <time.h>

// Reading the clock costs about one cheap search step; a dear step takes a millisecond.
enum { STEPS_BETWEEN_POLLS = 64 };

double gb_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static void schedule_poll(gb_budget *budget) {
    uint64_t most = budget->limits.steps;
    budget->next_poll = budget->steps + STEPS_BETWEEN_POLLS;
    if (most && budget->next_poll > most)
        budget->next_poll = most + 1;
}

gb_budget gb_budget_start(const gb_limits *limits) {
    gb_budget budget = {.limits = *limits};
    if (limits->seconds > 0)
        budget.deadline = gb_now() + limits->seconds;
    schedule_poll(&budget);
    return budget;
}

static const char *limit_passed(const gb_budget *budget) {
    const gb_limits *limits = &budget->limits;
    if (limits->cancel && atomic_load_explicit(limits->cancel, memory_order_relaxed))
        return "interrupted";
    if (limits->steps && budget->steps > limits->steps)
        return "step limit";
    if (limits->seconds > 0 && gb_now() > budget->deadline)
        return "time limit";
    return NULL;
}

bool gb_budget_poll(gb_budget *budget) {
    if (!budget->spent)
        budget->spent = limit_passed(budget);
    if (budget->spent) {
        budget->next_poll = 0;
        return false;
    }
    schedule_poll(budget);
    return true;
}
