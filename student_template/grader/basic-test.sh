#!/bin/sh
# Usage: basic-test.sh [OPTION...], with those options of `cgrade check` that it can honour.
# The check for computers where cgrade cannot run. It needs a C compiler, bash and POSIX tools.
# It exits with 1 if something is surely wrong, and otherwise with 3 if it could not judge it all.
cd "$(dirname "$0")/.." || exit 3
# shellcheck source=student_template/grader/common.sh
. grader/common.sh
# shellcheck source=student_template/grader/basic-verdict.sh
. grader/basic-verdict.sh
export LC_ALL=C
# Above the largest limit of any assignment.
OUTPUT_BLOCKS=140000
LINES_SHOWN=20
MOST_NAMED=5
# What these give differs from one system to another, or the full check stands in for them.
UNPORTABLE='(^|[^[:alnum:]_])((rand|random|time|clock|system|qsort|getopt[a-z_]*|strerror|tcase_add_test_raise_signal) *\(|long double)'
# The sanitizers slow a program down.
cpu_seconds=$((2 + cpu_ms / 500))

read_options() {
    only_case='' own_input='' save_as='' for_editor=''
    while [ $# -gt 0 ]; do
        case $1 in
        --part) export PART="$2" && shift ;;
        --case) only_case=$2 && shift ;;
        --input) own_input=$2 && shift ;;
        --save-case) save_as=$2 && shift ;;
        --format=editor) for_editor=yes ;;
        --verbose) LINES_SHOWN=200 MOST_NAMED=1000 ;;
        # CI asks for a format, and must not show this check's result as the full one's.
        *) give_up 3 "Only the full check has '$1'. Plain 'make test' runs the basic one." ;;
        esac
        shift
    done
    for part in ${save_as:+in args files test part}; do
        [ ! -e "$save_as.$part" ] || give_up 2 "'$save_as.$part' exists already, so it was left alone."
    done
    [ -z "$only_case" ] || [ -z "$own_input" ] || give_up 2 "Give CASE or INPUT, not both."
}

# Writes the inputs to try to $work/cases, and empties $tests if the unit tests are not wanted.
list_cases() {
    find samples -name '*.in' ! -name '._*' ! -path '*.files/*' ! -path '*.expect/*' 2>/dev/null |
        sort | while IFS= read -r input; do
        case /$input in */"$only_case" | */"$only_case".in) ;; *) [ -z "$only_case" ] || continue ;; esac
        printf '%s\n' "$input"
    done >"$work/cases"
    if [ -n "$own_input" ]; then
        copy_case "$own_input" "$work/input"
        echo "$work/input.in" >"$work/cases"
    fi
    [ -z "$only_case$own_input" ] || { tests='' && export BUILD_ONLY=program; }
    [ -s "$work/cases" ] || [ -n "$tests" ] ||
        give_up 3 "Cannot judge here: samples/ has no input ${only_case:+named }${only_case:-at all}."
    [ ! -s "$work/cases" ] || [ -z "$save_as" ] || copy_case "$(head -n 1 "$work/cases")" "$save_as"
}

# build FILL: builds in $work/FILL, with unset variables starting as in one of the full check's runs.
build() {
    mkdir -p "$work/$1"
    fill=-ftrivial-auto-var-init=$1
    ${CC:-cc} "$fill" -fsyntax-only "$work/empty.c" 2>/dev/null || fill=
    # shellcheck disable=SC2086 # lists of words
    sh "$top/grader/compile.sh" "$work/$1" $sanitizers $fill -ffp-contract=off
}

# Builds $tests_file in place of the last program of tests.
build_other_tests() {
    rm -f "$work/zero/unit-tests" "$work/pattern/unit-tests"
    (
        export BUILD_ONLY=unit-tests TESTS_FILE="$tests_file"
        build zero && { [ -n "$memory_is_marked" ] || build pattern 2>/dev/null; }
    )
}

