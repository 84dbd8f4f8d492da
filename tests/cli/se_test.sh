#!/usr/bin/env bash
# shellcheck source=../support/cli.sh
. "$(dirname "$0")/../support/cli.sh"

# ratings FILE: "ER EP ED" for each puzzle.
ratings() {
    exits 0 rate --metrics se --threads 1 --output jsonl "$1"
    sed -E 's/.*"se_er": ?([0-9.]+).*"se_ep": ?([0-9.]+).*"se_ed": ?([0-9.]+).*/\1 \2 \3/' out
}

test_equals_sudoku_explainer() {
    local expected=$ROOT/tests/metrics/data/se-1.2.1.txt
    cut -d' ' -f1 "$expected" >puzzles
    ratings puzzles >ours
    cut -d' ' -f2- "$expected" | diff - ours
}

test_nested_chains_give_the_published_ratings() {
    cat >puzzles <<'END'
12.4..3..3...1..5...6...1..7...9.....4.6.3.....3..2...5...8.7....7.....5.......98
12.3....435....1....4........54..2..6...7.........8.9...31..5.......9.7.....6...8
1.......2.9.4...5...6...7...5.9.3.......7.......85..4.7.....6...3...9.8...2.....1
END
    equal "$(ratings puzzles | cut -d' ' -f1 | xargs)" "10.4 10.9 11.6"
}

test_published_ratings_of_the_18_clue_puzzles() {
    needs_corpora
    head -40 "$GRIDBENCH_CORPORA/sudoku/18-clue-rated.txt" >rated
    cut -c1-81 rated >puzzles
    ratings puzzles >ours
    sed -E 's|.*ED=([0-9.]+)/([0-9.]+)/([0-9.]+).*|\1 \2 \3|' rated | diff - ours
}

test_published_ratings_of_the_controlled_bias_puzzles() {
    needs_corpora
    head -2000 "$GRIDBENCH_CORPORA/sudoku/controlled-bias.txt" | cut -c1-81 >puzzles
    ratings puzzles | cut -d' ' -f1 >ours
    head -2000 "$GRIDBENCH_CORPORA/sudoku/controlled-bias-ser.txt" | tr -d '\r' | diff - ours
}

test_a_time_limit_gives_a_marked_bound() {
    exits 3 rate --metrics se --timeout 0.01 --output jsonl \
        .......39.....1..5..3.5.8....8.9...6.7...2...1..4.......9.8..5..2....6..4..7.....
    contains out "time limit"
    lacks out 11.9
}

run_tests
