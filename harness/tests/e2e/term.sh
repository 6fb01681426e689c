#!/usr/bin/env bash
# Knowing a student from one assignment to the next: aliases.csv, and `cgrade term`.
. harness/tests/support/e2e.sh
. harness/tests/support/class.sh

write_export() {
    printf '%s\n' 'Student,ID,SIS Login ID,Sums (7)' '    Points Possible,,,100' '"Ash, Ann",11,ann@example.edu,' \
        '"Birch, Bob",12,bob,' '"Lee, Cy",13,lee,' >export.csv
}

# grade_as FOLDER ARGUMENT...: the assignment takes the folder's name as its title.
grade_as() {
    sed -i "s/^title = .*/title = $1/" lab/assignment.ini
    expect_exit 0 cgrade grade --assignment lab --out "$@"
}

test_an_alias_takes_a_repository_to_its_row() {
    make_assignment
    write_export
    hand_in subs/lab4-Octo-Cat/sum.c right
    hand_in subs/lab4-zed/sum.c half
    grade 2 subs --gradebook export.csv
    expect_text stderr aliases.csv
    printf 'id,alias\n11,octo-cat\nBob Birch,@zed\nlee,cat\n' >out/aliases.csv
    grade 0 subs --gradebook export.csv
    expect_upload '11=100.00 12=50.00'

    echo '13,ZED' >>out/aliases.csv
    regrade 2
    expect_words stderr "aliases.csv:5: 'ZED' is both 'Bob Birch' and '13'"
    sed -i '/zed/Id' out/aliases.csv
    regrade 0
    expect_upload '11=100.00'
}

test_an_alias_is_not_taken_from_the_end_of_a_longer_handle() {
    make_assignment
    write_export
    hand_in subs/lab4-zed/sum.c half
    hand_in subs/lab4-octo-cat/sum.c right
    mkdir out
    printf '12,zed\n13,cat\n' >out/aliases.csv
    grade 0 subs --gradebook export.csv
    expect_upload '12=50.00'
    expect_words stdout 'lab4-octo-cat is graded, but has no row'
}

test_classrooms_roster_is_read_as_exported_with_its_teams() {
    make_assignment
    write_export
    hand_in subs/lab4-red-team/sum.c right
    hand_in subs/lab4-bob/sum.c half
    mkdir out
    printf '%s\n' '"identifier","github_username","github_id","name","group_name"' \
        '"ann@example.edu","octo","5","Octo","Red & Team"' '"Birch, Bob","bb","6","","Red & Team"' \
        '"13","bob","7","",""' '"dropped","","","",""' '"","unlinked","8","",""' >out/aliases.csv
    grade 0 subs --gradebook export.csv
    expect_upload '11=100.00 12=100.00 13=50.00'
    expect_exit 0 cgrade term out --out term
    expect_equal "$(tail -n +2 term/term.csv | cut -d, -f1,4 | paste -sd ' ')" '11,100 12,100 13,50'
}

test_a_term_shows_who_stopped_and_what_is_repeated_and_changes_nothing() {
    local before
    graded_class
    printf 'style = 20 by hand\n[rubric]\nmagic-numbers = style -2 Name it.\n' >>lab/assignment.ini
    mkdir -p one/hand-marks two/hand-marks
    printf 'id,item\nann,magic-numbers\n' | tee one/hand-marks/a.csv >two/hand-marks/a.csv
    grade_as one subs
    grade_as two subs/ann.c subs/cy.c
    before=$(find out one two -type f -printf '%p %T@\n' | sort)
    without_programs 0 cgrade term out one two --out term
    expect_equal "$(find out one two -type f -printf '%p %T@\n' | sort)" "$before"
    expect_words stdout 'Stopped handing in (1): bob'
    expect_equal "$(head -n 3 term/term.csv)" 'id,name,Sums,one,two,missed_last,repeated_mistakes,not_final
ann,,100,118,118,,Magic numbers (2),
bob,,50,50,,1,,one'
    expect_text term/term.csv '(3)'
    expect_equal "$(stat -c %a term/term.csv term/term.html | sort -u)" 600

    echo edited >>term/term.csv
    expect_exit 2 cgrade term out --out term
    expect_text term/term.csv edited
    expect_exit 2 cgrade term out --out out/term
    expect_exit 2 cgrade term out subs --out other
    expect_text stderr "'subs' holds no results"
    [ ! -e other ] && [ ! -e out/term ]
}

