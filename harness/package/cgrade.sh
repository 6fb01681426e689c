#!/bin/sh
# Starts the cgrade for this kind of machine, with the libraries that lie beside it, so that it
# needs none of this system's.
here=$(dirname "$(readlink -f "$0")")/$(uname -m)
for loader in "$here"/ld-linux*; do :; done
if [ "$(uname)" != Linux ] || [ ! -f "$loader" ]; then
    echo "This package has no cgrade for $(uname -sm)." >&2
    exit 3
fi
# A zip download, or a commit made on Windows, loses the permission to execute.
[ -x "$loader" ] || chmod +x "$loader"
GCONV_PATH=$here exec "$loader" --argv0 "$0" "$here/cgrade" "$@"
