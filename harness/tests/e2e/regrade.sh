#!/usr/bin/env bash
# Running `cgrade grade` again into the same folder, adjustments, and `cgrade replay`.
. harness/tests/support/e2e.sh
. harness/tests/support/class.sh

test_an_unchanged_class_is_not_judged_again() {
    graded_class
    cp -a out before
    grade 0 subs
    expect_words stdout '(0 graded now, 3 unchanged)'
    expect_no_text stderr graded
    diff -r before out
}

test_only_a_changed_source_is_judged_and_its_change_is_listed() {
    graded_class
    echo 'oops' >>subs/bob.c
    grade 0 subs
    expect_marks 'ann=100 bob=0 cy=0'
    expect_text stderr 'graded 1 of 1'
    expect_words stdout 'bob 50 -> 0 the source changed'
    cp subs/ann.c subs/bob.c
    grade 0 subs
    expect_equal "$(cut -d, -f2- out/changes.csv)" \
        $'id,name,before,after,why\nbob,,50,0,the source changed\nbob,,0,100,the source changed'
}

test_new_points_and_a_new_title_need_no_judging() {
    graded_class
    sed -i 's/^open = 50/open = 70/; s/^secret = 50/secret = 30/; s/Sums/Adding/' lab/assignment.ini
    grade 0 subs/ann.c
    expect_marks 'ann=100 bob=70 cy=0'
    expect_no_text stderr graded
    expect_words stdout "bob 50 -> 70 the assignment's cases or settings changed"
    expect_json out/results.json 'all(.submissions[]; .assignment == "Adding")'
}

test_new_cases_regrade_everyone_whoever_is_named() {
    graded_class
    echo '7 8' >lab/secret-small.in
    echo 15 >lab/secret-small.out
    grade 0 subs/cy.c
    expect_marks 'ann=100 bob=75 cy=0'
}

test_afresh_judges_what_has_not_changed() {
    graded_class
    grade 0 subs/cy.c --afresh
    expect_words stdout '(1 graded now, 2 kept)'
}

test_absent_students_are_kept_until_dropped() {
    graded_class
    rm subs/ann.c
    grade 0 subs
    expect_marks 'ann=100 bob=50 cy=0'
    expect_words stdout 'kept from earlier runs (1): ann'
    grade 0 subs --drop-absent
    expect_marks 'bob=50 cy=0'
    expect_words stdout "Dropped 1 student not in this run's paths: ann"
    expect_equal "$(find out -name 'ann*')" ''
}

break_valgrind() {
    mkdir bin
    printf '#!/bin/sh\nexit 1\n' >bin/valgrind
    chmod 755 bin/valgrind
    PATH=$PWD/bin:$PATH
}

test_broken_tools_change_no_result() {
    graded_class
    cp -a out before
    echo '/* new */' >>subs/ann.c
    break_valgrind
    grade 3 subs
    expect_text stderr "the marks in 'out' stand"
    diff -r -x sources before out
}

test_broken_tools_in_a_new_folder_give_grader_errors_until_mended() {
    make_assignment
    hand_in subs/cy.c broken
    (break_valgrind && grade 3 subs)
    expect_marks 'cy=grader-error'
    expect_json out/results.json '.submissions[0] | .score == null and (.error | test("algrind"))'
    grade 0 subs
    expect_marks 'cy=0'
}

test_an_adjustment_reaches_every_output_and_its_file_is_untouched() {
    graded_class
    printf '\xEF\xBB\xBFid;points;reason\r\nbob;7,5;appeal <upheld>\r\nann;5;\r\ncy;-5;late\r\n' |
        tee saved >out/adjustments.csv
    grade 0 subs
    expect_marks 'ann=100 bob=57.5 cy=0'
    expect_words stdout 'cut at the maximum or at 0 (2): ann (0 of 5 counts), cy (0 of -5 counts)'
    expect_words stdout 'bob 50 -> 57.5 an adjustment was added'
    expect_json out/results.json '.submissions[1].adjustment ==
        {points: 7.5, reason: "appeal <upheld>"}'
    expect_text out/feedback/bob.txt '57.5 / 100'
    expect_text out/report.html upheld
    grade 0 subs/cy.c
    expect_marks 'ann=100 bob=57.5 cy=0'
    cmp saved out/adjustments.csv

    rm out/adjustments.csv
    grade 0 subs
    expect_words stdout 'bob 57.5 -> 50 the adjustment was removed'
}

test_an_adjustment_is_flagged_from_a_new_source_until_it_is_edited() {
    local flagged='.submissions[2].attention | index("stale-adjustment")'
    graded_class
    echo 'cy,20,only a typo' >>out/adjustments.csv
    cp subs/bob.c subs/cy.c
    grade 0 subs
    expect_marks 'ann=100 bob=50 cy=70'
    expect_words stdout 'for another version of the source (1): cy'
    grade 0 subs
    expect_json out/results.json "$flagged"
    sed -i 's/only a typo/seen again/' out/adjustments.csv
    grade 0 subs
    expect_json out/results.json "$flagged | not"
}

test_a_bad_adjustment_stops_the_run_before_any_grading() {
    graded_class
    echo 'oops' >>subs/bob.c
    printf 'bob,5,fine\nzed,5,who\n' >>out/adjustments.csv
    grade 2 subs
    expect_text stderr "out/adjustments.csv:3: no student has the id, login or name 'zed'"
    expect_no_text stderr graded
    expect_marks 'ann=100 bob=50 cy=0'
}

test_files_given_with_adjustments_are_all_read_and_remembered() {
    graded_class
    echo 'bob,5,appeal' >mine.csv
    echo 'cy,7,effort' >yours.csv
    grade 0 subs --adjustments mine.csv --adjustments yours.csv --adjustments ./mine.csv
    grade 0 subs
    expect_marks 'ann=100 bob=55 cy=7'
    echo 'ann,-1,forgotten' >>out/adjustments.csv
    grade 2 subs
    expect_text stderr 'out/adjustments.csv:2:'
    sed -i '$d' out/adjustments.csv
    rm mine.csv
    grade 2 subs
    expect_text stderr "mine.csv', which is gone"
    grade 0 subs --adjustments out/adjustments.csv
    grade 0 subs
    expect_marks 'ann=100 bob=50 cy=0'
}

test_replay_needs_only_the_folder_and_shows_a_hidden_case() {
    graded_class
    rm -r lab subs
    cp -a out before
    expect_exit 1 cgrade replay out bob secret-big
    expect_text stdout '770001 880002'
    expect_text stdout 1650003
    expect_words stdout 'This shows hidden cases'
    expect_words stdout 'this case failed, and the mark was 50'
    diff -r before out

    expect_exit 2 cgrade replay out bob nonesuch
    expect_text stderr "no case 'nonesuch'"
    expect_exit 2 cgrade replay out zed
    expect_text stderr "login or name 'zed'"
    expect_exit 2 cgrade replay . bob
    expect_text stderr 'holds no results'
}

work_added_for_one_student_outlasts_the_class_given_again_in() {
    graded_class
    hand_in late/bob.c right
    grade 0 late/bob.c
    [ -d "$1" ] || cp -r subs "$1"
    grade 0 "$1"
    expect_marks 'ann=100 bob=100 cy=0'
    regrade 0
    expect_marks 'ann=100 bob=100 cy=0'
    grade 0 subs/bob.c
    expect_marks 'ann=100 bob=50 cy=0'
    hand_in "$1/bob.c" broken
    grade 0 "$1"
    expect_marks 'ann=100 bob=0 cy=0'
}
for_each work_added_for_one_student_outlasts_the_class_given_again_in subs new-download

run_tests
