# shellcheck shell=bash
# For the tests of `cgrade package`. Source it after e2e.sh.

export PATH=$FIXTURES/no-engine:$PATH

# make_package KIND OUT [OPTION...]
make_package() {
    [ ! -f "$BUILD/student/lacking" ] || skip "no students' build: $(cat "$BUILD/student/lacking")"
    expect_exit 0 cgrade package "$1" --out "$2" "${@:3}"
}

# Runs a command as on a computer where cgrade is not installed, and outside our own make.
as_student() {
    local folder folders path=
    IFS=: read -r -a folders <<<"$PATH"
    for folder in "${folders[@]}"; do
        [ -e "$folder/cgrade" ] || path=$path${path:+:}$folder
    done
    env -u MAKEFLAGS -u MAKELEVEL -u BUILD -u CC PATH="$path" "$@"
}

# Each new copy of cgrade would prove the tools again, so the tests share one.
make_repo() {
    make_package student repo --assignment lab "$@"
    share_cgrade
}

share_cgrade() {
    cmp repo/grader/cgrade "$BUILD/student/cgrade"
    ln -sf "$BUILD/student/cgrade" repo/grader/cgrade
}

# Runs a command where `uname` names macOS, and bin/ holds any other stand-ins.
on_mac() {
    # shellcheck disable=SC2016
    as_student sh -c 'PATH=$PWD/bin:$0:$PATH exec "$@"' "$FIXTURES/macos" "$@"
}

# Writes the assignment lab/, with one visible and one hidden case, and right.c, which solves it.
# Any arguments are further lines of its assignment.ini.
write_lab() {
    mkdir -p lab/cases
    printf '%s\n' '[assignment]' 'source = half.c' 'tolerance = 0.001' 'hidden = secret' "$@" \
        >lab/assignment.ini
    echo 5 >lab/cases/odd.in
    echo 'Half: 2.5' >lab/cases/odd.out
    echo 7102468 >lab/cases/secret.in
    echo 'Half: 3551234.0' >lab/cases/secret.out
    write_half right.c 'printf("Half:%.4f\n", n / 2.0);'
}

# write_half FILE STATEMENTS: a program that reads n, and then does that.
write_half() {
    printf '#include <stdio.h>\nint main(void)\n{\n    int n = 0;\n    scanf("%%d", &n);\n    %s\n}\n' \
        "$2" >"$1"
}
