#!/bin/sh
# Usage: steps.sh [OPTION...], where the options are those of `cgrade check`.
# Writes the page that plays a case step by step, and opens it.
cd "$(dirname "$0")/.." || exit 3
# shellcheck source=student_template/grader/common.sh
. grader/common.sh
PAGE=steps.html

# Some of these wait until the browser is closed, so only one that fails at once has failed.
open_page() {
    if [ -n "${BROWSER:-}" ]; then
        set -- "$BROWSER"
    elif [ "$(uname)" = Darwin ]; then
        set -- open
    elif [ -n "${WSL_DISTRO_NAME:-}" ]; then
        # It ends with 1 even when it has opened the file.
        command -v explorer.exe >/dev/null && { explorer.exe $PAGE || :; }
        return
    elif [ -n "${DISPLAY:-}${WAYLAND_DISPLAY:-}" ]; then
        set -- xdg-open
    else
        return 1
    fi
    "$1" "$PWD/$PAGE" >/dev/null 2>&1 </dev/null &
    sleep 1
    kill -0 $! 2>/dev/null || wait $!
}

sh grader/full.sh check --format html --output $PAGE "$@"
status=$?
[ $status != $UNAVAILABLE ] || give_up 3 "Only the full check can record the steps, and it cannot run on this computer ($(uname -sm)).
'make setup' says how to get it. Until then, 'make debug' steps through a case in a debugger."
# Without Valgrind the check is incomplete, and the page is whole.
case $status in 0 | 1 | 3) [ -f $PAGE ] || exit $status ;; *) exit $status ;; esac
echo
if open_page; then
    echo "The steps are opening in your browser: $PWD/$PAGE"
else
    echo "No browser could be opened from here. Open this file in one: $PWD/$PAGE"
fi
