#!/usr/bin/env bash
# The searching back ends against the answers of other programs.
# shellcheck source=../support/cli.sh
. "$(dirname "$0")/../support/cli.sh"

# These game IDs come from Simon Tatham's keen and solo, each with its one solution.
expect_the_listed_solutions() {
    local solver=$1 file=$ROOT/tests/solvers/expected/$2.tsv
    tail -n +2 "$file" | cut -f 1 >ids
    exits 0 check --solver "$solver" --threads 1 ids
    exits 0 solve --solver "$solver" --threads 1 ids
    equal "$(cat out)" "$(tail -n +2 "$file" | cut -f 2)"
}

test_generated_puzzles_have_their_listed_solutions() {
    local solver name
    for solver in bitmask dlx bitset; do
        for name in keen-4x4 keen-6x6 keen-9x9 solo-16x16 solo-jigsaw solo-killer; do
            expect_the_listed_solutions "$solver" "$name"
        done
    done
    for name in keen-4x4 keen-6x6 solo-jigsaw solo-killer; do
        expect_the_listed_solutions backtrack "$name"
    done
}

test_the_public_covers_have_their_known_counts() {
    needs_corpora
    exits 0 count --threads 1 "$GRIDBENCH_CORPORA"/cover/{fillomino-8x8,pentominoes-{3x20,4x15}}.dlx
    equal "$(paste -s -d ' ' out)" "1 8 1472"
}

test_the_default_solver_finishes_large_grids() {
    needs_corpora
    exits 0 check --threads 1 "$GRIDBENCH_CORPORA"/large/top44.txt
    exits 0 solve --threads 1 "$GRIDBENCH_CORPORA"/large/inst25x25_45_?.txt \
        "$GRIDBENCH_CORPORA"/latin/qwh.order{18,30,35,40}.*.pls
}

run_tests
