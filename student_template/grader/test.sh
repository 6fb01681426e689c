#!/bin/sh
# Usage: test.sh [OPTION...], where the options are those of `cgrade check`.
# Runs the full check where it can run, and the basic one elsewhere.
cd "$(dirname "$0")/.." || exit 3
# shellcheck source=student_template/grader/common.sh
. grader/common.sh

sh grader/full.sh check "$@"
status=$?
[ $status = $UNAVAILABLE ] || exit $status
echo "The full check cannot run on this computer ($(uname -sm)). 'make setup' says how to get it." >&2
exec sh grader/basic-test.sh "$@"
