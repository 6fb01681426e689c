# shellcheck shell=sh disable=SC2034,SC2154 # basic-test.sh shares its variables
# Sourced. Says of one run that it is right, that it is wrong, or that it is unsure. The first two
# are said only where the full check must agree, so nothing here tries to compare as that does.

# decide VERDICT WHY
decide() {
    verdict=$1 why=$2
}

# Prints a file without the differences that the assignment surely forgives.
tidy() {
    case $compare in
    lines) printf '%s' "$(tr '\000' '\001' <"$1" | sed 's/[[:space:]]*$//')" ;;
    exact) cat "$1" ;;
    *) { echo && cat "$1" && echo; } | tr '\t\n\v\f\r' '     ' | tr -s ' ' ;;
    esac | if [ -n "$ignore_case" ]; then tr '[:upper:]' '[:lower:]'; else cat; fi
}

# Prints it without every character that the assignment could forgive: those of another encoding,
# a space beside a prompt, the two letters that have a capital outside ASCII, and numbers.
skeleton() {
    loose='\200-\377'
    case $compare in lines | exact) ;; *) loose="$loose " ;; esac
    tidy "$1" | tr -d "$loose${ignore_case:+ik}${has_tolerance:+0-9.eE+-}"
}

# same_after FUNCTION EXPECTED ACTUAL
same_after() {
    "$1" "$2" >"$work/expected"
    "$1" "$3" | cmp -s - "$work/expected"
}

compare_text() {
    if cmp -s "$1.out" "$work/output"; then
        return
    elif same_after tidy "$1.out" "$work/output"; then
        [ "$compare" = tokens ] && counts=$layout_counts || counts=$every_space_counts
        [ -z "$counts" ] || decide unsure "the white space differs, and some of it counts here"
    elif [ -n "$ignore_prompts$text_is_free" ]; then
        decide unsure "the output differs, but this exercise lets prompts differ"
    elif same_after skeleton "$1.out" "$work/output"; then
        decide unsure "the output differs only in ${has_tolerance:+numbers, }spaces or a few letters, which may be allowed"
    else
        decide wrong "the output is wrong"
    fi
}

# Under numbers, contains and regex. Only the full check knows what is a prompt, and whether the
# output also has the answers of other cases.
compare_loosely() {
    so_far=$verdict why_so_far=$why
    decide unsure "only the full check can find the answer in this output"
    if [ "$compare" = regex ]; then
        return
    elif same_after tidy "$1.out" "$work/output"; then
        decide "$so_far" "$why_so_far"
    elif [ "$compare" = contains ] && [ -z "$expects_prompts$ignore_punctuation" ]; then
        # Prompts may stand between the words, so only a word that is nowhere proves it wrong.
        printed=$(skeleton "$work/output" | tr -d '\000')
        tr -cs 'A-Za-z0-9' '\n' <"$1.out" >"$work/words"
        while IFS= read -r word || [ -n "$word" ]; do
            printf '%s' "$word" >"$work/word"
            case $printed in *"$(skeleton "$work/word")"*) continue ;; esac
            decide wrong "the output lacks \"$word\"" && return
        done <"$work/words"
    fi
}

is_loose() {
    [ "$compare" = numbers ] || [ "$compare" = contains ] || [ "$compare" = regex ]
}

compare_errors() {
    if [ ! -f "$1.err" ] || same_after tidy "$1.err" "$work/errors"; then
        return 0
    elif is_loose; then
        decide unsure "only the full check can find the answer in standard error"
    elif same_after skeleton "$1.err" "$work/errors"; then
        decide unsure "standard error differs only in ${has_tolerance:+numbers, }spaces or a few letters, which may be allowed"
    elif [ -n "$(find_in_code '(perror|errx?|warnx?) *\(')" ]; then
        decide unsure "standard error differs, but the system's own messages may be others on Linux"
    else
        decide wrong "what it prints on standard error is wrong"
    fi
}

# A checker that complains may only lack a tool that Linux has, so it is not believed.
ask_checker() {
    expected=$PWD/$1.out
    [ -f "$expected" ] || expected=/dev/null
    (
        CGRADE_ARGUMENTS=$(cat "$1.args" 2>/dev/null)
        export CGRADE_CASE="${1#samples/}" CGRADE_ARGUMENTS CGRADE_FILES="$work/folder" PYTHONHASHSEED=0
        set -- "$PWD/$1.in" "$expected" "$work/output"
        mkdir -p "$work/checker" && cp -R grader/checker/. "$work/checker" 2>/dev/null
        cd "$work/checker" && chmod -R u+x . && PATH=.:$PATH && eval "$checker"' "$@"'
    ) >>"$work/errors" 2>"$work/complaint" </dev/null
    answer=$?
    cat "$work/complaint" >>"$work/errors"
    if [ $answer -gt 1 ] || [ -s "$work/complaint" ]; then
        decide unsure "the exercise's checker gave no clear answer on this computer"
    elif [ $answer = 1 ]; then
        decide wrong "the output is wrong"
    fi
}

# Prints the first file of the case's NAME.expect/ that the program did not leave so.
wrong_file() {
    [ -d "$1.expect" ] || return 0
    (cd "$1.expect" && find . -type f | sort) | while IFS= read -r file; do
        cmp -s "$1.expect/$file" "$work/folder/$file" || { echo "${file#./}" && break; }
    done
}

