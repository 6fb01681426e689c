#!/usr/bin/env bash
# Marks that are held back from the upload, and `cgrade release`.
. harness/tests/support/e2e.sh
. harness/tests/support/class.sh

# The graded class as Canvas has it: 11 (100), 12 (50) and 13 (0). With `late`, the last two are late.
canvas_class() {
    graded_class
    rm -r out
    mkdir canvas
    cp subs/ann.c canvas/ashann_11_901_sum.c
    cp subs/bob.c "canvas/birchbob_${1:+LATE_}12_902_sum.c"
    cp subs/cy.c "canvas/colecy_${1:+LATE_}13_903_sum.c"
    printf '%s\n' 'Student,ID,SIS Login ID,Section,Sums (7)' '    Points Possible,,,,100' \
        '"Ash, Ann",11,ann,A,' '"Birch, Bob",12,bob,A,' '"Cole, Cy",13,cy,B,' >export.csv
}

add_penalty() {
    printf '[late]\ndeadline = %s\npenalty = 10 a day\n' "${1:-2026-03-02 17:00}" >>lab/assignment.ini
}

test_work_that_is_late_by_an_unknown_time_is_held_until_released() {
    canvas_class late
    add_penalty
    grade 0 canvas --gradebook export.csv
    expect_held 12
    expect_upload '11=100.00 13=0.00'
    expect_equal "$(unzip -Z1 out/feedback-canvas.zip | grep -c _12_)" 0
    expect_words stdout 'not known by how much, so no penalty was taken (1): 12'
    expect_text stdout 'cgrade release out'
    expect_text out/report.html 'not known by how much'
    expect_no_text out/feedback/12.txt held

    echo 'bob,-10,a day late' >>out/adjustments.csv
    without_programs 0 cgrade release out 'Bob Birch'
    expect_upload '11=100.00 12=40.00 13=0.00'
    expect_equal "$(unzip -Z1 out/feedback-canvas.zip | grep -c _12_)" 1
    sed -i 's/^open = 50/open = 60/; s/^secret = 50/secret = 40/' lab/assignment.ini
    grade 0 canvas
    expect_upload '11=100.00 12=50.00 13=0.00'

    cp subs/ann.c canvas/birchbob_LATE_12_902_sum.c
    regrade 0
    expect_held 12
    expect_exit 0 cgrade release out --all
    expect_held ''
}

test_late_work_that_does_no_better_holds_nothing() {
    canvas_class
    add_penalty
    grade 0 canvas --gradebook export.csv
    cp subs/ann.c canvas/ashann_LATE_11_904_sum.c
    regrade 0
    expect_upload '11=100.00 12=50.00 13=0.00'
}

test_an_extension_before_the_deadline_holds_a_penalised_mark() {
    make_assignment
    add_penalty
    hand_in in/ann/2026-03-04-09-00-00/sum.c right
    hand_in in/bob/2026-03-01-09-00-00/sum.c right
    mkdir out
    printf '%s\n' id,deadline,reason {ann,bob},2025-03-09,illness >out/extensions.csv
    grade 0 in
    expect_held ann
    expect_words stdout extensions.csv
    sed -i s/2025/2026/ out/extensions.csv
    regrade 0
    expect_marks 'ann=100 bob=100'
    expect_held ''
}

test_release_needs_students_that_exist() {
    graded_class
    expect_exit 2 cgrade release out
    expect_exit 2 cgrade release out ann --all
    expect_exit 2 cgrade release out zed
    expect_text stderr zed
    expect_exit 2 cgrade release nowhere --all
    [ ! -e nowhere ]
}

test_a_hand_mark_is_held_when_its_maximum_changes() {
    graded_class
    echo 'style = 20 by hand' >>lab/assignment.ini
    regrade 0
    printf 'id,group,points\nann,style,20\nbob,style,10\ncy,style,0\n' >out/hand-marks/a.csv
    regrade 0
    expect_held ''
    sed -i 's/20 by/40 by/' lab/assignment.ini
    regrade 0
    regrade 0
    expect_held 'ann bob'
    expect_words stdout 'marked out of 20, and is now out of 40'
    sed -i 's/bob,style,10/bob,style,20/' out/hand-marks/a.csv
    expect_exit 0 cgrade release out ann
    expect_held ''
    sed -i 's/40 by/60 by/' lab/assignment.ini
    regrade 0
    expect_held 'ann bob'
}

test_points_given_for_another_source_hold_the_mark() {
    graded_class
    echo 'cy,20,only a typo' >>out/adjustments.csv
    regrade 0
    expect_held ''
    cp subs/bob.c subs/cy.c
    regrade 0
    expect_held cy
}

test_two_students_under_one_id_are_held() {
    graded_class
    hand_in more/ann.c half
    grade 0 subs more
    expect_held 'ann ann-2'
}

