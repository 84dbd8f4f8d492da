#!/usr/bin/env bash
# shellcheck source=../support/cli.sh
. "$(dirname "$0")/../support/cli.sh"

test_every_fuzz_target_survives_its_seeds_and_past_findings() {
    local target name seeds
    shopt -s nullglob
    for target in "$ROOT"/tests/fuzz/*_fuzz.c; do
        name=$(basename "$target" _fuzz.c)
        read -ra seeds <<<"$(sed -n 's|^// Seeds: ||p' "$target")"
        [ ! -d "$ROOT/tests/fuzz/$name" ] || seeds+=("tests/fuzz/$name")
        find "${seeds[@]/#/$ROOT/}" -type f -print0 >inputs
        [ -s inputs ] || fail "$name has no seeds"
        xargs -0 "$BUILD/tests/fuzz/${name}_replay" <inputs 2>log || fail "$(tail -n 30 log)"
    done
}

run_tests
