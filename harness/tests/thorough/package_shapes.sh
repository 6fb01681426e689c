#!/usr/bin/env bash
# The students' repository for each shape of assignment, with the full check and the basic one.
. harness/tests/support/e2e.sh
. harness/tests/support/packages.sh
. harness/tests/support/shapes.sh

# both_checks STATUS
both_checks() {
    expect_exit "$1" as_student sh repo/grader/test.sh
    expect_exit "$1" as_student sh repo/grader/basic-test.sh
}

test_a_library_of_several_files_is_built_with_the_driver_and_the_provided_code() {
    write_library 'driver = driver.c' 'hidden = secret' 'flags = -Wall -Werror'
    echo 21 >lab/twice.in
    echo 7102468 >lab/secret.in
    make_repo
    for secret in 7102468 'n + n'; do expect_no_text repo "$secret"; done
    cmp repo/course.h lab/course.h
    expect_exit 1 as_student sh repo/grader/test.sh

    cp lab/solution/* repo
    echo 'int main(void) { }' >>repo/twice.c
    both_checks 0
    expect_exit 0 make -C repo program
    expect_equal "$(echo 4 | repo/program)" '8 16'
}

test_a_driver_may_include_the_students_file() {
    write_library 'driver = driver.c'
    sed -i 's/"maths.h"/"twice.c"/' lab/driver.c
    echo 21 >lab/twice.in
    make_repo
    cp lab/solution/* repo
    echo 'int main(void) { return 7; }' >>repo/twice.c
    expect_exit 0 make -C repo program
    expect_equal "$(echo 4 | repo/program)" '8 16'
}

test_public_check_tests_are_given_and_run() {
    write_library 'tests = tests.c'
    make_repo
    cp lab/solution/* repo
    both_checks 0
    sed -i 's/n + n/n * n/' repo/twice.c
    both_checks 1
    expect_text stdout 'doubles'
    expect_exit 0 make -C repo program
    [ -x repo/unit-tests ] && [ ! -e repo/program ]
}

test_a_check_test_leaves_the_package_once_it_is_hidden() {
    write_library 'tests = tests.c' 'driver = driver.c'
    echo 21 >lab/twice.in
    make_repo
    echo 'hidden = large' >>lab/assignment.ini
    make_repo --update
    expect_text repo/samples/tests.c 'twice(3)'
    make_package classroom50 bundle --assignment lab
    expect_no_text repo 1357913
    expect_no_text bundle 1357913
    make_package gradescope upload.zip --assignment lab
    unzip -p upload.zip 'grader/assignment/*' | grep -q 1357913
    cp lab/solution/* repo
    both_checks 0
}

test_check_tests_that_cannot_be_parted_are_all_left_out() {
    write_library 'tests = tests.c' 'driver = driver.c' 'hidden = large'
    echo 21 >lab/twice.in
    sed -i 's/tcase_add_test(small, doubles);/& tcase_add_test(small, doubles_much);/' lab/tests.c
    sed -i 's/tcase_add_test(large, doubles_much);/ADD(large, PASTE(doubles, _much));/' lab/tests.c
    sed -i '1a #define PASTE(a, b) a##b\n#define ADD(to, test) tcase_add_test(to, test)' lab/tests.c
    make_repo
    expect_text stdout 'all its tests are left out'
    expect_no_text repo 1357913
}

test_the_solution_is_not_given_away_as_a_provided_file_or_a_skeleton() {
    write_library 'driver = driver.c'
    echo 21 >lab/twice.in
    mkdir lab/starter
    cp lab/solution/{maths.h,square.c} lab/starter
    make_repo
    expect_text stdout 'Students get square.c just as it is'
    cp lab/solution/twice.c lab/starter
    expect_exit 2 cgrade package student --assignment lab --out refused
    expect_text stderr 'is the solution'

    write_lab 'solution = answer.c' 'checker = sh check.sh answer.c'
    cp right.c lab/answer.c
    # shellcheck disable=SC2016 # the checker's text
    echo 'grep -q Half "$4"' >lab/check.sh
    rm lab/twice.in
    expect_exit 2 cgrade package classroom50 --assignment lab --out refused
    expect_text stderr "'answer.c', which is the solution"
}

test_arguments_exit_status_and_files_are_checked() {
    mkdir -p lab/copy.files
    printf '[assignment]\nsource = copy.c\n' >lab/assignment.ini
    printf 'a\0b' >'lab/copy.files/my data.in'
    cp -r lab/copy.files lab/copy.expect
    cp 'lab/copy.files/my data.in' lab/copy.expect/twin
    echo "'my data.in' twin" >lab/copy.args
    echo 4 >lab/copy.exit
    make_repo
    cat >repo/copy.c <<'END'
#include <stdio.h>
int main(int argc, char **argv)
{
    FILE *from = fopen(argv[1], "rb"), *to = fopen(argv[2], "wb");
    for (int c; (c = getc(from)) != EOF;)
        putc(c, to);
    return argc + 1 + fclose(from) + fclose(to);
}
END
    both_checks 0
    sed -i 's/!= EOF/> 0/' repo/copy.c
    both_checks 1
    expect_text stdout 'the file twin is missing or wrong'
    sed -i 's/argc + 1/argc/' repo/copy.c
    expect_exit 1 sh repo/grader/basic-test.sh
    expect_text stdout 'exit status is 3, not 4'
}

test_the_checker_goes_with_the_package() {
    write_lab 'checker = sh check.sh'
    # shellcheck disable=SC2016
    echo 'grep -q "^Half" "$3" || { echo "It must start with Half."; exit 1; }' >lab/check.sh
    make_repo
    rm -r lab
    write_half repo/half.c 'puts("Half of it");'
    both_checks 0
    write_half repo/half.c 'puts("All of it");'
    both_checks 1
    expect_text stdout 'It must start with Half.'
}

test_make_program_takes_what_the_grader_takes() {
    write_lab "flags = -static '-DWORD=\"a b\"'"
    make_repo
    write_half repo/half.c 'bool is_signed = (char)200 < 0; printf("%s %d", WORD, is_signed);'
    expect_exit 0 make -C repo program
    expect_equal "$(repo/program </dev/null)" 'a b 1'
    expect_no_text repo/grader/settings.sh -static
    write_half repo/half.c 'bool fine = true; return misspelt;'
    expect_exit 2 make -C repo program
    expect_no_text stderr stdbool

    write_lab 'flags = -ansi -pedantic -Werror'
    make_repo --update
    write_half repo/half.c 'for (int i = 0; i < n; i++) puts("x"); return 0;'
    expect_exit 2 make -C repo program
    expect_text stderr 'C99'
}

test_make_hint_names_the_line() {
    write_lab 'hints = yes'
    make_repo
    write_half repo/half.c 'printf("Half: %f\n", n * 2.0);'
    expect_exit 2 as_student make -C repo test
    expect_text stdout 'make hint'
    expect_exit 2 as_student make -s -C repo hint ARGS='--format json'
    expect_json stdout '.hint.line == 6'
}

run_tests