# find_in_code PATTERN [FILE...]: prints its first match in the student's files, or in those.
find_in_code() {
    { own_files && printf '%s\n' "$@" | sed 1d; } | while IFS= read -r file; do
        grep -aEo "$1" "./$file" 2>/dev/null
    done | head -n 1
}

is_too_long() {
    [ $(($(wc -c <"$1"))) -gt $((output_kb * 1024)) ]
}

# Starts the verdict on a run that ended with $status. $1 is the status that is expected, if any.
judge_ending() {
    decide right ''
    signal=
    [ "$status" -le 128 ] || [ "$status" -ge 160 ] || [ "$status" = "$1" ] || signal=$(kill -l "$status")
    if is_too_long "$work/output"; then
        decide wrong "it printed far too much" && endless=yes
    elif [ "$signal" = XCPU ] || grep -qs 'Received signal 24' "$work/tests.tap"; then
        decide unsure "it was stopped after $cpu_seconds seconds" && endless=yes
    elif grep -q 'ERROR: AddressSanitizer: stack-overflow' "$work/errors"; then
        decide unsure "it filled the stack; look for a recursion that never ends, or a huge array"
    elif grep -Eq 'ERROR: AddressSanitizer|:[0-9]+: runtime error: ' "$work/errors"; then
        decide wrong "it made a memory error or crashed"
        [ -n "$memory_is_marked" ] || decide unsure "$why, which may cost nothing in this exercise"
    elif [ -n "$signal" ]; then
        decide unsure "it seems to have crashed (SIG$signal)"
    elif is_too_long "$work/errors"; then
        decide unsure "it printed a great deal on stderr"
    fi
}

# judge_case NAME, once the program has run on it.
judge_case() {
    wanted=$(cat "$1.exit" 2>/dev/null)
    compare=$(printf '%s' "$own_comparisons" | while read -r how sample; do [ "$sample" != "$1" ] || echo "$how"; done)
    compare=${compare:-$usual_compare}
    judge_ending "$wanted"
    [ "$verdict" = right ] || return 0
    compare_errors "$1"
    [ "$verdict" != wrong ] || return 0
    file=$(wrong_file "$1")
    if [ "${wanted:-$status}" != "$status" ]; then
        decide wrong "its exit status is $status, not $wanted"
    elif [ -n "$file" ]; then
        decide wrong "the file $file is missing or wrong"
    elif [ ! -f "$1.out" ]; then
        return 0
    elif [ -z "$checker" ] && is_loose; then
        compare_loosely "$1"
    elif [ -z "$checker" ]; then
        compare_text "$1"
    elif [ -z "$ignore_prompts" ]; then
        ask_checker "$1"
    else
        decide unsure "only the full check can take the prompts out for the exercise's checker"
    fi
}

# Sets $failures to the tests that $tests_file said have failed, and $all_passed.
read_test_results() {
    failures='' all_passed=''
    case " $check_tests " in *" $tests_file "*)
        # Many a Check program exits with 0 whatever its tests did.
        failures=$(sed -n 's/^not ok [0-9]* - [^:]*:[^:]*:\([A-Za-z0-9_]*\): .*/\1/p' "$work/tests.tap")
        grep -q '^not ok' "$work/tests.tap" || ! grep -q '^1\.\.[1-9]' "$work/tests.tap" || all_passed=yes
        return
        ;;
    esac
    case " $unity_tests " in *" $tests_file "*)
        failures=$(sed -En 's/.*\.c:[0-9]+:([A-Za-z0-9_]+):[^:]*(FAIL|IGNORE).*/\1/p' "$work/output")
        ! grep -aq '^[1-9][0-9]* Tests 0 Failures' "$work/output" || all_passed=yes
        return
        ;;
    esac
    if [ "$status" = 0 ]; then
        [ -n "$(find_in_code NDEBUG "$tests_file")" ] || all_passed=yes
    elif grep -aq 'Assertion.*failed' "$work/errors" || ! grep -aEq 'Sanitizer|runtime error' "$work/errors"; then
        [ "$status" -gt 128 ] && [ "$status" != 134 ] || failures=main
    fi
}

# Whether that test of $tests_file counts. A plain program is one test, here called main.
counts() {
    for known in $test_names; do
        case $tests in *' '*) case samples/$known in "$tests_file" | "$tests_file"/*) ;; *) continue ;; esac ;; esac
        case /$known in */"$1" | */"$1"[.-]*) return 0 ;; *.c) [ "$1" != main ] || return 0 ;; esac
    done
    return 1
}

# After the unit tests of $tests_file have run.
judge_unit_tests() {
    failed_test=
    read_test_results
    for test in $failures; do
        ! counts "$test" || failed_test=${failed_test:-$test}
    done
    judge_ending "$status"
    if [ "$failed_test" = main ]; then
        decide wrong "a check fails"
    elif [ "$verdict" = wrong ] && [ -z "$failed_test" ]; then
        verdict=unsure
    elif [ "$verdict" != right ]; then
        return 0
    elif [ -n "$failed_test" ]; then
        decide wrong "the test $failed_test fails"
    elif [ -z "$all_passed" ]; then
        decide unsure "they did not all pass, but those may not count"
    elif [ -n "$(find_in_code '[eE]xit *\( *(0|EXIT_SUCCESS)')" ]; then
        decide unsure "a call of exit can end a test early, which only the full check sees"
    fi
}
