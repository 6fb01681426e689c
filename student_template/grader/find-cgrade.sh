# shellcheck shell=sh
# Sourced from the top of the repository. find_cgrade sets $cgrade to one that runs here, or fails.

runs_here() {
    cgrade=$1
    case $("$cgrade" --version 2>/dev/null </dev/null) in "cgrade "*) return 0 ;; esac
    return 1
}

find_cgrade() {
    runs_here cgrade && return
    [ "$(uname)" = Linux ] || return 1
    if [ -f grader/cgrade ]; then
        # A zip download, or a commit made on Windows, loses the permission to execute.
        [ -x grader/cgrade ] || chmod +x grader/cgrade 2>/dev/null
        runs_here grader/cgrade
    elif [ -d ../harness ]; then
        # This is student_template/ in cgrade's own checkout, which carries no copy.
        runs_here ../build/cgrade && return
        echo "Building cgrade, once." >&2
        MAKEFLAGS='' make -s -j2 -C .. build/cgrade >/dev/null && runs_here ../build/cgrade
    else
        return 1
    fi
}
