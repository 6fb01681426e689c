#!/usr/bin/env bash
# A package gives away no hidden case and no answer.
. harness/tests/support/e2e.sh
. harness/tests/support/packages.sh

# expect_refusal TEXT [KIND]
expect_refusal() {
    expect_exit 2 cgrade package "${2:-student}" --assignment lab --out out
    expect_text stderr "$1"
    [ ! -e out ]
}

lab_with_starter() {
    write_lab "$@"
    mkdir lab/starter
}

test_a_public_copy_of_a_hidden_case_is_refused_until_it_is_hidden() {
    write_lab
    sed 's/$/\r/' lab/cases/secret.in >lab/cases/old.in
    cp lab/cases/{secret,old}.out
    expect_refusal "'old'"
    expect_refusal "'old'" classroom50
    make_package gradescope whole.zip --assignment lab
    sed -i 's/^hidden = secret/& old/' lab/assignment.ini
    make_package student out --assignment lab
    expect_no_text out 7102468
}

test_a_hidden_case_in_a_given_file_is_refused() {
    lab_with_starter
    cp lab/cases/secret.in lab/starter/data.txt
    expect_refusal starter/data.txt
    cp lab/cases/secret.out lab/starter/data.txt
    expect_refusal starter/data.txt
    rm lab/starter/data.txt
    tar -czf lab/starter/cases.tgz lab/cases
    expect_refusal cases.tgz
    rm lab/starter/cases.tgz
    echo '/* 7102468 gives "Half: 3551234.0" */' >lab/half.h
    echo 'provided = half.h' >>lab/assignment.ini
    expect_refusal half.h classroom50
}

test_a_limit_or_a_message_in_the_statement_is_no_hidden_case() {
    lab_with_starter
    echo 'n is at most 7102468. Print Half: and the half.' >lab/starter/README.md
    make_package student out --assignment lab
}

test_an_update_leaves_no_added_copy_of_a_hidden_case() {
    write_lab
    make_package student repo --assignment lab
    mkdir repo/more
    cp lab/cases/secret.in repo/more/mine.in
    expect_exit 2 cgrade package student --assignment lab --out repo --update
    expect_text stderr more/mine.in
}

test_a_hidden_unit_test_in_the_starter_is_refused() {
    cgrade init lab --shape check
    make_package student fine --assignment lab
    mkdir lab/starter
    sed 's/START_TEST(/&my_/' lab/tests.c >lab/starter/try.txt
    expect_refusal try.txt
}

test_hidden_cases_that_any_cgrade_can_make_are_refused() {
    mkdir lab
    printf '[assignment]\nexercise = 2048\nskip = sweep\nrandom_count = 5\nhidden = random\n' >lab/assignment.ini
    expect_refusal 'seed = '
    expect_refusal 'seed = ' gradescope
    grep -o 'seed = [0-9]*' stderr >>lab/assignment.ini
    make_package student fine --assignment lab
    mkdir lab/starter
    cp lab/assignment.ini lab/starter/notes.txt
    expect_refusal notes.txt
    rm -r lab/starter
    sed -i 's/^hidden = .*/hidden = target/' lab/assignment.ini
    expect_refusal 'built into cgrade'
}

test_init_gives_each_assignment_a_seed_of_its_own() {
    cgrade init lab --shape generator
    cgrade init other --shape generator
    cgrade init one
    cgrade init two
    expect_equal "$(grep -h '^seed = ' ./*/assignment.ini | sort -u | wc -l)" 4
    sed -i 's/^hidden = .*/& random/' lab/assignment.ini
    make_package student fine --assignment lab
    expect_no_text fine "$(sed -n 's/^seed = //p' lab/assignment.ini)"
    sed -i '/^seed = /d' lab/assignment.ini
    expect_refusal 'seed = '
}

a_right_program_is_refused_at() {
    lab_with_starter
    mkdir -p "$(dirname "lab/starter/$1")"
    cp right.c "lab/starter/$1"
    expect_refusal 'full marks'
}
for_each a_right_program_is_refused_at half.c answer.c old/half.c.txt

test_a_starter_that_passes_only_the_visible_cases_is_given() {
    lab_with_starter
    write_half lab/starter/half.c 'puts("Half: 2.5");'
    make_package student out --assignment lab
}

test_the_solution_is_refused_in_a_comment_or_an_archive() {
    lab_with_starter 'solution = ../right.c'
    { echo '#if 0' && cat right.c && echo '#endif'; } >lab/starter/half.c
    expect_refusal starter/half.c
    sed 's|^|// |' right.c >lab/starter/half.c
    expect_refusal starter/half.c
    rm lab/starter/half.c
    write_half other.c 'printf("Half: %f\n", 0.5 * n);'
    zip -q inner.zip other.c
    zip -q lab/starter/data.zip inner.zip
    expect_refusal data.zip
}

test_a_starter_that_is_meant_to_pass_is_given_on_request() {
    lab_with_starter
    cp right.c lab/starter/half.c
    expect_refusal --starter-passes
    make_package student fine --assignment lab --starter-passes
    cmp right.c fine/half.c
}

test_a_solution_of_several_files_is_refused_whole_or_in_part() {
    cgrade init lab --shape sources
    mkdir lab/starter
    cp lab/solution/{main.c,stack.h} lab/starter
    make_package student fine --assignment lab
    sed '1a /* mine */' lab/solution/stack.c >lab/starter/done.txt
    expect_refusal done.txt
    rm lab/starter/*
    cgrade generate --assignment lab --out suite
    cp suite/*.out lab/cases
    sed -i '/^solution/d' lab/assignment.ini
    mv lab/solution lab/starter/mine
    expect_refusal starter/mine
}

an_update_does_not_keep_the_answer_as() {
    write_lab
    make_package student repo --assignment lab
    cp right.c "repo/$1"
    expect_exit 2 cgrade package student --assignment lab --out repo --update
    expect_text stderr solution
    expect_exit 0 cgrade package student --assignment lab --out repo --update --starter-passes
}
for_each an_update_does_not_keep_the_answer_as half.c mine.c

test_a_compressed_hidden_case_is_refused() {
    write_lab
    mkdir lab/starter
    gzip <lab/cases/secret.in >lab/starter/data.gz
    expect_refusal data.gz
}

run_tests
