#!/usr/bin/env bash
# The basic check, which runs where cgrade cannot, never contradicts the full one.
# shellcheck disable=SC2016,SC2119 # the checkers' text; optional arguments
. harness/tests/support/e2e.sh
. harness/tests/support/packages.sh
. harness/tests/support/shapes.sh

# NAME|EXPECTED|PROMPT|PRINTED, the outputs as formats of printf.
PAIRS='same|a 1\nb\n||a 1\nb\n
other-word|Sum: 7\n||Total: 7\n
other-count|Sum: 7\n||Sum: 8\n
nothing|Sum: 7\n||
extra-line|7\n||7\ndone\n
end-spaces|a\nb\n||a \t\r\nb  \n\n\n
no-newline|a\n||a
leading-line|a\n||\na\n
one-line| #\n##\n||# ##\n
joined|1 2\n||12\n
colon|n: 5\n||n:5\n
prompt-space|Go? 5\n|Go?|5\n
own-prompt|8\n|Enter n: |8\n
own-prompt-wrong|8\n|Enter n: |9\n
lost-prompt|Enter n: 8\n||8\n
capitals|Yes\n||YES\n
kelvin|k\n||\342\204\252\n
accent|caf\303\251\n||caf\351\n
no-accent|caf\303\251\n||cafe\n
close|x=2.5\n||x=2.5001\n
exponent|0.001\n||1E-3\n
far|2.5\n||2.6\n
nul|a\n||a\0\n'

write_pairs() {
    local name expected prompt printed
    mkdir lab
    printf '[assignment]\nsource = echo.c\n%s\n' "${1//,/$'\n'}" >lab/assignment.ini
    echo 'head -c 1 "$3" | cmp -s -n 1 - "$2"' >lab/check.sh
    # shellcheck disable=SC2059
    while IFS='|' read -r name expected prompt printed; do
        printf "$expected" >"lab/$name.out"
        printf "$printed" | od -An -v -tu1 >"lab/$name.in"
        echo "'$prompt'" >"lab/$name.args"
    done <<<"$PAIRS"
    sed -i 's/checker=/&sh /' lab/assignment.ini
    make_repo
    cat >repo/echo.c <<'END'
#include <stdio.h>
int main(int argc, char **argv)
{
    fputs(argv[argc - 1], stdout);
    for (int byte; scanf("%d", &byte) == 1;)
        putchar(byte);
}
END
}

cases_called() {
    sed -n "s|^$1 samples/\(.*\)\.in: .*|\1|p" basic | sort
}

they_agree_on_each_case_with() {
    write_pairs "$1"
    expect_exit 1 as_student sh repo/grader/test.sh --format json
    jq -r '.failed_cases[]' stdout | sort >failed
    on_mac sh repo/grader/test.sh --verbose >basic || true
    cut -d '|' -f 1 <<<"$PAIRS" | sort >all
    expect_text basic 'Not checked: '
    expect_equal "$(cases_called FAILED | comm -23 - failed)" ''
    { cases_called FAILED && cases_called 'Cannot judge here:'; } | sort | comm -13 - all >right
    expect_equal "$(comm -12 right failed)" ''
    # Never to judge would contradict nothing.
    [[ $1 == *checker*prompts* ]] || expect_text right same
    [[ $1 == *prompts* || $1 == *penalty* ]] || expect_text basic 'FAILED samples/other-word.in'
}
for comparison in compare={tokens,lines,exact}; do
    for_each they_agree_on_each_case_with "$comparison"{,",ignore=case,tolerance=0.001"}
done
for_each they_agree_on_each_case_with ignore=prompts compare=exact,verbatim=yes \
    'compare=lines,[points],format_penalty=0' checker=check.sh checker=check.sh,ignore=prompts

test_it_honours_the_comparison() {
    write_pairs compare=lines,ignore=case
    expect_exit 1 on_mac sh repo/grader/test.sh --case one-line
    expect_exit 0 on_mac sh repo/grader/test.sh --case end-spaces
    expect_exit 0 on_mac sh repo/grader/test.sh --case capitals
}

# expect_verdicts, with lines of FULL'S STATUS|BASIC'S STATUS|ITS WORDS|STATEMENTS
expect_verdicts() {
    local full basic words statements
    make_repo
    while IFS='|' read -r full basic words statements; do
        write_half repo/half.c "${statements/RIGHT/puts(\"Half: 2.5\");}"
        expect_exit "$full" as_student sh repo/grader/test.sh </dev/null
        expect_exit "$basic" on_mac sh repo/grader/test.sh </dev/null
        cat stdout stderr >all
        expect_text all "$words"
        expect_no_text all starter.
    done
}

