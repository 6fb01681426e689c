#!/usr/bin/env bash
# A class run that is stopped, or that meets another.
. harness/tests/support/e2e.sh
. harness/tests/support/class.sh

# Leaves $RUN busy with a program that sleeps, in its process $WORKER, with all else judged.
start_slow_run() {
    printf '[limits]\nwall_ms = 20000\n' >>lab/assignment.ini
    grade 0 subs
    echo '/* again */' >>subs/cy.c
    hand_in subs/bob.c asleep
    mkdir -m 755 tmp
    # A background job would ignore SIGINT.
    TMPDIR=$PWD/tmp env --default-signal=INT cgrade grade --assignment lab --out out -j 2 \
        subs/bob.c subs/cy.c 2>progress &
    RUN=$!
    trap 'kill "$RUN" 2>/dev/null || true' EXIT
    eventually grep -q 'graded 1 of 2' progress
    eventually find_worker
}

# The run's only child with children of its own.
find_worker() {
    for WORKER in $(pgrep -P "$RUN"); do
        ! pgrep -P "$WORKER" >/dev/null || return 0
    done
    return 1
}

descendants() {
    local child
    for child in $(pgrep -P "$1"); do
        echo "$child"
        descendants "$child"
    done
}

all_ended() {
    [ "$(ps -o state= -p "$1" | tr -d 'Z\n')" = '' ]
}

a_run_locks_the_folder_and_loses_nothing_to_the_signal() {
    local family
    graded_class
    start_slow_run
    grade 2 subs
    expect_text stderr "'out' is in use by another"

    family=$(descendants "$RUN" | paste -sd ,)
    kill -s "$1" "$RUN"
    if wait "$RUN"; then fail 'the run ended well'; fi
    expect_marks 'ann=100 bob=50 cy=0'
    grade 0 subs/cy.c
    expect_no_text stderr graded
    eventually all_ended "$family"
    expect_equal "$(find out -name '*partial*') $(ls -A tmp)" ' '
}
for_each a_run_locks_the_folder_and_loses_nothing_to_the_signal INT KILL

test_a_mark_stands_when_its_regrade_fails() {
    local status=0
    graded_class
    cp subs/bob.c first.c
    start_slow_run
    kill -KILL "$WORKER"
    wait "$RUN" || status=$?
    expect_equal "$status" 3
    expect_marks 'ann=100 bob=50 cy=0'
    expect_json out/results.json '.submissions[1].attention == ["regrade-failed", "held"]'
    cmp first.c out/similarity/subs/bob/sum.c

    cp subs/cy.c subs/bob.c
    grade 0 subs/bob.c
    expect_words stdout 'bob 50 -> 0 the source changed'
    expect_no_text out/results.json regrade-failed
}

run_tests
