#!/usr/bin/env bash
# What a results folder remembers, and what it makes of older or damaged contents.
. harness/tests/support/e2e.sh
. harness/tests/support/class.sh

test_one_late_file_is_graded_under_the_remembered_settings() {
    graded_class
    grade 0 subs/cy.c --seed 77 --deadline 2026-03-02
    mkdir late
    cp subs/cy.c late/dee.c
    expect_exit 0 cgrade grade late/dee.c --out out
    expect_json out/results.json '.submissions[3] | [.assignment, .seed] == ["Sums", 77]'
    expect_words stdout 'As before: --assignment lab --seed (not shown) --deadline 2026-03-02'
    regrade 0 --forget deadline
    regrade 0
    expect_no_text stdout --deadline
    regrade 2 --forget everything
    expect_text stderr "--forget takes one of"
}

test_remembered_paths_are_scanned_from_anywhere_and_only_changes_count() {
    graded_class
    mkdir late elsewhere
    cp subs/ann.c late/bob.c
    grade 0 late/bob.c
    cp subs/bob.c subs/cy.c
    cd elsewhere
    expect_exit 0 cgrade grade --out ../out
    expect_words stdout 'now holds other work than at the last run, for (1): cy'
    cd ..
    expect_marks 'ann=100 bob=100 cy=50'
}

test_with_its_paths_and_assignment_gone_the_folder_still_takes_marks() {
    graded_class
    rm -r lab subs
    echo 'bob,5,appeal' >>out/adjustments.csv
    without_programs 2 cgrade grade --out out
    expect_words stderr "'lab', is gone"
    without_programs 0 cgrade grade --out out --forget assignment
    without_programs 0 cgrade grade --out out
    expect_marks 'ann=100 bob=55 cy=0'
    expect_exit 2 cgrade grade --out nowhere
    expect_text stderr 'say what to grade'
    [ ! -e nowhere ]
}

test_a_folder_of_format_1_opens_whole() {
    cp -R "$FIXTURES/results-format-1" out
    expect_exit 1 cgrade replay out bob
    expect_words stdout 'The stored mark is 55, and this replay gives the same'
    expect_words stdout 'to replay by name: secret-big'
    echo 'cy,3,effort' >>out/adjustments.csv
    without_programs 0 cgrade grade --out out
    expect_marks 'ann=100 bob=55 cy=3'
    expect_no_text out/results.json stale
    expect_no_text out/results.json '"cost"'
    expect_equal "$(cut -d, -f2- out/changes.csv | tail -n +2)" 'cy,,0,3,an adjustment was added'

    make_assignment
    without_programs 0 cgrade grade --out out --assignment lab
    expect_words stdout 'Judged by cgrade 1.0'
    expect_exit 1 cgrade replay out bob secret-big
    expect_text stdout '770001 880002'

    hand_in subs/dee.c broken
    expect_exit 0 cgrade grade subs --out out
    expect_marks 'ann=100 bob=55 cy=3 dee=0'
    expect_json out/results.json '[.submissions[].tools] | unique | length == 1'
}

# It was made from three clones, of which ann's best commit is a day late.
test_a_folder_of_format_2_opens_whole() {
    cp -R "$FIXTURES/results-format-2" out
    make_assignment
    printf '%s\n' 'style = 20 by hand' '[late]' 'deadline = 2026-03-02T17:00:00Z' 'penalty = 10 a day' \
        >>lab/assignment.ini
    cp out/marks-canvas.csv export.csv
    echo 'bob,1,second appeal' >>out/adjustments.csv
    without_programs 0 cgrade grade --out out
    expect_marks 'ann=108 bob=66 cy=5'
    expect_upload '11=108.00 12=66.00 13=5.00'
    expect_text out/feedback/ann.txt Neat.
    cmp out/cgrade-store/replaced/grades.csv "$FIXTURES/results-format-2/grades.csv"
    cmp out/gradebook.csv "$FIXTURES/results-format-2/gradebook.csv"

    rm -r out
    cp -R "$FIXTURES/results-format-2" out
    sed -i 's/20 by/40 by/' lab/assignment.ini
    without_programs 0 cgrade grade --out out
    expect_held 'ann bob cy'
}

test_an_altered_record_of_format_1_is_judged_again() {
    cp -R "$FIXTURES/results-format-1" out
    sed -i 's/"compile-error","score":0/"compile-error","score":90/' out/cgrade-store/verdicts/*
    regrade 0
    expect_marks 'ann=100 bob=55 cy=0'
    expect_words stdout 'altered or damaged, so it was made again (1): cy'
}

test_a_newer_or_damaged_ledger_is_refused() {
    graded_class
    sed -i 's/"format": 3/"format": 4/' out/cgrade-store/roll.json
    grade 2 subs
    expect_text stderr 'has format 4'
    truncate -s 100 out/cgrade-store/roll.json
    grade 2 subs
    expect_text stderr 'is damaged'
    expect_marks 'ann=100 bob=50 cy=0'
}

test_a_deleted_ledger_does_not_shrink_the_class() {
    graded_class
    rm out/cgrade-store/roll.json
    grade 2 subs/bob.c
    expect_words stderr 'not in these paths (2): ann, cy'
    expect_marks 'ann=100 bob=50 cy=0'
    grade 0 subs
    expect_words stdout "roll.json' was gone"
    expect_no_text stderr graded
}

test_an_altered_judgement_is_made_again_from_the_stored_source() {
    graded_class
    cp "$(grep -L '"kind"' out/cgrade-store/verdicts/*)" "$(grep -l uncompiled out/cgrade-store/verdicts/*)"
    expect_exit 3 cgrade replay out cy
    expect_text stderr 'was altered'
    grade 0 subs/ann.c
    expect_text stderr 'graded 1 of 1'
    expect_words stdout 'altered or damaged, so it was made again (1): cy'
    expect_marks 'ann=100 bob=50 cy=0'
}

# The run is stopped at each end of its last step by a folder that stands where a file must go.
a_change_is_logged_once_when_a_run_stops_at() {
    graded_class
    echo 'bob,5,appeal' >>out/adjustments.csv
    rm -f "out/$1"
    mkdir -p "out/$1/in-the-way"
    ! cgrade grade --out out >stdout 2>stderr || fail 'the run ended well'
    rm -r "out/$1"
    regrade 0
    regrade 0
    expect_equal "$(grep -c ',bob,,50,55,' out/changes.csv)" 1
}
for_each a_change_is_logged_once_when_a_run_stops_at similarity/info.csv changes.csv

test_a_change_is_logged_once_when_a_run_stops_just_after_logging_it() {
    graded_class
    echo 'bob,5,appeal' >>out/adjustments.csv
    regrade 0
    jq --rawfile row <(tail -n 1 out/changes.csv) '.unlogged_changes = $row' \
        out/cgrade-store/roll.json >ledger
    mv ledger out/cgrade-store/roll.json
    regrade 0
    expect_equal "$(grep -c ',bob,,50,55,' out/changes.csv)" 1
}

test_an_error_in_a_remembered_gradebook_says_how_to_be_rid_of_it() {
    graded_class
    printf '%s\n' 'Student,ID,SIS Login ID,sum (7)' 'Points Possible,,,10' 'Ann,11,ann,' >export.csv
    regrade 0 --gradebook export.csv
    echo 'something else' >export.csv
    regrade 2
    expect_text stderr '--forget gradebook'
    regrade 0 --forget gradebook
}

run_tests
