#!/usr/bin/env bash
# The staff's work on a graded class: hand marks, repairs and late work.
. harness/tests/support/e2e.sh
. harness/tests/support/class.sh

# A Canvas export for ann, bob and cy, who are known there by their logins.
write_export() {
    printf '%s\n' 'Student,ID,SIS Login ID,Section,sum (7)' '    Points Possible,,,,12' \
        '"Ash, Ann",11,ann,A,' '"Birch, Bob",12,bob,A,' '"Cole, Cy",13,cy,B,' >export.csv
}

# has ID FLAG
has() {
    echo "any(.submissions[]; .id == \"$1\" and (.attention | index(\"$2\")))"
}

test_hand_marks_are_awaited_and_then_added_with_no_program_run() {
    graded_class
    echo 'style = 20 by hand' >>lab/assignment.ini
    write_export
    without_programs 0 cgrade grade --out out --gradebook export.csv
    expect_json out/results.json "$(has bob awaits-hand-marks)"
    expect_upload ''

    printf 'id;group;points;comment\r\nBob Birch;style;12,5;Name your <variables>.\r\n' >out/hand-marks/a.csv
    printf 'id,group,points,comment\n11,style,20,\n' >out/hand-marks/b.csv
    rm export.csv
    without_programs 0 cgrade grade --out out
    expect_marks 'ann=120 bob=62.5 cy=0'
    expect_upload '11=12.00 12=6.25'
    expect_text out/feedback/bob.txt 'Name your <variables>.'
    expect_words stdout 'not yet for upload (1): cy'
    expect_words stdout 'bob 50 -> 62.5 hand marks were added'

    echo 'bob,style,13,' >>out/hand-marks/b.csv
    regrade 2
    expect_words stderr "b.csv:3: bob has 13 for 'style' here, and 12.5 at out/hand-marks/a.csv:2"
    expect_marks 'ann=120 bob=62.5 cy=0'
}

test_a_hand_mark_is_flagged_once_the_source_changes() {
    graded_class
    echo 'style = 20 by hand' >>lab/assignment.ini
    mkdir out/hand-marks
    echo 'bob,style,9' >out/hand-marks/a.csv
    printf 'id,group,points,comment,source\ncy,style,4,,sha-%.12s\n' "$(sha256sum <subs/cy.c)" \
        >out/hand-marks/page.csv
    regrade 0
    expect_no_text out/results.json stale
    expect_text out/report.html "sha-$(sha256sum <subs/cy.c | cut -c1-12)"
    cp subs/ann.c subs/bob.c
    cp subs/ann.c subs/cy.c
    regrade 0
    expect_marks 'ann=100 bob=109 cy=104'
    expect_words stdout 'by hand on another version of the source (2): bob, cy'
    echo 'bob,style,9,seen again' >out/hand-marks/a.csv
    regrade 0
    expect_words stdout 'by hand on another version of the source (1): cy'
}

test_a_repair_costs_its_penalty_and_lasts_while_the_file_does() {
    graded_class
    echo 'repair_penalty = 10' >>lab/assignment.ini
    expect_exit 0 cgrade repair out cy --copy
    expect_text stdout 'cgrade grade --out out'
    without_programs 0 cgrade grade --out out
    expect_json out/results.json '.submissions[2].repair == null'

    sed -i 's/a +)/a + b)/' out/repairs/cy/sum.c
    touch out/repairs/cy/sum.c~
    grade 0 subs
    expect_marks 'ann=100 bob=50 cy=90'
    expect_words stdout 'cy 0 -> 90 it was repaired'
    expect_text out/feedback/cy.txt '- sum.c:7: printf("%d\n", a +);'
    expect_text out/feedback/cy.txt '+ sum.c:7: printf("%d\n", a + b);'
    cmp subs/cy.c out/similarity/subs/cy/sum.c
    expect_exit 0 cgrade replay out cy
    expect_words stdout 'The stored mark is 90, and this replay gives the same'

    cp subs/cy.c first.c
    cp subs/bob.c subs/cy.c
    regrade 0
    expect_marks 'ann=100 bob=50 cy=50'
    expect_json out/results.json "$(has cy stale-repair)"
    cp first.c subs/cy.c
    grade 0 subs
    expect_marks 'ann=100 bob=50 cy=90'

    mv out/repairs/cy out/repairs/sy
    regrade 2
    expect_text stderr "out/repairs/sy: no student has"
}

test_a_hint_changes_no_mark_until_it_is_accepted() {
    make_assignment
    hand_in subs/cy.c right
    sed -i 's/return 0;/return 0/' subs/cy.c
    grade 0 subs
    expect_exit 2 cgrade repair out cy
    expect_text stderr 'there is no edit'
    regrade 0 --hint
    expect_marks 'cy=0'
    without_programs 0 cgrade grade --out out --hint
    expect_json out/results.json '.submissions[0].hint | .line == 8 and .score == 100'
    expect_no_text out/feedback/cy.txt 'return 0;'
    expect_exit 0 cgrade repair out cy
    expect_marks 'cy=100'
}