# run FILL PROGRAM NAME: runs it on the case NAME, in $work/folder, and sets $status.
run() {
    rm -rf "$work/folder"
    mkdir "$work/folder"
    : >"$work/tests.tap"
    [ ! -d "$3.files" ] || cp -R "$3.files/." "$work/folder"
    words=$(cat "$3.args" 2>/dev/null) byte=0
    [ "$1" = zero ] || byte=254
    # The outer subshell keeps the shell's own "Segmentation fault" off the terminal.
    (
        (
            # shellcheck disable=SC3045 # dash, bash, ksh and the BSD shells all have these
            ulimit -c 0 && ulimit -S -t $cpu_seconds && ulimit -f $OUTPUT_BLOCKS
            export CK_TAP_LOG_FILE_NAME="$work/tests.tap" CK_DEFAULT_TIMEOUT=0 CK_TIMEOUT_MULTIPLIER=0
            export ASAN_OPTIONS=detect_leaks=0:abort_on_error=0:handle_abort=1:allocator_may_return_null=1:malloc_fill_byte=$byte
            cd "$work/folder" && exec bash -fc "exec -a \"\$0\" \"\$1\" $words" "$name" "$work/$1/$2"
        ) <"$3.in" >"$work/output" 2>"$work/errors"
        exit $?
    ) 2>/dev/null
    status=$?
}

# try PROGRAM NAME JUDGE: sets $verdict and $why.
try() {
    run zero "$1" "$2"
    "$3" "$2"
    [ "$verdict" = wrong ] || return 0
    # Where an unset value costs nothing, the better of the two runs counts.
    if [ -f "$work/pattern/$1" ]; then
        run pattern "$1" "$2"
        "$3" "$2"
        [ "$verdict" = wrong ] || decide unsure "what it does depends on a variable that has no value yet"
    fi
    [ "$verdict" != wrong ] || [ -z "$unportable" ] ||
        decide unsure "$why, but '$unportable' may work differently on Linux"
}

show() {
    [ -s "$2" ] || return 0
    echo "  $1:"
    head -n $LINES_SHOWN "$2" | tr -d '\r' | tr -c '[:print:]\t\n\200-\377' '?' | cut -b 1-400 | hide_work |
        awk '{ print "    " $0 }'
}

show_run() {
    show Arguments "$1.args"
    show Input "$1.in"
    show Expected "$1.out"
    show "Your program printed" "$work/output"
    show "Expected errors" "$1.err"
    show Errors "$work/errors"
}

# Prints the line of the student's that a sanitizer named, or else their first.
place_of_fault() {
    own_files >"$work/own"
    grep -aEo '[^ /]+\.[ch]:[0-9]+' "$work/errors" | while IFS= read -r place; do
        ! grep -qxF -- "${place%:*}" "$work/own" || echo "$place"
    done
    sed 's/$/:1/' "$work/own"
}

# tell WHAT NAME: counts the verdict, and shows the first of its kind in full.
tell() {
    case $verdict in
    right) right=$((right + 1)) && return ;;
    wrong) wrong=$((wrong + 1)) count=$wrong label=FAILED severity=error ;;
    unsure) unsure=$((unsure + 1)) count=$unsure label='Cannot judge here:' severity=warning ;;
    esac
    [ "$count" -gt $MOST_NAMED ] ||
        printf '%s\n' "${for_editor:+$(place_of_fault | head -n 1): $severity: }$label $1: $why."
    [ "$count" -gt 1 ] || show_run "$2"
}

# The case to debug is the first that is wrong, or else the first that may be.
is_to_save() {
    case ${save_as:+$verdict:$wrong:$unsure} in wrong:1:* | unsure:0:1) return 0 ;; esac
    return 1
}

# Checks each part of a sheet, and shows the first that is wrong, or else the first that may be.
check_parts() {
    worst=0
    for part in $parts; do
        sh grader/basic-test.sh "$@" --part "$part" ${save_as:+--save-case "$work/$part"} >"$work/$part.said" 2>&1
        status=$?
        said=$(sed -n 's/^Samples: \(.*\)\. This is not your mark\.$/\1/p' "$work/$part.said")
        printf '  %s: %s\n' "$part" "${said:-not run}"
        # One that could not even be built needs mending as surely as a wrong one.
        [ -n "$said" ] && [ $status != 1 ] || first_wrong=${first_wrong:-$part}
        [ $status = 0 ] || first_unsure=${first_unsure:-$part}
        [ $worst = 1 ] || [ $status = 0 ] || worst=$((status == 3 ? 3 : 1))
    done
    part=${first_wrong:-${first_unsure:-${parts%% *}}}
    echo
    if [ $worst = 0 ]; then sed '1,/^Samples: /d'; else cat; fi <"$work/$part.said"
    echo "This is not your mark. 'make basic-test PART=$part' checks one part alone."
    for kind in ${save_as:+in args files test part}; do
        [ ! -e "$work/$part.$kind" ] || mv "$work/$part.$kind" "$save_as.$kind"
    done
    exit $worst
}

