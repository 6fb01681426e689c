#!/usr/bin/env bash
# `cgrade grade`: what a first run writes, and what it refuses.
. harness/tests/support/e2e.sh
. harness/tests/support/class.sh

test_a_class_gets_marks_feedback_a_page_and_a_summary() {
    graded_class
    expect_marks 'ann=100 bob=50 cy=0'
    expect_json out/results.json '.schema == 1 and
        [.submissions[].status] == ["passed", "failed", "compile-error"]'
    expect_json out/results.json ".submissions[0] | .source_path == \"subs/ann.c\" and
        .source_sha256 == \"$(sha256sum <subs/ann.c | cut -d' ' -f1)\" and
        (.seed | type) == \"number\" and (.tools | length) > 0"
    expect_text out/grades.csv 'id,name,status,score,max_score'
    expect_text out/feedback/bob.txt '50 / 100'
    expect_text out/report.html '(short)(a + b)'
    expect_words stdout 'Sums: 3 students (3 graded now)'
    expect_words stdout '1 passed, 1 failed, 1 compile-error. Mean 50.0, median 50.0'
    expect_words stdout 'did not compile (1): cy'
    expect_text stderr 'graded 3 of 3'
}

test_the_folder_is_private() {
    graded_class
    expect_equal "$(stat -c %a out)" 700
    expect_equal "$(find out -type f -perm /077)" ''
}

test_sources_are_laid_out_for_similarity_tools() {
    graded_class
    cmp subs/bob.c out/similarity/subs/bob/sum.c
    expect_equal "$(sed -n '1p;3p' out/similarity/info.csv)" \
        $'filename,full_name\nsubs/bob/sum.c,bob'
}

test_feedback_holds_nothing_of_a_hidden_case() {
    graded_class
    expect_json out/results.json '.submissions[1].failed_cases == ["secret-big"]'
    for secret in 770001 1650003 secret-big; do
        expect_no_text out/feedback "$secret"
    done
}

test_a_private_seed_is_recorded_and_stays_out_of_feedback() {
    mkdir lab
    printf '%s\n' '[assignment]' 'exercise = 2048' 'random_count = 10' \
        'skip = sweep sliding merging sequences target' >lab/assignment.ini
    grade 0 --seed 918273645 "$ROOT/testcases/programs/wrong/directions-swapped.c"
    expect_json out/results.json '.submissions[0] | .status == "failed" and .seed == 918273645'
    expect_no_text out/feedback 918273645
    cmp out/similarity/base/2048.c "$ROOT/student_template/2048.c"
}

test_identical_sources_are_judged_once_and_flagged() {
    graded_class
    sed 's/$/\r/' subs/bob.c >subs/dee.c
    grade 0 subs
    expect_marks 'ann=100 bob=50 cy=0 dee=50'
    expect_no_text stderr graded
    expect_json out/results.json '[.submissions[] | select(.attention | index("identical-files"))
        | .source_path] == ["subs/bob.c", "subs/dee.c"]'
    expect_words stdout 'identical files (2): bob = dee'
}

test_awkward_ids_get_files_of_their_own_and_stay_text() {
    graded_class
    local long
    long=$(printf 'x%.0s' {1..250})
    for id in Ann -rf '=1+1' 'a:b' $'\e[2J' $'\xFF' "$long"; do
        cp subs/bob.c "subs/$id.c"
    done
    grade 0 subs
    expect_json out/results.json '.submissions | length == 10'
    expect_equal "$(find out/feedback -type f | tr '[:upper:]' '[:lower:]' | sort -u | wc -l)" 10
    expect_equal "$(find out -name '-*')" ''
    expect_text out/feedback/ann.txt '100 / 100'
    expect_text out/grades.csv "'=1+1,"
    expect_no_text stdout $'\e'
    grade 0 subs
    expect_words stdout '10 students (0 graded now, 10 unchanged)'
}

test_a_folder_that_holds_other_things_is_left_alone() {
    make_assignment
    hand_in subs/ann.c right
    mkdir -m 755 out
    echo mine >out/grades.csv
    grade 2 subs
    expect_text stderr "'out' holds other things, such as 'grades.csv'"
    expect_equal "$(ls -A out) $(cat out/grades.csv) $(stat -c %a out)" 'grades.csv mine 755'
}

test_bad_usage_leaves_no_folder() {
    make_assignment
    mkdir empty
    expect_exit 2 cgrade grade empty
    expect_text stderr '--out DIR'
    grade 2 nowhere
    expect_text stderr nowhere
    grade 2 empty
    expect_text stderr "no submissions in 'empty'"
    grade 2 empty -j 0
    expect_text stderr 'from 1 to'
    grade 2 empty --column Lab
    expect_text stderr '--gradebook'
    [ ! -e out ]
}

a_run_stops_rather_than_replace_an_edit_to() {
    graded_class
    echo 'my note' >>"out/$1"
    grade 2 subs/ann.c --drop-absent
    expect_text stderr "out/$1"
    expect_text "out/$1" 'my note'
    mv "out/$1" mine
    grade 0 subs/ann.c --drop-absent
}
for_each a_run_stops_rather_than_replace_an_edit_to grades.csv feedback/bob.txt

test_the_name_of_the_source_picks_no_column() {
    graded_class
    sed -i /^title/d lab/assignment.ini
    printf '%s\n' 'Student,ID,SIS Login ID,Section,Sum (6),Lab 1 (7)' '    Points Possible,,,,5,10' \
        '"Ash, Ann",11,ann,A,,' >export.csv
    regrade 2 --gradebook export.csv
    expect_text stderr --column
}

test_a_folder_among_the_submissions_is_not_a_student() {
    graded_class
    mv out subs/results
    expect_exit 0 cgrade grade --assignment lab subs --out subs/results
    expect_json subs/results/results.json '[.submissions[].id] == ["ann", "bob", "cy"]'
}

test_a_gradebook_is_the_roster_and_keeps_up_with_late_work() {
    graded_class
    printf '%s\n' 'Student,ID,SIS Login ID,Section,sum (7)' '    Points Possible,,,,10' \
        '"Ash, Ann",11,aash,A,' '"Birch, Bob",12,bbirch,A,' '"Cole, Cy",13,ccole,A,' >export.csv
    mkdir first second
    cp subs/ann.c first/ashann_11_901_sum.c
    cp subs/bob.c second/birchbob_LATE_12_902_sum.c
    grade 0 first --gradebook export.csv --drop-absent
    expect_json out/results.json '[.submissions[].score] == [100, null, null]'

    echo '12,-10,late' >>out/adjustments.csv
    grade 0 second --gradebook export.csv
    expect_json out/results.json '[.submissions[] | [.id, .name, .score]] ==
        [["11", "Ash, Ann", 100], ["12", "Birch, Bob", 40], ["13", "Cole, Cy", null]]'
    expect_words stdout '12 missing -> 40'
    expect_equal "$(awk -F, '/^"/ && $NF != "" { print $NF + 0 }' out/marks-canvas.csv)" $'10\n4'
    expect_equal "$(unzip -Z1 out/feedback-canvas.zip | wc -l)" 2

    echo '12,5,appeal' >>out/adjustments.csv
    grade 0 second --forget gradebook
    expect_equal "$(find out -name 'marks-*')" ''
    expect_json out/results.json '.submissions[1].name == "Birch, Bob"'
}

run_tests
