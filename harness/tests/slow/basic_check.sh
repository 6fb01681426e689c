#!/usr/bin/env bash
# The basic check against the full one, on the example programs and assignments.
# shellcheck disable=SC2119 # optional arguments
. harness/tests/support/e2e.sh
. harness/tests/support/packages.sh

# The basic check uses clang, as on macOS.
expect_no_contradiction() {
    local full=0 basic=0 name
    as_student sh repo/grader/test.sh --format json >record || full=$?
    on_mac env CC=clang sh repo/grader/test.sh --verbose >basic 2>&1 || basic=$?
    [[ $full$basic =~ ^(0[03]|1[013])$ ]] || fail "full: $full, basic: $basic, $(head -n 40 basic)"
    echo "$basic" >status
    ! grep -q -e 'does not compile' -e 'were not run' basic || return 0
    for name in $(jq -r '.failed_cases[]' record); do
        [ ! -f "repo/samples/$name.in" ] || expect_text basic " samples/$name.in: "
    done
}

they_agree_on_2048s() {
    make_package student repo
    share_cgrade
    cp "$ROOT/testcases/programs/$1" repo/2048.c
    expect_no_contradiction
}
every=12
[ -z "${FULL:-}" ] || every=1
mapfile -t programs < <(cd testcases/programs && printf '%s\n' */*.c | sed -n "1~${every}p")
for_each they_agree_on_2048s "${programs[@]}"

they_agree_on_the_skeleton_the_solution_and_a_slip_in() {
    cp -r "$ROOT/$1" lab
    make_repo
    expect_no_contradiction
    if [ -d lab/solution ]; then
        cp lab/solution/* repo
    else
        cp lab/solution.c "repo/$(sed -n 's/^source = //p' lab/assignment.ini)"
    fi
    expect_no_contradiction
    expect_equal "$(cat status)" 0
    sed -i 's/ == / != /; s/ < / <= /' repo/*.c
    expect_no_contradiction
}
for_each they_agree_on_the_skeleton_the_solution_and_a_slip_in docs/example docs/example-{check,checker,files,library,sources}

run_tests
