#!/bin/sh
# Usage: install-tools.sh [PACKAGE...]
# Installs what the full check needs, and those packages, on Debian, Ubuntu, Fedora and their kin.
set -eu
# shellcheck source=student_template/grader/settings.sh
. "$(dirname "$0")/settings.sh"

sudo=
[ "$(id -u)" = 0 ] || sudo=sudo
set -- gcc make binutils valgrind "$@"
if command -v apt-get >/dev/null; then
    set -- "$@" libc6-dev libc6-dbg check
    [ -z "$check_tests" ] || set -- "$@" pkg-config
    case $checker in python3\ *) set -- "$@" python3 ;; esac
    case $compiler in
    clang) set -- "$@" clang ;;
    clang-* | gcc-*) set -- "$@" "$compiler" ;;
    esac
    # One broken third-party source must not stop the rest.
    $sudo apt-get update -qq || true
    # Before gcc 12 an unset variable cannot be filled, which changes marks. Ubuntu 22.04 has gcc 11,
    # and cgrade takes gcc-12 in its place.
    if [ "$compiler" = gcc ] && apt-cache depends gcc | grep -Eq 'Depends: gcc-([0-9]|1[01])$' &&
        [ -n "$(apt-cache search --names-only '^gcc-12$')" ]; then
        set -- "$@" gcc-12
    fi
    echo "Installing with ${sudo:+sudo }apt-get: $*"
    # clang's sanitizers come only as a recommendation.
    case $compiler in clang*) ;; *) set -- --no-install-recommends "$@" ;; esac
    $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq -o DPkg::Lock::Timeout=300 "$@"
elif command -v dnf >/dev/null; then
    set -- "$@" glibc-devel libasan libubsan check-devel pkgconf-pkg-config
    case $checker in python3\ *) set -- "$@" python3 ;; esac
    case $compiler in clang*) set -- "$@" clang compiler-rt ;; esac
    echo "Installing with ${sudo:+sudo }dnf: $*"
    $sudo dnf install -y "$@"
else
    echo "Install these with your system's package manager: $* and, if you can, check." >&2
    exit 1
fi
