#include "bench/record_text.h"

#include <inttypes.h>

#include "bench/conditions.h"

static void add_member(gb_text *text, const char *opening, const char *key, const char *value) {
    gb_text_add(text, opening);
    gb_text_add_json(text, key);
    gb_text_add_char(text, ':');
    gb_text_add_json(text, value);
}

static void add_solver(gb_text *text, const gb_run_solver *solver) {
    add_member(text, "{", "name", solver->name);
    add_member(text, ",", "spec", solver->spec);
    add_member(text, ",", "version", solver->version);
    gb_text_printf(text, ",\"external\":%s,\"counters\":[", solver->external ? "true" : "false");
    for (int i = 0; i < GB_MAX_COUNTERS && solver->counters[i]; i++) {
        gb_text_add(text, i ? "," : "");
        gb_text_add_json(text, solver->counters[i]);
    }
    gb_text_add(text, "]}");
}

static void add_corpus(gb_text *text, const gb_run_corpus *corpus) {
    add_member(text, "{", "name", corpus->name);
    add_member(text, ",", "section", corpus->section);
    add_member(text, ",", "source", corpus->source);
    add_member(text, ",", "sha256", corpus->sha256);
    gb_text_printf(text, ",\"size\":%d,\"conditions\":", corpus->size);
    gb_text_add_conditions(text, &corpus->conditions);
    gb_text_add(text, ",\"solvers\":[");
    for (int i = 0; i < corpus->solver_count; i++)
        gb_text_printf(text, "%s%d", i ? "," : "", corpus->solvers[i]);
    gb_text_printf(text, "],\"slices\":%d,\"puzzles\":[", corpus->slice_count);
    for (int i = 0; i < corpus->puzzle_count; i++) {
        const gb_run_puzzle *puzzle = &corpus->puzzles[i];
        add_member(text, i ? ",{" : "{", "name", puzzle->name);
        add_member(text, ",", "kind", puzzle->kind);
        gb_text_printf(text, ",\"index\":%d,\"side\":%d,\"clues\":%d}", puzzle->index, puzzle->side,
                       puzzle->clues);
    }
    gb_text_add(text, "]}");
}

void gb_text_add_run_header(gb_text *text, const gb_run *run) {
    gb_text_printf(text, "{\"format\":\"gridbench-run\",\"version\":%d", GB_RECORD_VERSION);
    add_member(text, ",", "title", run->title);
    gb_text_printf(text, ",\"seed\":\"%" PRIu64 "\",\"shard\":%d,\"shards\":%d,\"provenance\":{",
                   run->seed, run->shard, run->shard_count);
    for (int i = 0; i < run->fact_count; i++)
        add_member(text, i ? "," : "", run->facts[i].key, run->facts[i].value);
    gb_text_add(text, "},\"solvers\":[");
    for (int i = 0; i < run->solver_count; i++) {
        gb_text_add(text, i ? "," : "");
        add_solver(text, &run->solvers[i]);
    }
    gb_text_add(text, "],\"corpora\":[");
    for (int i = 0; i < run->corpus_count; i++) {
        gb_text_add(text, i ? "," : "");
        add_corpus(text, &run->corpora[i]);
    }
    gb_text_add(text, "]}\n");
}

// A count can pass the largest integer that JSON readers take.
static uint64_t readable(uint64_t count) {
    return count < INT64_MAX ? count : INT64_MAX;
}

void gb_text_add_sample(gb_text *text, const gb_run *run, const gb_sample *sample) {
    const gb_run_solver *solver = &run->solvers[sample->solver];
    add_member(text, "{", "corpus", run->corpora[sample->corpus].name);
    gb_text_printf(text, ",\"measure\":\"%s\",\"repetition\":%d,\"item\":%d,\"shuffle\":%d",
                   gb_measure_name(sample->measure), sample->repetition, sample->item,
                   sample->shuffle);
    add_member(text, ",", "solver", solver->name);
    gb_text_printf(text, ",\"status\":\"%s\",\"attempted\":%d,\"solved\":%d,\"solutions\":%" PRIu64,
                   gb_status_name(sample->status), sample->attempted, sample->solved,
                   readable(sample->solutions));
    gb_text_printf(text, ",\"seconds\":%.9f", sample->seconds);
    if (sample->encode_seconds > 0)
        gb_text_printf(text, ",\"encode_seconds\":%.9f", sample->encode_seconds);
    if (sample->startup_seconds > 0)
        gb_text_printf(text, ",\"startup_seconds\":%.9f", sample->startup_seconds);
    gb_text_add(text, ",\"counters\":{");
    for (int i = 0; i < GB_MAX_COUNTERS && solver->counters[i]; i++) {
        gb_text_add(text, i ? "," : "");
        gb_text_add_json(text, solver->counters[i]);
        gb_text_printf(text, ":%" PRIu64, readable(sample->counters[i]));
    }
    gb_text_add_char(text, '}');
    if (sample->reason)
        add_member(text, ",", "reason", sample->reason);
    if (sample->puzzle_name)
        add_member(text, ",", "puzzle_name", sample->puzzle_name);
    if (sample->puzzle)
        add_member(text, ",", "puzzle", sample->puzzle);
    gb_text_add(text, "}\n");
}
