#!/usr/bin/env bash
# A class of 4,000, which is never all in memory.
. harness/tests/support/e2e.sh
. harness/tests/support/class.sh

test_4000_submissions_take_less_memory_than_their_sources() {
    local kind source number
    make_assignment
    mkdir subs
    for kind in right half; do
        hand_in "$kind.c" "$kind"
        # 15 KB each, and so 60 MB in all.
        source=$(cat "$kind.c" && printf '/* %070d */\n' {1..195})
        for number in {1..2000}; do
            echo "$source" >"subs/$kind$number.c"
        done
    done
    # With the judgements made first, the peak is cgrade's own and not Valgrind's.
    grade 0 subs/right1.c subs/half1.c
    /usr/bin/time -o peak -f %M cgrade grade --assignment lab subs --out out >stdout
    (($(<peak) < 50 * 1024)) || fail "it took $(<peak) KB"
    expect_json out/results.json '[.submissions[].score] | length == 4000 and add == 300000'
    expect_equal "$(find out/feedback -type f | wc -l)" 4000
    (($(wc -l <stdout) < 24)) || fail "the summary does not fit a screen: $(<stdout)"
}

run_tests
