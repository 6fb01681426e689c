#!/bin/sh
# Usage: conda-tools.sh DIR
# Installs from conda-forge, each in a folder of DIR, the tools that the tests want and Debian lacks,
# or has in other versions.
set -eu
dir=$1

if ! command -v micromamba >/dev/null; then
    echo "micromamba is missing, and the other compilers come through it. Install it from the Mamba project." >&2
    exit 1
fi

create() {
    prefix=$dir/$1
    shift
    [ -d "$prefix/bin" ] ||
        micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "$@" >/dev/null
}

create actionlint actionlint
create geckodriver geckodriver
create gcc-current 'gcc>=15'
create clang-current 'clang>=20' compiler-rt
create gcc-oldest gcc=11
