#!/usr/bin/env bash
# Projects in folders, with second programs and stray copies.
. harness/tests/support/e2e.sh

put() { mkdir -p "$(dirname "$1")" && printf '%s\n' "${@:2}" >"$1"; }

# put_main FILE EXPRESSION LINE...: a program that prints that of n, after those lines.
put_main() {
    put "$1" '#include <stdio.h>' "${@:3}" \
        "int main(void) { int n = 0; scanf(\"%d\", &n); printf(\"%d\\n\", $2); }"
}

put_lab() {
    put lab/assignment.ini '[assignment]' "$@"
    put lab/a.in 3
    put lab/a.out 9
}

SQUARE='int square(int n) { return n * n; }'
NOT_SQUARE='int square(int n) { return n + n; }'

test_a_folder_gets_one_mark_however_it_is_named() {
    put_lab 'sources = main.c square.c square.h'
    put work/main.c 'int main(void) { return 0; }'
    put work/square.c '/* to do */'
    put work/square.h '/* to do */'
    put_main work/src/main.c 'square(n)' '#include "square.h"'
    put work/src/square.c "$SQUARE"
    put work/include/square.h 'int square(int);'
    expect_exit 0 cgrade check work --assignment lab
    cd work
    expect_exit 0 cgrade check . --assignment ../lab
    expect_exit 0 cgrade check --assignment ../lab
}

test_files_of_one_name_in_two_folders_are_kept_apart() {
    put_lab 'sources = *.c *.h'
    put_main work/src/main.c 'up(n) + down(n)' '#include "../up/part.h"' '#include <down/part.h>'
    put work/up/part.h 'int up(int);' '#define MORE 4'
    put work/up/part.c '#include "part.h"' 'int up(int n) { return n + MORE; }'
    put work/down/part.h 'int down(int);' '#define LESS 1'
    put work/down/part.c '#include "part.h"' 'int down(int n) { return n - LESS; }'
    expect_exit 0 cgrade check work --assignment lab --verbose
    expect_text stdout down_part.h
}

test_the_best_way_counts_and_the_student_is_told_which() {
    put_lab 'sources = *.c'
    put_main class/ana/main.c 'square(n)' 'int square(int);'
    put class/ana/maths.c "$NOT_SQUARE"
    put class/ana/try.c 'int square(int);' \
        "int main(void) { return square(2) != 4; } /* $(seq -s ' ' 100) */"
    cp -r class/ana class/bo
    put 'class/bo/maths copy.c' "$SQUARE"
    expect_exit 0 cgrade grade class --assignment lab --out results
    expect_json results/results.json '[.. | objects | select(.id? and .status?) | .score] == [0, 100]'
    expect_text results/feedback/ana.txt "main.c:3"
    expect_text results/feedback/bo.txt "'main.c', 'maths copy.c', and not"
}

test_an_included_c_file_is_part_of_the_program_and_keeps_to_the_rules() {
    put_lab 'source = sum.c' 'forbid = goto' '[points]' 'rules = 10'
    put_main work/sum.c 'square(n)' '#include "add.c"' '#ifdef TEST' '#include "try.c"' '#endif'
    put work/add.c "$SQUARE"
    put work/try.c 'int main(void) { return square(UNKNOWN); }'
    expect_exit 0 cgrade check work/sum.c --assignment lab
    put work/add.c 'int square(int n) { goto end; end: return n * n; }'
    expect_exit 1 cgrade check work --assignment lab
    expect_text stdout add.c:1
}

run_tests