choose_part() {
    case " $parts " in *" ${only_case%%/*} "*) export PART="${only_case%%/*}" && only_case=${only_case#*/} ;; esac
    [ -n "${PART:-}" ] || [ -z "$only_case$own_input" ] || give_up 2 "Say which part that is for, as in PART=${parts%% *}."
    [ -n "${PART:-}" ] || check_parts "$@"
    case $own_input in '' | - | /*) ;; *) own_input=$top/$own_input ;; esac
    case $save_as in '' | /*) ;; *) save_as=$top/$save_as ;; esac
    [ -z "$save_as" ] || printf '%s' "$PART" >"$save_as.part"
    enter_part
}

read_options "$@"
need_compiler
make_work_folder
[ -z "$parts" ] || choose_part "$@"
for file in $provided; do
    cmp -s "./$file" "grader/provided/$file" ||
        give_up 3 "Cannot judge here: $file was changed, and the full check uses the original. Copy it back from grader/provided/."
done
list_cases
choose_sanitizers
name=$(program_name)
# shellcheck disable=SC2086 # lists of words
unportable=$(find_in_code "$UNPORTABLE" $provided $driver $tests $test_helpers | sed 's/^[^a-z]//; s/ *($//')
echo "Basic check of $(own_files | sed "s,^,${PART:+$PART/}," | paste -s -d ' ' -)${sanitizers:+, with the sanitizers}."
build zero
case $? in
0) ;;
1) give_up 3 "Your program does not compile with this computer's compiler. Start with the first error above.
Cannot judge here: the full check uses $compiler on Linux, which accepts a few programs that this does not." ;;
2) exit 2 ;;
*) exit 3 ;;
esac
[ -n "$memory_is_marked" ] || build pattern 2>/dev/null

right=0 wrong=0 unsure=0 endless=
for tests_file in $tests; do
    [ "$tests_file" = "${tests%% *}" ] || build_other_tests
    if [ ! -f "$work/zero/unit-tests" ]; then
        unsure=$((unsure + 1))
        echo "Cannot judge here: the unit tests of $tests_file."
        continue
    fi
    touch "$work/tests.in"
    try unit-tests "$work/tests" judge_unit_tests
    tell "the unit tests of $tests_file" "$work/tests"
    ! is_to_save || [ -z "$failed_test" ] || echo "${tests_file#*/}/$failed_test" >"$save_as.test"
done
while IFS= read -r input; do
    try program "${input%.in}" judge_case
    if [ "$verdict" = wrong ] && printf '%s' "$bonus_cases" | grep -qxF -- "${input%.in}"; then
        decide unsure "$why, but this case is only for a bonus"
    fi
    tell "${own_input:-$input}" "${input%.in}"
    ! is_to_save || copy_case "$input" "$save_as"
    [ -z "$endless" ] || { echo "Look for a loop that never ends. Any further cases were not run." && break; }
done <"$work/cases"

echo
if [ -z "$own_input" ]; then
    printf '%s' "Samples: $right right, $wrong wrong"
    [ $unsure = 0 ] || printf '%s' ", and $unsure that it cannot judge here"
    echo ". This is not your mark."
elif [ $right = 1 ]; then
    show "Your program printed" "$work/output"
    echo "It ended with status $status${sanitizers:+, and no memory error was found}. The output was not judged."
fi
echo "Not checked: cases that are not in samples/, unset variables and results, leaks, limits of"
echo "time and memory, the exercise's rules, and how $compiler on Linux treats your code."
[ -n "$sanitizers" ] || echo "Nor bad indexes, since the sanitizers do not work with this compiler."
[ $wrong = 0 ] || exit 1
[ $unsure = 0 ] || exit 3
