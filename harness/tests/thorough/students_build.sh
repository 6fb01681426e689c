#!/usr/bin/env bash
# The cgrade inside a package: what it runs on, and what becomes of a failure to build it.
. harness/tests/support/e2e.sh
. harness/tests/support/packages.sh

test_it_loads_no_library_or_converter_of_this_machine() {
    write_lab 'checker = sh checker.sh'
    echo "[ -z \"\$GCONV_PATH\" ] && grep -q Half \"\$3\"" >lab/checker.sh
    make_package student 'my repo' --assignment lab --starter-passes
    { printf '/* \342\202\254 */' && cat right.c; } | iconv -f UTF-8 -t UTF-16 >'my repo/half.c'
    chmod a-x 'my repo'/grader/*/ld-linux*
    # The loader itself says what it loads, in a file for each process.
    LD_DEBUG=files LD_DEBUG_OUTPUT=$PWD/loaded expect_exit 0 \
        'my repo/grader/cgrade' check 'my repo/half.c' --assignment 'my repo/grader/assignment'
    grep -h 'calling init' "$(grep -l UTF-16.so loaded.*)" | sed -n '/my repo/,$p' >libraries
    expect_text libraries libdw.so
    expect_equal "$(grep -v 'my repo/grader/' libraries)" ''
}

test_an_accent_may_be_in_windows_1252() {
    write_lab
    printf 'Moiti\303\251 \342\202\254 2.5\n' >lab/cases/odd.out
    make_package student repo --assignment lab
    write_half repo/half.c 'printf("Moiti\351 \200 %.1f\n", n / 2.0);'
    expect_exit 0 as_student sh repo/grader/test.sh
}

test_git_keeps_its_libraries_under_the_usual_patterns_for_c() {
    make_package student repo
    printf '*.so\n*.so.*\n' >>repo/.gitignore
    git init -q repo
    expect_equal "$(git -C repo ls-files --others --ignored --exclude-standard grader)" ''
}

test_after_make_cross_it_is_there_for_both_machines() {
    [ -d "$BUILD/sysroot" ] || skip "run 'make cross'"
    make_package gradescope autograder.zip
    expect_no_text stdout 'make cross'
    unzip -q autograder.zip
    readelf --file-header grader/aarch64/{cgrade,*.so*} | grep Machine: | sort -u >arm64
    readelf --file-header grader/x86_64/{cgrade,*.so*} | grep Machine: | sort -u >x86-64
    expect_equal "$(awk '{ print $NF }' arm64 x86-64)" $'AArch64\nX86-64'
}

test_a_machine_that_the_package_lacks_is_named() {
    make_package student repo
    mkdir bin
    # shellcheck disable=SC2016 # for the script
    printf '#!/bin/sh\ncase $* in -m) echo riscv64 ;; -sm) echo Linux riscv64 ;; *) echo Linux ;; esac\n' >bin/uname
    chmod +x bin/uname
    PATH=$PWD/bin:$PATH expect_exit 3 repo/grader/cgrade --version
    expect_text stderr riscv64
}

# Our objects are taken as they are, so only the links are made.
test_a_failure_spares_cgrade_is_named_and_goes_once_it_is_mended() {
    [ ! -f "$BUILD/student/lacking" ] || skip "no students' build"
    local objects=(obj/harness/cli/main{,_student}.o lib{student,instructor}.a) as_they_are=() object
    for object in "${objects[@]}"; do
        install -D "$BUILD/$object" "build/$object"
        as_they_are+=(-o "$PWD/build/$object")
    done
    mkdir bin
    printf '#!/bin/sh\necho "dpkg-query: out of order" >&2\nexit 2\n' >bin/dpkg-query
    chmod +x bin/dpkg-query

    PATH=$PWD/bin:$PATH expect_exit 0 as_student make -C "$ROOT" "${as_they_are[@]}" BUILD="$PWD/build" "$PWD/build/cgrade"
    expect_exit 3 build/cgrade package student --out repo
    expect_text stderr 'out of order'
    expect_exit 0 as_student make -C "$ROOT" "${as_they_are[@]}" BUILD="$PWD/build" "$PWD/build/cgrade"
    expect_exit 0 build/cgrade package student --out repo
    expect_text stdout 'make cross'
}

run_tests
