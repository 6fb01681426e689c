#!/bin/sh
# The check for computers where cgrade cannot run. It needs a C compiler and POSIX tools only.
cd "$(dirname "$0")/.." || exit 3
# shellcheck source=student_template/grader/settings.sh
. grader/settings.sh
CPU_SECONDS=3
OUTPUT_BLOCKS=2048
LINES_SHOWN=20

give_up() {
    echo "$2" >&2
    exit "$1"
}

# Sets $sanitizers to the flags that work here, or to nothing.
choose_sanitizers() {
    sanitizers='-fsanitize=address,undefined -fno-sanitize-recover=all'
    # Some Linux kernels put a PIE where ASan keeps its shadow. Apple's linker has no such flag.
    [ "$(uname)" != Linux ] || sanitizers="$sanitizers -fno-pie -no-pie"
    echo 'int main(void) { return 0; }' >"$work/empty.c"
    # shellcheck disable=SC2086 # lists of words
    if ${CC:-cc} $sanitizers -o "$work/program" "$work/empty.c" 2>/dev/null && run /dev/null; then
        return
    fi
    sanitizers=
    ${CC:-cc} -o "$work/program" "$work/empty.c" 2>/dev/null ||
        give_up 3 "There is no working C compiler. On macOS run 'xcode-select --install'; on Linux, 'make setup'."
}

# The outer subshell keeps the shell's own "Segmentation fault" off the terminal.
run() {
    (
        (
            # shellcheck disable=SC3045 # dash, bash, ksh and the BSD shells all have these
            ulimit -c 0 && ulimit -S -t $CPU_SECONDS && ulimit -f $OUTPUT_BLOCKS
            ASAN_OPTIONS=detect_leaks=0:abort_on_error=0 exec "$work/program"
        ) <"$1" >"$work/output" 2>"$work/errors"
        exit $?
    ) 2>/dev/null
}

same_tokens() {
    LC_ALL=C tr '\000' '?' <"$work/output" |
        LC_ALL=C awk -v tolerance="$tolerance" -f grader/same-tokens.awk "$1" -
}

# Sets $fault to what went wrong on one case, or to nothing.
judge() {
    run "$1.in"
    status=$?
    signal=
    [ $status -le 128 ] || signal=$(kill -l $status 2>/dev/null)
    case $signal in
    XCPU | KILL) fault="it ran for more than $CPU_SECONDS seconds" endless=yes ;;
    XFSZ) fault="it printed far too much" endless=yes ;;
    SEGV | BUS | ABRT | FPE | ILL | TRAP) fault="it crashed (SIG$signal)" ;;
    *)
        fault=
        same_tokens "$1.out" || fault="the output is wrong"
        ;;
    esac
    if LC_ALL=C grep -q -e 'ERROR: AddressSanitizer' -e ': runtime error: ' "$work/errors"; then
        fault="it made a memory error, or did something that C leaves undefined"
    fi
}

show() {
    [ -s "$2" ] || return 0
    echo "  $1:"
    LC_ALL=C tr -d '\r' <"$2" | LC_ALL=C tr -c '[:print:]\t\n' '?' |
        awk -v most=$LINES_SHOWN 'NR > most { exit } { print "    " substr($0, 1, 200) }'
}

explain() {
    show Input "$1.in"
    show Expected "$1.out"
    show "Your program printed" "$work/output"
    show Errors "$work/errors"
}

[ -f "$source_name" ] || give_up 2 "There is no $source_name in this folder."
work=$(mktemp -d "${TMPDIR:-/tmp}/basic-test.XXXXXX") || exit 3
trap 'rm -rf "$work"' EXIT
trap 'exit 130' HUP INT TERM

find samples -name '*.in' ! -name '._*' 2>/dev/null | LC_ALL=C sort >"$work/cases"
total=$(($(wc -l <"$work/cases")))
[ $total -gt 0 ] || give_up 3 "There are no cases in samples/, so nothing can be checked here."
choose_sanitizers
echo "Basic check of $source_name on $total sample cases${sanitizers:+, with the sanitizers}."
# shellcheck disable=SC2086 # a list of words
sh grader/compile.sh "$work/program" $sanitizers ||
    give_up 1 "$source_name does not compile. Start with the first error above."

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

cat <<MESSAGE

$passed of $total sample cases passed. This is not your mark.
Left out: all the other cases, Valgrind (uninitialised values and leaks), and the advice.
MESSAGE
[ -n "$sanitizers" ] || echo "Also left out: the sanitizers (bad indexes), which do not work with this compiler."
echo "For the full check, push your work and read the result there: see TESTING.md."
[ $passed = $total ]
