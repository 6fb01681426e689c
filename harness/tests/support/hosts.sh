# shellcheck shell=bash
# For tests of containment and limits, after e2e.sh.

CONTAINMENT=$FIXTURES/containment
# What runs cgrade. Tests put other users and poorer hosts in front of it.
CGRADE=(cgrade)

# be root|user: who runs cgrade from here on. Its temporary files go below ./tmp.
be() {
    mkdir -m 1777 tmp
    export TMPDIR=$PWD/tmp
    if [ "$(id -u)" != 0 ]; then
        [ "$1" = user ] || skip "not running as root"
    elif [ "$1" = user ]; then
        # The checkout may be closed to other users.
        [ -e "$WORK/cgrade" ] || cp "$BUILD/cgrade" "$WORK"
        [ -e "$WORK/cache" ] || mkdir -m 777 "$WORK/cache"
        umask 022
        chmod 777 .
        CGRADE=(setpriv --reuid=65533 --regid=65533 --clear-groups
            env XDG_CACHE_HOME="$WORK/cache" "$WORK/cgrade")
    fi
}

# without FEATURE: from here on the kernel refuses it to cgrade. See without.c.
without() {
    [ -e "$WORK/without" ] || gcc -o "$WORK/without" "$CONTAINMENT/without.c"
    CGRADE=("$WORK/without" "$1" "${CGRADE[@]}")
}

need_landlock() {
    grep -q landlock /sys/kernel/security/lsm 2>/dev/null ||
        [ "$(perl -e 'print syscall(444, 0, 0, 1)')" -gt 0 ] || skip "no Landlock"
}

# lab WORD...: an assignment in ./lab with a case for each word, whose answer is "held".
# Further lines of its assignment.ini come from standard input.
lab() {
    local word number=100
    mkdir lab
    { printf '[assignment]\nsource = main.c\n' && cat; } >lab/assignment.ini
    for word in "$@"; do
        number=$((number + 1))
        echo "$word" >"lab/case$number-$word.in"
        echo held >"lab/case$number-$word.out"
    done
}

# check STATUS FILE OPTION...: leaves the record in ./stdout.
check() {
    expect_exit "$1" "${CGRADE[@]}" check --assignment lab --format json "${@:2}"
}

expect_kinds() {
    expect_equal "$(jq -r '[.findings[].kind] - ["note"] | unique | join(" ")' stdout)" "$1"
}

# The ids of the processes that work below ./tmp, which only cgrade's can.
processes_left() {
    find /proc/[0-9]*/cwd -maxdepth 0 -lname "$PWD/tmp/*" -printf '%h\n' 2>/dev/null | cut -d/ -f3
}

is_tidy() {
    [ -z "$(processes_left)" ] && [ -z "$(ls -A tmp)" ]
}
