#!/usr/bin/env bash
# From an LMS's download to the files that go back.
. harness/tests/support/e2e.sh
. harness/tests/support/class.sh

export LC_ALL=C.UTF-8

test_canvas_gets_its_gradebook_and_feedback_back() {
    make_assignment
    hand_in in/leeana_51234_9007950_sum-2.c right
    hand_in work/sum.c right
    zip -qr in/wubo_LATE_51240_9007802_work.zip work
    echo '%PDF-1.7' >in/ohcy_51241_9007803_sum.pdf
    (cd in && zip -qr ../submissions.zip .)
    printf '%s\r\n' 'Student,ID,Section,Quiz (7),Sums (88123)' '    Points Possible,,,5.00,10.00' \
        '"Lee, Ana",51234,A,4.50,' '"Wu, Bo",51240,A,,' '"Oh, Cy",51241,A,,' \
        '"Ng, Di",51242,A,1.00,6.00' >export.csv

    grade 0 submissions.zip --gradebook export.csv --column Sums
    expect_json out/results.json '[.submissions[] | [.id, .score]] ==
        [["51234", 100], ["51240", 100], ["51241", 0], ["51242", null]]'
    expect_json out/results.json '[.submissions[].late] == [false, true, false, false]'
    expect_words out/feedback/51241.txt 'is a PDF document'
    [ ! -e out/gradebook.csv ]

    expect_equal "$(cut -d, -f3- out/marks-canvas.csv | paste -sd ' ')" \
        'Section,Sums (88123) ,10.00 51234,A,10.00 51240,A,10.00 51241,A,0.00'

    unzip -qd back out/feedback-canvas.zip
    expect_equal "$(ls back)" "$(ls in)"
    expect_text back/leeana_51234_9007950_sum-2.c '100 / 100'
    expect_equal "$(grep -n scanf back/leeana*)" "$(grep -n scanf in/leeana*)"
    unzip -p back/wubo* feedback.txt | cmp - out/feedback/51240.txt
}

test_a_canvas_group_shares_its_mark_and_no_feedback_is_named_link() {
    make_assignment
    hand_in in/team_51234_9007950_linked_sum.c half
    hand_in in/ngdi_51242_9007951_linkedlist.c right
    printf '%s\n' 'Student,ID,SIS Login ID,Section,Sums (1)' 'Points Possible,,,,10' \
        'Lee,51234,alee,A,' 'Wu,51240,bwu,A,' 'Ng,51242,dng,A,' >export.csv
    printf '%s\n' id,group 51234,Team bwu,Team >groups.csv

    grade 0 in --gradebook export.csv --groups groups.csv
    expect_marks '51234=50 51242=100'
    expect_equal "$(cut -d, -f2,5 out/marks-canvas.csv | sed 1,2d | paste -sd ' ')" \
        '51234,5.00 51240,5.00 51242,10.00'
    expect_equal "$(unzip -Z1 out/feedback-canvas.zip | paste -sd ' ')" \
        'team_51234_9007950_linked_sum.c ngdi_51242_9007951_feedback-linkedlist.c'
}

test_moodles_drafts_and_locked_rows_are_flagged_and_the_marks_go_first() {
    make_assignment
    hand_in in/Ana_11_assignsubmission_file/sum.c right
    hand_in in/Bo_12_assignsubmission_file/sum.c half
    printf '%s\n' 'Identifier,Full name,Status,Grade,Maximum grade,Grade can be changed' \
        'Participant 11,Ana,Draft (not submitted),,10,Yes' \
        'Participant 12,Bo,Submitted for grading,4,10,No' >export.csv

    grade 0 in --gradebook export.csv
    expect_json out/results.json '[.submissions[].attention] == [["draft"], ["locked"]]'
    expect_equal "$(sed 1d out/marks-moodle.csv)" 'Participant 11,Ana,10.00,10'
    expect_equal "$(grep -o '[a-z]*-moodle' stdout | paste -sd ' ')" 'marks-moodle feedback-moodle'
}

test_moodle_gets_its_worksheet_and_feedback_back() {
    make_assignment
    hand_in clean.c half
    mkdir -p 'in/Zoë Ünal_48213_assignsubmission_file'
    sed 's/$/\r/' clean.c | iconv -t UTF-16 >'in/Zoë Ünal_48213_assignsubmission_file/sum.c'
    cp clean.c 'in/Bo Wu_48214_assignsubmission_file_sum.c'
    printf '%s\n' 'ID;Name;Bewertung;Bestwertung' 'Teilnehmer/in48213;Zoë Ünal;;15,00' \
        'Teilnehmer/in48214;Bo Wu;;15,00' >export.csv

    grade 0 in --gradebook export.csv --column Bewertung --max-column Bestwertung
    expect_marks '48213=50 48214=50'
    expect_equal "$(grep -c '"7,50"' out/marks-moodle.csv)" 2
    unzip -qd back out/feedback-moodle.zip
    cmp 'back/Zoë Ünal_48213_assignsubmission_file/feedback.txt' out/feedback/48213.txt
    cmp 'back/Bo Wu_48214_assignsubmission_file/feedback.txt' out/feedback/48214.txt
}

test_brightspace_gets_feedback_under_the_latest_attempts_folder() {
    make_assignment
    hand_in 'in/7-1 - Ana Lee - Mar 2, 2026 915 AM/sum.c' half
    hand_in 'in/7-1 - Ana Lee - Mar 2, 2026 105 PM/sum.c' right
    grade 0 in --deadline '2026-03-02 12:00'
    expect_json out/results.json '.submissions[0] | .late and .name == "Ana Lee"'
    expect_equal "$(unzip -Z1 out/feedback-brightspace.zip)" \
        '7-1 - Ana Lee - Mar 2, 2026 105 PM/feedback.txt'
}

