# shellcheck shell=bash
# For tests of what a report leads with.
. harness/tests/support/e2e.sh

# lead_of INPUT EXPECTED [INPUT EXPECTED]...: checks the program on stdin, whose first line is line
# 2, on the cases case1, case2 and so on, and leaves its lead in the file `lead`.
lead_of() {
    local number=0
    mkdir -p lab
    printf '%s\n' '[assignment]' 'source = p.c' "${SETTING:-}" >lab/assignment.ini
    while (($#)); do
        number=$((number + 1))
        printf '%b' "$1" >"lab/case$number.in"
        printf '%b' "$2" >"lab/case$number.out"
        shift 2
    done
    { echo '#include <stdio.h>' && cat; } >p.c
    expect_exit 1 cgrade check p.c --assignment lab --format json
    jq -r '.findings[0] | "\(.diagnosis) at \(.line): \(.message) | \(.hint)"' stdout >lead
}
