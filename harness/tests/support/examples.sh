# shellcheck shell=bash
# For tests of testcases/programs. An example is named like right/globals.
. harness/tests/support/e2e.sh

PROGRAMS=$ROOT/testcases/programs

# The examples that `make test` grades. The slow tests grade the rest.
QUICK_RIGHT=(right/{globals,statics,fgets-and-strtok,closes-streams,freopen,read-and-write}
    right/atexit)
QUICK_WRONG=(wrong/{merged-tile-slides-on,stops-at-target,misspelt-prompt,untouched-skeleton}
    wrong/{rare-directions-too-short,rare-leak,rare-division-by-zero}
    wrong/missing-semicolon)

# examples FOLDER: the names of all in it.
examples() {
    local file
    for file in "$PROGRAMS/$1"/*.c; do
        echo "$1/$(basename "$file" .c)"
    done
}

# other_examples FOLDER: those in it that `make test` leaves out.
other_examples() {
    examples "$1" | grep -vxFf <(printf '%s\n' "${QUICK_RIGHT[@]}" "${QUICK_WRONG[@]}")
}

# declared EXAMPLE KEY: the value in its opening comment, if it has one.
declared() {
    sed -n "1,/^ \*\//s/^ \* $2: //p" "$PROGRAMS/$1.c"
}

# A diagnosis that the header does not give is a wrong diagnosis.
gets_its_declared_verdict() {
    local status kind line reading least most exit_status=1
    status=$(declared "$1" status)
    kind=$(declared "$1" finding)
    line=$(declared "$1" line)
    reading=$(declared "$1" reading)
    read -r least _ most <<<"$(declared "$1" marks)"
    [ "$status" != passed ] || exit_status=0

    expect_exit $exit_status cgrade check "$PROGRAMS/$1.c" --format json
    expect_json stdout ".status == \"$status\" and .score >= $least and .score <= $most"
    expect_equal "$(jq -r '[.findings[].diagnosis // empty] | join(" ")' stdout)" \
        "$(declared "$1" diagnosis)"
    if [ "$status" = passed ]; then
        local free='["note"]'
        [ -z "$(declared "$1" functions)" ] || free='["note", "function"]'
        expect_json stdout ".reading == \"$reading\" and [.findings[].kind] - $free == []"
        # A batch that went wrong would be put right by forks, and so go unseen.
        expect_json stdout '.cases.batched == .cases.total'
    else
        expect_json stdout "any(.findings[]; .kind == \"$kind\" and .line == ${line:-.line})"
    fi
}

# Writes ./small, an assignment of two cases: a short one on which the readings differ, and one
# with 20 moves.
make_small_assignment() {
    mkdir small
    printf '[assignment]\nsource = 2048.c\n' >small/assignment.ini
    printf '2 2 4 0\n4 2 2 0\n0 0 0 0\n0 0 8 8\nL\n5\n' >small/short.in
    printf '0 2 4 0\n2 0 0 2\n4 0 0 4\n0 2 4 0\nULULULULULULULULULUL\n8\n' >small/long.in
    local reading input
    reading=$(declared "$1" reading)
    for input in small/*.in; do
        reference --reading "${reading:-stated}" <"$input" >"${input%.in}.out"
    done
}

gets_the_same_verdict_when_isolated() {
    local verdict='[.status, .score, ([.findings[].kind] - ["note"] | unique)]'
    make_small_assignment "$1"
    cgrade check "$PROGRAMS/$1.c" --assignment small --format json >fast.json || true
    cgrade check "$PROGRAMS/$1.c" --assignment small --format json --isolate >isolated.json || true
    expect_json isolated.json ".status == \"$(declared "$1" status)\""
    expect_equal "$(jq -c "$verdict" fast.json)" "$(jq -c "$verdict" isolated.json)"
}
