#!/bin/sh
# The check for computers where cgrade cannot run. It needs a C compiler and POSIX tools only.
cd "$(dirname "$0")/.." || exit 3
# shellcheck source=student_template/grader/common.sh
. grader/common.sh
CPU_SECONDS=3
OUTPUT_BLOCKS=65536
LINES_SHOWN=20

# Sets $sanitizers to the flags that work here, or to nothing.
choose_sanitizers() {
    sanitizers='-fsanitize=address,undefined -fno-sanitize-recover=all'
    # Some Linux kernels put a PIE where ASan keeps its shadow. Apple's linker has no such flag.
    [ "$(uname)" != Linux ] || sanitizers="$sanitizers -fno-pie -no-pie"
    echo 'int main(void) { return 0; }' >"$work/empty.c"
    # shellcheck disable=SC2086 # lists of words
    if ${CC:-cc} $sanitizers -o "$work/program" "$work/empty.c" 2>/dev/null && run "$work/program" /dev/null; then
        return
    fi
    sanitizers=
    ${CC:-cc} -o "$work/program" "$work/empty.c" 2>/dev/null ||
        give_up 3 "There is no working C compiler. On macOS run 'xcode-select --install'; on Linux, 'make setup'."
}

# run PROGRAM INPUT [ARGUMENT...], in $work/folder. The outer subshell keeps the shell's own
# "Segmentation fault" off the terminal.
run() {
    program=$1 stdin=$2
    shift 2
    (
        (
            # shellcheck disable=SC3045 # dash, bash, ksh and the BSD shells all have these
            ulimit -c 0 && ulimit -S -t $CPU_SECONDS && ulimit -f $OUTPUT_BLOCKS
            cd "$work/folder" && ASAN_OPTIONS=detect_leaks=0:abort_on_error=0 exec "$program" "$@"
        ) <"$stdin" >"$work/output" 2>"$work/errors"
        exit $?
    ) 2>/dev/null
}

empty_the_folder() {
    rm -rf "$work/folder"
    mkdir "$work/folder"
}

output_is_right() {
    if [ -n "$checker" ]; then
        expected=$PWD/$1.out
        [ -f "$expected" ] || expected=/dev/null
        set -- "$PWD/$1.in" "$expected" "$work/output"
        (cd grader/checker && PATH=.:$PATH && eval "$checker"' "$@"') >>"$work/errors" </dev/null
        case $? in 0) return 0 ;; 1) return 1 ;; esac
        give_up 3 "The assignment's checker ($checker) does not work on this computer."
    fi
    [ ! -f "$1.out" ] || LC_ALL=C tr '\000' '?' <"$work/output" |
        LC_ALL=C awk -v tolerance="$tolerance" -v ignore_case="$ignore_case" \
            -f grader/same-tokens.awk "$1.out" -
}

# Prints the first file of the case's NAME.expect/ that the program did not leave so.
wrong_file() {
    [ -d "$1.expect" ] || return 0
    (cd "$1.expect" && find . -type f | LC_ALL=C sort) | while IFS= read -r file; do
        cmp -s "$1.expect/$file" "$work/folder/$file" || { echo "${file#./}" && break; }
    done
}

# Sets $fault if the run that ended with $status was cut off, crashed or misused memory.
find_accident() {
    fault='' signal=''
    [ "$status" -le 128 ] || signal=$(kill -l "$status" 2>/dev/null)
    case $signal in
    XCPU | KILL) fault="it ran for more than $CPU_SECONDS seconds" endless=yes ;;
    XFSZ) fault="it printed far too much" endless=yes ;;
    SEGV | BUS | ABRT | FPE | ILL | TRAP) fault="it crashed (SIG$signal)" ;;
    esac
    if LC_ALL=C grep -q -e 'ERROR: AddressSanitizer' -e ': runtime error: ' "$work/errors"; then
        fault="it made a memory error, or did something that C leaves undefined"
    fi
}

