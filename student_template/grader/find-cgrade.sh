# shellcheck shell=sh
# Sourced from the top of the repository. find_cgrade sets $cgrade to one that runs here, or fails.

runs_here() {
    cgrade=$1
    case $("$cgrade" --version 2>/dev/null </dev/null) in "cgrade "*) return 0 ;; esac
    return 1
}

# The package's own comes first, since an older one may not read this assignment.
find_cgrade() {
    if [ "$(uname)" = Linux ] && [ -f grader/cgrade ]; then
        # A zip download, or a commit made on Windows, loses the permission to execute.
        [ -x grader/cgrade ] || chmod +x grader/cgrade 2>/dev/null
        runs_here grader/cgrade && return
    fi
    runs_here cgrade && return
    # This may be student_template/ in cgrade's own checkout, which carries no copy.
    [ "$(uname)" = Linux ] && [ ! -f grader/cgrade ] && [ -d ../harness ] || return 1
    runs_here ../build/cgrade && return
    echo "Building cgrade, once." >&2
    MAKEFLAGS='' make -s -j2 -C .. build/cgrade >/dev/null && runs_here ../build/cgrade
}
