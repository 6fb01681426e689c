#!/usr/bin/env bash
# The students' repository: what it holds, and `make test` in it.
. harness/tests/support/e2e.sh
. harness/tests/support/packages.sh

# As on macOS, where a Linux program cannot start.
break_static_build() {
    printf '\177ELF\0\0\0\0' >repo/grader/cgrade
}

test_make_test_runs_the_full_check_even_after_a_download_lost_the_file_modes() {
    make_package student 'my repo'
    cp "$ROOT/reference/2048.c" 'my repo'
    chmod -x 'my repo'/grader/{cgrade,*.sh}
    expect_exit 0 as_student make -C 'my repo' test ARGS='--format json --output result.json'
    expect_json 'my repo/result.json' '.score == 100 and .cases.under_valgrind >= 1000'
    expect_exit 0 as_student make -C 'my repo' test VERBOSE=0
    expect_no_text stdout "under Valgrind"
    expect_exit 0 as_student make -C 'my repo' test VERBOSE=1
    expect_text stdout "under Valgrind"
}

test_make_steps_writes_the_page_and_opens_it_or_says_where_it_is() {
    write_lab
    make_package student repo --assignment lab
    share_cgrade
    write_half repo/half.c 'printf("Half: %d\n", n / 2);'
    printf '#!/bin/sh\ncp "$@" "%s/opened"\n' "$PWD" >browser
    chmod +x browser
    expect_exit 0 as_student BROWSER="$PWD/browser" make -C repo steps
    eventually cmp -s opened repo/steps.html
    expect_text opened '"case":"odd"'
    expect_text repo/.gitignore /steps.html
    echo 86420 >repo/mine.in
    expect_exit 0 as_student BROWSER=false make -C repo steps INPUT=mine.in
    expect_text stdout 'No browser'
    expect_text stdout repo/steps.html
    expect_text repo/steps.html 43210
    rm repo/grader/cgrade
    break_static_build
    expect_exit 2 on_mac make -C repo steps
    expect_text stderr 'make debug'
}

test_another_assignment_is_checked_without_its_secrets() {
    write_lab 'solution = half.c' 'seed = 975318642' 'private_seed = yes'
    cp right.c lab/half.c
    echo 'for instructors only' >lab/README.md
    make_package student repo --assignment lab
    make_package classroom50 bundle --assignment lab
    for secret in 7102468 975318642 'n / 2.0' 'for instructors only'; do
        expect_no_text repo "$secret"
        expect_no_text bundle "$secret"
    done
    expect_equal "$(cd repo/samples && echo *)" 'odd.in odd.out'
    cp right.c repo/half.c
    expect_exit 0 make -C repo test CASE=odd
}

test_no_line_of_the_model_answer_or_of_an_example_is_in_the_package() {
    make_package student repo
    cat "$ROOT/reference/2048.c" "$ROOT"/testcases/programs/right/*.c |
        grep -E '^ +.*grid\[.{20}' | grep -vFf <(grep -E '.{20}' repo/2048.c) >lines
    grep -qFf lines "$BUILD/cgrade" || fail "these lines would not show a leak"
    expect_exit 1 grep -rlFf lines repo
    expect_exit 2 repo/grader/cgrade grade
    expect_text stderr "no command 'grade'"
}

test_a_cgrade_on_the_path_serves_where_the_packages_own_cannot_run() {
    make_package student repo
    mkdir bin
    printf '#!/bin/sh\necho cgrade installed "$@"\n' >bin/cgrade
    chmod +x bin/cgrade
    PATH=$PWD/bin:$PATH expect_exit 0 make -s -C repo test ARGS=--help
    expect_no_text stdout 'cgrade installed'
    break_static_build
    PATH=$PWD/bin:$PATH expect_exit 0 make -s -C repo test INPUT='my grid.txt'
    expect_text stdout 'installed check --assignment grader/assignment --input my grid.txt'
}

test_the_samples_are_the_cases_where_the_readings_agree() {
    make_package student repo
    for input in "$ROOT"/testcases/cases/*.in; do
        sample=repo/samples/$(basename "$input" .in).out
        if reference --reading classic <"$input" | cmp -s - "${input%.in}.out"; then
            cmp "$sample" "${input%.in}.out"
        else
            [ ! -e "$sample" ] || fail "the readings differ on $sample"
        fi
    done
    diff -r repo/samples "$ROOT/student_template/samples" || fail "stale: run make testcases"
    diff repo/grader/settings.sh "$ROOT/student_template/grader/settings.sh"
}

test_the_template_works_in_place() {
    mkdir -p checkout/{harness,build}
    cp -r "$ROOT/student_template" checkout
    ln -s "$BUILD/cgrade" checkout/build
    cp "$ROOT/reference/2048.c" checkout/student_template
    expect_exit 0 as_student make -s -C checkout/student_template test ARGS='--format json' \
        CASE=merging-across-gap-left
    expect_json stdout '.status == "passed"'
}

test_the_starter_folder_gives_the_statement_and_the_skeleton_but_never_the_solution() {
    write_lab 'solution = ../right.c'
    mkdir lab/starter
    printf '\357\273\277# Halves\r\n' >lab/starter/README.md
    echo '/* start here */' >lab/starter/half.c
    make_package student repo.zip --assignment lab
    expect_equal "$(unzip -p repo.zip README.md half.c)" $'# Halves\n/* start here */'
    sed 's/$/\r/' right.c >lab/starter/half.c
    expect_exit 2 cgrade package student --assignment lab --out repo
    expect_text stderr 'is the solution'
    [ ! -e repo ]
}

test_an_update_keeps_edits_and_drops_a_case_that_is_now_hidden() {
    write_lab
    cp lab/cases/odd.in lab/cases/later.in
    cp lab/cases/odd.out lab/cases/later.out
    make_package student repo --assignment lab
    echo edited | tee repo/README.md repo/half.c >repo/notes.txt
    sed -i 's/^hidden = secret/& later/' lab/assignment.ini
    expect_exit 2 cgrade package student --assignment lab --out repo
    expect_text stderr --update
    make_package student repo --assignment lab --update
    expect_equal "$(find repo -name 'later*')" ''
    expect_equal "$(sort -u repo/README.md repo/half.c repo/notes.txt)" edited
}

test_bad_requests_are_refused_and_nothing_is_lost() {
    write_lab
    make_package gradescope zips/
    [ -s zips/autograder.zip ]
    expect_exit 2 cgrade package gradescope --out right.c
    expect_text right.c 'Half:'
    expect_exit 2 cgrade package student --out right.c
    expect_exit 2 cgrade package student --assignment lab --out lab/new/repo
    expect_text stderr "in the assignment's folder"
    expect_exit 2 cgrade package student
    expect_exit 2 cgrade package moodle --out x
}

test_actionlint_accepts_both_workflows() {
    command -v actionlint >/dev/null || use_tool actionlint
    make_package student repo
    actionlint repo/.github/workflows/test.yml "$ROOT/.github/workflows/ci.yml"
}

run_tests
