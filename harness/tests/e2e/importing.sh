#!/usr/bin/env bash
# cgrade init --from
. harness/tests/support/e2e.sh

write_sum() {
    printf '%s\n' '#include <stdio.h>' 'int main(int argc, char **argv) { int a, b;' \
        'if (argc > 1) return puts("Usage: sum") < 0;' \
        'if (scanf("%d %d", &a, &b) != 2) return puts("Sorry, bad input!") < 0;' \
        'printf("Sum: %d\n", a + b); }' >sum.c
}

test_classroom_tests_keep_their_points_and_the_rest_are_listed() {
    cat >autograding.json <<'END'
{"tests": [
 {"name": "Compiles", "run": "gcc -std=c99 sum.c -o sum", "points": 7},
 {"name": "Small", "run": "./sum", "input": "1\r\n2", "output": "3", "comparison": "included", "points": 10},
 {"name": "Large", "run": "echo 40 2 | ./sum", "output": "Sum: 42", "comparison": "exact", "points": 20},
 {"name": "Form", "run": "./sum", "input": "5 6", "output": "^Sum:\\s*?\\d{2}[\\s\\S]*", "comparison": "regex", "points": 5},
 {"name": "Usage", "run": "./sum -h", "output": "(?:U|u)sage[\\w:]", "comparison": "regex", "points": 5},
 {"name": "Ahead", "run": "./sum", "input": "1 1", "output": "(?=2)", "comparison": "regex", "points": 1},
 {"name": "Script", "run": "bash test.sh", "output": "ok", "points": 1}]}
END
    expect_exit 0 cgrade init lab --from autograding.json
    for left_out in Compiles Ahead Script; do expect_text stdout "'$left_out' is left out"; done
    expect_text lab/assignment.ini '-std=c99'
    write_sum
    expect_exit 0 cgrade check sum.c --assignment lab --format json
    expect_json stdout '.score == 40 and .max_score == 40'
    sed -i 's/a + b/a > 9 ? 0 : a + b/' sum.c
    expect_exit 1 cgrade check sum.c --assignment lab --format json
    expect_json stdout '.score == 20'
}

test_each_program_is_a_part() {
    echo '{"tests": [{"name": "a", "setup": "gcc one.c", "run": "./a.out", "output": "1"},
        {"name": "b", "run": "gcc two.c && ./a.out", "output": "2"}]}' >autograding.json
    expect_exit 0 cgrade init lab --from autograding.json
    expect_text lab/one/assignment.ini one.c
    expect_text lab/two/cases/01-b.out 2
    echo 'int puts(const char *); int main(void) { puts("2"); }' >two.c
    expect_exit 1 cgrade check . --assignment lab --format json
    expect_json stdout '[.parts[] | [.name, .status]] == [["one", "missing"], ["two", "passed"]]'
}

test_each_kind_of_vpl_output_is_read() {
    printf '%s\r\n' 'Grade reduction = 10%' 'Case = numbers' 'input = 1' '2' 'output = 3' \
        'case=text' 'input=x' 'output=sorry bad input' 'Fail message = Think' 'again' \
        'case=exact' 'grade reduction=60%' 'input=40 2' 'output="Sum: 42' '"' \
        'case=expression' 'program arguments=-h' 'output=/^usage.*sum.$/i' \
        'case=either' 'input=2 2' 'output=four' 'output=4' \
        'case=other' 'program to run=/bin/ls' 'output=x' >vpl_evaluate.cases
    expect_exit 0 cgrade init lab --from vpl_evaluate.cases
    expect_text stdout "'other' is left out"
    write_sum
    expect_exit 0 cgrade check sum.c --assignment lab --format json
    expect_json stdout '.score == 100 and .cases.total == 5'
    sed -i 's/Sum: /Sum = /' sum.c
    expect_exit 1 cgrade check sum.c --assignment lab --format json
    expect_json stdout '.score == 40'
}

test_a_number_from_the_input_must_be_the_only_one_if_a_copy_would_pass() {
    printf '%s\n' 'case=a' 'input=9 0' 'output=*9' 'case=b' 'input=0 4' 'output=*4' >vpl_evaluate.cases
    expect_exit 0 cgrade init lab --from vpl_evaluate.cases
    expect_text stdout "'b' is compared by"
    write_sum
    expect_exit 0 cgrade check sum.c --assignment lab
    sed -i 's/= numbers/= contains/' lab/assignment.ini
    expect_exit 2 cgrade check sum.c --assignment lab
    expect_text stderr 'compare = numbers'
    sed -i 's/9 0/4 5/' vpl_evaluate.cases
    expect_exit 0 cgrade init few --from vpl_evaluate.cases
    expect_no_text few/assignment.ini numbers
}

test_a_file_with_no_case_writes_nothing() {
    for text in '{"tests": [' '{"tests": [{"name": "a", "run": "make test"}]}' 'Dear students'; do
        echo "$text" >tests.txt
        expect_exit 2 cgrade init lab --from tests.txt
        expect_text stderr tests.txt
        [ ! -e lab ] || fail 'a folder was written'
    done
}

run_tests
