#!/usr/bin/env bash
# `make bench-feedback PROGRAMS=DIR`: where the leads point, for wrong programs whose repairs are known.
# Each assignment in DIR has wrong/NAME.c and mended/NAME.c. With RECORDS=DIR, the records are kept there.
set -euo pipefail
export LC_ALL=C
PATH=${BUILD:-$PWD/build}:$PATH
[ -d "${1:-}" ] || { echo "give the folder of assignments as PROGRAMS=DIR" >&2 && exit 2; }
WORK=$(mktemp -d)
trap 'rm -rf "$WORK"' EXIT
RECORDS=${RECORDS:-$WORK}
mkdir -p "$RECORDS"

# is_mended WRONG MENDED LINE. What was only added counts for the lines on either side of it.
is_mended() {
    { diff -abB --strip-trailing-cr "$1" "$2" || true; } | awk -F '[acd]' -v line="$3" '
        /^[0-9]/ { count = split($1, ends, ","); found += line >= ends[1] && line <= ends[count] + /a/ }
        END { exit !found }'
}

# lead_of ASSIGNMENT WRONG: prints how the lead stands, and where it points.
lead_of() {
    local mended=$1/mended/${2##*/} record=$RECORDS/${1##*/}-${2##*/}.json kind line status=0
    [ -f "$mended" ] || { echo "$2 has no $mended" >&2 && exit 2; }
    cgrade check "$2" --assignment "$1" --format json >"$record" || status=$?
    [ $status -le 1 ] || exit $status
    read -r kind line < <(jq -r 'if .status == "passed" then "passes 0" else .findings[0] |
        "\(if .proved then "proved" else "unproved" end) \(.line // 0)" end' "$record")
    if [ "$line" = 0 ]; then
        echo "$kind no-line"
    elif is_mended "$2" "$mended" "$line"; then
        echo "$kind on-a-mended-line"
    else
        echo "$kind elsewhere"
    fi
}

find "$1" -name assignment.ini | sort | while read -r settings; do
    for wrong in "${settings%/*}"/wrong/*.c; do
        [ -f "$wrong" ] || continue
        lead=$(lead_of "${settings%/*}" "$wrong" </dev/null)
        echo "$lead $wrong"
    done
done | tee "$WORK/leads"
[ -s "$WORK/leads" ] || { echo "$1 holds no assignment with a wrong/NAME.c" >&2 && exit 2; }
echo
cut -d ' ' -f 1,2 "$WORK/leads" | sort | uniq -c
