#!/bin/sh
# Usage: packages.sh check|install PURPOSE...
# Finds which rows of packages.txt are missing, and names or installs them.
# NO_INSTALL=1 turns install into check.
set -eu
action=$1
shift
[ -z "${NO_INSTALL:-}" ] || action=check

is_present() {
    case $1 in
    '<'*) echo "#include $1" | ${CC:-cc} -E -x c - >/dev/null 2>&1 ;;
    dpkg:*) ! command -v dpkg >/dev/null || dpkg -s "${1#dpkg:}" 2>/dev/null | grep -q 'ok installed' ;;
    *) command -v "$1" >/dev/null ;;
    esac
}

debian=
fedora=
while read -r purpose probe debian_name fedora_name; do
    case " $* " in *" $purpose "*) ;; *) continue ;; esac
    is_present "$probe" && continue
    case "$debian " in *" $debian_name "*) ;; *) debian="$debian $debian_name" ;; esac
    case "$fedora " in *" $fedora_name "*) ;; *) fedora="$fedora $fedora_name" ;; esac
done <"$(dirname "$0")/packages.txt"
[ -n "$debian" ] || exit 0

sudo=
[ "$(id -u)" = 0 ] || sudo=sudo
if [ "$action" = check ] || ! command -v apt-get >/dev/null || ! command -v "${sudo:-true}" >/dev/null; then
    cat >&2 <<MESSAGE
Some packages are missing. Install them with one of:
  Debian, Ubuntu:  sudo apt-get install$debian
  Fedora:          sudo dnf install$fedora
MESSAGE
    exit 1
fi

echo "Installing with ${sudo:+sudo }apt-get (NO_INSTALL=1 forbids this):$debian"
$sudo apt-get update -qq
# shellcheck disable=SC2086 # $debian is a list of words
$sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $debian
