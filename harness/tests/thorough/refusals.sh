#!/usr/bin/env bash
# What we refuse a program is named as our rule, and is never taken for its bug.
. harness/tests/support/e2e.sh
. harness/tests/support/hosts.sh

# program STATEMENTS: main.c, with them on line 12.
program() {
    {
        printf '#include <%s.h>\n' pthread signal stdint stdio stdlib string sys/socket sys/stat unistd
        printf '%s\n' 'void *idle(void *p) { return p; }' 'int main(void) {' "$1" '}'
    } >main.c
}

# Each is wrong, or cannot be known to be right, and most would print the answer if the call only failed.
declare -A CALLS_MADE=(
    [fork]='if (fork() == 0) puts("child"); puts("held");'
    [pthread_create]='pthread_t t; pthread_create(&t, 0, idle, 0); pthread_join(t, 0); puts("held");'
    [execlp]='execlp("echo", "echo", "other", NULL); puts("held");'
    [popen]='char text[9]; fgets(text, 9, popen("echo held", "r")); fputs(text, stdout);'
    [socket]='puts(socket(AF_UNIX, SOCK_STREAM, 0) < 0 ? "held" : "other");'
    [system]='system("echo held");'
    [mkdir]='puts(mkdir("out", 0700) ? "held" : "other");'
    [chmod]='if (chmod(".", 0700)) return 1; puts("held");'
)

the_student_is_told_of() {
    lab any
    program "${CALLS_MADE[$1]}"
    check 1 main.c
    expect_kinds blocked-call
    expect_json stdout ".findings[0] | .line == 12 and .cost == 100 and (.message | contains(\"\`$1\`\"))"
}
for_each the_student_is_told_of "${!CALLS_MADE[@]}"

test_a_file_outside_the_folder_is_named_only_if_it_could_have_been_opened() {
    need_landlock
    mkdir -m 777 outside
    lab any
    program "fputs(\"x\", fopen(\"$PWD/outside/log\", \"w\")); puts(\"held\");"
    check 1 main.c
    expect_kinds blocked-call
    program "fputs(\"x\", fopen(\"$PWD/absent/log\", \"w\")); puts(\"held\");"
    check 1 main.c
    expect_kinds crash
}

test_a_program_that_is_right_regardless_keeps_its_marks_and_its_faults() {
    lab any
    program 'system("clear"); system("rm -f notes"); mkdir("logs", 0700); puts("held");'
    check 0 main.c
    expect_json stdout '.findings[0] | .kind == "note" and .line == 12'
    program 'mkdir("logs", 0700); puts(strdup("held"));'
    check 1 main.c
    expect_kinds leak
}

test_a_wrong_answer_is_not_put_down_to_clearing_the_screen() {
    lab any
    program 'system("clear"); puts("hold");'
    check 1 main.c
    expect_kinds wrong-output
}

test_a_refusal_costs_only_its_case_and_a_students_own_function_is_theirs() {
    lab fork plain
    printf '%s\n' '#include <stdio.h>' 'int fork(void);' 'void link(void) { puts("held"); }' \
        "int main(void) { if (getchar() == 'f') fork(); link(); }" >main.c
    check 1 main.c
    expect_json stdout '.score == 50 and (.findings | length) == 1'
}

a_solution_is_refused_for() {
    lab any <<<'solution = main.c'
    rm lab/*.out
    program "$1(\"ls\"$([ "$1" = system ] || echo ', 0')); puts(\"held\");"
    cp main.c lab
    check 2 main.c
    expect_text stderr "\`$1\`"
    expect_text stderr 'line 12'
}
for_each a_solution_is_refused_for system execv mkdir

test_the_course_may_clear_the_screen() {
    lab any <<<'solution = main.c'
    program 'system("clear"); puts("held");'
    cp main.c lab
    check 0 main.c
    rm -r lab
    lab any <<<'driver = driver.c'
    cp main.c lab/driver.c
    check 0 main.c
}

test_a_file_that_the_driver_may_not_open_costs_no_mark_though_the_student_opens_files_too() {
    lab any <<<'driver = driver.c'
    program 'puts(fopen("/tmp/notes", "w") ? "held" : "no");'
    mv main.c lab/driver.c
    printf '%s\n' '#include <stdio.h>' 'FILE *open_db(void) { return fopen("db", "r"); }' >main.c
    check 3 main.c
}

test_a_driver_that_makes_such_a_call_is_refused_though_it_needs_the_students_file() {
    local include
    lab any <<<'driver = driver.c'
    for include in '' '#include "main.c"'; do
        program 'fork();'
        { cat main.c && echo "$include"; } >lab/driver.c
        expect_exit 2 cgrade doctor --assignment lab
        cat stdout stderr | tr -s ' \n' ' ' >said
        expect_text said "line 12: \`fork\`"
    done
}

test_a_driver_may_call_a_students_function_that_has_such_a_name() {
    lab any <<<'driver = driver.c'
    echo 'void truncate(void); int main(void) { truncate(); }' >lab/driver.c
    printf '%s\n' '#include <stdio.h>' 'void truncate(void) { puts("held"); }' >main.c
    check 0 main.c
    echo 'int unwritten;' >main.c
    check 1 main.c
}

test_a_call_in_a_provided_file_is_the_students_only_if_they_asked_for_it() {
    lab any <<<'provided = course.c'
    printf '%s\n' 'int fork(void), answer(void);' 'int Fork(void) { return fork(); }' \
        'int main(void) { return answer() && Fork(); }' >lab/course.c
    printf '%s\n' 'int Fork(void);' 'int answer(void) { return Fork(); }' >main.c
    check 1 main.c
    expect_json stdout '.findings[0] | .kind == "blocked-call" and .line == 2'
    echo 'int answer(void) { return 1; }' >main.c
    check 3 main.c
    expect_json stdout '.status == "grader-error" and (.error | contains("fork"))'
}

test_an_impossible_block_is_null_in_every_pass() {
    lab any
    program 'volatile size_t all = SIZE_MAX, giga = 1 << 30; char *p = malloc(1);
        if (malloc(all) || malloc(giga) || calloc(all / 2, 4) || calloc(giga, 8) || realloc(p, all / 2)) abort();
        free(p); puts("held");'
    check 0 main.c
    expect_json stdout '.cases.under_valgrind == 1 and all(.findings[]; .message | contains("limit"))'
}

test_a_program_that_needs_such_a_block_has_met_the_limit() {
    local use
    lab any
    for use in 'p[0] = 1;' 'if (!p) return 1;'; do
        program "char *p = malloc(1 << 30); $use free(p); puts(\"held\");"
        check 1 main.c
        expect_kinds memory-limit
        expect_json stdout '.findings[0].line == 12'
    done
}

run_tests
