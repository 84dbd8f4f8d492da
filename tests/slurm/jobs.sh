#!/usr/bin/env bash
# Real jobs on the cluster that cluster.sh starts.
source "$(dirname "$0")/../support/cli.sh"
source "$ROOT/tests/bench/fixtures.sh"

eventually() {
    for _ in $(seq 600); do
        "$@" && return
        sleep 0.1
    done
    fail "never happened: $*" "$(squeue)"
}
queue_is_empty() { [ -z "$(squeue --noheader)" ]; }
has_samples() { [ "$(grep -cs status "$1")" -gt 0 ] 2>/dev/null; }

test_a_killed_task_is_resubmitted_alone_and_the_run_equals_a_local_one() {
    write_mixed_puzzles puzzles.txt
    script slow "[ ! -e '$PWD/brake' ] || sleep 0.2; exec '$GRIDBENCH' count --limit 2"
    local run=(bench --solver dlx --solver sat --solver cmd:path=./slow puzzles.txt --repetitions 4)
    exits 0 "${run[@]}" -o local.jsonl

    touch brake
    exits 0 "${run[@]}" -o cluster.jsonl --slurm 3 --sbatch --time=5
    eventually has_samples cluster.jsonl.slurm/shard-2.part
    scancel "$(cut -d, -f1 cluster.jsonl.slurm/jobs)_2"
    exits 2 "${run[@]}" -o cluster.jsonl --slurm 3
    contains err "still in the queue"
    eventually test -e cluster.jsonl.slurm/shard-1
    rm brake
    eventually queue_is_empty
    [ ! -e cluster.jsonl ] || fail "the merge did not miss shard 2"
    contains cluster.jsonl.slurm/merge.log shard-2

    exits 0 "${run[@]}" -o cluster.jsonl --slurm 3
    contains err "runs 1 of 3 shards"
    eventually queue_is_empty
    equal "$(statuses cluster.jsonl cmd:path=./slow throughput)" "solved solved solved solved"
    equal "$(samples cluster.jsonl)" "$(samples local.jsonl)"
}

test_rows_come_back_whole_and_awkward_names_stay_text() {
    local name=$'=a \'b\' "c" `touch ran` $(touch ran) %a\r\n#SBATCH --hold'
    write_mixed_puzzles "$name.txt"
    exits 1 check "$name.txt" --output csv
    mv out local.csv
    exits 0 check "$name.txt" --output csv --slurm 2 --slurm-dir "$name"
    eventually queue_is_empty
    cmp local.csv "$name/merged.csv"
    contains "$name/task-1.log" "3 puzzles"
    [ ! -e ran ] || fail "a name was run"
}

test_a_site_option_reaches_sbatch() {
    write_puzzles
    exits 2 check puzzles.txt --slurm 2 --sbatch --partition=nowhere
    contains err "nvalid partition"
}

run_tests
