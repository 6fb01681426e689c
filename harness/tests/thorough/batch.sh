#!/usr/bin/env bash
# Many cases share one process under the memory tools, and in the plain pass of a large suite. That
# must hide no fault and invent none.
. harness/tests/support/e2e.sh
. harness/tests/support/hosts.sh

# program FILE_SCOPE_CODE BODY: `rare` is true on one case in the middle of the suite.
program() {
    lab a b c d rare e f
    printf '#include <%s.h>\n' stdio stdlib string unistd >main.c
    printf '%s\nint main(void)\n{\nint rare = getchar() == 0x72;\n%s\nputs("held");\n}\n' \
        "$1" "$2" >>main.c
}

# enlarge_suite [CASES]: enough for the plain pass to try a batch.
enlarge_suite() {
    local number
    for number in $(seq "${1:-130}"); do
        echo x >"lab/case0$number.in"
        echo held >"lab/case0$number.out"
    done
}

# What is left over must show in the output: a fault that only a batch sees is dropped unseen.
test_each_case_finds_libc_and_its_own_variables_as_new() {
    program 'static int runs; static __thread int more; static void bye(void) { runs += 5; }' \
        'char text[] = "a b";
         if (runs++ || more++ || rand() != 1804289383 || fopen("log", "r") || dup(1) != 3)
             puts("left by an earlier case");
         strtok(text, " "); atexit(bye); ungetc(0x72 + rare, stdin);
         fopen("log", "w"); setvbuf(stdout, NULL, _IONBF, 0); fclose(stderr);'
    check 0 main.c
    expect_json stdout '.cases.batched == 7 and all(.findings[]; .message | test("same") | not)'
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

test_a_leak_is_found_among_blocks_held_in_other_ways() {
    program 'struct node { struct node *next; }; static struct node *head;
        static void push(void) { struct node *n = malloc(sizeof *n); n->next = head; head = n; }
        static void quit(void) { void *unset[8]; (void)unset; puts("held"); exit(0); }' \
        'char *own = malloc(4); push(); push(); push(); if (rare) head->next = 0; *own = 0; quit();'
    check 1 main.c
    expect_json stdout '.score == 95 and .findings[0].input == "rare\n" and .cases.batched == 7'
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

test_a_second_overrun_is_named_and_is_no_unset_value() {
    program '' 'char spare[32]; int rows[2][2] = {{1, 2}, {3, 4}}, (*grid)[2] = rows, next;
        next = grid[0][2 + rare - rare];
        next += grid[2][0];
        if (next == 77) fflush(stdout);
        (void)spare;'
    check 1 main.c
    expect_json stdout '.score == 90 and [.findings[] | select(.kind != "note") | [.kind, .cost]] ==
        [["out-of-bounds", 10], ["out-of-bounds", 0]]'
}

test_an_unset_variable_is_judged_under_the_kinder_filling() {
    local test
    for test in '!unset' 'unset'; do
        rm -rf lab
        program '' "int unset; if (!($test)) return rare;"
        check 1 main.c
        expect_kinds uninitialised
        expect_json stdout '.score == 90'
    done
}

test_what_only_the_pattern_causes_is_not_charged() {
    program '' 'char unset[8]; if (strlen(unset) == 0) return rare;'
    check 1 main.c
    expect_kinds uninitialised
    expect_json stdout '.score == 90'
}

test_an_unset_pointer_is_not_called_null() {
    program '' 'int *where; if (rare) *where = 1;'
    check 1 main.c
    expect_json stdout '.findings[0].kind == "uninitialised" and all(.findings[]; .kind != "undefined-behaviour")'
}

test_an_unset_variable_beside_an_overrun_is_still_charged() {
    program '' 'int row[3] = {0}, unset;
        if (unset) return 0;
        if (row[3 + rare - rare] == 77) fflush(stdout);'
    check 1 main.c
    expect_kinds 'out-of-bounds uninitialised'
}

test_the_abort_that_follows_an_overrun_does_not_cost_the_case() {
    program 'static void fill(int last) { int steps[6]; for (int i = 0; i <= last; i++) steps[i] = i; }' \
        'fill(rare ? 7 : 5);'
    check 1 main.c
    expect_kinds out-of-bounds
    expect_json stdout '.score == 90'
}

test_blocks_held_at_exit_follow_the_setting() {
    program 'static void *held;' 'held = malloc(8); if (rare) held = malloc(8);'
    echo 'leaks = ignore' >>lab/assignment.ini
    check 0 main.c
    expect_no_text stdout 'still held'
    sed -i 's/ignore/unfreed/' lab/assignment.ini
    sed -i 's/if (rare) held = malloc(8)/if (!rare) free(held)/' main.c
    check 1 main.c
    expect_json stdout '.score == 95 and .findings[0].input == "rare\n"'
}

test_an_open_file_follows_the_setting_and_hides_no_later_leak() {
    program '' 'char *word; fopen("log", "w"); if (rare > 1) sscanf("a", "%ms", &word);'
    check 0 main.c
    expect_text stdout 'still held'
    sed -i 's/rare > 1/rare/' main.c
    check 1 main.c
    expect_json stdout '.score == 95 and .findings[0].input == "rare\n"'
    echo 'leaks = unfreed' >>lab/assignment.ini
    sed -i 's/char .word.*/if (rare) fopen("log", "w");/' main.c
    check 1 main.c
    expect_json stdout '.score == 95 and .findings[0].input == "rare\n"'
}

test_what_libc_keeps_for_itself_is_no_reason_to_leave_the_batch() {
    program '#include <time.h>' 'time_t now = rare; localtime(&now);'
    echo 'leaks = unfreed' >>lab/assignment.ini
    check 0 main.c
    expect_json stdout '.cases.batched == 7'
}

test_one_fault_hides_no_other_at_the_same_place() {
    program 'static void peek(int *cell) { if (*cell == 77) fflush(stdout); }' \
        'int row[2] = {0}, *block = calloc(1, 4); free(block); peek(rare ? row + 2 : block);'
    check 1 main.c
    expect_kinds 'out-of-bounds undefined-behaviour'
}

test_in_a_large_suite_an_overrun_hides_no_use_after_free() {
    program 'static void peek(int *cell) { if (*cell == 77) fflush(stdout); }' \
        'int row[2] = {0}, *block = calloc(1, 4); free(block); peek(rare ? block : row + 2);'
    enlarge_suite 300
    check 1 main.c
    expect_kinds 'out-of-bounds undefined-behaviour'
}

test_a_large_global_is_reset_and_hides_no_fault() {
    program 'static int history[3000000];' \
        'int unset; if (history[1500000]++) return 0; if (rare && unset) fflush(stdout);'
    check 1 main.c
    expect_json stdout '.score == 90 and .cases.batched == 7'
}

test_a_program_that_cannot_be_batched_has_every_case_checked() {
    program '#include <signal.h>' 'int unset; signal(SIGUSR1, SIG_IGN); if (rare && unset) fflush(stdout);'
    check 1 main.c
    expect_json stdout '.score == 90 and .cases.under_valgrind == 7 and (.cases.batched // 0) == 0'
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

test_no_case_of_a_large_suite_passes_on_what_an_earlier_one_left() {
    program 'static int runs;' \
        'int is_first = !runs++ && rand() == 1804289383 && !fopen("log", "r");
         fclose(fopen("log", "w"));
         if (rare && is_first) return 0;'
    enlarge_suite
    check 1 main.c
    expect_json stdout '.cases.total - .cases.passed == 1 and .findings[0].input == "rare\n"'
}

test_a_stray_read_does_not_pass_on_what_an_earlier_case_left_on_the_stack() {
    program 'static void leave(void) { volatile int wide[60000]; for (int i = 0; i < 60000; i += 50) wide[i] = 77; }
        static int finds(int *row) { int i = 40050; while (--i > 40000 && row[-i] != 77) {} return row[-i] == 77; }' \
        'int row[3] = {0}; if (!rare) leave(); else if (row[2 + rare] == 5 || !finds(row)) return 0;'
    enlarge_suite
    check 1 main.c
    expect_json stdout '.cases.total - .cases.passed == 1'
}

test_long_and_short_arguments_reach_the_program_in_every_pass() {
    lab a b c d e </dev/null
    local length
    for length in 118 119 120 5000 1; do
        printf '%*s\n' "$length" '' | tr ' ' x | tee "lab/long$length.args" >"lab/long$length.out"
    done
    printf '#include <stdio.h>\nint main(int n, char **words) { puts(n > 1 ? words[1] : "held"); }\n' >main.c
    check 0 main.c
    expect_json stdout '.cases.batched == 10'
    check 0 main.c --isolate
}

run_tests
