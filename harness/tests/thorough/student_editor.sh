#!/usr/bin/env bash
# VS Code's test task and launch configuration, and `make debug`.
# shellcheck disable=SC2016,SC2119 # a dollar must reach the program as it is; optional arguments
. harness/tests/support/e2e.sh
. harness/tests/support/packages.sh
. harness/tests/support/shapes.sh

# problems [RUNNER]: runs the test task, and writes what its matcher finds to ./problems.
problems() {
    command -v node >/dev/null || skip "there is no node to read the expression as VS Code does"
    "${1:-as_student}" sh -c "cd repo && $(jq -r '.tasks[0].command' repo/.vscode/tasks.json)" >said 2>&1 || true
    node -e '
        const {pattern} = require("./repo/.vscode/tasks.json").tasks[0].problemMatcher;
        for (const line of require("fs").readFileSync("said", "utf8").split("\n")) {
            const found = new RegExp(pattern.regexp).exec(line);
            if (found)
                console.log(["file", "line", "severity", "message"].map(part => found[pattern[part]]).join("|"));
        }' >problems
}

expect_places() {
    expect_equal "$(cut -d '|' -f 1-3 problems | sort -u | xargs)" "$1"
}

test_the_task_underlines_each_finding_with_its_whole_message() {
    write_lab
    make_repo
    cp right.c repo/half.c
    problems
    expect_places ''
    write_half repo/half.c 'return misspelt;'
    problems
    expect_places 'half.c|6|error'
    write_half repo/half.c $'int unused, a[5];\n a[n] = 1;\n puts("Half: 2.5");'
    problems
    expect_places 'half.c|6|warning half.c|7|error'
    write_half repo/half.c 'puts("A line that is so long that the message which quotes it must be wrapped");'
    problems
    expect_places 'half.c|6|error'
    grep -q '^half.c|6|error|.\{80,\} points)$' problems || fail "$(cat problems)"
}

test_it_names_the_right_one_of_several_files_in_the_basic_check_too() {
    write_library 'driver = driver.c'
    echo 21 >lab/twice.in
    make_repo
    cp lab/solution/* repo
    sed -i 's/return n \* n;/int a[2] = {0}; return a[n];/' repo/square.c
    for runner in as_student on_mac; do
        problems $runner
        expect_text problems 'square.c|2|error'
    done
    echo 'oops oops;' >>repo/maths.h
    for runner in as_student on_mac; do
        problems $runner
        expect_text problems 'maths.h|2|error'
    done
}

test_a_wrong_answer_with_no_line_is_a_problem_too() {
    make_package student repo
    share_cgrade
    problems
    expect_text problems '2048.c|1|error'
}

# Its second case fails, and has an input, arguments and a file.
write_failing_repo() {
    command -v gdb >/dev/null || skip "there is no gdb"
    write_lab
    mkdir lab/cases/second.files
    echo 7 >lab/cases/second.in
    echo "'my data' '\$x *'" >lab/cases/second.args
    echo Q >'lab/cases/second.files/my data'
    echo right >lab/cases/second.out
    make_repo
    write_half repo/half.c 'if (n == 5) return !puts("Half: 2.5");
    printf("saw %d %s %c\n", n + 1, words[2], getc(fopen(words[1], "r")));
    int a[2];
    a[n] = 1;'
    sed -i 's/main(void)/main(int count, char **words)/' repo/half.c
}

test_make_debug_starts_gdb_on_the_failing_case_and_stops_at_the_memory_error() {
    write_failing_repo
    expect_exit 0 as_student make -C repo debug <<<$'c\nbt\nq'
    sed -n '/^Breakpoint 1, main/,$p' stdout >session
    expect_text session 'saw 8 $x * Q'
    grep -q '^#.* main .*half.c:9' session || fail "$(cat session)"
    expect_exit 0 as_student make -C repo debug CASE=odd <<<$'c\nq'
    expect_text stdout 'exited normally'
}

test_on_macos_it_starts_lldb_on_the_sample_that_fails() {
    write_failing_repo
    mkdir bin
    printf '#!/bin/bash\n"${@: -1}" >../ran 2>&1\n' >bin/lldb
    chmod +x bin/lldb
    on_mac make -C repo debug >stdout 2>&1 || true
    expect_text ran 'saw 8 $x * Q'
}

test_the_launch_configuration_starts_what_its_task_prepares() {
    write_failing_repo
    jq '.configurations[0]' repo/.vscode/launch.json | sed "s|\${workspaceFolder}|$PWD/repo|" >launch
    task=$(jq -r --argjson launch "$(cat launch)" \
        '.tasks[] | select(.label == $launch.preLaunchTask).command' repo/.vscode/tasks.json)
    expect_exit 0 as_student sh -c "cd repo && $task"
    gdb -batch -cd "$(jq -r .cwd launch)" -ex run "$(jq -r .program launch)" >session 2>&1
    expect_text session 'saw 8 $x * Q'
}

test_it_starts_in_the_unit_test_that_fails() {
    command -v gdb >/dev/null || skip "there is no gdb"
    write_library 'tests = tests.c'
    make_repo
    cp lab/solution/* repo
    sed -i 's/n + n/n % 9 + n/' repo/twice.c
    expect_exit 0 as_student make -C repo debug <<<$'b twice\nc\nq'
    expect_text stdout 'twice (n=1357913)'
}

test_it_starts_on_the_small_game_that_the_report_shows() {
    command -v gdb >/dev/null || skip "there is no gdb"
    make_package student repo
    share_cgrade
    cp "$ROOT/testcases/programs/wrong/rare-division-by-zero.c" repo/2048.c
    expect_exit 0 as_student sh repo/grader/debug.sh --prepare --format json
    expect_equal "$(cat repo/.cgrade/debug/case.in)" "$(jq -r '.findings[0].input' stdout)"
}

run_tests
