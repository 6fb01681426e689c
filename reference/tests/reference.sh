#!/bin/bash
# build/reference, the model answer, the committed cases and the statement all agree.
. harness/tests/support/e2e.sh

CASES=$ROOT/testcases/cases
STATEMENT=$ROOT/student_template/README.md

test_the_committed_cases_are_not_stale() {
    write-cases fresh
    diff -r fresh "$CASES" || fail "run: make testcases"
}

test_the_reference_prints_the_exact_format() {
    printf '2 2 4 0\r\n0 0 0 0\r\n0 0 0 0\r\n0 0 0 1\r\nl\r\n8' >input
    local prompts=$'Enter grid:\nEnter directions: Enter target: '
    local rest=$'0 0 0 0 \n0 0 0 0 \n1 0 0 0 '
    reference <input | cmp - <(printf '%s8 0 0 0 \n%s\n8 is formed.\n' "$prompts" "$rest")
    reference --reading classic <input |
        cmp - <(printf '%s4 4 0 0 \n%s\n8 is not formed.\n' "$prompts" "$rest")
}

test_the_reference_refuses_bad_input_and_usage() {
    expect_exit 2 reference <<<$'1 2 3 4\n5 six'
    expect_text stderr "line 2"
    expect_equal "$(cat stdout)" ""
    expect_exit 2 reference </dev/zero
    expect_text stderr "1 MiB"
    expect_exit 2 reference --reading either
    expect_text stderr "choose stated or classic"
    expect_exit 2 reference --reading
    expect_exit 2 reference input.txt
    expect_exit 0 reference --help
}

test_the_model_answer_equals_the_rules_on_the_whole_suite() {
    gcc -std=c17 -Wall -Wextra -Werror -o model "$ROOT/reference/2048.c"
    cgrade generate --out suite --seed 7 >/dev/null
    mapfile -t inputs < <(find suite -name '*.in')
    [ "${#inputs[@]}" -ge 1000 ]
    for input in "${inputs[@]}"; do
        ./model <"$input"
    done | cmp - <(cat "${inputs[@]/%.in/.out}")
}

# The Nth fenced block of the statement that is marked as that kind.
statement_block() {
    awk -v opening="\`\`\`text $1" -v wanted="$2" '
        /^```/ { inside = $0 == opening && ++count == wanted; next }
        inside' "$STATEMENT"
}

test_the_statement_has_right_examples_under_both_readings() {
    for number in 1 2; do
        for reading in stated classic; do
            statement_block input "$number" | reference --reading "$reading" | sed 's/ $//' |
                diff - <(statement_block output "$number")
        done
    done
}

test_the_docs_list_every_diagnosis() {
    grep -oP '^    \{"\K[a-z-]+' "$ROOT/reference/diagnose/misconceptions.c" >ids
    [ "$(wc -l <ids)" -ge 15 ]
    while read -r id; do
        expect_text "$ROOT/docs/exercise.md" "\`$id\`"
    done <ids
}

run_tests
