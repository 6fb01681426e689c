#!/bin/sh
# Usage: rings.sh OBJECT...
# Fails if modules depend on each other in a ring, by an #include or by a name that one takes from
# another's object. A module is a source and the header of its name.
set -eu

included() {
    grep -rE --include='*.[ch]' --exclude-dir=tests '^#include "' harness reference |
        sed -E 's|^harness/||; s|\.[ch]:#include "| |; s|\.h".*||'
}

linked() {
    nm -A -P -g "$@" | sed -E 's|^.*/obj/||; s|^harness/||; s|\.o:||' | awk '
        $3 == "U" { user[++uses] = $1; name[uses] = $2; next }
        { home[$2] = $1 }
        END { for (i in user) if (name[i] in home) print user[i], home[name[i]] }'
}

{ included && linked "$@"; } | tsort >/dev/null || {
    echo "Move what these modules share into one below them." >&2
    exit 1
}
