#!/usr/bin/env bash
# shellcheck source=../support/cli.sh
. "$(dirname "$0")/../support/cli.sh"

PUZZLE=.9...81.5.....5..6....24.8.9.8.4.5.24....1....5.6...49.......6..........5.3......
SOLVED=794368125832175496615924387968743512427591638351682749149857263276439851583216974
GRAVE=7938125645167432894286953173..2.4....7.569.3....3.1...642137958135928746987456123
ALL_BUT_SINGLES=locked-candidates,subsets,fish,single-digit,wings,uniqueness,aligned-exclusion
ALL_BUT_SINGLES+=,chains,almost-locked-sets,forcing-chains,dynamic-chains,nested-chains

test_explain_gives_each_step_and_the_solution() {
    exits 0 explain $PUZZLE
    contains out "  1. Hidden Single: 5 has one place in box 1 => r3c3=5"
    contains out "Pointing: in box 3, 2 is confined to column 8 => r9c8<>2"
    equal "$(tail -1 out)" "Solved: $SOLVED"
}

test_explain_as_rows() {
    exits 0 explain --output csv $PUZZLE
    contains out "step,technique,family,se,move,reason"
    contains out "1,hidden-single,singles,1.2,r3c3=5,5 has one place in box 1"
}

test_explain_takes_the_steps_of_sudoku_explainer() {
    exits 0 explain --se --output jsonl $PUZZLE
    grep nishio out | grep -q '7\.6'
}

test_explain_does_not_guess() {
    exits 0 explain --without $ALL_BUT_SINGLES $PUZZLE
    contains out "Stopped: no logical step is left"
    lacks out Solved
}

test_uniqueness_techniques_need_a_unique_solution() {
    exits 0 explain $GRAVE
    contains out "BUG: type 1"
    exits 0 explain "${GRAVE:0:54}..........................."
    lacks out BUG
    lacks out Unique
    contains out "several solutions"
}

test_explain_refuses_what_it_cannot_explain() {
    exits 1 explain "99${PUZZLE:2}"
    contains out "No solution"
    exits 2 explain --without x-wings $PUZZLE
    contains err "no technique is called 'x-wings'"
}

test_every_listed_technique_can_be_switched_off() {
    exits 0 explain --list
    exits 0 explain --without "$(cut -f1 out | paste -sd, -)" $PUZZLE
    equal "$(tail -1 out)" "Reached: $PUZZLE"
}

test_hint_at_three_depths() {
    exits 0 hint --depth 1 $PUZZLE
    equal "$(cat out)" "family: singles"
    exits 0 hint --depth 2 --output jsonl $PUZZLE
    contains out '"result":"step"'
    contains out "box 1"
    lacks out r3c3
    exits 0 hint $PUZZLE
    contains out "=> r3c3=5"
}

test_hint_goes_on_from_the_entries() {
    exits 0 hint $PUZZLE --entries "${SOLVED:0:80}."
    contains out "=> r9c9=4"
    exits 0 hint $PUZZLE --entries $SOLVED
    contains out "solved"
}

test_hint_reports_conflicts_and_then_wrong_entries() {
    exits 1 hint $PUZZLE --entries "96${PUZZLE:2}"
    contains out "conflict: r1c1=9 clashes with r1c2; r1c2=6 overwrites a given"
    exits 1 hint $PUZZLE --entries "2${PUZZLE:1}"
    equal "$(cat out)" "mistake: r1c1=2 is wrong"
    exits 1 hint "2${PUZZLE:1}"
    contains out unsolvable
}

test_hint_reveals_a_digit_only_when_asked() {
    exits 0 hint --without $ALL_BUT_SINGLES $GRAVE
    contains out "stuck: no logical step"
    lacks out "="
    exits 0 hint --reveal --without $ALL_BUT_SINGLES $GRAVE
    contains out "revealed: r4c2=5"
    exits 0 hint --reveal $PUZZLE
    lacks out revealed
}

run_tests
