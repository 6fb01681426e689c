#!/bin/sh
# Says what works on this computer, and how to mend what does not.
cd "$(dirname "$0")/.." || exit 3
# shellcheck source=student_template/grader/find-cgrade.sh
. grader/find-cgrade.sh

[ ! -d grader/assignment ] || set -- --assignment grader/assignment
find_cgrade && exec "$cgrade" doctor "$@"
echo "The full check cannot run on this computer ($(uname -sm)), so 'make test' runs the basic one."
echo "TESTING.md says how to get the full check."
exit 3
