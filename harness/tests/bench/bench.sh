#!/usr/bin/env bash
# `make bench`. The unit is one plain Valgrind run of one case, measured again between all the
# other measurements so that a change in the machine's speed shows in both.
set -euo pipefail
export LC_ALL=C
ROOT=$PWD
PATH=${BUILD:-$ROOT/build}:$PATH
REPEATS=${REPEATS:-5}
CLASS=${CLASS:-12}
SAMPLE=3
WORK=$(mktemp -d)
trap 'rm -rf "$WORK"' EXIT
cd "$WORK"

median() {
    sort -g | awk '{ value[NR] = $1 } END { print value[int((NR + 1) / 2)] }'
}

# timed COMMAND...: prints the seconds, and leaves the peak KB of its largest process in ./peak.
timed() {
    local start=$EPOCHREALTIME status=0
    env time -q -f %M -o peak "$@" >output 2>&1 || status=$?
    [ $status -le 1 ] || { cat output >&2 && exit $status; }
    awk "BEGIN { print $EPOCHREALTIME - $start }"
}

unit() {
    local input
    for input in "${inputs[@]}"; do
        timed valgrind -q --leak-check=full ./plain <"$input"
    done | median
}

# row TITLE REPEATS SUBMISSIONS COMMAND...: each run is set against the units before and after it.
row() {
    local title=$1 repeats=$2 count=$3 before seconds peak
    shift 3
    for _ in $(seq "$repeats"); do
        rm -rf out
        before=$latest_unit seconds=$(timed "$@") peak=$(cat peak)
        latest_unit=$(unit)
        awk "BEGIN { print $seconds / $count / (($before + $latest_unit) / 2), $seconds }"
    done >runs
    sort -g runs | awk -v title="$title" -v peak="$peak" -v seconds="$(cut -d ' ' -f 2 runs | median)" '
        { units[NR] = $1 }
        END {
            range = NR > 1 ? sprintf(" (%.2f to %.2f)", units[1], units[NR]) : ""
            printf "| %s | %.2f | %.2f%s | %.0f |\n", title, seconds, units[int((NR + 1) / 2)], range,
                peak / 1024
        }'
}

# class FOLDER COUNT PROGRAM...: that many submissions, no two of which compile to the same code.
class() {
    local folder=$1 count=$2 number
    shift 2
    local programs=("$@")
    mkdir "$folder"
    for ((number = 0; number < count; number++)); do
        { cat "${programs[number * 7 % ${#programs[@]}]}" && echo "int student = $number;"; } \
            >"$folder/$number.c"
    done
}

examples=$ROOT/testcases/programs
gcc -g -o plain "$ROOT/reference/2048.c"
cgrade generate --out cases >/dev/null
mapfile -t inputs < <(find cases -name '*.in' | sort)
total=${#inputs[@]}
inputs=("${inputs[@]:0:SAMPLE}")
mkdir tenfold
printf '[assignment]\nexercise = 2048\nrandom_count = %d\n' $((500 + 9 * total)) >tenfold/assignment.ini
class right "$CLASS" "$examples"/right/*.c
class mixed $((3 * CLASS)) "$examples"/*/*.c
cp -r "$ROOT/docs/example-sheet" sheet
cp -r sheet/ex1 sheet/ex4
cp -r sheet/ex2 sheet/ex5
sed -i 's/^parts = .*/& ex4 ex5/' sheet/assignment.ini
cgrade check sheet --assignment sheet >/dev/null
cgrade doctor >/dev/null

echo "$(nproc) CPUs:$(grep -m1 'model name' /proc/cpuinfo | cut -d: -f2); $(gcc --version | head -1);" \
    "$(valgrind --version)"
latest_unit=$(unit)
awk -v unit="$latest_unit" "BEGIN { printf \"One unit is %.3f s, so the plain loop over $total cases \" \
    \"would take %.0f s (from a sample of $SAMPLE cases).\\n\\n\", unit, unit * $total }"
echo '| Work | Seconds | Units a submission | Largest process, MB |'
echo '|---|---|---|---|'
row 'check, right' "$REPEATS" 1 cgrade check "$ROOT/reference/2048.c"
row 'check, right, blocks held' "$REPEATS" 1 cgrade check "$examples/right/malloc-still-reachable.c"
for name in merged-tile-slides-on reads-past-row uninitialised-flag leaks-rows endless-loop; do
    row "check, $name" "$REPEATS" 1 cgrade check "$examples/wrong/$name.c"
done
row 'check, right, ten times the cases' 3 1 cgrade check "$ROOT/reference/2048.c" --assignment tenfold
row 'check, five small right parts' "$REPEATS" 1 cgrade check sheet --assignment sheet
row "grade, $CLASS right" "$REPEATS" "$CLASS" cgrade grade right --out out
row "grade, $((3 * CLASS)) mixed" 1 $((3 * CLASS)) cgrade grade mixed --out out

# adjusted COUNT: times an update of that many students' marks, with an adjustment for each by name.
adjusted() {
    local number source
    source=$(<"$ROOT/reference/2048.c")
    mkdir "class-$1"
    printf '%s\n' 'Student,ID,Lab (1)' 'Points Possible,,100' >export.csv
    for ((number = 1; number <= $1; number++)); do
        echo "$source" >"class-$1/$number.c"
        echo "Student Number$number,$number," >>export.csv
    done
    cgrade grade "class-$1" --gradebook export.csv --out "marks-$1" >output 2>&1
    seq -f 'Student Number%.0f,-1,appeal' "$1" >>"marks-$1/adjustments.csv"
    printf 'Adjustments by name for %d students: %.2f s.\n' "$1" "$(timed cgrade grade --out "marks-$1")"
}
echo
adjusted 400
adjusted 4000
