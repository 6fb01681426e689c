#!/bin/sh
# Usage: student-build.sh BUILD MACHINE OTHER_MACHINE SYSROOT    with CC, CFLAGS, LDFLAGS, LIBS, JOBS
# Fills BUILD/student with the cgrade that packages carry: a folder for each machine, with the
# program, its shared libraries and their loader; a script that picks one; and the licences.
# It never fails the build. The file `lacking` or `lacking-cross` says what could not be made.
# shellcheck disable=SC2086,SC2016 # the variables are lists of words; $ORIGIN is the loader's
set -eu
build=$1 machine=$2 other=$3 sysroot=$4
out=$build/student

# copy_needs FILE DIR COMPILER: the libraries that it loads, and theirs.
copy_needs() {
    for needed in $(LC_ALL=C readelf --dynamic "$1" | sed -n 's/.*(NEEDED).*\[\(.*\)\]/\1/p'); do
        [ ! -f "$2/$needed" ] || continue
        cp "$($3 -print-file-name="$needed")" "$2"
        copy_needs "$2/$needed" "$2" "$3"
    done
}

# assemble DIR BUILD COMPILER. An RPATH, unlike a RUNPATH, holds for the libraries' libraries too.
assemble() {
    mkdir "$1"
    $3 -s -o "$1/cgrade" "$2/obj/harness/cli/main_student.o" "$2/libstudent.a" \
        -Wl,--as-needed,--disable-new-dtags,-rpath,'$ORIGIN' $LIBS
    copy_needs "$1/cgrade" "$1" "$3"
    # Git's usual patterns for C would leave the libraries out of a students' repository.
    echo '!*' >"$1/.gitignore"
    for module in UTF-16 CP1252; do
        cp "$($3 -print-file-name=gconv/$module.so)" "$1"
    done
    printf 'module %s// INTERNAL %s\n' UTF-16LE UTF-16 UTF-16BE UTF-16 CP1252 CP1252 >"$1/gconv-modules"
}

for_this_machine() {
    case "$CC $CFLAGS $LDFLAGS" in
    *-fsanitize* | *--coverage* | *-fprofile*) echo "it was built with sanitizers or profiling" && exit 1 ;;
    esac
    assemble "$out/$machine" "$build" "$CC $CFLAGS $LDFLAGS"
    cp harness/package/cgrade.sh "$out/cgrade"
    chmod +x "$out/cgrade"
    "$out/cgrade" --version >/dev/null

    # Both machines have the same libraries, so one set of notices serves.
    mkdir "$out/licences"
    for library in "$out/$machine"/lib*; do
        file=$(realpath "$($CC -print-file-name="${library##*/}")")
        dpkg-query --search "*${file#/usr}" ||
            { echo "$file is not Debian's or Ubuntu's, so its licence is unknown" >&2 && exit 1; }
    done >"$out/owners"
    packages=$(sed 's/:.*//' "$out/owners" | sort -u)
    rm "$out/owners"
    for package in $packages; do
        cp "/usr/share/doc/$package/copyright" "$out/licences/$package.txt"
    done
    for licence in LGPL-2.1 LGPL-3 GPL-3; do
        cp "/usr/share/common-licenses/$licence" "$out/licences/$licence.txt"
    done
    dpkg-query --show --showformat '${Package} ${Version}\n' $packages | sort -u >"$out/licences/$machine.txt"
    cat >"$out/licences/README.txt" <<NOTICE
The shared libraries beside each cgrade are unmodified files of $(sed -n 's/^PRETTY_NAME="\(.*\)"/\1/p' /etc/os-release).
x86_64.txt and aarch64.txt list their packages, and the notice of each is in this folder.
On that system, \`apt-get source NAME=VERSION\` fetches a package's source.

The GNU C Library (libc6) and libseccomp are covered by the GNU Lesser General Public License,
version 2.1, which is in LGPL-2.1.txt. libdw and libelf are used under version 3, which is in
LGPL-3.txt and GPL-3.txt. To use a version of your own, put it in the place of the library's file.
NOTICE
}

for_the_other_machine() {
    tools=$other-linux-gnu
    # -B puts these libraries before the cross compiler's own copy of libc.
    cross="$tools-gcc --sysroot=$sysroot -B$sysroot/usr/lib/$tools"
    # Valgrind's and Check's headers are the same on every machine.
    MAKEFLAGS='' make -s -j"$JOBS" -o build-packages student-objects BUILD="$build/$other" \
        CC="$cross" PLAIN_CC="$cross -idirafter /usr/include" CPPFLAGS='-idirafter /usr/include' \
        LD="$tools-ld" AR="$tools-ar" >/dev/null
    assemble "$out/$other" "$build/$other" "$cross"
    awk 'NR == FNR { used[$1]; next } $1 in used' "$out/licences/$machine.txt" "$sysroot/packages" \
        >"$out/licences/$other.txt"
}

# attempt FUNCTION: sets $problem to what it said, if it fails. `set -e` would be off in a condition.
attempt() {
    set +e
    said=$(set -e && "$1" 2>&1)
    status=$?
    set -e
    problem=
    [ $status != 0 ] || return 0
    problem=$(echo "${said:-$1 failed}" | head -n 3 | cut -c 1-200 | paste -s -d ' ')
    : >"$build/student.failed"
}

rm -rf "$out" "$build/student.failed"
mkdir -p "$out"
attempt for_this_machine
if [ -n "$problem" ]; then
    rm -rf "${out:?}"/*
    printf '%s' "$problem. Mend that, or build on Debian or Ubuntu, and run \`make\` again" >"$out/lacking"
else
    [ ! -f "$sysroot/packages" ] || attempt for_the_other_machine
    case $other in
    aarch64) who="arm64, such as students' Apple silicon," ;;
    *) who="x86-64, such as most students' PCs and the grading services," ;;
    esac
    if [ -n "$problem" ] || [ ! -d "$out/$other" ]; then
        rm -rf "${out:?}/$other"
        printf '%s' "Computers with $who cannot run this package's full check: they get no score," \
            " explanations or memory checks. To add them, run \`make cross\` where cgrade was built," \
            " or use the .deb or the container, and make the package again." \
            "${problem:+ The last try said: $problem}" >"$out/lacking-cross"
    fi
fi

# cgrade is linked anew only if something changed.
sum=$(find "$out" -type f | sort | xargs cksum)
[ -f "$build/student.failed" ] && [ "$sum" = "$(cat "$build/student.sum" 2>/dev/null)" ] ||
    echo "$sum" >"$build/student.sum"