# Sets $fault to what went wrong on one case, or to nothing.
judge() {
    empty_the_folder
    [ ! -d "$1.files" ] || cp -R "$1.files/." "$work/folder"
    eval 'run "$work/program" "$1.in"' "$(cat "$1.args" 2>/dev/null)"
    status=$?
    find_accident
    [ -z "$fault" ] || return 0
    if ! output_is_right "$1"; then
        fault="the output is wrong${ignore_prompts:+ (unless only its prompts differ, which the full check allows)}"
    elif [ -f "$1.exit" ] && [ "$(cat "$1.exit")" != "$status" ]; then
        fault="its exit status is $status, not $(cat "$1.exit")"
    else
        file=$(wrong_file "$1")
        fault=${file:+the file $file is missing or wrong}
    fi
}

show() {
    [ -s "$2" ] || return 0
    echo "  $1:"
    LC_ALL=C tr -d '\r' <"$2" | LC_ALL=C tr -c '[:print:]\t\n' '?' |
        awk -v most=$LINES_SHOWN 'NR > most { exit } { print "    " substr($0, 1, 200) }'
}

explain() {
    show Arguments "$1.args"
    show Input "$1.in"
    show Expected "$1.out"
    show "Your program printed" "$work/output"
    show Errors "$work/errors"
}

# Check's own report says which tests failed, and why.
run_unit_tests() {
    empty_the_folder
    run "$work/unit-tests" /dev/null
    status=$?
    find_accident
    show "The unit tests printed" "$work/output"
    show Errors "$work/errors"
    # Many a Check program exits with 0 whatever its tests did.
    if [ $status != 0 ] || LC_ALL=C grep -Eq '(Failures|Errors): [1-9]' "$work/output"; then
        fault=${fault:-not all of them passed}
    fi
    [ -z "$fault" ] || echo "FAILED $tests: $fault."
    unit_fault=$fault
}

make_work_folder
empty_the_folder
find samples -name '*.in' ! -name '._*' ! -path '*.files/*' ! -path '*.expect/*' 2>/dev/null |
    LC_ALL=C sort >"$work/cases"
total=$(($(wc -l <"$work/cases")))
[ $total -gt 0 ] || [ -n "$tests" ] || give_up 3 "There are no cases in samples/, so nothing can be checked here."
choose_sanitizers
echo "Basic check of $(own_files | paste -s -d ' ' -)${sanitizers:+, with the sanitizers}."
# shellcheck disable=SC2086 # a list of words
sh grader/compile.sh "$work" $sanitizers
case $? in
0) ;;
1) give_up 1 "Your program does not compile. Start with the first error above." ;;
2) exit 2 ;;
*) exit 3 ;;
esac

unit_fault=
[ ! -f "$work/unit-tests" ] || run_unit_tests
passed=0 failed=0 endless=
while IFS= read -r input; do
    judge "${input%.in}"
    if [ -z "$fault" ]; then
        passed=$((passed + 1))
        continue
    fi
    failed=$((failed + 1))
    [ $failed -gt 5 ] || printf 'FAILED %s: %s.\n' "$input" "$fault"
    [ $failed -gt 1 ] || explain "${input%.in}"
    if [ -n "$endless" ]; then
        echo "Look for a loop that never ends. The remaining cases were not run."
        break
    fi
done <"$work/cases"

echo
[ $total = 0 ] || echo "$passed of $total sample cases passed."
[ ! -f "$work/unit-tests" ] || [ -n "$unit_fault" ] || echo "The unit tests passed."
echo "This is not your mark."
echo "Left out: all the other cases, Valgrind (uninitialised values and leaks), and the advice."
[ -n "$sanitizers" ] || echo "Also left out: the sanitizers (bad indexes), which do not work with this compiler."
echo "For the full check, push your work and read the result there: see TESTING.md."
[ $passed = $total ] && [ -z "$unit_fault" ]
