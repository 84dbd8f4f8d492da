#!/usr/bin/env bash
# shellcheck source=../support/cli.sh
. "$(dirname "$0")/../support/cli.sh"

MODEL=$ROOT/metrics/data/model.json
SOLVED=794368125832175496615924387968743512427591638351682749149857263276439851583216974
EMPTY_RECTANGLE=.9...81.5.....5..6....24.8.9.8.4.5.24....1....5.6...49.......6..........5.3......

value() { sed -E "s/.*\"$1\": ?\"?([^\",]*).*/\\1/" out; }

# Sudoku Explainer's rating says independently which techniques are enough.
test_labels_follow_the_families() {
    local rated=$ROOT/tests/metrics/data/se-1.2.1.txt
    labels() {
        awk "\$2 ~ /^($1)\$/ { print \$1 }" "$rated" | head -60 >puzzles
        exits 0 rate --metrics model --output jsonl puzzles
        value label | sort -u | xargs
    }
    equal "$(labels '1.2|1.5')" easy
    equal "$(labels '2.6|2.8|3.0')" medium
    equal "$(labels '4.2|4.4')" hard
    equal "$(labels '8.9|9.0')" expert
}

test_features_of_a_short_path() {
    exits 0 rate --metrics model --output jsonl "..${SOLVED:2:78}."
    equal "$(value steps) $(value nontrivial_steps) $(value moves)" "3 0 3 2 1"
    equal "$(value scarcity) $(value technique_counts)" "1.833 full-house:3"
    equal "$(value technique_score) $(value step_depth) $(value label)" "3 1 easy"
}

test_a_technique_can_be_switched_off() {
    exits 0 rate --metrics model --output jsonl $EMPTY_RECTANGLE
    equal "$(value hardest) $(value label)" "empty-rectangle hard"
    exits 0 rate --metrics model:without=single-digit+fish --output jsonl $EMPTY_RECTANGLE
    lacks out empty-rectangle
    equal "$(value label)" expert
}

test_another_model_file() {
    printf '\xef\xbb\xbf' >mine.json
    sed 's/standard-1/mine/; s/"expert": 8/"expert": 5.5/; s/$/\r/' "$MODEL" >>mine.json
    exits 0 rate --metrics model --model mine.json --output jsonl $EMPTY_RECTANGLE
    equal "$(value label) $(value model)" "expert mine"
}

test_bad_model_files_are_refused() {
    refused() {
        sed "$1" "$MODEL" >bad.json
        exits 2 rate --metrics model --model bad.json $EMPTY_RECTANGLE
        contains err "bad.json$2"
    }
    refused 's/"x-wing"/"xwing"/' ': in "techniques", "x-wing" must be an object'
    refused 's/"steps":/"clues": 1, &/' ': in "weights", "clues" is unknown'
    refused 's/"hard": 5/"hard": 2/' ': in "thresholds", "hard" is below "medium"'
    refused 's/"burden": .*/"burden": -1/' ': in "weights", "burden" must be a number'
    refused 's/"format": 1/"format": 2/' ': not a model of "format" 1'
    refused '3s/,//' ':4: '
}

run_tests
