#!/usr/bin/env bash
. harness/tests/support/e2e.sh
. harness/cli/completion.bash

# offered WORD...: what Tab offers for the last word.
offered() {
    COMP_WORDS=(cgrade "$@")
    COMP_CWORD=$#
    _cgrade cgrade
    echo "${COMPREPLY[*]}"
}

test_commands_flags_and_package_kinds_are_completed() {
    expect_equal "$(offered au)" audit
    expect_equal "$(offered audit --mut)" --mutants
    expect_equal "$(offered audit --jo)" --jobs
    expect_equal "$(offered package '')" 'student gradescope classroom50'
    expect_equal "$(offered check '')" ''
}

run_tests
