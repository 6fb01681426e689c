#!/bin/bash
# Bash completion, against the commands and options that cgrade has.
. harness/tests/support/e2e.sh
. harness/cli/completion.bash

# Bash allows the real one only while it is completing.
compopt() {
    COMPREPLY+=("[$2]")
}

# offered WORD...: what Tab offers for the last word.
offered() {
    COMP_WORDS=(cgrade "$@")
    COMP_CWORD=$#
    _cgrade cgrade "${COMP_WORDS[$#]}" "${COMP_WORDS[$# - 1]}"
    echo "${COMPREPLY[*]}"
}

test_every_command_and_option_of_the_man_page_is_offered() {
    expect_equal "$(offered '' | tr ' ' '\n' | sort)" "$(sed -n 's/^\.SS //p' "$ROOT/docs/cgrade.1" | sort)"
    expect_equal "$(for command in $(offered ''); do offered "$command" --; done | tr ' ' '\n' | sort -u)" \
        "$({ echo --help && sed -n '/^\.TP/{n;s/\\-/-/g;p}' "$ROOT/docs/cgrade.1" | grep -o -- '--[a-z-]*'; } | sort -u)"
}

test_a_word_is_completed_from_its_start() {
    expect_equal "$(offered che)" check
    expect_equal "$(offered check --verb)" --verbose
    expect_equal "$(offered package gr)" gradescope
    expect_equal "$(offered nonsense --)" ''
}

test_an_options_value_is_a_choice_a_folder_a_file_or_nothing() {
    expect_equal "$(offered check --format j)" 'json junit'
    expect_equal "$(offered check --compare = '')" 'tokens lines exact numbers contains regex'
    expect_equal "$(offered replay --format '')" 'text json html'
    expect_equal "$(offered grade -o '')" '[dirnames]'
    expect_equal "$(offered check --input '')" '[default]'
    expect_equal "$(offered check --seed '')" ''
    expect_equal "$(offered check --verbose '')" '[default]'
}

run_tests
