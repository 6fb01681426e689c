#!/usr/bin/env bash
# A results folder keeps to one assignment, one toolchain and one time zone.
. harness/tests/support/e2e.sh
. harness/tests/support/class.sh

# Turns the assignment in that folder into next week's, which has the same source.
make_products() {
    sed -i 's/Sums/Products/' "$1/assignment.ini"
    echo 2 >"$1/open-1.out"
    echo 7 >"$1/secret-big.out"
}

test_next_weeks_assignment_is_refused_wherever_it_is() {
    graded_class
    cp -a out before
    cp -r lab week2
    make_products week2
    regrade 2 subs --assignment week2
    expect_words stderr "another assignment, 'Sums'"
    (cd week2 && expect_exit 2 cgrade grade ../subs --out ../out)
    make_products lab
    grade 2 subs
    diff -r before out
    grade 0 subs --forget assignment
    expect_marks 'ann=0 bob=0 cy=0'
}

test_two_assignments_without_titles_are_told_apart() {
    make_assignment
    sed -i /^title/d lab/assignment.ini
    hand_in subs/cy.c broken
    grade 0 subs
    cp -r lab week2
    make_products week2
    regrade 2 subs --assignment week2
    make_products lab
    cp -r subs subs2
    grade 2 subs2
    grade 0 subs
}

test_next_weeks_work_is_not_graded_under_the_remembered_assignment() {
    graded_class
    mkdir week2
    sed 's/a + b/a - b/' subs/ann.c | tee week2/ash_11_901_diff.c >week2/birch_12_902_diff.c
    regrade 2 week2
    expect_text stderr --assignment
    cp week2/ash_11_901_diff.c week2/dean_14_904_sum.c
    grade 2 week2
    cp -a out copy
    expect_exit 0 cgrade grade week2 --out copy --assignment lab --forget assignment
    (cd lab && expect_exit 2 cgrade grade ../week2 --out ../other)
    cp subs/ann.c week2/cole_13_903_mine.c
    regrade 0 week2
}

test_a_few_wrong_programs_named_for_their_students_are_not_next_weeks_work() {
    graded_class
    hand_in late/bob.c broken
    hand_in late/dee.c broken
    cp -r late week2
    hand_in week2/ann.c broken
    grade 2 week2
    grade 0 late
    expect_marks 'ann=100 bob=0 cy=0 dee=0'
}

class_graded_into_lab_1() {
    graded_class
    printf '%s\n' 'Student,ID,SIS Login ID,Section,Lab 1 (7)' '    Points Possible,,,,10' \
        '"Ash, Ann",11,ann,A,' >export.csv
    regrade 0 --gradebook export.csv
}

test_a_folder_keeps_to_its_column() {
    class_graded_into_lab_1
    sed -i 's/Lab 1 (7)/Lab 2 (8)/' export.csv
    regrade 2
    expect_text out/marks-canvas.csv 'Lab 1'
    regrade 0 --column 'Lab 2'
}

test_another_source_is_refused() {
    graded_class
    sed -i 's/sum.c/product.c/' lab/assignment.ini
    grade 2 subs
    expect_text stderr 'holds the marks for sum.c'
    grade 0 subs --forget assignment
    expect_marks 'ann=100 bob=50 cy=0'
}

test_a_moved_assignment_is_asked_for_and_then_followed() {
    graded_class
    mv lab lab1
    echo '7 8' >lab1/secret-big.in
    echo 15 >lab1/secret-big.out
    regrade 2
    expect_text stderr --assignment
    regrade 0 --assignment lab1
    expect_marks 'ann=100 bob=100 cy=0'
}

test_the_assignment_of_the_current_folder_needs_no_option() {
    graded_class
    cd lab
    expect_exit 0 cgrade check ../subs/ann.c
    expect_exit 0 cgrade grade ../subs/cy.c --out ../other
    expect_json ../other/results.json '.submissions[0].assignment == "Sums"'
}