test_several_files_are_exported_repaired_and_replayed() {
    graded_class
    sed -i 's/^source = .*/sources = sum.c add.h/' lab/assignment.ini
    mkdir -p class/ann class/bob
    { echo '#include "add.h"' && sed 's/a + b/ADD(a, b)/' subs/ann.c; } | tee class/bob/sum.c >class/ann/sum.c
    echo '#define ADD(a, b) a +' >class/ann/add.h
    grade 0 class --drop-absent
    expect_marks 'ann=0 bob=missing'
    expect_equal "$(cut -d, -f1 out/similarity/info.csv | paste -sd ' ')" 'filename subs/ann/add.h subs/ann/sum.c'

    expect_exit 0 cgrade repair out ann --copy
    sed -i 's/+$/+ b/' out/repairs/ann/add.h
    cp -R out/repairs/ann out/repairs/bob
    rm out/repairs/bob/sum.c
    regrade 2
    expect_text stderr "'out/repairs/bob' lacks sum.c"
    rm -r out/repairs/bob
    regrade 0
    echo '/* new */' >>class/ann/sum.c
    regrade 0
    expect_json out/results.json '.submissions[0] | .score == 100 and .attention == []'
    expect_exit 0 cgrade replay out ann open-1
    expect_words stdout 'as it was repaired'
}

test_a_check_suite_is_replayed_and_takes_new_marks_with_no_program_run() {
    cgrade init lab --shape check >/dev/null
    mkdir subs
    cp lab/solution.c subs/ann.c
    grade 0 subs
    echo 'ann,-5,copied' >>out/adjustments.csv
    without_programs 0 cgrade grade --out out
    expect_marks 'ann=95'
    expect_exit 0 cgrade replay out ann remove_can_empty_the_list
    expect_words stdout 'This shows hidden cases'
    expect_words stdout 'The unit test corners/remove_can_empty_the_list'
    expect_no_text stdout Arguments
}

# brightspace NAME DAY KIND: a submission of 9:15 on that day of March.
brightspace() {
    hand_in "download/$1 - Mar $2, 2026 915 AM/sum.c" "$3"
}

test_the_better_of_on_time_and_late_work_counts() {
    graded_class
    printf '[late]\ndeadline = 2026-03-02 17:00\npenalty = 10%% a day\n' >>lab/assignment.ini
    brightspace '11-7 - Ann Ash' 1 half
    brightspace '11-7 - Ann Ash' 4 right
    brightspace '12-7 - Bob Birch' 2 half
    brightspace '12-7 - Bob Birch' 9 right
    grade 0 download subs/cy.c --drop-absent
    expect_marks '11=80 12=50 cy=0'
    expect_json out/results.json '[.submissions[] | [.late, .late_penalty.points]] ==
        [[true, 20], [false, null], [false, null]]'
    expect_words out/feedback/11.txt '2 days late'
    expect_words out/feedback/12.txt '30 for the late one of 2026-03-09 09:15:00, after its penalty'
    expect_json out/results.json "$(has cy time-unknown)"

    echo 'Bob Birch,2026-03-08,ill' >>out/extensions.csv
    without_programs 0 cgrade grade --out out
    expect_marks '11=80 12=90 cy=0'
    expect_exit 0 cgrade replay out 'birch, bob'
    expect_words stdout 'The stored mark is 90, and this replay gives the same'
}

test_a_file_under_a_login_goes_to_that_student() {
    graded_class
    write_export
    mkdir canvas late
    cp subs/cy.c canvas/birchbob_12_902_sum.c
    grade 0 canvas --gradebook export.csv --drop-absent
    cp subs/ann.c late/bob.c
    printf '[late]\ndeadline = 2026-03-02\npenalty = 20%%\n' >>lab/assignment.ini
    regrade 0 late/bob.c
    expect_words stdout 'Took bob to be the student 12'
    regrade 0
    expect_json out/results.json '[.submissions[].score] == [null, 100, null]'
    expect_json out/results.json "$(has 12 time-unknown)"
    expect_exit 0 cgrade release out bob
    expect_upload 12=12.00
    expect_equal "$(unzip -Z1 out/feedback-canvas.zip)" birchbob_12_902_sum.c
}

test_new_marks_do_not_run_the_solution() {
    graded_class
    rm lab/*.out
    cp subs/ann.c lab/solution.c
    sed -i 's/^source = .*/&\nsolution = solution.c/' lab/assignment.ini
    grade 0 subs
    sed -i 's/^open = 50/open = 40/' lab/assignment.ini
    without_programs 0 cgrade grade --out out
    expect_marks 'ann=90 bob=40 cy=0'
    echo '/* changed */' >>lab/solution.c
    without_programs 3 cgrade grade --out out
}

run_tests
