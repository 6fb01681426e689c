# shellcheck shell=bash
# For tests of exercises other than the built-in one. Source it after e2e.sh.

OWN=$FIXTURES/own_exercise

# lab_with LINE...: makes ./lab from the fixture's inputs, with these lines under [assignment].
lab_with() {
    mkdir -p lab
    cp -r "$OWN/cases" lab
    printf '%s\n' '[assignment]' 'source = main.c' "$@" >lab/assignment.ini
}

# lab_of PROGRAM: the expected outputs are what it prints when run without cgrade.
lab_of() {
    local input
    lab_with 'compare = exact'
    gcc -o program "$1" -lm
    for input in lab/cases/*.in; do
        ./program <"$input" >"${input%.in}.out"
    done
}

# expect_same_both_ways STATUS PROGRAM: checks it against ./lab, leaving ./fast.json.
expect_same_both_ways() {
    local marks='[.status, .score, .groups, (.cases | del(.batched)), ([.findings[].kind] - ["note"] | unique)]'
    expect_exit "$1" cgrade check "$2" --assignment lab --format json
    mv stdout fast.json
    expect_exit "$1" cgrade check "$2" --assignment lab --format json --isolate
    expect_equal "$(jq -c "$marks" fast.json)" "$(jq -c "$marks" stdout)"
}
