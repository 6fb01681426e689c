#!/usr/bin/env bash
# What the machine does to a program is never the student's fault.
. harness/tests/support/e2e.sh
. harness/tests/support/hosts.sh

# The id of a case's process, once one is waiting in pause().
kill_a_waiting_case() {
    local id
    for id in $(processes_left); do
        [ -e "/proc/$id/cwd/waiting" ] && [ -z "$(pgrep -P "$id")" ] && kill -KILL "$id" && return
    done
    return 1
}

test_a_case_that_keeps_being_killed_from_outside_gets_no_mark() {
    local grader status=0
    be root
    lab one <<<$'[limits]\ncpu_ms = 60000\ntotal_seconds = 600'
    printf '#include <stdio.h>\nint main(void) { fclose(fopen("waiting", "w")); for (;;) {} }\n' >main.c
    cgrade check main.c --assignment lab --format json >stdout &
    grader=$!
    while kill -0 "$grader" 2>/dev/null; do
        kill_a_waiting_case 2>/dev/null || sleep 0.05
    done
    wait "$grader" || status=$?
    expect_equal "$status" 3
    expect_json stdout '.score == null and (.error | contains("keeps killing"))'
}

test_a_program_that_kills_itself_has_crashed() {
    lab one
    printf '#include <signal.h>\nint main(void) { return raise(SIGKILL); }\n' >main.c
    check 1 main.c
    expect_kinds crash
}

test_a_low_stack_limit_is_our_error_and_the_usual_one_is_enough() {
    lab one
    printf '#include <stdio.h>\nint main(void) { volatile char big[4 << 20]; big[0] = 0; puts("held"); return big[0]; }\n' >main.c
    ulimit -s 8192
    check 0 main.c
    ulimit -s 2048
    check 3 main.c
    expect_json stdout '.score == null and (.error | contains("ulimit -s"))'
}

test_no_process_is_left_for_an_init_to_reap() {
    lab spin spin <<<$'[limits]\ncpu_ms = 50'
    gcc -o count-orphans "$CONTAINMENT/count_orphans.c"
    ./count-orphans orphans cgrade check "$CONTAINMENT/unruly.c" --assignment lab >stdout || true
    expect_text stdout 'did not finish'
    expect_equal "$(cat orphans)" 0
}

test_wide_characters_are_read_as_utf8() {
    lab 'héld'
    cat >main.c <<'C'
#include <locale.h>
#include <wchar.h>
int main(void)
{
    wchar_t word[9] = {0};
    setlocale(LC_ALL, "");
    wscanf(L"%8ls", word);
    wprintf(wcslen(word) == 4 ? L"held\n" : L"bytes\n");
}
C
    check 0 main.c
}

test_a_path_that_only_valgrind_takes_has_no_faults() {
    lab one
    cat >main.c <<'C'
#include <stdio.h>
#include <stdlib.h>
int main(void)
{
    long double tiny = 1e-18L;
    int *cells = calloc(2, sizeof *cells), lost = 1 + tiny == 1;
    cells[2 * lost] = 1;
    puts(lost ? "rounded" : "held");
    free(cells);
}
C
    check 0 main.c
    expect_no_text stdout 'behave the same'
}

run_tests
