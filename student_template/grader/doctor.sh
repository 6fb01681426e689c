#!/bin/sh
# Says what works on this computer, and how to mend what does not.
cd "$(dirname "$0")/.." || exit 3
# shellcheck source=student_template/grader/common.sh
. grader/common.sh

said=$(sh grader/full.sh doctor 2>&1 </dev/null)
status=$?
printf '%s\n' "$said" | hide_work
case $status in
0) echo "'make test' runs the full check here." ;;
"$UNAVAILABLE") give_up 3 "'make test' can run only the basic check here ($(uname -sm)). 'make setup' says how to get the full one." ;;
*) give_up $status "Run 'make setup', which installs the tools. If that does not mend it, show this to your instructor." ;;
esac
