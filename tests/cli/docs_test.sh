#!/usr/bin/env bash
# Runs the `sh` blocks of each page in order. A line that ends in "# exits N" must exit with N.
# Commands in `console` blocks need more than a test has, so only their names are checked.
# shellcheck source=../support/cli.sh
. "$(dirname "$0")/../support/cli.sh"

PAGES=("$ROOT/README.md" "$ROOT"/docs/*.md)

blocks() { awk -v fence='```'"$1" '$0 == "```" { on = 0 } on; $0 == fence { on = 1 }' "${@:2}"; }

run_page() {
    mkdir -p bin
    ln -sf "$GRIDBENCH" bin/gridbench
    blocks sh "$1" | sed -E 's/ +# exits ([0-9]).*/ \&\& exit 99 || test $? = \1/; s|build/gridbench|gridbench|' >page.sh
    PATH=$PWD/bin:$PATH bash -ex page.sh >out 2>err || fail "$(tail -n 12 err)"
}

for page in "${PAGES[@]}"; do
    grep -q '^```sh$' "$page" || continue
    name=$(basename "$page" .md)
    eval "test_the_examples_of_${name//-/_}() { run_page $(printf %q "$page"); }"
done

test_other_examples_name_real_commands_options_and_targets() {
    blocks console "${PAGES[@]}" | sed -e ':join' -e '/\\$/{N;s/\\\n//;bjoin' -e '}' -e 's/ #.*//; s/--sbatch [^ ]*/--sbatch/g' -e "s/'[^']*'//g" >lines
    while read -r _ command rest; do
        exits 0 "$command" --help
        for option in $(grep -oE '(^| )--[a-z-]+' <<<"$rest" | xargs); do contains out "  $option"; done
    done < <(grep -oE 'gridbench [a-z]+[^|>;&]*' lines)
    for target in $(grep -oE '\bmake( [a-z][a-z-]*)+' lines | cut -d' ' -f2- | xargs); do
        grep -rqE --include=Makefile --include='*.mk' --exclude-dir=build \
            "^(\.PHONY:.* $target( |$)|${target%-*}-(%|[$]1):)" "$ROOT" || fail "no target $target"
    done
}

test_every_link_leads_somewhere() {
    for page in "${PAGES[@]}"; do
        for link in $(grep -oE '\]\([^):#]+' "$page" | cut -c3- | xargs); do
            [ -e "$(dirname "$page")/$link" ] || fail "$page: $link is missing"
        done
    done
}

run_tests
