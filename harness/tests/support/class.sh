# shellcheck shell=bash
# For the tests of `grade` and `replay`: a tiny assignment, so that each judgement is cheap.

# make_assignment: ./lab asks for the sum of two numbers. Its two groups are worth 50 each.
make_assignment() {
    mkdir -p lab
    printf '%s\n' '[assignment]' 'title = Sums' 'source = sum.c' 'hidden = secret' \
        '[groups]' 'open = open-*' 'secret = secret-*' \
        '[points]' 'open = 50' 'secret = 50' 'memory = 0' >lab/assignment.ini
    echo '1 2' >lab/open-1.in
    echo 3 >lab/open-1.out
    echo '770001 880002' >lab/secret-big.in
    echo 1650003 >lab/secret-big.out
}

# hand_in FILE right|half|broken|asleep: `half` fails only the hidden case.
hand_in() {
    local answer
    case $2 in
    right) answer='a + b' ;;
    half) answer='(short)(a + b)' ;;
    broken) answer='a +' ;;
    asleep) answer='a + b + pause()' ;;
    esac
    mkdir -p "$(dirname -- "$1")"
    cat >"$1" <<END
#include <stdio.h>
#include <unistd.h>
int main(void)
{
    int a = 0, b = 0;
    scanf("%d %d", &a, &b);
    printf("%d\n", $answer);
    return 0;
}
END
}

# grade STATUS ARGUMENT...: into ./out.
grade() {
    local status=$1
    shift
    expect_exit "$status" cgrade grade --assignment lab --out out "$@"
}

# Starts a test with ann (100), bob (50) and cy (0) in ./subs, already graded into ./out.
graded_class() {
    if ! [ -d "$WORK/class" ]; then
        make_assignment
        hand_in subs/ann.c right
        hand_in subs/bob.c half
        hand_in subs/cy.c broken
        grade 0 subs
        cp -a . "$WORK/class"
    fi
    cp -a "$WORK/class/." .
}

# expect_marks 'ann=100 bob=50': all that results.json holds, and grades.csv agrees.
expect_marks() {
    expect_equal "$(jq -r '[.submissions[] | "\(.id)=\(.score // .status)"] | join(" ")' \
        out/results.json)" "$1"
    expect_equal "$(sed 's/"[^"]*"//g' out/grades.csv |
        awk -F, 'NR > 1 { print $1 "=" ($4 == "" ? $3 : $4) }' | paste -sd ' ')" "$1"
}

# expect_upload '11=9.50 12=10.00': the ids and marks in the file for Canvas, if there is one.
expect_upload() {
    expect_equal "$(awk -F, '/^"/ { print $3 "=" $NF }' out/marks-canvas.csv 2>/dev/null |
        tr -d '\r' | paste -sd ' ')" "$1"
}

# expect_held 'ann bob': just these marks are held, each with what is lacking.
expect_held() {
    expect_equal "$(jq -r '[.submissions[] | select(.attention | index("held")) | .id] | join(" ")' \
        out/results.json)" "$1"
    expect_json out/results.json 'all(.submissions[]; has("held") == any(.attention[]; . == "held"))'
}

# commit CLONE TIME: all that is in it now.
commit() {
    export GIT_CONFIG_GLOBAL=/dev/null
    [ -d "$1/.git" ] || git init -q -b main "$1"
    git -C "$1" add -A
    GIT_AUTHOR_DATE=${GIT_AUTHOR_DATE:-$2} GIT_COMMITTER_DATE=$2 \
        git -C "$1" -c user.name=x -c user.email=x@example.edu commit -qm work
}

# Like expect_text, where the words may be wrapped or aligned.
expect_words() {
    tr -s ' \n' '  ' <"$1" >words
    expect_text words "$2"
}

# regrade STATUS ARGUMENT...: ./out again, as it remembers.
regrade() {
    local status=$1
    shift
    expect_exit "$status" cgrade grade --out out "$@"
}

# without_programs STATUS cgrade ARGUMENT...: with no compiler or Valgrind to be found, and no cache.
without_programs() {
    local status=$1
    shift 2
    expect_exit "$status" env PATH=/nonexistent XDG_CACHE_HOME="$PWD/no-cache" "$BUILD/cgrade" "$@"
}
