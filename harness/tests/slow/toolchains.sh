#!/usr/bin/env bash
# The examples get their marks from other compilers than the system's.
. harness/tests/support/examples.sh

# One for each thing that a compiler can change. FULL=1 grades them all.
names=(right/{globals,old-style} wrong/{missing-semicolon,reads-past-row,rare-leak}
    wrong/{signed-overflow,uninitialised-flag})
[ -z "${FULL:-}" ] || mapfile -t names < <(examples right && examples wrong)

# with TOOL EXAMPLE
with() {
    [ "$1" = clang-system ] || use_tool "$1"
    mkdir lab
    printf '[assignment]\nexercise = 2048\ncompiler = %s\n' "$(command -v "${1%-*}")" >lab/assignment.ini
    # shellcheck disable=SC2317 # the next line calls it
    cgrade() { command cgrade "$@" --assignment lab; }
    gets_its_declared_verdict "$2"
}

# Debian 12's clang, 14, is the oldest that we support.
for tool in gcc-current clang-current gcc-oldest clang-system; do
    for_each "with $tool" "${names[@]}"
done
run_tests
