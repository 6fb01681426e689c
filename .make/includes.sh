#!/bin/sh
# Usage: includes.sh FOLDER...    from the top layer down
# Fails if a folder includes one that comes before it, or if harness/ has a folder that is not named.
set -eu
status=0

for folder in harness/*/; do
    case " $* tests " in *" $(basename "$folder") "*) continue ;; esac
    echo "$folder: the Makefile does not list this folder among its layers" >&2
    status=1
done

above=tests
for layer in "$@"; do
    folder=harness/$layer
    [ -d "$folder" ] || folder=$layer
    [ -d "$folder" ] || continue
    if grep -rnE --include='*.[ch]' --exclude-dir=tests "^#include \"(harness/)?($above)/" "$folder" >&2; then
        echo "$layer may include only the folders below it in docs/architecture.md" >&2
        status=1
    fi
    above="$above|$layer"
done
exit $status
