#!/usr/bin/env bash
# Programs that hang, crash, flood or lie, and sources that cannot be compiled in reason.
. harness/tests/support/e2e.sh
. harness/tests/support/hosts.sh

TIGHT=$'[limits]\ncpu_ms = 200\nwall_ms = 100\nmemory_mb = 16\noutput_kb = 64'

expect_finding() {
    expect_json stdout "any(.findings[]; .kind == \"$1\" and .count == $2 and
        (.message | contains(\"$3\")))"
}

each_limit_has_its_own_verdict_and_costs_only_its_case_for() {
    be "$1"
    cp "$CONTAINMENT/unruly.c" main.c
    lab fine heap flood floodstderr bigfile manyfiles null spin sleep stop block fine <<<"$TIGHT"
    check 1 main.c
    expect_json stdout '.status == "failed" and .cases.passed == 2'
    expect_kinds 'crash memory-limit output-limit timeout'
    expect_finding memory-limit 1 'memory limit is 16 MB'
    expect_finding output-limit 4 'output limit is 64 KB'
    expect_finding timeout 1 '0.2 s of CPU time'
    expect_finding timeout 3 'did not finish'
    expect_finding crash 1 'NULL pointer'
    expect_json stdout ".findings[] | select(.kind == \"crash\") |
        .line == $(grep -n 'the crash' main.c | cut -d: -f1)"
    is_tidy || fail "left behind: $(processes_left) $(ls tmp)"
}
for_each each_limit_has_its_own_verdict_and_costs_only_its_case_for root user

test_a_slow_case_keeps_its_time_however_many_have_hung() {
    lab spin spin spin spin spin spin spin spin spin think <<<$'[limits]\ncpu_ms = 120'
    check 1 "$CONTAINMENT/unruly.c"
    expect_json stdout '.cases.passed == 1 and .attention == []'
}

test_a_large_suite_is_cut_short_only_where_the_program_hangs() {
    local words=(fine think)
    while [ ${#words[@]} -lt 30 ]; do words+=(spin); done
    lab "${words[@]}" <<<$'[limits]\ncpu_ms = 300\ntotal_seconds = 8'
    check 1 "$CONTAINMENT/unruly.c"
    expect_json stdout '.cases.passed == 2'
    rm lab/*think*
    check 1 "$CONTAINMENT/unruly.c"
    expect_json stdout '.cases.passed == 1 and .attention == ["cut-short"]'
    expect_json stdout '([.findings[].cost] | add) + .score == 100'
    expect_text stdout 'stopped early'
}

test_a_crash_never_stops_the_suite() {
    local words=()
    while [ ${#words[@]} -lt 130 ]; do words+=(null); done
    lab "${words[@]}" fine
    check 1 "$CONTAINMENT/unruly.c"
    expect_finding crash 130 'NULL pointer'
    expect_json stdout '.cases.passed == 1 and .attention == []'
}

test_endless_recursion_is_named() {
    lab recurse
    check 1 "$CONTAINMENT/unruly.c"
    expect_finding crash 1 'until the stack'
    expect_kinds crash
}

test_a_huge_static_array_is_past_the_memory_limit() {
    lab any
    echo 'char huge[3000000000]; int main(void) { return huge[0]; }' >main.c
    check 1 main.c
    expect_json stdout '.status == "failed" and .score == 0'
    expect_kinds memory-limit
}

test_forged_reports_and_exit_codes_and_unread_input_cost_nothing() {
    lab forge exit139 exit127 nap unread
    head -c 3000000 /dev/zero | tr '\0' '\n' >>lab/case105-unread.in
    check 0 "$CONTAINMENT/unruly.c"
    expect_kinds ''
    expect_text stdout 'exit status'
}

test_control_codes_and_bad_bytes_are_shown_as_text() {
    lab garbage
    check 1 "$CONTAINMENT/unruly.c"
    expect_equal "$(jq -r '.findings[0].actual' stdout)" '\x1B[2J<b>\x00\xFFheld'
}

test_a_source_past_the_size_limit_is_refused() {
    lab any
    head -c 300000 /dev/zero | tr '\0' '\n' >main.c
    check 1 main.c
    expect_json stdout '.status == "compile-error" and (.findings[0].message | contains("256 KB"))'
}

test_a_macro_bomb_meets_a_limit() {
    local level
    lab any <<<$'[limits]\ncompile_seconds = 1'
    echo '#define A0 1+' >main.c
    for level in 1 2 3 4 5 6 7 8; do
        echo "#define A$level$(printf " A$((level - 1))%.0s" {1..9})" >>main.c
    done
    echo 'int main(void) { return A8 0; }' >>main.c
    check 1 main.c
    expect_json stdout '.status == "compile-error" and (.findings[0].message | contains("limit"))'
}

test_a_huge_object_meets_a_limit() {
    lab any
    echo 'char filled[100000000] = {1}; int main(void) { return 0; }' >main.c
    check 1 main.c
    expect_json stdout '.status == "compile-error" and (.findings[0].message | contains("64 MB"))'
}

run_tests
