#!/usr/bin/env bash
# The Gradescope zip, run by its own script in a mock of the host's folders.
. harness/tests/support/e2e.sh
. harness/tests/support/packages.sh
. harness/tests/support/shapes.sh
RESULTS=autograder/results/results.json

unpack_package() {
    make_package gradescope upload.zip --assignment lab
    mkdir -p autograder/{submission,results}
    unzip -q upload.zip -d autograder/source
    cp autograder/source/run_autograder autograder
}

mock_gradescope() {
    write_lab 'seed = 975318642' 'private_seed = yes'
    unpack_package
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

    rm -r 'autograder/submission/my lab'
    write_half autograder/submission/half.c 'printf("Half: %f\n", n < 9 ? 2.5 : n);'
    run_gradescope
    expect_json $RESULTS '.score > 0 and .score < 100'
    for secret in 7102468 3551234 975318642 /submission; do
        expect_no_text $RESULTS $secret
    done
}

test_gradescope_says_when_the_file_is_missing() {
    mock_gradescope
    ln -s ../source/grader/assignment/bundle.json autograder/submission/half.c
    run_gradescope
    expect_json $RESULTS '.score == 0 and (.output | contains("half.c") and (contains("7102468") | not))'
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

test_gradescope_takes_several_files_from_a_folder_or_a_whole_repository() {
    write_library 'driver = driver.c'
    echo 21 >lab/twice.in
    unpack_package
    make_package student autograder/submission/repo --assignment lab
    cp lab/solution/* autograder/submission/repo
    run_gradescope
    expect_json $RESULTS '.score == 100'
    rm autograder/submission/repo/square.c
    run_gradescope
    expect_json $RESULTS '.score == 0 and (.output | contains("square.c"))'
}

run_tests
