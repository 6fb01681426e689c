#!/usr/bin/env bash
# The students' commands on macOS, with stand-ins for Docker and Podman.
# shellcheck disable=SC2119 # optional arguments
. harness/tests/support/e2e.sh
. harness/tests/support/packages.sh

# with_engine NAME: its `run` starts the command on this Linux, in a copy of the shared folder that
# nothing else lies beside. The files fail-build and fail-run make those commands fail.
with_engine() {
    write_lab
    make_repo
    cp right.c repo/half.c
    mkdir -p bin
    printf '#!/bin/bash\nhome=%q linux=%q\n' "$PWD" "$(as_student printenv PATH)" >"bin/$1"
    cat >>"bin/$1" <<'END'
echo "$*" >>"$home/calls"
[ ! -e "$home/fail-$1" ] || exit 125
case $1 in
image) grep -qxF -- "$3" "$home/images" ;;
build) test -f "$5" && echo "$3" >>"$home/images" ;;
run)
    until grep -qxF -- "$1" "$home/images"; do
        [ "$1" != -v ] || shared=${2%:*}
        shift || exit 125
    done
    shift
    mkdir -p "$home/inside"
    cp -a "$shared" "$home/inside/work"
    (cd "$home/inside/work" && PATH=$linux "$@")
    status=$?
    cp -a "$home/inside/work/." "$shared"
    rm -rf "$home/inside"
    exit $status
    ;;
esac
END
    chmod +x "bin/$1"
}

the_full_check_runs_in() {
    with_engine "$1"
    expect_exit 0 on_mac make -s -C repo test ARGS='--format json'
    expect_json stdout '.score == 100 and .cases.under_valgrind == 1'
    write_half repo/half.c 'printf("Half: %f\n", n * 2.0);'
    expect_exit 1 on_mac sh repo/grader/test.sh --case odd
    expect_text stdout FAIL
    expect_equal "$(grep -c ^build calls)" 1
    # Only Docker's root would leave files that the student cannot change.
    expect_equal "$(grep -c -- "--user=$(id -u):" calls)" "$([ "$1" = docker ] && echo 2 || echo 0)"
}
for_each the_full_check_runs_in docker podman

test_a_hint_the_doctor_and_inputs_from_anywhere_work_through_it() {
    with_engine docker
    expect_exit 0 on_mac make -C repo setup
    expect_text calls build
    expect_exit 0 on_mac make -C repo doctor
    expect_text stdout valgrind
    expect_no_text stdout seccomp
    echo 9 | tee 'my input' >'repo/my input'
    for input in 'my input' '../my input' "$PWD/my input" -; do
        expect_exit 0 on_mac make -C repo test INPUT="$input" <<<9
        expect_text stdout '| Half:4.5'
    done
    write_half repo/half.c 'printf("Half: %f\n", n * 2.0);'
    expect_exit 2 on_mac make -s -C repo hint ARGS='--format json'
    expect_json stdout '.hint.line == 6'
}

the_basic_check_runs_when_the_engine_fails_in() {
    with_engine docker
    touch "fail-$1"
    write_half repo/half.c 'puts("Half: 2.5");'
    expect_exit 0 on_mac make -C repo test
    expect_text stdout 'Basic check'
    expect_text stderr 'make setup'
}
for_each the_basic_check_runs_when_the_engine_fails_in info build run

# only_tools NAME...: leaves few/ with only those commands.
only_tools() {
    mkdir few
    for tool in sh make dirname uname awk sed cat "$@"; do ln -s "$(command -v "$tool")" few; done
}

test_with_no_engine_make_setup_says_how_to_get_one() {
    write_lab
    make_repo
    only_tools
    expect_exit 0 as_student env PATH="$FIXTURES/macos:$PWD/few" make -C repo setup
    expect_text stdout 'Docker Desktop'
    expect_text stdout 'podman machine init'
    expect_text stdout xcode-select
}

a_student_who_skipped_make_setup_is_sent_to_it_with_only() {
    local tools target
    write_lab
    make_repo
    cp right.c repo/half.c
    IFS=, read -r -a tools <<<"$1"
    only_tools "${tools[@]}"
    for target in test doctor debug; do
        expect_exit 2 as_student env PATH="$PWD/few" make -C repo "$target"
        cat stdout stderr | tail -n 6 >ending
        expect_text ending 'make setup'
    done
}
for_each a_student_who_skipped_make_setup_is_sent_to_it_with_only ls gcc,as,ld,objcopy,nm

run_tests
