#!/bin/sh
# Usage: test.sh [OPTION...], where the options are those of `cgrade check`.
# Runs the full check where it can run, and the basic one elsewhere.
cd "$(dirname "$0")/.." || exit 3
# shellcheck source=student_template/grader/find-cgrade.sh
. grader/find-cgrade.sh

if find_cgrade; then
    [ ! -d grader/assignment ] || set -- --assignment grader/assignment "$@"
    export CGRADE_STARTER=1
    exec "$cgrade" check "$@"
fi

echo "The full check cannot run on this computer ($(uname -sm))." >&2
# CI asks for a format, and must not show the basic check's pass as the full one's.
if [ $# -gt 0 ]; then
    echo "The basic check has no '$1'. Run plain 'make test', or see TESTING.md." >&2
    exit 3
fi
exec sh grader/basic-test.sh
