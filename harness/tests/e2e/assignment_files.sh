#!/bin/bash
# cgrade init and cgrade generate.
. harness/tests/support/e2e.sh

small_2048() {
    mkdir "$1"
    printf '[assignment]\nexercise = 2048\nrandom_count = 3\nskip = sweep sequences\n' \
        >"$1/assignment.ini"
}

test_generate_writes_what_the_reference_prints() {
    local name
    expect_exit 0 cgrade generate --out suite --reading classic
    [ "$(find suite -name '*.in' | wc -l)" -ge 1000 ] || fail "too few cases"
    for name in suite/merging-*.in; do
        reference --reading classic <"$name" | cmp - "${name%.in}.out"
    done
}

test_one_seed_gives_one_suite() {
    small_2048 lab
    cgrade generate --assignment lab --out first --seed 7
    cgrade generate --assignment lab --out again --seed 7
    cgrade generate --assignment lab --out other --seed 8
    diff -r first again
    expect_equal "$(diff -rq first other | grep -c 'random.*\.in differ')" 3
}

test_a_suite_written_inside_the_assignment_does_not_join_it() {
    cgrade init lab --blank
    cgrade generate --assignment lab --out lab/suite
    expect_exit 0 cgrade generate --assignment lab --out lab/suite
    expect_text stdout 'Wrote 1 case '
    expect_exit 2 cgrade generate --assignment lab --out lab/cases
    expect_exit 2 cgrade generate --assignment lab --out lab
    expect_text stderr "holds the assignment's own files"
}

test_patterns_do_not_see_the_folders_above_the_assignment() {
    cgrade init secret/lab --blank
    mkdir secret/lab/secret
    cp secret/lab/cases/* secret/lab/secret
    sed -i 's|^; hidden = .*|hidden = secret/|' secret/lab/assignment.ini
    expect_exit 0 cgrade generate --assignment secret/lab --out suite
    expect_text stdout 'holds 1 hidden case,'
}

test_bad_options_are_named() {
    expect_exit 2 cgrade generate
    expect_text stderr '--out DIR'
    expect_exit 2 cgrade generate --out suite --seed abc
    expect_text stderr "--seed takes a whole number"
    expect_exit 2 cgrade generate --out suite --assignment absent
    expect_text stderr absent/assignment.ini
    [ ! -e suite ]
}

test_init_copies_the_built_in_assignment() {
    expect_exit 0 cgrade init labs/five
    diff -I '^seed = ' labs/five/assignment.ini "$ROOT/testcases/assignment.ini"
}

test_init_overwrites_nothing() {
    mkdir -p lab/cases
    echo mine >lab/cases/example.out
    expect_exit 2 cgrade init lab --blank
    expect_text stderr "'lab/cases/example.out' exists already"
    expect_equal "$(find lab -type f -exec cat {} +)" mine
    expect_exit 2 cgrade init lab/cases/example.out
    expect_exit 2 cgrade init other --shape round
    expect_text stderr '--shape takes library, check,'
    [ ! -e other ]
}

test_the_manual_shows_each_examples_real_settings() {
    local file
    cd "$ROOT/docs"
    for file in example*/assignment.ini; do
        awk -v link="[$file]" 'index($0, link) == 1 { found = 1 }
            /^```/ && shown { exit } shown; /^```ini/ && found { shown = 1 }' assignments.md |
            diff - "$file"
    done
}

test_the_manual_lists_every_setting() {
    local key keys
    keys=$(sed -n 's/^ *{"[a-z]*", "\([a-z_]*\)".*/\1/p; s/^ *{LIMIT(\([a-z_]*\).*/\1/p' \
        "$ROOT/harness/assignment/settings/setting.c")
    [ "$(wc -l <<<"$keys")" -gt 40 ] || fail "the table was not found"
    for key in $keys; do
        expect_text "$ROOT/docs/assignments.md" "\`$key\`"
    done
}

test_the_harness_knows_nothing_of_the_built_in_exercise() {
    cd "$ROOT"
    local pattern='(^|[^a-z])(tiles?|grids?)([^a-z]|$)|(^|[^0-9])2048([^0-9]|$)'
    grep -qiE "$pattern" reference/game/rules.c || fail "the search finds nothing where it should"
    ! grep -rniE --exclude-dir=tests --exclude='*.css' "$pattern" harness || fail "harness/ has the exercise's words"
    ! grep -rn --exclude-dir=tests --exclude-dir=cli '#include "reference/' harness ||
        fail "only cli/ may include reference/"
}

run_tests