# export_grades GRADE...: of Lee, Wu and Ng, beside a quiz whose title is much like the lab's.
export_grades() {
    printf '%s\n' 'Student,ID,Section,Sums quiz (2),sums (1)' 'Points Possible,,,10,10' \
        "Lee,1,A,7,$1" "Wu,2,A,7,$2" "Ng,3,A,7,$3" >export.csv
}

# expect_upload 'ID=MARK ...': the same students have feedback.
expect_upload() {
    expect_equal "$(awk -F, 'NR > 2 { print $2 "=" $4 + 0 }' out/marks-canvas.csv | paste -sd ' ')" "$1"
    expect_equal "$(unzip -Z1 out/feedback-canvas.zip | cut -d_ -f2)" "$(grep -o '[0-9]=' <<<"$1" | tr -d =)"
}

canvas_class() {
    make_assignment
    hand_in in/lee_1_90001_sum.c half
    hand_in in/wu_2_90002_sum.c half
    hand_in in/ng_3_90003_sum.c half
}

test_only_cgrades_own_grades_are_replaced() {
    canvas_class
    export_grades '' 8 5
    grade 0 in --gradebook export.csv
    expect_upload '1=5 3=5'
    expect_words stdout '2 Wu (8 there'

    printf '%s\n' 1,10,appeal 3,10,appeal >>out/adjustments.csv
    export_grades 5.00 8 5
    regrade 0
    expect_upload '1=6'
    echo 1,10,again >>out/adjustments.csv
    regrade 0
    expect_upload '1=7'

    regrade 0 --replace-grades
    expect_upload '1=7 2=5 3=6'
    export_grades 7 5 5
    regrade 0
    expect_upload '1=7 2=5'
    # Someone has put Lee's first mark back.
    export_grades 5 5 6
    regrade 0
    expect_upload '2=5 3=6'
}

test_an_older_folders_upload_says_which_grades_are_cgrades() {
    canvas_class
    export_grades '' '' ''
    grade 0 in --gradebook export.csv
    rm out/cgrade-store/{offered.json,written.sha256}
    echo kept >out/gradebook.csv

    printf '%s\n' 1,10,appeal >>out/adjustments.csv
    export_grades 5 9 5
    regrade 0
    expect_upload '1=6 3=5'
    expect_equal "$(cat out/gradebook.csv)" kept
}

test_an_edited_report_or_upload_is_never_replaced() {
    canvas_class
    export_grades '' '' ''
    grade 0 in --gradebook export.csv
    echo 1,10,appeal >>out/adjustments.csv
    echo mine >out/similarity/subs/1/notes.txt
    for file in out/feedback/2.txt out/marks-canvas.csv; do
        echo edited >>$file
        regrade 2
        expect_text stderr $file
        expect_text $file edited
        expect_marks '1=50 2=50 3=50'
        rm $file
    done
    regrade 0
    expect_upload '1=6 2=5 3=5'
    expect_text out/similarity/subs/1/notes.txt mine
}

test_nothing_is_left_to_upload_while_hand_marks_are_awaited() {
    canvas_class
    export_grades '' '' ''
    grade 0 in --gradebook export.csv
    expect_upload '1=5 2=5 3=5'
    echo 'style = 20 by hand' >>lab/assignment.ini
    regrade 0
    expect_equal "$(find out -name 'marks-*' -o -name 'feedback-*')" ''
}

test_feedback_that_cannot_go_in_bulk_is_set_apart() {
    make_assignment
    hand_in 'in/Default group_assignsubmission_file/sum.c' right
    hand_in in/A_7_assignsubmission_file/sum.c broken
    hand_in in/B_8_assignsubmission_file/sum.c half
    printf '%s\n' 'Identifier,Status,Group,Grade,Maximum grade,Last modified (grade)' \
        'Participant 1,,Default group,,10,-' 'Participant 2,,A,,10,-' \
        'Participant 3,,A,,10,"Monday, 2 March 2026, 9:15 PM"' \
        'Participant 4,,B,,10,-' 'Participant 5,,B,9,10,-' >export.csv
    grade 0 in --gradebook export.csv
    expect_equal "$(unzip -Z1 out/feedback-moodle.zip)" A_7_assignsubmission_file/feedback.txt
    expect_words stdout ': 8, Default group.'
    unzip -p out/feedback-by-hand.zip 8.txt | cmp - out/feedback/8.txt
    expect_words stdout 'by hand (1): 3.'
}

test_blackboard_gets_feedback_only_for_the_marks_that_go_up() {
    make_assignment
    hand_in in/Sums_alee_attempt_2026-03-02-09-15-07_sum.c right
    hand_in in/Sums_bwu_attempt_2026-03-02-09-15-07_sum.c right
    printf '%s\n' 'Username,Sums [Total Pts: 10 Score] |12' 'alee,Needs Grading' bwu,3.00 >export.csv
    grade 0 in --gradebook export.csv
    expect_equal "$(unzip -Z1 out/feedback-by-hand.zip)" alee.txt
}

test_an_ambiguous_column_stops_the_run_before_any_grading() {
    make_assignment
    hand_in in/leeana_51234_9007950_sum.c right
    printf '%s\n' 'Student,ID,Lab 3 (1),Lab 4 (2)' 'Points Possible,,5,5' 'Lee,51234,,' >export.csv
    grade 2 in --gradebook export.csv
    expect_text stderr "'Lab 3 (1)', 'Lab 4 (2)'"
    [ ! -e out ]
}

test_a_password_is_named() {
    make_assignment
    hand_in sum.c right
    mkdir in
    zip -qP secret in/ann.zip sum.c
    grade 0 in
    expect_words out/feedback/ann.txt 'protected by a password'
}

run_tests
