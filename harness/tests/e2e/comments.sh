#!/usr/bin/env bash
# What markers tell students: the rubric's items, comments on lines, and notes for all who fail alike.
. harness/tests/support/e2e.sh
. harness/tests/support/class.sh

add_rubric() {
    printf '%s\n' 'style = 20 by hand' '[rubric]' "${1:-magic = style -2 Give constants a name.}" >>lab/assignment.ini
}

# expect_told TEXT 'ann bob': just these students' reports have it.
expect_told() {
    expect_equal "$(grep -lF -- "$1" out/feedback/* | sed 's|.*/||; s/.txt$//' | paste -sd ' ')" "$2"
}

# hand_in_answer FILE EXPRESSION
hand_in_answer() {
    hand_in "$1" right
    sed -i "s/a + b/$2/" "$1"
}

test_new_points_for_an_item_re_mark_all_who_have_it_with_no_program_run() {
    graded_class
    add_rubric
    mkdir -p out/hand-marks
    printf 'id,group,points,comment,item,file,line\nann,,,,magic,sum.c,5\nbob,style,,,magic\ncy,style,20\n' >out/hand-marks/a.csv
    regrade 0
    expect_marks 'ann=118 bob=68 cy=20'
    sed -i 's/style -2/style -3.5/' lab/assignment.ini
    without_programs 0 cgrade grade --out out
    expect_marks 'ann=116.5 bob=66.5 cy=20'
    expect_json out/results.json '.submissions[0].comments == [{text: "Give constants a name.", file: "sum.c",
        line: 5, source_line: "    int a = 0, b = 0;", item: "magic", group: "style", points: -3.5}]'
    expect_exit 0 cgrade replay out ann
    expect_words stdout 'The stored mark is 116.5, and this replay gives the same'
    mv lab gone
    regrade 0 --forget assignment
    expect_marks 'ann=116.5 bob=66.5 cy=20'
}

a_bad_line_of_the_rubric_is_refused() {
    make_assignment
    add_rubric "x = $(tr _ ' ' <<<"${1%=*}")"
    expect_exit 2 cgrade doctor --assignment lab
    expect_text stderr 'assignment.ini, line 14'
    expect_text stderr "${1#*=}"
}
for_each a_bad_line_of_the_rubric_is_refused style_2_Why=sign style_-2=sentence open_-2_Why=hand \
    style_-21_Why=20 style_-0.25_Why=0.1

test_the_students_package_has_no_rubric() {
    make_assignment
    add_rubric
    expect_exit 0 cgrade package student --assignment lab --out starter
    expect_no_text starter 'Give constants a name'
}

test_canvas_gives_each_file_back_with_the_comments_on_their_lines() {
    make_assignment
    sed -i 's/^source = .*/sources = sum.c add.h/' lab/assignment.ini
    hand_in_answer sum.c 'ADD(a, b)'
    sed -i '2s/.*/#include "add.h"/' sum.c
    printf '/* Adds\r\n two. */\r\n#define ADD(a, b) \\\r\n    (a + b)' >add.h
    mkdir subs back packed
    cp sum.c subs/leeann_11_901_sum-1.c
    cp add.h subs/leeann_11_902_add.h
    zip -q subs/wubo_12_903_work.zip sum.c add.h
    grade 0 subs
    mkdir -p out/hand-marks
    printf '%s\n' id,file,line,comment '11,,7,Why?' '11,add.h,1,Ends */ early' "11,add.h,3,Brackets \\" \
        '12,add.h,4,Packed' '12,sum.c,99,Lost' >out/hand-marks/a.csv
    regrade 0
    expect_words stdout 'that the work lacks (1): 12 (sum.c:99)'
    expect_text out/feedback/12.txt 'sum.c:99: Lost'
    unzip -q out/feedback-canvas.zip -d back
    expect_equal "$(grep -n 'marker: Why?' back/leeann_11_901_sum-1.c | cut -d: -f1)" 7
    expect_equal "$(grep -n 'on line 3: Brackets' back/leeann_11_902_add.h | cut -d: -f1)" 4
    expect_equal "$(unzip -p back/wubo_12_903_work.zip add.h | grep -n Packed | cut -d: -f1)" 4
    cp back/leeann_11_902_add.h add.h
    gcc -o sum back/leeann_11_901_sum-1.c -I.
    expect_equal "$(./sum <<<'1 2')" 3
}

test_a_comment_follows_its_line_through_a_repair_and_a_new_submission() {
    graded_class
    mkdir out/hand-marks
    printf 'id,line,comment\ncy,6,Check this.\ncy,7,Unfinished.\n' >out/hand-marks/a.csv
    regrade 0
    mkdir -p out/repairs/cy
    sed '1i /* mended */' subs/ann.c >out/repairs/cy/sum.c
    regrade 0
    expect_words out/feedback/cy.txt 'On line 7 of an earlier version: Unfinished. sum.c:7: Check this. 7 | scanf'
    rm -r out/repairs/cy
    sed -i '1i /* one */\n/* two */' subs/cy.c
    regrade 0
    sed -i 's/Unfinished./Unfinished!/' out/hand-marks/a.csv
    regrade 0
    expect_words out/feedback/cy.txt 'sum.c:8: Check this. 8 | scanf("%d %d", &a, &b); sum.c:9: Unfinished!'
}

