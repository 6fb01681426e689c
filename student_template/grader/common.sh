# shellcheck shell=sh disable=SC2034
# Sourced by the other scripts, from the top of the repository.
# shellcheck source=student_template/grader/settings.sh
. grader/settings.sh
# How full.sh says that the full check cannot run. Docker and Podman end so when they fail, too.
UNAVAILABLE=125

give_up() {
    printf '%s\n' "$2" >&2
    exit "$1"
}

top=$PWD

# For a sheet: goes into the folder of $PART, which is laid out as the top is for one program.
enter_part() {
    [ -n "$parts" ] || return 0
    case " $parts " in *" ${PART:=} "*) ;; *) give_up 2 "There is no part '$PART'. The parts are: $parts." ;; esac
    cd "./$PART" || exit 2
    # shellcheck source=student_template/grader/settings.sh
    . grader/settings.sh
}

# Makes the folder $work, which goes when the script ends.
make_work_folder() {
    work=$(mktemp -d "${TMPDIR:-/tmp}/starter.XXXXXX") || exit 3
    trap 'rm -rf "$work"' EXIT
    trap 'exit 130' HUP INT TERM
}

# Copies a tool's words, without the temporary folders of these scripts and of cgrade.
hide_work() {
    LC_ALL=C sed -E "s,[^ ('\"]*/(starter\.[[:alnum:]]+|cgrade-[[:alnum:]]{6}(/[[:alnum:]]{6})+)/,,g"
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

# Prints the argv[0] that the full check gives the program.
program_name() {
    echo "./$(own_files | LC_ALL=C sort | sed -n 's/\.c$//p' | head -n 1)"
}

# copy_case FILE NAME: copies an input to NAME.in, with the arguments and files that go with it.
copy_case() {
    rm -rf -- "$2.in" "$2.args" "$2.files"
    [ "$1" = - ] || [ -r "$1" ] || give_up 2 "There is no file '$1'."
    cat -- "$1" >"$2.in" || exit 2
    case $1 in *.in) ;; *) return ;; esac
    for part in args files; do
        [ ! -e "${1%in}$part" ] || cp -R -- "${1%in}$part" "$2.$part"
    done
}

need_compiler() {
    echo '#include <stdio.h>' | ${CC:-cc} -E -x c - >/dev/null 2>&1 ||
        give_up 3 "There is no working C compiler. Run 'make setup'."
}

# Sets $sanitizers to the flags that work here, or to nothing. clang's `undefined` would also stop
# at things that the full check allows.
choose_sanitizers() {
    sanitizers='-fsanitize=address,bounds,signed-integer-overflow,integer-divide-by-zero,shift -fno-sanitize-recover=all'
    # Some Linux kernels put a PIE where ASan keeps its shadow. Apple's linker has no such flag.
    [ "$(uname)" != Linux ] || sanitizers="$sanitizers -fno-pie -no-pie"
    echo 'int main(void) { return 0; }' >"$work/empty.c"
    # shellcheck disable=SC2086,SC3045 # a list of words; dash, bash and ksh all have ulimit -t
    (${CC:-cc} $sanitizers -o "$work/empty" "$work/empty.c" && ulimit -t 3 &&
        ASAN_OPTIONS=detect_leaks=0 "$work/empty"; exit $?) >/dev/null 2>&1 </dev/null || sanitizers=
}
