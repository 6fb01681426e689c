#!/usr/bin/env bash
# The README's commands on a new Debian that has only make. FULL=1 adds Debian 12, systems with
# build-essential, and `make test test-thorough`.
. harness/tests/support/e2e.sh
. harness/tests/support/debian.sh

the_readme_works_on() {
    new_debian "$@"
    copy_checkout root/cgrade
    # Optimising takes most of a build's time.
    local quick=(CFLAGS=-O0)
    [ -z "${FULL:-}" ] || quick=()

    expect_exit 0 inside make -C /cgrade demo WERROR=-Werror "${quick[@]}"
    expect_json root/cgrade/build/demo/results.json \
        '[.submissions[].score] | length == 8 and (map(select(. == 100)) | length) == 2'
    [ -z "${FULL:-}" ] || expect_exit 0 inside make -C /cgrade test test-thorough

    expect_exit 0 inside /cgrade/build/cgrade package student --out /starter
    expect_text stdout 'make cross'
    rm -r root/cgrade
    cp "$ROOT/testcases/programs/wrong/leaks-rows.c" root/starter/2048.c
    expect_exit 2 inside make -C /starter test
    expect_text stdout '95 / 100'

    # That package on this machine, whose libraries may be older.
    cp "$ROOT/reference/2048.c" root/starter
    expect_exit 0 sh root/starter/grader/test.sh
}

for_each the_readme_works_on 'trixie make'
[ -z "${FULL:-}" ] ||
    for_each the_readme_works_on 'trixie build-essential' 'bookworm make' 'bookworm build-essential'
run_tests
