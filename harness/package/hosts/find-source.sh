#!/bin/sh
# Usage: find-source.sh FOLDER NAME
# Prints the path of the student's file below FOLDER, or nothing. It never follows a link.
set -eu
cd "$1"
# So that the name's own characters mean nothing in a pattern.
name=$(printf '%s' "$2" | sed 's/[][*?\\]/\\&/g')
stem=${name%.*}

# The nearest to the top comes first. At one depth, the last in order is the latest copy.
candidates() {
    find . \( -name __MACOSX -o -name '.?*' \) -prune -o -type f ! -path '*
*' \( "$@" \) -printf '%d\t%P\n' | sort -k1,1n -k2Vr | cut -f2-
}

take_best() {
    best=$(candidates "$@" | head -n 1)
    [ -z "$best" ] || exec printf '%s\n' "$best"
}

take_only() {
    [ "$(candidates "$@" | wc -l)" != 1 ] || take_best "$@"
}

take_best -name "$name"
take_best -iname "$name"
take_best -iname "$name.txt" -o -iname "$name.c" -o -iname "${stem}[-_ (]*.c"
take_best -iname "*$stem*.c" -o -iname "*$stem*.c.txt"
take_only -iname '*.c' -o -iname '*.c.txt'
take_only -iname "$stem" -o -iname "$stem.*" ! -name '*.in' ! -name '*.out'
