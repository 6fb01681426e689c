#!/usr/bin/env bash
# Many cases share one process under the checkers. That must hide no fault and invent none.
. harness/tests/support/e2e.sh
. harness/tests/support/hosts.sh

# program FILE_SCOPE_CODE BODY: `rare` is true on one case in the middle of the suite.
program() {
    lab a b c d rare e f
    printf '#include <%s.h>\n' stdio stdlib string unistd >main.c
    printf '%s\nint main(void)\n{\nint rare = getchar() == 0x72;\n%s\nputs("held");\n}\n' \
        "$1" "$2" >>main.c
}

test_each_case_finds_libc_and_its_own_variables_as_new() {
    program 'static int runs; static __thread int more; static void bye(void) { runs += 5; }' \
        'int places[1] = {0}; char text[] = "a b";
         places[runs++ + more++] = rand() != 1804289383 || fopen("log", "r") || dup(1) != 3;
         places[places[0]] = !strtok(text, " ") + atexit(bye) + ungetc(0x72, stdin) + rare;
         fopen("log", "w"); setvbuf(stdout, NULL, _IONBF, 0); fclose(stderr);'
    check 0 main.c
    expect_json stdout '.cases.under_valgrind == 7 and all(.findings[]; .message | test("same") | not)'
}

test_blocks_held_at_exit_are_a_note_and_hide_no_later_leak() {
    program 'static void *held; static void lose(void) { *(char *)malloc(8) = 0; }' \
        'held = malloc(8); if (rare) lose();'
    check 1 main.c
    expect_kinds leak
    expect_json stdout '.score == 95 and .findings[0].input == "rare\n"'
    sed -i 's/if (rare)/if (rare > 1)/' main.c
    check 0 main.c
    expect_text stdout 'still held'
}

test_one_overrun_is_not_also_charged_as_uninitialised() {
    program 'static int at(int *cells, int i) { return cells[i] > 7; }' \
        'int row[3] = {1, 2, 3}; if (at(row, rare ? -1 : 0)) fflush(stdout);'
    check 1 main.c
    expect_kinds out-of-bounds
    expect_json stdout '.score == 90 and .findings[0].message == "this reads outside an array"'
}

test_two_faults_are_both_charged() {
    program '' 'int row[3] = {0}, unset;
        if (!rare && unset > 7) fflush(stdout);
        if (row[rare * 3]) fflush(stdout);'
    check 1 main.c
    expect_kinds 'out-of-bounds uninitialised'
    expect_json stdout '.score == 80'
}

test_a_destructor_runs_on_every_case() {
    program 'static int was_rare;
        __attribute__((destructor)) static void last(void) { int unset; if (was_rare && unset) fflush(stdout); }' \
        'was_rare = rare;'
    check 1 main.c
    expect_kinds uninitialised
}

test_a_large_local_array_is_no_fault() {
    program '' 'char big[4 << 20]; memset(big, rare, sizeof big);'
    check 0 main.c
    expect_kinds ''
}

run_tests