test_it_names_each_kind_of_fault_and_says_where_it_cannot_judge() {
    write_lab '[limits]' 'cpu_ms = 50'
    expect_verdicts <<'END'
0|0|1 right|printf("Half:\r\n2.5"); return -1;
1|1|memory error|RIGHT int *a = __builtin_alloca(n); a[n] = 1;
1|1|crashed|RIGHT fflush(stdout); __builtin_abort();
1|1|printed far too much|for (;;) printf("%9999d", n);
1|3|never ends|for (;;) {}
1|3|does not compile|int nowhere(void); return nowhere();
0|3|Cannot judge|printf("Half: %.1f", 2.5); return 139;
0|3|'system' may work|int system(const char *); system("echo only here"); RIGHT
END
}

test_a_fault_that_costs_nothing_fails_nothing() {
    write_lab '[points]' 'memory = 0'
    expect_verdicts <<'END'
0|3|may cost nothing|RIGHT n += 2147483647;
0|3|no value yet|int most; if (most < -n) RIGHT
1|1|output is wrong|puts("All");
END
}

test_a_checker_that_lacks_a_tool_here_fails_nothing() {
    write_lab 'checker = sh check.sh'
    echo '[ "$(uname)" = Linux ] || { no-such-tool; exit 1; }; cmp -s "$2" "$3"' >lab/check.sh
    make_repo
    cp right.c repo/half.c
    expect_exit 3 on_mac sh repo/grader/test.sh
    expect_text stdout 'Cannot judge here'
}

test_a_change_to_a_provided_file_fails_nothing() {
    write_library 'driver = driver.c'
    echo 21 >lab/twice.in
    make_repo
    cp lab/solution/* repo
    sed -i 's/? n :/? n + 1 :/' repo/course.c
    expect_exit 3 on_mac sh repo/grader/test.sh
    expect_text stderr 'course.c was changed'
}

test_a_unit_test_that_is_skipped_fails_nothing() {
    write_library 'tests = tests.c' 'skip = doubles_much'
    make_repo
    cp lab/solution/* repo
    sed -i 's/n + n/n % 9 + n/' repo/twice.c
    expect_exit 0 as_student sh repo/grader/test.sh
    expect_exit 3 on_mac sh repo/grader/test.sh
}

test_a_unit_test_that_is_ended_early_is_no_pass() {
    write_library 'tests = tests.c'
    make_repo
    cp lab/solution/* repo
    sed -i 's/return n + n/void exit(int); exit(0)/' repo/twice.c
    expect_exit 1 as_student sh repo/grader/test.sh
    expect_exit 3 on_mac sh repo/grader/test.sh
}

test_an_exercise_of_unit_tests_runs_an_input_through_the_students_main() {
    write_library 'tests = tests.c'
    make_repo
    cp lab/solution/* repo
    expect_exit 1 as_student sh repo/grader/test.sh --input /dev/null
    expect_text stdout 'write a `main`'
    echo 'int get_int(void); int main(void) { return twice(get_int()); }' >>repo/twice.c
    for runner in as_student on_mac; do
        expect_exit 0 $runner sh repo/grader/test.sh --input - <<<21
        expect_text stdout 'status 42'
        expect_exit 1 $runner sh repo/grader/test.sh --input - <<<2000000000
    done
}

test_the_program_has_the_name_that_the_full_check_gives_it() {
    write_lab
    echo ./half >lab/cases/odd.out
    make_repo
    printf '#include <stdio.h>\nint main(int n, char **words) { puts(*words); }\n' >repo/half.c
    expect_exit 0 as_student sh repo/grader/test.sh
    expect_exit 0 on_mac sh repo/grader/test.sh
}

test_an_input_of_ones_own_is_run_but_not_judged_and_ci_gets_no_result() {
    write_lab
    make_repo
    write_half repo/half.c 'int a[9] = {0}; printf("is %d", a[n]);'
    expect_exit 0 on_mac make -C repo test INPUT=- <<<8
    expect_text stdout 'is 0'
    expect_text stdout 'not judged'
    expect_exit 1 on_mac sh repo/grader/test.sh --input - <<<9
    expect_exit 3 on_mac sh repo/grader/test.sh --format github
    expect_text stderr 'Only the full check'
}

it_does_not_fail_a_program_that_includes() {
    write_lab
    make_repo
    echo '#define TWO 2.0' | tee repo/two.h >repo/two.c
    write_half repo/half.c 'printf("Half: %.1f\n", n / TWO);'
    sed -i "1i #include $1" repo/half.c
    expect_exit 0 as_student sh repo/grader/test.sh
    expect_exit "$2" on_mac sh repo/grader/test.sh
}
for_each it_does_not_fail_a_program_that_includes '<two.h> 3' '"two.c" 0'

run_tests
