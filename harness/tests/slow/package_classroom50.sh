#!/usr/bin/env bash
# The Classroom 50 bundle, run by its own script in a mock of the host's checkout.
. harness/tests/support/e2e.sh
. harness/tests/support/packages.sh

mock_classroom50() {
    write_lab 'title = Halves'
    make_package classroom50 bundle --assignment lab
    find bundle -type f -exec chmod a-x {} +
    mkdir checkout
    export CLASSROOM50_BUNDLE_DIR=$PWD/bundle CLASSROOM=cs101 ASSIGNMENT=half SUBMISSION_TAG=submit/1 \
        COMMIT_URL=https://example.org/commit RELEASE_URL=https://example.org/release
}

run_classroom50() {
    (cd checkout && expect_exit "$1" as_student python3 ../bundle/autograder.py)
    expect_json checkout/result.json '.schema == "classroom50/result/v1" and .classroom == "cs101"
        and .review == .commit and .score == ([.tests[].score] | add)'
}

test_classroom50_exits_0_when_marks_are_lost_and_replaces_a_committed_result() {
    mock_classroom50
    write_half checkout/half.c 'puts("wrong");'
    echo untouched >canary
    ln -s ../canary checkout/result.json
    mkdir checkout/release-body.md
    run_classroom50 0
    expect_json checkout/result.json '.score == 0 and ."max-score" == 100'
    expect_text checkout/release-body.md wrong
    expect_no_text checkout/release-body.md "$PWD"
    expect_equal "$(cat canary)" untouched
}

test_classroom50_gives_a_missing_file_0_and_a_right_one_full_marks() {
    mock_classroom50
    run_classroom50 0
    expect_json checkout/result.json '.score == 0 and ."max-score" == 100'
    expect_text checkout/release-body.md 'There is no half.c'
    cp right.c checkout/half.c
    run_classroom50 0
    expect_json checkout/result.json '.score == 100'
}

test_classroom50_takes_a_broken_grader_for_an_infrastructure_error() {
    mock_classroom50
    cp right.c checkout/half.c
    printf '#!/bin/sh\nexit 3\n' >bundle/grader/cgrade
    run_classroom50 1
    expect_json checkout/result.json '."max-score" == 0'
}

run_tests
