#!/bin/sh
# Usage: full.sh [--here] check|doctor [OPTION...]
# Runs cgrade on this computer or else, without --here, in a container.
cd "$(dirname "$0")/.." || exit 3
# shellcheck source=student_template/grader/common.sh
. grader/common.sh
# shellcheck source=student_template/grader/find-cgrade.sh
. grader/find-cgrade.sh
# shellcheck source=student_template/grader/container.sh
. grader/container.sh

only_here=
[ "$1" != --here ] || { only_here=yes && shift; }
if find_cgrade; then
    command=$1
    shift
    [ ! -d grader/assignment ] || set -- --assignment grader/assignment "$@"
    export CGRADE_STARTER=1
    exec "$cgrade" "$command" "$@"
fi
[ -z "$only_here" ] || give_up $UNAVAILABLE "This folder has no cgrade for $(uname -sm). Tell your instructor."
# Only a package carries a cgrade that a container could run.
[ -d grader/assignment ] && find_engine && find_image || exit $UNAVAILABLE
run_in_container "$@"