test_a_time_that_depends_on_the_zone_of_the_lms_is_held() {
    graded_class
    add_penalty 2026-03-02T17:00-05:00
    hand_in 'lms/Sums_ann_attempt_2026-03-02-18-30-00_sum.c' right
    hand_in 'lms/Sums_bob_attempt_2026-03-02-09-30-00_sum.c' half
    TZ=UTC0 grade 0 lms --drop-absent
    expect_held ann
    TZ=EST5 regrade 0 --forget time-zone
    expect_marks 'ann=90 bob=50'
    expect_held ''
}

# worksheet DAY: Moodle's, in which Ann handed in on that day of March.
worksheet() {
    printf '%s\n' 'Identifier,Full name,Status,Grade,Maximum Grade,Last modified (submission),Last modified (grade)' \
        "Participant 1,Ann Ash,Submitted,,100,\"$1 March 2026, 4:00 PM\",-" >sheet.csv
}

test_a_worksheet_dates_only_the_work_that_it_was_exported_with() {
    local file='moodle/Ann Ash_1_assignsubmission_file/sum.c'
    make_assignment
    add_penalty
    hand_in "$file" half
    worksheet 2
    grade 0 moodle --gradebook sheet.csv
    cp -a out first

    worksheet 4
    regrade 0
    expect_marks 1=50
    expect_held 1
    hand_in "$file" right
    regrade 0
    expect_marks 1=80
    expect_held ''

    rm -r out
    mv first out
    worksheet 2
    regrade 0
    expect_held 1
}

test_a_table_of_the_published_answers_is_held() {
    local input
    cgrade init lab --shape generator >/dev/null
    sed -i '/^hidden/d; /^private_seed/d' lab/assignment.ini
    cgrade generate --assignment lab --out cases >/dev/null
    mkdir subs
    cp lab/solution.c subs/ann.c
    {
        printf '#include <stdio.h>\n#include <string.h>\nchar in[99999];\n'
        printf 'int main(void) {\nfread(in, 1, sizeof in - 1, stdin);\n'
        while read -r input; do
            echo "if (!strcmp(in, $(jq -Rs . "$input"))) fputs($(jq -Rs . "${input%.in}.out"), stdout);"
        done < <(find cases -name '*.in')
        echo '}'
    } >subs/bob.c
    grade 0 subs
    expect_marks 'ann=100 bob=100'
    expect_held bob
    expect_words stdout 'fresh ones'
}

test_an_adjustment_for_one_member_holds_the_teams_mark() {
    canvas_class
    rm canvas/birch*
    printf '%s\n' id,group 11,Team 12,Team >teams.csv
    grade 0 canvas --gradebook export.csv --groups teams.csv
    echo 'bob,-30,did no work' >>out/adjustments.csv
    regrade 0
    expect_upload 13=0.00
    sed -i s/^bob/Team/ out/adjustments.csv
    regrade 0
    expect_upload '11=70.00 12=70.00 13=0.00'
}

test_two_files_for_one_row_hold_its_mark() {
    canvas_class
    cp subs/ann.c 'subs/Bob Birch.c'
    grade 0 subs --gradebook export.csv
    expect_held bob
    expect_words stdout 'Bob Birch'
}

test_attempts_at_two_assignments_hold_the_mark() {
    make_assignment
    hand_in in/Lab1_ann_attempt_2026-03-02-09-00-00_sum.c right
    hand_in in/Lab2_ann_attempt_2026-03-09-09-00-00_sum.c half
    hand_in in/Lab1_bob_attempt_2026-03-01-09-00-00_sum.c half
    hand_in in/Lab1_bob_attempt_2026-03-02-09-00-00_sum.c right
    grade 0 in
    expect_held ann
}

test_a_published_solution_that_outdoes_the_students_own_file_is_held() {
    make_assignment
    sed -i 's/^source = .*/&\nsolution = solution.c/' lab/assignment.ini
    hand_in lab/solution.c right
    for student in ann bob; do
        hand_in in/$student/sum.c half
        hand_in in/$student/solutions/sum.c right
    done
    hand_in in/cy/sum.c right
    grade 0 in --student-depth 1
    expect_marks 'ann=50 bob=50 cy=100'
    expect_held 'ann bob'
    expect_words stdout 'your solution'
    expect_exit 0 cgrade release out --all
    expect_marks 'ann=50 bob=50 cy=100'
    cgrade replay out ann >replayed || true
    expect_words replayed 'The stored mark is 50'
}

test_fresh_cases_are_tried_on_the_build_whose_output_was_judged() {
    expect_exit 0 cgrade grade "$ROOT/testcases/programs/wrong/uninitialised-array.c" --out out
    expect_held ''
}

run_tests
