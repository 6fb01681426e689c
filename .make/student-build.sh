#!/bin/sh
# Usage: student-build.sh OUT OBJECT...    with CC, CFLAGS, LDFLAGS and LIBS set
# Fills the folder OUT with the students' static cgrade and what its libraries' licences ask for.
# Where that cannot be made, OUT holds only the file `lacking`, which says why.
# shellcheck disable=SC2086 # the variables are lists of words
set -eu
out=$1
shift

lacking() {
    rm -rf "${out:?}"/*
    printf '%s' "$1" >"$out/lacking"
    exit 0
}

rm -rf "$out"
mkdir -p "$out/licences"
case "$CC $CFLAGS $LDFLAGS" in
*-fsanitize* | *--coverage* | *-fprofile*) lacking "it was built with sanitizers or profiling" ;;
esac
echo 'int main(void) { return 0; }' >"$out/empty.c"
$CC -static -o "$out/cgrade" "$out/empty.c" $LIBS 2>/dev/null ||
    lacking "it was built without the static libraries for $LIBS"
rm "$out/empty.c"
for object in "$@"; do
    [ -s "$object" ] || lacking "it was built without what $(basename "$object") is made from"
done

# The program is linked from the very object that is shipped for relinking it.
$CC $CFLAGS -r -nostdlib -o "$out/licences/cgrade.o" "$@"
# Static libraries show their inner names, which could clash with ours.
objcopy --strip-debug --wildcard --keep-global-symbol=main --keep-global-symbol='icudt*_dat' \
    "$out/licences/cgrade.o"
# ICU refers to dlopen, for plug-ins that it is never asked to load; the linker would warn of it.
$CC -static -s -Wl,--gc-sections,--fatal-warnings,-Map="$out/map" -o "$out/cgrade" \
    -Wl,--wrap=dlopen,--defsym=__wrap_dlopen=abort \
    "$out/licences/cgrade.o" $LIBS
gzip -n "$out/licences/cgrade.o"

# The link map says which archives went in. libgcc asks for no notice.
archives=$(sed -n 's/^\(\/[^ (]*\.a\)(.*/\1/p' "$out/map" | grep -v /libgcc | sort -u | xargs realpath)
rm "$out/map"
owners=$(dpkg-query --search $archives 2>/dev/null) ||
    lacking "it was built with libraries that are not Debian's or Ubuntu's, so their licences are unknown"
packages=$(echo "$owners" | sed 's/:.*//' | sort -u)
for package in $packages; do
    cp "/usr/share/doc/$package/copyright" "$out/licences/$package.txt" 2>/dev/null ||
        lacking "it was built without the licence notice of $package"
done
for licence in LGPL-2.1 LGPL-3 GPL-3; do
    cp "/usr/share/common-licenses/$licence" "$out/licences/$licence.txt" 2>/dev/null ||
        lacking "it was built without /usr/share/common-licenses/$licence"
done

cat >"$out/licences/README.txt" <<NOTICE
The program cgrade, in the folder above, is statically linked with unmodified builds of the
libraries below. The notice of each is in this folder, under its package's name.

$(dpkg-query --show --showformat '    ${Package;-16}source package: ${source:Package} ${source:Version}\n' $packages | sort -u)

They come from $(sed -n 's/^PRETTY_NAME="\(.*\)"/\1/p' /etc/os-release), $(dpkg --print-architecture).
There, \`apt-get source NAME=VERSION\` fetches the source of each.

The GNU C Library (libc6-dev) and libseccomp are covered by the GNU Lesser General Public
License, version 2.1, which is in LGPL-2.1.txt. libdw and libelf are used under version 3, which
is in LGPL-3.txt and GPL-3.txt. cgrade.o.gz holds the rest of the program, so that you can link it
with versions of your own:

    gunzip --keep cgrade.o.gz
    gcc -static -o cgrade cgrade.o $LIBS
NOTICE