test_a_student_is_one_row_whatever_each_assignment_calls_them() {
    make_assignment
    write_export
    hand_in canvas/ashann_11_901_sum.c right
    hand_in canvas/birchbob_12_902_sum.c half
    hand_in repos/lab2-octo/sum.c half
    hand_in repos/lab2-zed/sum.c right
    hand_in 'moodle/Ann Ash_701_assignsubmission_file/sum.c' right
    mkdir two
    printf 'id,alias\nann,octo\n12,zed\n' >two/aliases.csv
    grade_as one canvas --gradebook export.csv --deadline 2026-03-01
    grade_as two repos --deadline 2026-03-08
    grade_as three moodle --deadline 2026-03-15
    expect_exit 0 cgrade term three two one --out term
    expect_equal "$(cut -d, -f1-7 term/term.csv)" 'id,name,one,two,three,missed_last,repeated_mistakes
11,"Ash, Ann",100,50,100,
12,"Birch, Bob",50,100,,1
13,"Lee, Cy",,,,3'
}

test_moodles_numbers_join_no_one_and_a_folder_that_matches_no_one_is_refused() {
    make_assignment
    hand_in 'plain/Ann Ash_1_assignsubmission_file/sum.c' right
    hand_in 'plain/Bob Birch_2_assignsubmission_file/sum.c' half
    hand_in 'teams/Red_1_assignsubmission_file/sum.c' right
    hand_in 'teams/Blue_2_assignsubmission_file/sum.c' half
    grade_as one plain
    grade_as two teams
    expect_exit 2 cgrade term one two --out term
    expect_text stderr --gradebook
}

test_repositories_match_by_what_follows_the_start_that_most_have() {
    local name
    make_assignment
    for name in a/lab1-{ann,bo-wu,bo-xi} a/starter b/lab2-{ann,bo-wu,bo-xi}; do hand_in "$name/sum.c" right; done
    grade_as one a
    grade_as two b
    expect_exit 0 cgrade term one two --out term
    expect_equal "$(tail -n +2 term/term.csv | cut -d, -f1,3,4 | paste -sd ' ')" \
        'ann,100,100 bo-wu,100,100 bo-xi,100,100 starter,100,'
}

test_a_first_name_that_two_share_is_not_the_start_of_a_repositorys_name() {
    local name
    make_assignment
    for name in a/{ann-lee,ann-wu,lee} b/{ann-lee,wu,bob}; do hand_in "$name/sum.c" right; done
    grade_as one a
    grade_as two b
    expect_exit 0 cgrade term one two --out term
    expect_equal "$(tail -n +2 term/term.csv | cut -d, -f1 | paste -sd ' ')" 'ann-lee ann-wu bob lee wu'
}

test_namesakes_stay_apart_and_assignments_of_one_title_get_a_column_each() {
    make_assignment
    hand_in first/leeann_11_901_sum.c right
    hand_in second/leeann_12_902_sum.c half
    expect_exit 0 cgrade grade first --assignment lab --out a
    expect_exit 0 cgrade grade second --assignment lab --out '=b'
    expect_exit 0 cgrade term a '=b' --out term
    expect_equal "$(cut -d, -f1,3,4 term/term.csv | paste -sd ' ')" 'id,Sums (a),Sums (=b) 11,100, 12,,50'
}

run_tests
