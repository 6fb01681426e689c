# shellcheck shell=bash
# Sourced by every end-to-end test, from the top of the checkout.
#
# A test is a function whose name is a sentence starting with test_. The file's last line is
# run_tests. Each test runs under `set -e` in an empty folder of its own, and prints TAP.
# ONLY=word runs just the tests with that word in their name.

ROOT=$PWD
BUILD=${BUILD:-$ROOT/build}
# shellcheck disable=SC2034 # for the tests
FIXTURES=$ROOT/harness/tests/fixtures
export PATH=$BUILD:$PATH
CONDA_TOOLS=${CONDA_TOOLS:-$BUILD/tools}
export XDG_CACHE_HOME=$BUILD/cache
unset GITHUB_STEP_SUMMARY GITHUB_OUTPUT NO_COLOR
SKIPPED=77

fail() {
    echo "$*" >&2
    exit 1
}

# For what this machine cannot show. NO_SKIPS=1 turns it into a failure.
skip() {
    echo "$*"
    [ -z "${NO_SKIPS:-}" ] || exit 1
    exit $SKIPPED
}

# use_tool NAME: puts that folder of .make/conda-tools.sh first on the PATH.
use_tool() {
    [ -d "$CONDA_TOOLS/$1/bin" ] || skip "there is no $1 in $CONDA_TOOLS: run 'make conda-tools'"
    PATH=$CONDA_TOOLS/$1/bin:$PATH
}

# expect_exit STATUS COMMAND...: runs it, leaving its output in ./stdout and ./stderr.
expect_exit() {
    local wanted=$1 status=0
    shift
    "$@" >stdout 2>stderr || status=$?
    [ "$status" = "$wanted" ] ||
        fail "exit status $status, not $wanted, from: $* $(head -c 3000 stdout stderr)"
}

# expect_text FILE TEXT and expect_no_text FILE TEXT, where TEXT is no pattern.
expect_text() {
    grep -qF -- "$2" "$1" || fail "'$2' is not in $1: $(head -c 3000 "$1")"
}

expect_no_text() {
    [ -e "$1" ] || fail "$1 does not exist"
    ! grep -rqF -- "$2" "$1" || fail "'$2' is in $1"
}

expect_equal() {
    [ "$1" = "$2" ] || fail "got '$1', not '$2'"
}

# expect_json FILE CONDITION, in jq's language.
expect_json() {
    if ! [ -s "$1" ] || ! jq -e "$2" "$1" >/dev/null; then
        fail "not true in $1: $2 $(jq -c 'del(.. | .view?, .failed_cases?)' "$1" | head -c 3000)"
    fi
}

# eventually COMMAND...
eventually() {
    local tries
    for ((tries = 0; tries < 2400; tries++)); do
        ! "$@" || return 0
        sleep 0.05
    done
    fail "never true: $*"
}

run_one() {
    local status
    mkdir "$WORK/$number"
    (
        set -e
        cd "$WORK/$number"
        "$@"
    ) >"$WORK/log" 2>&1 </dev/null
    status=$?
    local title=${*#test_}
    case $status in
    0) echo "ok $number - ${title//_/ }" ;;
    "$SKIPPED") echo "ok $number - ${title//_/ } # SKIP $(tail -n 1 "$WORK/log")" ;;
    *)
        echo "not ok $number - ${title//_/ }"
        { echo "FAILED: ${title//_/ }" && cat "$WORK/log"; } | sed 's/^/# /' >&2
        ;;
    esac
}

# for_each FUNCTION ARGUMENT...: one more test for each argument.
CALLS=()
for_each() {
    local function=$1 argument
    shift
    for argument in "$@"; do
        CALLS+=("$function $argument")
    done
}

run_tests() {
    local number=0 call words
    WORK=$(mktemp -d)
    chmod 755 "$WORK"
    trap 'chmod -R u+rwX "$WORK"; rm -rf "$WORK"' EXIT
    mapfile -t -O "${#CALLS[@]}" CALLS < <(compgen -A function test_)
    for call in "${CALLS[@]}"; do
        [[ $call == *"${ONLY:-}"* ]] || continue
        number=$((number + 1))
        read -r -a words <<<"$call"
        run_one "${words[@]}"
    done
    if [ "$number" = 0 ]; then
        [ -n "${ONLY:-}" ] || fail "$0 has no tests"
        # Of several files only some need a match, so make passes ONLY_MATCHES and looks there.
        [ -n "${ONLY_MATCHES:-}" ] || fail "no test in $0 has '$ONLY' in its name"
    elif [ -n "${ONLY_MATCHES:-}" ]; then
        echo "$0" >>"$ONLY_MATCHES"
    fi
    echo "1..$number"
}
