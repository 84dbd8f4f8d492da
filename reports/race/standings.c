#include "reports/race/standings.h"

#include <math.h>
#include <string.h>

#include "reports/chart.h"

const gb_result *gb_contest_result(const gb_contest *contest, int solver) {
    for (int i = 0; i < contest->result_count; i++)
        if (contest->results[i].solver == solver)
            return &contest->results[i];
    return NULL;
}

const gb_result *gb_section_result(const gb_section *section, int solver, gb_measure measure) {
    for (int i = 0; i < section->contest_count; i++) {
        const gb_result *result = gb_contest_result(&section->contests[i], solver);
        if (gb_result_has(result, measure))
            return result;
    }
    return NULL;
}

size_t gb_section_puzzle_count(const gb_section *section) {
    size_t count = 0;
    for (int i = 0; i < section->contest_count; i++)
        count += (size_t)section->contests[i].virtual_best.latency.tried;
    return count;
}

const char *gb_task_phrase(int task) {
    static const char *const PHRASES[] = {[GB_TASK_FIRST] = "first solution",
                                          [GB_TASK_UNIQUE] = "uniqueness check",
                                          [GB_TASK_COUNT] = "counting solutions"};
    return PHRASES[task];
}

static bool summarize(gb_standings *standings, int corpus, gb_result *result) {
    const gb_run *run = standings->run;
    const gb_run_solver *solver = &run->solvers[result->solver];
    for (gb_measure measure = GB_THROUGHPUT; measure <= GB_LATENCY; measure++)
        if (!result->disqualified && !gb_trial_gather(&result->trials[measure], &standings->arena,
                                                      run, corpus, result->solver, measure))
            return false;
    const gb_trial *batches = &result->trials[GB_THROUGHPUT],
                   *singles = &result->trials[GB_LATENCY];
    result->costs = gb_sum_costs(batches->observed ? batches : singles, solver);
    result->worst = batches->worst > singles->worst ? batches->worst : singles->worst;
    size_t count = (size_t)run->corpora[corpus].puzzle_count;
    result->times = gb_arena_zeroed(&standings->arena, count + 1, sizeof *result->times);
    return result->times && gb_summarize_throughput(batches, &result->throughput) &&
           gb_time_puzzles(singles, solver, result->times, count) &&
           gb_summarize_latency(result->times, count, &result->latency);
}

static bool beats(const gb_result *result, const gb_result *other, gb_measure measure) {
    if (!other)
        return true;
    if (measure == GB_THROUGHPUT)
        return result->throughput.rate.value > other->throughput.rate.value;
    if (result->latency.solved != other->latency.solved)
        return result->latency.solved > other->latency.solved;
    return result->latency.geometric_mean.value < other->latency.geometric_mean.value;
}

static bool rank(gb_contest *contest, gb_measure measure, const char *baseline) {
    gb_podium *podium = &contest->podiums[measure];
    for (int i = 0; i < contest->result_count; i++) {
        const gb_result *result = &contest->results[i];
        if (!gb_result_has(result, measure))
            continue;
        if (baseline && strcmp(result->name, baseline) == 0)
            podium->reference = result;
        if (beats(result, podium->first, measure)) {
            podium->second = podium->first;
            podium->first = result;
        } else if (beats(result, podium->second, measure)) {
            podium->second = result;
        }
    }
    if (!podium->reference)
        podium->reference = podium->first;
    for (int i = 0; podium->reference && i < contest->result_count; i++) {
        gb_result *result = &contest->results[i];
        if (!gb_ratio_of_trials(&result->trials[measure], &podium->reference->trials[measure], NULL,
                                &result->ratios[measure]))
            return false;
    }
    return !podium->second ||
           gb_ratio_of_trials(&podium->second->trials[measure], &podium->first->trials[measure],
                              NULL, &podium->lead);
}

static bool is_sooner(gb_reading time, gb_reading best) {
    if (isnan(time.value) || isnan(best.value))
        return !isnan(time.value);
    return time.censored != best.censored ? best.censored : time.value < best.value;
}

static bool find_virtual_best(gb_arena *arena, gb_contest *contest) {
    size_t count = (size_t)contest->corpus->puzzle_count;
    gb_result *best = &contest->virtual_best;
    *best = (gb_result){.solver = -1, .name = "virtual best", .style = GB_STYLE_NEUTRAL};
    best->times = gb_arena_zeroed(arena, count + 1, sizeof *best->times);
    if (!best->times)
        return false;
    for (size_t item = 0; item < count; item++) {
        gb_puzzle_time *time = &best->times[item];
        *time = (gb_puzzle_time){{NAN}, NAN, NAN, NAN, NAN};
        for (int i = 0; i < contest->result_count; i++) {
            const gb_puzzle_time *offer = &contest->results[i].times[item];
            if (is_sooner(offer->seconds, time->seconds))
                time->seconds = offer->seconds;
            time->penalized = fmin(time->penalized, offer->penalized);
        }
    }
    return gb_summarize_latency(best->times, count, &best->latency);
}

static bool hold_contest(gb_standings *standings, int index, const gb_result *entrants,
                         const char *baseline) {
    const gb_run_corpus *corpus = &standings->run->corpora[index];
    gb_contest *contest = &standings->contests[index];
    *contest = (gb_contest){.corpus = corpus, .result_count = corpus->solver_count};
    contest->results =
        gb_arena_zeroed(&standings->arena, (size_t)corpus->solver_count + 1, sizeof(gb_result));
    if (!contest->results)
        return false;
    for (int i = 0; i < corpus->solver_count; i++) {
        contest->results[i] = entrants[corpus->solvers[i]];
        if (!summarize(standings, index, &contest->results[i]))
            return false;
    }
    return rank(contest, GB_THROUGHPUT, baseline) && rank(contest, GB_LATENCY, baseline) &&
           find_virtual_best(&standings->arena, contest);
}

static void join_section(gb_standings *standings, const gb_contest *contest) {
    const gb_run_corpus *corpus = contest->corpus;
    if (standings->section_count == 0 || strcmp(corpus->section, corpus[-1].section) != 0 ||
        corpus->conditions.task != corpus[-1].conditions.task ||
        corpus->conditions.clock != corpus[-1].conditions.clock)
        standings->sections[standings->section_count++] =
            (gb_section){corpus->section, standings->run, contest};
    standings->sections[standings->section_count - 1].contest_count++;
}

bool gb_standings_create(gb_standings *standings, const gb_run *run, const char *baseline,
                         gb_palette *palette) {
    *standings = (gb_standings){.run = run};
    gb_arena *arena = &standings->arena;
    gb_result *entrants = gb_arena_zeroed(arena, (size_t)run->solver_count + 1, sizeof *entrants);
    standings->contests = gb_arena_zeroed(arena, (size_t)run->corpus_count + 1, sizeof(gb_contest));
    standings->sections = gb_arena_zeroed(arena, (size_t)run->corpus_count + 1, sizeof(gb_section));
    if (!entrants || !standings->contests || !standings->sections)
        return false;
    for (int solver = 0; solver < run->solver_count; solver++)
        entrants[solver] = (gb_result){solver, run->solvers[solver].name,
                                       gb_palette_style(palette, run->solvers[solver].name, run),
                                       gb_run_disqualifier(run, solver) != NULL};
    for (int corpus = 0; corpus < run->corpus_count; corpus++) {
        if (!hold_contest(standings, corpus, entrants, baseline))
            return false;
        join_section(standings, &standings->contests[corpus]);
    }
    return true;
}

void gb_standings_free(gb_standings *standings) {
    gb_arena_free(&standings->arena);
}
