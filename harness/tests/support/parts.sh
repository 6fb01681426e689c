# shellcheck shell=bash
# For the tests of sheets. Source it after class.sh.

# add_part NAME SOURCE OPERATOR: a part of ./lab that reads two numbers. It has two visible cases, of
# which the first has a 0, and a hidden one.
add_part() {
    mkdir -p "lab/$1"
    printf '%s\n' '[assignment]' "source = $2" 'hidden = secret' '[points]' 'memory = 0' \
        >"lab/$1/assignment.ini"
    for numbers in 'one 9 0' 'two 7 3' 'secret 770001 2002'; do
        read -r name a b <<<"$numbers"
        echo "$a $b" >"lab/$1/$name.in"
        sum="$a $3 $b"
        echo $((sum)) >"lab/$1/$name.out"
    done
}

# make_sheet [LINE...]: ex1 adds, and is worth 40. ex2 subtracts and ex3 multiplies, each in main.c.
make_sheet() {
    add_part ex1 ex1.c +
    add_part ex2 main.c -
    add_part ex3 main.c '*'
    printf '%s\n' '[assignment]' 'title = Sheet' 'parts = ex1 ex2 ex3' '[points]' 'ex1 = 40' "$@" \
        >lab/assignment.ini
}

# program FILE EXPRESSION
program() {
    mkdir -p "$(dirname -- "$1")"
    printf '%s\n' '#include <stdio.h>' 'int main(void)' '{' '    long a = 0, b = 0;' \
        '    scanf("%ld %ld", &a, &b);' "    printf(\"%ld\\n\", $2);" '}' >"$1"
}

# solve FOLDER: every part, each in its folder.
solve() {
    program "$1/ex1/ex1.c" 'a + b'
    program "$1/ex2/main.c" 'a - b'
    program "$1/ex3/main.c" 'a * b'
}

# expect_parts FILE FILTER 'passed=40 missing=0': of the record that the filter picks.
expect_parts() {
    expect_equal "$(jq -r "[$2 | .parts[] | \"\(.status)=\(.score)\"] | join(\" \")" "$1")" "$3"
}

count_runs() {
    grep -rl '"end":"ran"' out/cgrade-store/verdicts | wc -l
}
