#!/bin/sh
# Usage: deb.sh STAGE VERSION OUT
# Makes the Debian package OUT from the installation in the folder STAGE.
set -eu
stage=$(realpath "$1")
version=$2
out=$3
umask 022

gzip -9n "$stage/usr/share/man/man1/cgrade.1"
strip "$stage/usr/bin/cgrade"

# dpkg-shlibdeps works only in what looks like a source package.
mkdir "$stage/debian" "$stage/DEBIAN"
: >"$stage/debian/control"
libraries=$(cd "$stage" && dpkg-shlibdeps --warnings=0 -O "$stage/usr/bin/cgrade")
rm -r "$stage/debian"

cat >"$stage/DEBIAN/control" <<CONTROL
Package: cgrade
Version: $version
Architecture: $(dpkg --print-architecture)
Maintainer: ${MAINTAINER:-Local build <root@localhost>}
Installed-Size: $(du -sk "$stage/usr" | cut -f1)
Depends: ${libraries#shlibs:Depends=}, gcc, libc6-dev, binutils, valgrind, libc6-dbg, check
Recommends: git
Section: education
Priority: optional
Description: autograder for first-year C
 It compiles a student's program, runs it on an assignment's cases under
 Valgrind and the sanitizers, and explains what is wrong in plain words.
CONTROL
chmod -R go=rX "$stage"
dpkg-deb --root-owner-group --build "$stage" "$out" >/dev/null
