#!/usr/bin/env bash
# One file, one mark: with addresses randomised, at any -j, on a machine that is overloaded.
. harness/tests/support/e2e.sh
. harness/tests/support/hosts.sh

# same_mark_twenty_times KINDS: for main.c. A comment makes each copy a submission of its own.
same_mark_twenty_times() {
    local copy
    mkdir class
    for copy in {1..20}; do { cat main.c && echo "/* $copy */"; } >"class/$copy.c"; done
    without fixed-addresses
    expect_exit 0 "${CGRADE[@]}" grade class --assignment lab --out out -j 20
    check 1 main.c
    expect_kinds "$1"
    expect_json out/results.json "[.submissions[].score] == [range(20) | $(jq .score stdout)]"
}

test_output_that_hangs_on_an_uninitialised_variable() {
    lab a b c d e f
    cat >main.c <<'END'
#include <stdio.h>
static void leave_an_address(void) { volatile long address[2] = {(long)stdin, (long)stdin}; }
static long pick_it_up(void) { long unset[2]; return unset[0] >> (12 + getchar() % 8); }
int main(void) { leave_an_address(); puts(pick_it_up() & 1 ? "dropped" : "held"); }
END
    same_mark_twenty_times uninitialised
}

test_output_that_hangs_on_the_time() {
    lab a b c d e f g h
    cat >main.c <<'END'
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
int main(void) { srand(time(NULL) + getchar()); puts(rand() % 2 ? "dropped" : "held"); }
END
    same_mark_twenty_times wrong-output
}

test_a_program_that_hangs_on_some_cases() {
    lab fine spin spin spin fine nap fine <<<$'[limits]\ncpu_ms = 100'
    cp "$CONTAINMENT/unruly.c" main.c
    sed -i '/signal(\|raise(\|syscall(SYS_nanosleep/d; s/WHEN("stop")//' main.c
    same_mark_twenty_times timeout
    expect_json stdout '.cases.passed == 4'
}

test_being_too_slow_for_valgrind_costs_nothing() {
    lab a slow
    cat >main.c <<'END'
#include <stdio.h>
#include <valgrind/valgrind.h>
int main(void)
{
    if (getchar() == 's')
        while (RUNNING_ON_VALGRIND)
            continue;
    puts("held");
}
END
    check 0 main.c
    expect_json stdout '.cases.under_valgrind == 1'
    expect_text stdout 'Valgrind checked only 1 of the 2'
}

run_tests
