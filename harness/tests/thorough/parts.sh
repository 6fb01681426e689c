#!/usr/bin/env bash
# Sheets in a class run, in the other commands, and in packages.
# shellcheck disable=SC2119 # optional arguments
. harness/tests/support/e2e.sh
. harness/tests/support/class.sh
. harness/tests/support/parts.sh
. harness/tests/support/packages.sh

test_a_class_of_one_with_a_folder_for_each_part_is_one_student() {
    make_sheet
    solve class/ann
    grade 0 class
    expect_marks ann=100
}

test_hand_marks_and_adjustments_belong_to_the_whole() {
    make_sheet 'style = 10 by hand'
    solve class/ann
    solve class/bob
    program class/bob/ex3/main.c '(short)(a * b)'
    mkdir -p out/hand-marks
    printf '%s\n' id,group,points ann,style,8 bob,style,5 >out/hand-marks/a.csv
    printf '%s\n' id,points,reason ann,-1,untidy >out/adjustments.csv
    grade 0 class
    expect_marks 'ann=97 bob=86.7'
    expect_held ''
    program class/bob/ex3/main.c 'b * a'
    regrade 0
    expect_marks 'ann=97 bob=95'
    expect_held bob
    expect_text out/changes.csv 'the source changed'
    expect_exit 0 cgrade release out bob
    expect_held ''
}

test_hand_marks_are_held_when_a_part_changes_beside_a_late_one() {
    make_sheet 'style = 10 by hand'
    program in/leeana_LATE_11_901_ex1.c 'a + b'
    program in/leeana_LATE_11_902_q2.c '(short)(a - b)'
    mkdir -p out/hand-marks
    printf '%s\n' id,group,points 11,style,8 >out/hand-marks/a.csv
    grade 0 in
    expect_held ''
    regrade 0
    expect_held ''
    program more/11/ex2/main.c 'a - b'
    regrade 0 more
    expect_marks 11=73
    expect_held 11
    expect_text out/changes.csv 'source changed'
    sed -i 's/,8$/,9/' out/hand-marks/a.csv
    regrade 0
    expect_held ''
}

test_hand_marks_are_held_when_another_commit_comes_to_count() {
    make_sheet 'style = 10 by hand'
    for student in ann bob; do
        program class/$student/ex1/ex1.c 'a + b'
        commit class/$student 2026-03-01T09:00:00
    done
    program class/bob/ex2/main.c 'a - b'
    commit class/bob 2026-03-03T09:00:00
    grade 0 class --deadline '2026-03-02 17:00'
    mkdir -p out/hand-marks
    printf '%s\n' id,group,points ann,style,8 bob,style,5 >out/hand-marks/a.csv
    regrade 0
    printf '%s\n' id,deadline bob,2026-03-04 >out/extensions.csv
    regrade 0
    expect_held bob
}

test_a_late_part_counts_only_if_it_is_worth_the_penalty_on_the_whole() {
    make_sheet '[late]' 'deadline = 2026-03-02 17:00' 'penalty = 20% a day'
    for student in ann bob; do
        program class/$student/2026-03-01-09-00-00/ex1.c 'a + b'
    done
    program class/ann/2026-03-03-09-00-00/ex2/main.c 'a - b'
    program class/bob/2026-03-04-09-00-00/ex2/main.c 'a - b'
    grade 0 class
    expect_marks 'ann=50 bob=40'
    expect_json out/results.json '[.submissions[].late] == [true, false]'
    expect_held ''
}

test_in_a_clone_each_part_has_its_own_last_commit() {
    make_sheet
    for student in ann bob; do
        program class/$student/ex1/ex1.c 'a + b'
        commit class/$student 2026-03-01T09:00:00
        program class/$student/ex2/main.c 'a - b'
        commit class/$student 2026-03-02T09:00:00
    done
    program class/bob/ex3/main.c 'a * b'
    commit class/bob 2026-03-03T09:00:00
    grade 0 class --deadline '2026-03-02 17:00'
    expect_marks 'ann=70 bob=70'
    expect_held bob
    expect_json out/results.json 'all(.submissions[].attention[]; . != "several-files")'
    printf '%s\n' id,deadline bob,2026-03-04 >out/extensions.csv
    regrade 0
    expect_marks 'ann=70 bob=100'
}

