#!/usr/bin/env bash
# A class of 4,000, which is never all in memory.
. harness/tests/support/e2e.sh
. harness/tests/support/class.sh

test_4000_submissions_are_graded_within_500_MB() {
    local kind source number
    make_assignment
    mkdir subs
    for kind in right half; do
        hand_in "$kind.c" "$kind"
        # Long enough that holding every source at once would pass the limit.
        source=$(cat "$kind.c" && printf '/* %070d */\n' {1..1900})
        for number in {1..2000}; do
            echo "$source" >"subs/$kind$number.c"
        done
    done
    /usr/bin/time -o peak -f %M cgrade grade --assignment lab subs --out out >stdout
    (($(<peak) < 500 * 1024)) || fail "it took $(<peak) KB"
    expect_json out/results.json '[.submissions[].score] | length == 4000 and add == 300000'
    expect_equal "$(find out/feedback -type f | wc -l)" 4000
    (($(wc -l <stdout) < 24)) || fail "the summary does not fit a screen: $(<stdout)"
}

run_tests
