#!/bin/sh
# Usage: debug.sh [--prepare] [OPTION...], where the options are those of test.sh.
# Starts a debugger on the case that the check shows. With --prepare, an editor starts its own.
# shellcheck disable=SC2086 # some variables are lists of words
cd "$(dirname "$0")/.." || exit 3
# shellcheck source=student_template/grader/common.sh
. grader/common.sh
folder=.cgrade/debug

prepare_only=
[ "${1:-}" != --prepare ] || { prepare_only=yes && shift; }
debugger=gdb
[ "$(uname)" != Darwin ] || debugger=lldb
command -v $debugger >/dev/null || give_up 3 "The debugger $debugger is not installed. Run 'make setup'."

rm -rf $folder
mkdir -p $folder
sh grader/test.sh --save-case $folder/case "$@"
status=$?
[ -f $folder/case.in ] || [ -f $folder/case.test ] || give_up $((status ? status : 3)) "There is no case to debug."
touch $folder/case.in
mkdir -p $folder/case.files

if [ -f $folder/case.part ]; then
    PART=$(cat $folder/case.part) && export PART
    # shellcheck source=student_template/grader/settings.sh
    . "./$PART/grader/settings.sh"
fi
make_work_folder
choose_sanitizers
name=program first_stop=main only_test='' filter=''
if [ -f $folder/case.test ]; then
    test=$(sed 's,.*/,,; s/[-.].*//' $folder/case.test)
    rm -f $folder/case.args
    name=unit-tests
    export TESTS_FILE="${tests%% *}"
    case $tests in *' '*) TESTS_FILE=samples/$(sed 's,/.*,,' $folder/case.test) ;; esac
    case " $unity_tests " in *" $TESTS_FILE "*) first_stop=$test ;; esac
    case " $check_tests " in *" $TESTS_FILE "*)
        first_stop=${test}_fn filter=-D_tcase_add_test=add_only_test
        only_test="-DONLY_TEST=$test $(pkg-config --cflags check 2>/dev/null)"
        ;;
    esac
fi
(set -f && eval "printf '%s\\000' \"\$(cd ./${PART:-} && program_name)\" $(cat $folder/case.args 2>/dev/null)") >$folder/arguments
need_compiler
# Without Check, this fails, and compile.sh says why.
${CC:-cc} -w $only_test -c -o $folder/start.o -x c grader/debug-start.inc 2>/dev/null
BUILD_ONLY=$name LINK_WITH=$top/$folder/start.o sh grader/compile.sh "$top/$folder" $sanitizers $filter 2>"$work/said" ||
    give_up 1 "$(cat "$work/said")
There is no program to debug until that is mended."
# The editor knows one name.
[ $name = program ] || ln -s $name $folder/program
[ -z "$prepare_only" ] || exit 0

cat <<'END'

The debugger starts on the case above, or on the first case if none failed.
  n  runs one line       p NAME  prints a variable    c   goes on, to any crash or memory error
  s  enters a function   b LINE  stops at that line   bt  lists the calls that led here
  q  quits                                            f N goes to the call numbered N
END
rm -rf "$work"
[ $debugger = gdb ] || exec lldb -o "breakpoint set --name $first_stop" -o run $folder/$name
# The names of the C library's own functions start with _, and are not worth entering.
DEBUGINFOD_URLS='' exec gdb -q -ex 'set confirm off' -ex 'skip -rfunction ^_' -ex "break $first_stop" -ex run $folder/$name
