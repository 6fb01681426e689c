#!/usr/bin/env bash
# The commands of docs/tutorial.md work, and print what it shows.
. harness/tests/support/e2e.sh

# Writes each block of commands to blocks/NN.sh, and the output shown after it to blocks/NN.text.
split_blocks() {
    mkdir blocks
    awk '/^```/ && file { file = ""; next }
        /^```(sh|text)$/ { count += $0 == "```sh"; file = sprintf("blocks/%02d.%s", count, substr($0, 4)); next }
        file { print >file }' "$ROOT/docs/tutorial.md"
}

test_the_tutorial_shows_what_its_commands_print() {
    local block status line shown=0
    split_blocks
    cp -R "$ROOT/docs/tutorial" work
    for block in blocks/*.sh; do
        status=0
        (cd work && bash -e "../$block") >stdout 2>stderr || status=$?
        # A replay of a failed case exits 1.
        [ "$status" = 0 ] || grep -q 'cgrade replay' "$block" || fail "$(cat "$block" stderr)"
        [ -e "${block%.sh}.text" ] || continue
        while IFS= read -r line; do
            [ "$line" = ... ] || tr -d '\r' <stdout | grep -qxF -- "$line" ||
                fail "'$line' is not printed by $(cat "$block" stdout)"
            shown=$((shown + 1))
        done <"${block%.sh}.text"
    done
    ((shown > 20)) || fail "only $shown lines of output were compared"
}

run_tests
