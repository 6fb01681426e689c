#!/bin/sh
# Usage: sysroot.sh MACHINE DIR PACKAGE...
# Unpacks in DIR the packages of another kind of machine, with all that they need. They come from
# this system's apt sources, through lists of our own, so nothing that is installed here changes.
set -eu
case $1 in aarch64) architecture=arm64 ;; x86_64) architecture=amd64 ;; esac
dir=$(realpath -m "$2")
shift 2
[ ! -f "$dir/packages" ] || exit 0

get() {
    apt-get -qq -o APT::Architecture="$architecture" -o APT::Architectures="$architecture" \
        -o Dir::State::Lists="$dir/apt/lists" -o Dir::State::status=/dev/null \
        -o Dir::Cache="$dir/apt" -o Debug::NoLocking=1 -o APT::Sandbox::User="$(id -un)" "$@"
}

echo "Downloading the $architecture packages into $dir."
rm -rf "$dir"
mkdir -p "$dir/apt/lists/partial" "$dir/apt/archives/partial"
# One broken third-party source must not stop the rest.
get update || true
get install --yes --download-only --no-install-recommends "$@" || {
    echo "apt's sources gave no $architecture packages. Debian's have them, so the container is another way." >&2
    exit 1
}

for folder in bin sbin lib lib64; do
    mkdir -p "$dir/usr/$folder"
    ln -s usr/$folder "$dir"
done
for deb in "$dir"/apt/archives/*.deb; do
    dpkg-deb --fsys-tarfile "$deb" | tar --extract --keep-directory-symlink --directory "$dir"
    # shellcheck disable=SC2016 # these are dpkg's variables
    dpkg-deb --show --showformat '${Package} ${Version}\n' "$deb"
done >"$dir/unpacked"
find "$dir" -name '*.so' -lname '/*' | while read -r link; do
    ln -sfr "$dir$(readlink "$link")" "$link"
done
rm -r "$dir/apt"
mv "$dir/unpacked" "$dir/packages"
