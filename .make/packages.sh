#!/bin/sh
# Usage: packages.sh check|install PURPOSE...
# Finds which rows of packages.txt are missing, and names or installs them.
# NO_INSTALL=1 turns install into check.
set -eu
action=$1
shift
purposes=" $* "
list=$(dirname "$0")/packages.txt
[ -z "${NO_INSTALL:-}" ] || action=check

# One run of the compiler for all the headers, since every `make` pays for this.
# shellcheck disable=SC2086 # CC and CPPFLAGS are lists of words
present_headers() {
    sed -n 's/^[a-z]* *\(<[^ ]*>\) .*/#if __has_include(\1)\n"\1"\n#endif/p' "$list" |
        ${CC:-cc} ${CPPFLAGS:-} -E -P -x c - 2>/dev/null || true
}

is_present() {
    case $1 in
    '<'*) case $headers in *"\"$1\""*) ;; *) return 1 ;; esac ;;
    dpkg:*) ! command -v dpkg-query >/dev/null ||
        dpkg-query --show --showformat '${Status}\n' "${1#dpkg:}" 2>/dev/null | grep -q 'ok installed' ;;
    *) command -v "$1" >/dev/null ;;
    esac
}

find_missing() {
    headers=$(present_headers)
    debian=
    fedora=
    while read -r purpose probe debian_name fedora_name; do
        case $purposes in *" $purpose "*) ;; *) continue ;; esac
        is_present "$probe" && continue
        case "$debian " in *" $debian_name "*) ;; *) debian="$debian $debian_name" ;; esac
        case "$fedora " in *" $fedora_name "*) ;; *) fedora="$fedora $fedora_name" ;; esac
    done <"$list"
}

name_missing() {
    cat >&2 <<MESSAGE
Some packages are missing. Install them with one of:
  Debian, Ubuntu:  sudo apt-get update && sudo apt-get install$debian
  Fedora:          sudo dnf install$fedora
MESSAGE
    exit 1
}

# Otherwise every header would be reported as missing.
for word in ${CC:-cc}; do
    case $word in cc | gcc | -*) continue ;; esac
    command -v "$word" >/dev/null && continue
    echo "The compiler '$word', which CC names, is not installed." >&2
    exit 1
done

find_missing
[ -n "$debian" ] || exit 0
sudo=
[ "$(id -u)" = 0 ] || sudo=sudo
if [ "$action" = check ] || ! command -v apt-get >/dev/null || ! command -v "${sudo:-true}" >/dev/null; then
    name_missing
fi

# Under `make -j` two of these can start together, and apt-get takes one at a time.
exec 9<"$list"
flock 9
find_missing
[ -n "$debian" ] || exit 0

echo "Installing with ${sudo:+sudo }apt-get (NO_INSTALL=1 forbids this):$debian"
echo "This can take a few minutes."
[ -z "$sudo" ] || sudo true || name_missing
# One broken third-party source must not stop the rest.
$sudo apt-get update -qq 9<&- || true
# shellcheck disable=SC2086 # $debian is a list of words
$sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
    -o DPkg::Lock::Timeout=300 $debian 9<&- >/dev/null || true
find_missing
[ -z "$debian" ] || name_missing
