# shellcheck shell=sh
# Sourced by the other scripts, from the top of the repository.
# shellcheck source=student_template/grader/settings.sh
. grader/settings.sh

give_up() {
    echo "$2" >&2
    exit "$1"
}

# Makes the folder $work, which goes when the script ends.
make_work_folder() {
    work=$(mktemp -d "${TMPDIR:-/tmp}/starter.XXXXXX") || exit 3
    trap 'rm -rf "$work"' EXIT
    trap 'exit 130' HUP INT TERM
}

# Prints the names of the student's own files, one a line.
own_files() {
    for file in $sources; do
        case " $provided " in *" $file "*) continue ;; esac
        # A pattern that matches nothing stays as it is.
        case $file in *[*?[]*) [ -f "$file" ] || continue ;; esac
        printf '%s\n' "$file"
    done | awk '!seen[$0]++'
}
