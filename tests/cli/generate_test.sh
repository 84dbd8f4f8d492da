#!/usr/bin/env bash
# shellcheck source=../support/cli.sh
. "$(dirname "$0")/../support/cli.sh"

clue_counts() { tr -d . <"$1" | awk '{ print length }' | sort -nu | xargs; }

test_tiers_have_exact_clue_counts() {
    for tier in easy:46 medium:36 hard:28 expert:24; do
        exits 0 generate --tier "${tier%:*}" --count 20
        equal "$(clue_counts out)" "${tier#*:}"
        mv out puzzles
        exits 0 check puzzles --solver dlx
        contains err "20 unique"
    done
}

test_minimal_with_a_clue_count() {
    "$GRIDBENCH" generate --minimal --clues 25 --count 5 >puzzles
    equal "$(clue_counts puzzles)" 25
    exits 0 audit puzzles
    contains out "5 minimal"
}

test_flawed_puzzles_have_exact_clue_counts() {
    for recipe in multiple:10 multiple:40 none:30; do
        "$GRIDBENCH" generate --verdict "${recipe%:*}" --clues "${recipe#*:}" --count 5 >puzzles
        equal "$(clue_counts puzzles)" "${recipe#*:}"
        exits 1 check puzzles
        contains err "5 ${recipe%:*}"
    done
}

test_every_symmetry() {
    for name in rotate180 mirror flip diagonal antidiagonal rotate90 axes diagonals full; do
        "$GRIDBENCH" generate --symmetry "$name" --clues 40 --count 3 >puzzles
        exits 0 audit puzzles
        contains out "symmetry        3 $name"
    done
    "$GRIDBENCH" generate --symmetry rotate180 --minimal --size 6 --count 5 >puzzles
    equal "$(tr 1-9 x <puzzles)" "$(tr 1-9 x <puzzles | rev)"
    exits 0 audit puzzles
    contains out "5 minimal"
}

test_threads_shards_solvers_and_counts_change_nothing() {
    for recipe in "--clues 25" "--kind kenken --size 5" "--kind jigsaw --size 6"; do
        read -ra words <<<"generate $recipe --seed 9 --count 12"
        "$GRIDBENCH" "${words[@]}" --threads 1 >whole
        "$GRIDBENCH" "${words[@]}" --threads 5 --solver dlx | cmp - whole
        "$GRIDBENCH" "${words[@]}" --count 5 | cmp - <(head -5 whole)
        for shard in 1 2 3; do "$GRIDBENCH" "${words[@]}" --shard "$shard/3" >"part$shard"; done
        paste -d '\n' part1 part2 part3 | cmp - whole
        "$GRIDBENCH" "${words[@]}" --seed 10 >other
        equal "$(sort -u whole other | wc -l)" 24
    done
}

test_every_kind_reads_back_with_its_solution() {
    for recipe in sudoku:12 sudoku:36 diagonal:9 jigsaw:7 latin:8 kenken:7 killer:6; do
        read -ra words <<<"generate --kind ${recipe%:*} --size ${recipe#*:}"
        [ "$recipe" != sudoku:36 ] || words+=(--holes 100)
        for output in text csv jsonl; do
            "$GRIDBENCH" "${words[@]}" --output "$output" >"puzzle.$output"
            exits 0 audit "puzzle.$output"
            contains out "1 ${recipe%:*}"
            contains out "1 unique"
        done
    done
}

test_cover_families() {
    for family in queens:8:92 langford:7:52 pentominoes:3x20:8; do
        IFS=: read -r kind size count <<<"$family"
        "$GRIDBENCH" generate --kind "$kind" --size "$size" >problem.dlx
        exits 0 count problem.dlx
        equal "$(cut -f1 out)" "$count"
    done
}

test_label_and_needs() {
    for label in easy medium hard; do
        "$GRIDBENCH" generate --label "$label" --count 3 >puzzles
        exits 0 rate puzzles --metrics model --output jsonl
        equal "$(grep -c "\"label\":\"$label\"" out)" 3
    done
    "$GRIDBENCH" generate --label hard --needs x-wing >puzzle
    exits 0 explain puzzle
    contains out "X-Wing"
}

test_a_limit_gives_no_puzzle() {
    exits 3 generate --clues 17 --attempts 5 --count 20
    equal "$(cat out)" ""
    contains err "puzzle 1 could not be made: attempt limit"
    exits 3 generate --size 25 --clues 100 --timeout 0.05
    equal "$(cat out)" ""
    contains err "time limit"
}

test_refusals() {
    while IFS='|' read -r options message; do
        read -ra words <<<"$options"
        exits 2 generate "${words[@]}"
        contains err "$message"
    done <<'END'
--clues 16|fewer than 17 clues
--clues 82|only 81 cells
--holes 82|only 81 cells
--tier easy --clues 30|one or the other
--tier easy --symmetry rotate90|no pattern of 46 clues
--size 7|has no boxes
--size 65|from 4 to 64
--size 2x3|--box
--size 9 --box 2x3|do not suit
--operations +|has no cages
--kind kenken --minimal|no givens
--kind kenken --operations %|some of + - * /
--kind kenken --size 5 --operations /|odd number
--kind kenken --operations -|differences alone
--kind kenken --to line|could not be made
--kind kenken --solver sliced|only 9x9
--kind queens --count 2|does not apply
--verdict none --minimal|one solution
--label easy --needs x-wing|above easy
puzzles.txt|takes no input
END
}

test_a_full_disk_stops_it() {
    status=0
    "$GRIDBENCH" generate --size 4 --count 1000000000 >/dev/full 2>err || status=$?
    equal "$status" 2
    contains err "No space left"
}

test_qqwing_agrees() {
    needs_program qqwing
    "$GRIDBENCH" generate --count 30 | qqwing --solve --count-solutions --nosolution >verdicts
    equal "$(grep -c 'is unique' verdicts)" 30
}

run_tests