test_a_bonus_starts_from_nothing() {
    graded_class
    printf 'extra = 5 bonus by hand\n[rubric]\nwow = extra +2 Lovely.\n' >>lab/assignment.ini
    mkdir out/hand-marks
    printf 'id,item\nann,wow\n' >out/hand-marks/a.csv
    regrade 0
    expect_marks 'ann=102 bob=50 cy=0'
}

test_a_note_reaches_all_who_fail_alike_now_or_later() {
    make_assignment
    hand_in subs/ann.c right
    hand_in_answer subs/bob.c 'a - b'
    hand_in_answer subs/cy.c '-b + a'
    hand_in_answer subs/di.c a
    grade 0 subs
    printf 'like,note\nbob,"Add them, do not subtract."\nann,Unused\n' >out/notes/a.csv

    # Bob has mended it since the marker looked.
    hand_in subs/bob.c right
    hand_in_answer subs/ed.c '0 + a - b'
    regrade 0
    expect_told 'do not subtract' 'cy ed'
    expect_told Unused ''
    expect_words stdout 'reaches no one (1): ann'

    echo '5 5' >lab/open-2.in
    echo 10 >lab/open-2.out
    sed -i 's/Add them/Sum them/' out/notes/a.csv
    hand_in_answer subs/bob.c a
    regrade 0
    expect_told 'Sum them' 'cy ed'
    sed -i 's/Sum them/Total them/; $a bob,Use both numbers.' out/notes/a.csv
    regrade 2
    expect_words stderr 'now fails in another way'
    sed -i 's/^bob,"Total/cy,"Total/' out/notes/a.csv
    sed -i '$d' out/notes/a.csv
    regrade 0
    echo 'bob,Use both numbers.' >>out/notes/a.csv
    echo '6 6' >lab/open-3.in
    echo 12 >lab/open-3.out
    hand_in subs/cy.c right
    regrade 0
    expect_told 'Total them' ed
    expect_told 'Use both' 'bob di'

    echo 'nobody,Hello' >>out/notes/a.csv
    regrade 2
    expect_text stderr "a.csv:5: no student has"
}

test_programs_that_crash_for_different_reasons_do_not_fail_alike() {
    make_assignment
    hand_in subs/ann.c right
    sed -i 's/&a, &b/a, \&b/' subs/ann.c
    sed 's/\bb\b/second/g' subs/ann.c >subs/bob.c
    hand_in_answer subs/cy.c 'main()'
    mkdir -p out/notes
    printf 'like,note\nann,Give scanf an address.\n' >out/notes/a.csv
    grade 0 subs
    expect_told 'an address' 'ann bob'
}

test_programs_that_write_different_files_do_not_fail_alike() {
    local name
    mkdir -p lab/1.expect subs out/notes
    printf '[assignment]\nsource = a.c\n' >lab/assignment.ini
    echo yes >lab/1.expect/answer
    : >lab/1.in
    for name in ann:no bob:no cy:never; do
        printf '#include <stdio.h>\nint main(void) { FILE *%s = fopen("answer", "w"); fputs("%s", %s); fclose(%s); }\n' \
            "${name%:*}" "${name#*:}" "${name%:*}" "${name%:*}" >"subs/${name%:*}.c"
    done
    printf 'like,note\nann,Say so.\n' >out/notes/a.csv
    grade 0 subs
    expect_told 'Say so.' 'ann bob'
}

test_in_a_sheet_a_note_goes_by_the_parts_that_fail() {
    local name part
    make_assignment
    mkdir sheet
    mv lab sheet/ex1
    cp -r sheet/ex1 sheet/ex2
    mv sheet lab
    printf '[assignment]\nparts = ex1 ex2\n' >lab/assignment.ini
    for name in ann bob cy; do
        for part in ex1 ex2; do hand_in "subs/$name/$part/sum.c" right; done
    done
    sed -i 's/a + b/a - b/' subs/{ann,bob}/ex1/sum.c subs/{bob,cy}/ex2/sum.c
    grade 0 subs
    printf 'like,note\nann,First part\nbob,Both parts\n' >out/notes/a.csv
    mkdir -p out/hand-marks
    printf 'id,file,line,comment\ncy,ex2/sum.c,7,Here\n' >out/hand-marks/a.csv
    regrade 0
    expect_told 'ex1: First part' 'ann bob'
    expect_told 'Both parts' bob
    expect_words out/feedback/cy.txt 'ex2/sum.c:7: Here 7 | printf("%d\n", a - b);'
}

run_tests
