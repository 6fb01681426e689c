#!/usr/bin/env bash
# The Gradescope zip, run by its own script in a mock of the host's folders.
. harness/tests/support/e2e.sh
. harness/tests/support/packages.sh
RESULTS=autograder/results/results.json

mock_gradescope() {
    write_lab 'seed = 975318642' 'private_seed = yes'
    make_package gradescope upload.zip --assignment lab
    mkdir -p autograder/{submission,results}
    unzip -q upload.zip -d autograder/source
    cp autograder/source/run_autograder autograder
}

run_gradescope() {
    (cd autograder && expect_exit 0 as_student ./run_autograder)
}

test_gradescope_marks_with_the_hidden_cases_and_shows_nothing_of_them() {
    mock_gradescope
    mkdir 'autograder/submission/my lab'
    cp right.c 'autograder/submission/my lab/half (1).c'
    run_gradescope
    expect_json $RESULTS '.score == 100'
    expect_equal "$(stat -c %a autograder/source autograder/results)" $'700\n700'

    write_half autograder/submission/half.c 'printf("Half: %f\n", n < 9 ? 2.5 : n);'
    run_gradescope
    expect_json $RESULTS '.score > 0 and .score < 100'
    for secret in 7102468 3551234 975318642; do
        expect_no_text $RESULTS $secret
    done
}

test_gradescope_says_when_the_file_is_missing() {
    mock_gradescope
    ln -s ../source/grader/assignment/bundle.json autograder/submission/half.c
    run_gradescope
    expect_json $RESULTS '.score == 0 and (.output | contains("There is no half.c"))'
}

test_gradescope_has_a_result_from_the_start_and_a_failure_is_no_zero() {
    mock_gradescope
    cp right.c autograder/submission
    printf '#!/bin/sh\ncp ../results/results.json ../early.json\nexit 139\n' >autograder/source/grader/cgrade
    run_gradescope
    expect_json autograder/early.json '.score == 0 and (.output | contains("not your mark"))'
    expect_json $RESULTS '(has("score") | not) and (.output | contains("139"))'
}

# packages_for_gcc VERSION: what setup.sh asks apt for, on an image whose gcc has that version.
packages_for_gcc() {
    mkdir -p bin
    printf '#!/bin/sh\necho "  Depends: gcc-%s"\n' "$1" >bin/apt-cache
    printf '#!/bin/sh\n:\n' | tee bin/apt-get >bin/sudo
    chmod +x bin/*
    PATH=$PWD/bin:$PATH expect_exit 0 sh autograder/source/grader/install-tools.sh
    expect_text stdout valgrind
}

test_setup_adds_a_compiler_that_can_fill_unset_variables_only_where_it_is_needed() {
    mock_gradescope
    packages_for_gcc 11
    expect_text stdout gcc-12
    packages_for_gcc 13
    expect_no_text stdout gcc-12
}

test_the_students_file_is_found_under_the_names_that_people_use() {
    local wanted names files name
    while IFS='|' read -r wanted names; do
        rm -rf upload
        IFS=, read -r -a files <<<"$names"
        for name in "${files[@]}"; do
            install -D -m 644 /dev/null "upload/$name"
        done
        expect_equal "$(sh "$ROOT/harness/package/hosts/find-source.sh" upload 2048.c)" "$wanted"
    done <<'NAMES'
2048.c|2048.c,2048-1.c,a/2048.c,test.c
lab/2048.c|lab/2048.c,lab/old/2048.c,test.c,__MACOSX/2048.c,.history/2048.c
2048.C|2048.C,test.c
2048-10.c|2048-2.c,2048-10.c,test.c
2048 (1).c|2048 (1).c,._2048 (1).c,test.c
2048.c.txt|2048.c.txt,test.c
alee_2048.c|alee_2048.c,test.c
-game.c|-game.c,notes.txt
2048.pdf|2048.pdf
|one.c,two.c
|README.md,samples/2048-case.in
NAMES
}

run_tests