test_a_class_that_sent_no_2048_is_not_graded_as_2048() {
    graded_class
    sed -i '1i char line[2048]; /* a triangle can be formed, if it exists */' subs/ann.c
    expect_exit 2 cgrade grade subs --out other
    expect_text stderr --assignment
    [ ! -e other ]
}

a_class_is_graded_as_2048_if_someone_sent() {
    mkdir subs
    case $1 in
    its_name) echo 'int main(void) { return }' >subs/ann_2048.c ;;
    its_functions) cp "$ROOT/testcases/programs/wrong/missing-semicolon.c" subs/ann.c ;;
    its_output) sed 's/\bplay\b/go/g; s/\bexists\b/has/g' "$ROOT/reference/2048.c" >subs/ann.c ;;
    esac
    expect_exit 0 cgrade grade subs --out out
}
for_each a_class_is_graded_as_2048_if_someone_sent its_name its_functions its_output

test_whatever_a_generator_reads_is_noticed() {
    mkdir lab
    printf '%s\n' '[assignment]' 'source = sum.c' 'solution = solution.c' 'generator = sh make.sh' \
        'random_count = 2' >lab/assignment.ini
    hand_in lab/solution.c right
    # shellcheck disable=SC2016 # for the generator to expand
    echo 'echo "$(cat low) $(($1 % 99))"' >lab/make.sh
    echo 1 >lab/low
    hand_in subs/bob.c half
    grade 0 subs
    expect_marks bob=100
    echo 70000 >lab/low
    regrade 0
    expect_marks bob=0
}

# A gcc that gives this as its version.
use_compiler() {
    # shellcheck disable=SC2016 # for the script to expand
    printf '#!/bin/sh\n[ "$1" != --version ] || exec echo "gcc %s"\nexec gcc "$@"\n' "$1" >bin/cc
    chmod 755 bin/cc
}

test_a_new_compiler_grades_the_whole_class() {
    graded_class
    mkdir bin
    sed -i "s|^source = .*|&\ncompiler = $PWD/bin/cc|" lab/assignment.ini
    use_compiler first
    regrade 0
    use_compiler second
    regrade 0 subs/cy.c
    expect_json out/results.json 'all(.submissions[]; .tools[1] == "gcc second")'
    expect_words stdout 'the whole class'
}

test_a_folder_keeps_its_time_zone() {
    make_assignment
    printf '[late]\ndeadline = 2026-03-02 17:00\npenalty = 10 a day\n' >>lab/assignment.ini
    hand_in in/ann/sum.c right
    commit in/ann 2026-03-02T16:30:00-08:00
    TZ=PST8 grade 0 in
    TZ=UTC0 grade 0 in
    expect_marks ann=100
    TZ=UTC0 expect_exit 0 cgrade replay out ann
    expect_words stdout 'The stored mark is 100, and this replay gives the same'
    TZ=UTC0 regrade 0 --forget time-zone
    TZ=PST8 regrade 0
    expect_marks ann=90
}

test_a_penalty_with_no_deadline_is_refused() {
    graded_class
    printf '[late]\npenalty = 10 a day\n' >>lab/assignment.ini
    regrade 2
    expect_text stderr --deadline
}

test_a_folder_finds_its_column_among_new_ones() {
    class_graded_into_lab_1
    sed -i '1s/Lab 1 (7)/Week 1 (7),Week 2 (8)/; 2s/$/,10/; 3s/$/,/' export.csv
    regrade 0
    expect_text out/marks-canvas.csv 'Week 1'
}

test_an_assignment_that_extends_the_last_is_another() {
    graded_class
    cp -r lab week2
    for name in open-{2,3,4}; do
        cp lab/open-1.in "week2/$name.in"
        echo 4 >"week2/$name.out"
    done
    regrade 2 subs --assignment week2
}

run_tests
