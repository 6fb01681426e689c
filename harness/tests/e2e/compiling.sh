#!/usr/bin/env bash
# What compiles for the student compiles here, and the instructor's flags keep their meaning.
. harness/tests/support/e2e.sh
. harness/tests/support/hosts.sh

# program LINE...: main.c, below a line that includes stdio.h.
program() {
    printf '%s\n' '#include <stdio.h>' "$@" >main.c
}

test_beginners_c23_and_names_that_gnu_takes_are_accepted() {
    lab any
    program '#include <string.h>' 'int index = 1;' \
        'int main(void) { bool yes = true; char *p = nullptr; if (yes && !p && index) puts("held"); }'
    check 0 main.c
    expect_json stdout 'any(.findings[]; .kind == "note" and (.message | test("C23")))'
}

test_a_real_error_is_not_buried_under_c23() {
    lab any
    program 'int main(void) {' 'bool yes = true;' 'puts("held")' '}'
    check 1 main.c
    expect_json stdout '[.findings[] | select(.kind == "compile-error") | .line] == [4]'
}

test_a_standard_that_the_assignment_sets_holds() {
    echo 'flags = -std=c99' | lab any
    program 'int main(void) { bool yes = true; if (yes) puts("held"); }'
    check 1 main.c
    expect_json stdout '.status == "compile-error"'
}

test_werror_means_what_it_means_to_gcc() {
    echo 'flags = -Werror' | lab any
    program 'int main(void) { int unused; puts("held"); }'
    check 0 main.c
    sed -i 's/-Werror/-Wall -Werror -ansi/' lab/assignment.ini
    program 'int main(void) { puts("held"); }'
    check 1 main.c
    expect_json stdout '.status == "compile-error"'
}

test_no_flag_blinds_the_memory_tools() {
    echo 'flags = -O2 -s -g0 -static -flto -fsanitize=address -fno-sanitize=all' | lab any
    program '#include <stdlib.h>' 'int main(int argc, char **argv) {' 'int a[2]; a[argc + 1] = 1;' \
        'printf("held%.0s\n", (char *)malloc(1)); }'
    check 1 main.c
    expect_json stdout 'any(.findings[]; .kind == "out-of-bounds" and .line == 4)'
}

a_flag_that_cannot_work_is_the_assignments_error() {
    echo "flags = $1" | lab any
    program 'int main(void) { puts("held"); }'
    check 2 main.c
    expect_exit 2 cgrade doctor --assignment lab
    expect_text stderr flags
}
for_each a_flag_that_cannot_work_is_the_assignments_error -lno-such-library -shared

test_a_limit_that_only_the_sanitized_build_meets_costs_nothing() {
    lab any
    printf '[limits]\ncompile_seconds = 1\n' >>lab/assignment.ini
    program 'int main(void) { puts("held"); }'
    mkdir -m 755 bin
    # shellcheck disable=SC2016
    printf '#!/bin/sh\ncase "$*" in *-fsanitize-recover*main.c) [ $(ulimit -t) -gt 5 ] && [ $(ulimit -d) -gt 999999 ] || exit 1; esac\nexec %s "$@"\n' \
        "$(command -v gcc)" >bin/gcc
    chmod 755 bin/gcc
    PATH=$PWD/bin:$PATH check 0 main.c
}

test_a_nested_function_is_no_overrun() {
    lab any
    program 'int main(void) { char *word = "held";' 'int say(void) { return puts(word); }' \
        'int (*call)(void) = say; call(); }'
    check 0 main.c
}

test_a_result_that_was_never_returned_is_a_fault_only_if_it_is_used() {
    lab any
    program 'int say(int n) { if (n) return say(n - 1); puts("held"); }' 'int main(void) {' 'say(2);' '}'
    check 0 main.c
    sed -i 's/^say/int said = say/' main.c
    check 1 main.c
    expect_json stdout '.score == 90 and any(.findings[]; .kind == "undefined-behaviour" and .line == 4)'
}

test_a_gcc_that_cannot_fill_variables_gives_way_or_is_warned_of() {
    mkdir -m 755 bin
    # shellcheck disable=SC2016
    printf '#!/bin/sh\ncase "$*" in *auto-var-init*) exit 1 ;; --version) echo old; exit; esac\nexec %s "$@"\n' \
        "$(command -v gcc)" >bin/gcc
    chmod 755 bin/gcc
    ln -s "$(command -v objcopy)" bin
    # With no Valgrind on the PATH, the proofs are quicker and the status is 3.
    expect_exit 3 env PATH="$PWD/bin" "$BUILD/cgrade" doctor
    expect_text stdout 'WARN   the compiler cannot fill'
    ln -s "$(command -v gcc)" bin/gcc-12
    lab any
    program 'int main(void) { puts("held"); }'
    CGRADE=(env PATH="$PWD/bin" "$BUILD/cgrade")
    check 3 main.c
    expect_json stdout '.tools | any(startswith("gcc-12"))'
}

run_tests