test_a_part_is_repaired_and_replayed() {
    make_sheet 'repair_penalty = 5'
    solve class/ann
    sed -i 's/&b);/\&b)/' class/ann/ex3/main.c
    rm class/ann/ex1/ex1.c
    grade 0 class --hint
    expect_marks ann=30
    expect_json out/results.json '.submissions[0].hint | .file == "ex3/main.c" and .score == 60'
    expect_exit 0 cgrade repair out ann
    expect_marks ann=55
    expect_text out/changes.csv 'it was repaired'
    program out/repairs/ann/ex1/ex1.c '(short)(a + b)'
    regrade 0
    expect_marks ann=81.6
    expect_exit 1 cgrade replay out ann
    expect_words stdout 'gives the same'
    expect_text stdout ex1/secret
    expect_exit 1 cgrade replay out ann ex1/secret
    expect_text stdout 770001
    expect_exit 2 cgrade replay out ann secret
    expect_exit 1 cgrade replay out ann --format html
    expect_no_text stdout 770001
    program out/repairs/ann/main.c 'a - b'
    regrade 2
    expect_text stderr PART
}

test_a_shared_copy_of_one_parts_solution_does_not_count() {
    make_sheet
    program lab/ex1/solution.c 'a + b'
    sed -i 's/^source.*/&\nsolution = solution.c/' lab/ex1/assignment.ini
    for student in ann bob; do
        program class/$student/ex1/ex1.c "0L /* $student */"
        cp lab/ex1/solution.c class/$student/ex1/
    done
    grade 0 class
    expect_marks 'ann=0 bob=0'
    expect_held 'ann bob'
}

test_another_sheet_is_refused_in_a_used_folder() {
    make_sheet
    solve class/ann
    grade 0 class
    add_part ex1 ex1.c '*'
    add_part ex2 main.c '*'
    sed -i 's/= Sheet/= Next/' lab/assignment.ini
    grade 2 class
    expect_text stderr 'another assignment'
}

test_a_hint_and_the_steps_are_for_the_first_part_that_fails() {
    make_sheet
    solve work
    program work/ex2/main.c 'a + b'
    program work/ex3/main.c 'a / b'
    expect_exit 1 cgrade check work --assignment lab --hint --format json
    expect_json stdout '.hint | .file == "ex2/main.c" and .line == 6 and .replacement == null'
    expect_exit 1 cgrade check work --assignment lab --format html
    expect_text stdout 'a + b'
    expect_no_text stdout 'a / b'
    expect_no_text stdout 770001
}

test_generate_audit_and_doctor_go_through_the_parts() {
    cp -r "$ROOT/docs/example-sheet" lab
    expect_exit 0 cgrade generate --assignment lab --out suite
    expect_equal "$(cat suite/ex1/small.out suite/ex3/long.out | paste -sd ' ')" '7 9'
    cgrade audit --assignment lab --mutants 2 --format json >result || [ $? = 1 ]
    expect_json result '[.parts[] | [.name, (.mutants | length)]] == [["ex1", 2], ["ex2", 2], ["ex3", 2]]'
    expect_exit 0 cgrade doctor --assignment lab
    expect_text stdout ex3
}

test_the_students_repository_has_one_make_test_and_no_secret() {
    make_sheet
    make_repo
    expect_no_text repo 770001
    program repo/ex1/ex1.c 'a + b'
    expect_exit 2 as_student make -C repo test
    expect_text stdout '40 / 100'
    expect_text stdout 'make test PART=ex2 CASE='
    expect_exit 0 as_student make -C repo test PART=ex1
    expect_exit 1 on_mac sh repo/grader/test.sh
    expect_text stdout 'ex1: 2 right'
    expect_text stdout 'ex2/main.c'
    expect_exit 0 on_mac make -C repo test PART=ex1 CASE=two
    solve repo
    expect_exit 0 on_mac make -C repo test
    expect_exit 0 as_student make -C repo program
    expect_equal "$(echo 6 7 | repo/ex3/program)" 42
}

test_the_debugger_gets_the_first_part_that_fails() {
    command -v gdb >/dev/null || skip 'there is no gdb'
    make_sheet
    make_repo
    solve repo
    program repo/ex3/main.c 'a * b + 1000'
    expect_exit 0 as_student sh repo/grader/debug.sh --prepare
    expect_equal "$(cd repo && .cgrade/debug/program)" 1000
}

test_one_part_may_not_give_away_another() {
    make_sheet
    program lab/ex2/starter/last-week.c 'a + b'
    expect_exit 2 cgrade package student --assignment lab --out repo
    expect_text stderr last-week.c
    rm lab/ex2/starter/last-week.c
    mkdir lab/starter
    cp lab/ex3/secret.in lab/starter/data.txt
    expect_exit 2 cgrade package student --assignment lab --out repo
    expect_text stderr data.txt
}

test_gradescope_gets_a_test_for_each_part() {
    make_sheet
    make_package gradescope grader.zip --assignment lab
    unzip -qd source grader.zip
    program submission/ex1.c 'a + b'
    program submission/main.c '(short)(a - b)'
    expect_exit 0 bash source/run_autograder
    expect_json results/results.json \
        '.score == 60 and [.tests[] | [.name, .score]] == [["ex1", 40], ["ex2", 20], ["ex3", 0]]'
    expect_no_text results/results.json 770001
}

run_tests
