#!/bin/sh
# Usage: compile.sh FOLDER [FLAG...]
# Builds FOLDER/program, FOLDER/unit-tests or both, as the assignment needs, with this computer's
# own compiler and the grader's flags. $BUILD_ONLY may name one of the two, and $LINK_WITH an object.
# $TESTS_FILE picks one of several programs of tests, in place of the first.
# shellcheck disable=SC2086 # many variables are lists of words
cd "$(dirname "$0")/.." || exit 3
# shellcheck source=student_template/grader/common.sh
. grader/common.sh
if [ -n "$parts" ] && [ -z "${PART:-}" ]; then
    for part in $parts; do PART=$part sh grader/compile.sh "$@" || status=$?; done
    exit "${status:-0}"
fi
folder=./${parts:+$PART/}
enter_part

out=$1
shift
options="$language_flags -g -iquote . ${provided:+-I.} $*"
libraries=
helpers=
need_compiler
make_work_folder
own_files >"$work/own"
[ -s "$work/own" ] || give_up 2 "There is no file like $sources in this folder."
while IFS= read -r file; do
    [ -f "$file" ] || give_up 2 "There is no $file in this folder."
done <"$work/own"
set -f
# The instructor's libraries mean nothing to a compiler that is not linking, and clang would say so.
optional_flags="$optional_flags -Qunused-arguments"
eval "set -- $flags"

for flag in $optional_flags; do
    echo 'int x;' | ${CC:-cc} -Werror $flag -fsyntax-only -x c - 2>/dev/null && options="$options $flag"
done

# compile FILE MORE_OPTIONS FLAG...: takes the first dialect of C that accepts the file. If none
# does, the messages are those of the one with the fewest errors.
compile() {
    file=$1 more=$2 fewest=''
    shift 2
    objects=$((objects + 1))
    while read -r dialect; do
        if ${CC:-cc} $options $dialect "$@" $more -c -o "$work/$objects.o" "$file" 2>"$work/said"; then
            cat "$work/said" >&2
            return 0
        fi
        errors=$(grep -c 'error' "$work/said")
        if [ -z "$fewest" ] || [ "$errors" -lt "$fewest" ]; then
            fewest=$errors
            mv "$work/said" "$work/best"
        fi
    done <<DIALECTS
$dialects
DIALECTS
    cat "$work/best" >&2
    return 1
}

# Whether another C file takes this one in with #include.
is_included() {
    { grep '\.c$' "$work/own" && printf '%s\n' $main; } | while IFS= read -r other; do
        [ -z "$other" ] || grep '^[[:space:]]*#[[:space:]]*include' "./$other"
    done | grep -qF -e "\"$1\"" -e "/$1\""
}

# build NAME MAIN FLAG...: MAIN is the instructor's file that holds main, or empty.
build() {
    name=$1 main=$2 objects=0
    [ ! -e "$out/$name" ] || [ -x "$out/$name" ] || give_up 2 "'$name' is a file of yours, so it was left alone. Rename it."
    shift 2
    while IFS= read -r own; do
        case $own in *.h) continue ;; esac
        aside=${main:+-Dmain=student_main}
        # Only under its own name may main end with no return.
        if [ -n "$main" ] && grep -qw main "./$own"; then aside="$aside -Wno-return-type"; fi
        is_included "$own" || compile "./$own" "$aside" "$@" || exit 1
    done <"$work/own"
    for given in $provided; do
        case $given in *.c) is_included "$given" || compile "$given" -w "$@" || exit 1 ;; esac
    done
    for given in $helpers; do
        is_included "${given#*/}" || compile "$given" -w "$@" || exit 1
    done
    [ -z "$main" ] || compile "$main" "-include grader/set-main-aside.h${tests_only:-}" "$@" || exit 1
    while [ $objects -gt 0 ]; do
        set -- "$work/$objects.o" "$@"
        objects=$((objects - 1))
    done
    ${CC:-cc} $options -o "$out/$name" "$@" ${LINK_WITH:+"$LINK_WITH"} $libraries -lm 2>"$work/said"
    linked=$?
    hide_work <"$work/said" >&2
    [ $linked = 0 ] || exit 1
    # Apple's linker leaves the names of lines and variables in the objects, which are about to go.
    [ "$(uname)" != Darwin ] || dsymutil "$out/$name" 2>/dev/null
    [ "$out" != . ] || echo "Built $folder$name"
}

case ${BUILD_ONLY:-} in
program) has_program=yes tests= ;;
unit-tests) has_program= ;;
esac
[ -z "$has_program" ] || build program "$driver" "$@"
[ -n "$tests" ] || exit 0
tests=${TESTS_FILE:-${tests%% *}} helpers=$test_helpers tests_only=' -UNDEBUG'
case " $unity_tests " in *" $tests "*) ;; *) helpers=$(printf '%s\n' $helpers | grep -vx samples/unity.c) ;; esac
options="$options $test_flags -Isamples"
case " $check_tests " in
*" $tests "*) ;;
*) build unit-tests "$tests" "$@" && exit ;;
esac
check_flags=$(pkg-config --cflags check 2>/dev/null)
if echo '#include <check.h>' | ${CC:-cc} $check_flags -E -x c - >/dev/null 2>&1; then
    options="$options $check_flags"
    libraries=$(pkg-config --libs check 2>/dev/null || echo -lcheck)
    build unit-tests "$tests" "$@"
else
    echo "The unit tests need the library Check: run 'make setup', or on macOS 'brew install check pkg-config'." >&2
    [ -n "$has_program" ] || exit 3
fi
