#!/usr/bin/env bash
# Missing and broken tools, and poorer hosts: never a student's loss, and never a silent pass.
# shellcheck disable=SC2016 # the fakes expand their own variables
. harness/tests/support/e2e.sh
. harness/tests/support/hosts.sh

right_program() {
    lab any
    printf '#include <stdio.h>\nint main(void) { puts("held"); }\n' >main.c
}

# fake TOOL SCRIPT: puts a script of that name first on the PATH.
fake() {
    mkdir -p fakes
    printf '#!/bin/sh\nREAL=%s\n%s\n' "$(command -v "$1")" "$2" >"fakes/$1"
    chmod 755 fakes "fakes/$1"
    PATH=$PWD/fakes:$PATH
}

# only TOOL...: from here on cgrade finds no others.
only() {
    local tool
    mkdir -m 755 few
    for tool in "$@"; do ln -s "$(command -v "$tool")" few; done
    CGRADE=(env PATH="$PWD/few" "$BUILD/cgrade")
}

expect_grader_error() {
    check 3 main.c
    expect_json stdout ".status == \"grader-error\" and .score == null and (.error | test(\"$1\"))"
}

test_doctor_shows_the_checks_and_the_layers() {
    expect_exit 0 cgrade doctor
    expect_text stdout 'ok     Valgrind passes it'
    expect_text stdout 'ok     the sanitizers pass it'
    expect_text stdout 'seccomp'
}

test_with_no_valgrind_check_is_incomplete_and_grade_refuses() {
    right_program
    only gcc objcopy
    check 3 main.c
    expect_json stdout '.status == "incomplete" and .score == null and .cases.passed == 1'
    expect_text stdout 'went unchecked'
    expect_exit 3 "${CGRADE[@]}" grade main.c --assignment lab --out out
    expect_text stderr 'apt-get install valgrind'
    sed -i s/held/other/ main.c
    check 1 main.c
    expect_json stdout '.status == "incomplete" and .findings[0].kind == "wrong-output"'
}

test_a_missing_compiler_names_its_package() {
    right_program
    only objcopy valgrind
    expect_grader_error 'apt-get install gcc'
}

test_a_valgrind_that_will_not_start_names_libc6_dbg() {
    right_program
    fake valgrind 'test x$1 = x--version || { echo "Fatal error at startup" >&2; exit 1; }'
    expect_grader_error 'libc6-dbg.*Fatal error at startup'
}

test_a_valgrind_that_only_runs_the_program_is_found_out() {
    right_program
    fake valgrind 'test x$1 = x--version && exit; for last; do :; done; exec $last'
    expect_grader_error 'Valgrind does not work'
}

test_a_valgrind_that_sees_nothing_is_found_out() {
    right_program
    fake valgrind 'exec $REAL --undef-value-errors=no "$@"'
    expect_grader_error 'Valgrind missed an uninitialised value'
    expect_exit 3 cgrade doctor
    expect_text stdout 'FAILED Valgrind'
}

test_sanitizers_that_see_nothing_are_found_out() {
    right_program
    fake gcc 'exec $REAL "$@" -fno-sanitize=undefined,bounds-strict'
    expect_grader_error 'the sanitizers missed'
}

test_a_compiler_that_fails_is_not_the_students_fault() {
    right_program
    fake gcc 'test x$1 = x--version || { echo "main.c:1:1: error: broken" >&2; exit 1; }'
    expect_grader_error 'cannot build even an empty program'
}

test_a_source_cannot_pose_as_a_broken_machine() {
    lab any
    echo '#error No space left on device' >main.c
    check 1 main.c
    expect_json stdout '.status == "compile-error" and .score == 0'
}

test_a_failed_fork_names_the_cure() {
    right_program
    without fork
    expect_grader_error 'ulimit -u'
}

test_a_full_disk_names_the_cure() {
    right_program
    without disk-space
    expect_grader_error 'free some disk space'
}

test_a_layer_that_fails_to_apply_stops_the_run() {
    need_landlock
    right_program
    without landlock-enforcement
    expect_grader_error 'cannot apply Landlock'
}

test_with_no_landlock_check_says_so_and_grade_refuses() {
    right_program
    without landlock
    check 0 main.c
    expect_json stdout '.containment | index("landlock") == null'
    expect_text stdout 'files were not protected'
    expect_exit 3 "${CGRADE[@]}" grade main.c --assignment lab --out out
    expect_text stderr --unconfined
    expect_exit 0 "${CGRADE[@]}" grade main.c --assignment lab --out out --unconfined
    expect_json out/results.json '.submissions[0].score == 100'
}

test_an_old_kernel_one_cpu_and_odd_settings_change_nothing() {
    right_program
    without pidfd
    without close-range
    ulimit -n "$(ulimit -Hn)"
    CGRADE=(taskset -c "$(awk '/Cpus_allowed_list/ { print $2 + 0 }' /proc/self/status)"
        env VALGRIND_OPTS=--tool=none ASAN_OPTIONS=help=1 "${CGRADE[@]}")
    umask 077
    check 0 main.c
    expect_json stdout '.cases.under_valgrind == 1'
}

test_as_under_gvisor_no_descriptor_is_left_open_and_none_is_tried_in_vain() {
    lab any
    printf '#include <stdio.h>\n#include <unistd.h>\nint main(void) { puts(write(77, "x", 1) < 0 ? "held" : "open"); }\n' >main.c
    without landlock
    without wide-close-range
    without many-calls
    expect_exit 0 "${CGRADE[@]}" doctor
    check 0 main.c 77>leaked
}

test_a_tool_that_fails_is_quoted_or_else_its_end_is_told() {
    right_program
    fake valgrind 'printf "\nfirst line\nno such tool\n"; exit 1'
    expect_grader_error 'no such tool'
    rm fakes/valgrind
    fake gcc 'exit 42'
    expect_grader_error 'status 42'
    echo 'int main(void) { return *(volatile int *)0; }' | /usr/bin/gcc -x c -o fakes/gcc -
    expect_grader_error 'Segmentation fault'
}

test_what_gcc_14_made_an_error_is_still_a_warning() {
    lab any
    echo 'typedef int bool; main() { bool ok = 1; puts("held"); return !ok; }' >main.c
    check 0 main.c
    expect_json stdout '.tools | any(startswith("gcc"))'
}

run_tests
