#!/bin/bash
# What running a failing case again adds to a finding: values, calls, lines and causes.
. harness/tests/support/e2e.sh

# lab INPUT OUTPUT [SETTING...]: makes ./lab, with one case. Both texts are printf formats.
lab() {
    mkdir -p lab
    printf '%b' "$1" >lab/one.in
    printf '%b' "$2" >lab/one.out
    printf '%s\n' '[assignment]' 'sources = *.c' "${@:3}" '[limits]' 'cpu_ms = 100' \
        >lab/assignment.ini
}

# check KIND: checks the program on stdin, which gets two #include lines put in front of it, and
# leaves the first finding of that kind in ./found, with its values as "n=3 total=?" in `.shown`.
check() {
    mkdir -p work
    { printf '#include <%s.h>\n' stdio stdlib && cat; } >work/main.c
    expect_exit 1 cgrade check work --assignment lab --format json
    jq --arg kind "$1" 'first(.findings[] | select(.kind == $kind))
        | .shown = ([.values[]? | "\(.name)=\(.value // "?")"] | join(" "))' stdout >found
    [ -s found ] || fail "no finding of the kind $1: $(head -c 3000 stdout)"
}

says() {
    expect_json found ".message | contains($(jq -n --arg text "$1" '$text'))"
}

an_overrun_shows_values_and_calls_across_files() {
    command -v "$1" >/dev/null || skip "$1 is not installed"
    lab '3\n' '6\n' "compiler = $1"
    mkdir work
    cat >work/sum.c <<'C'
int sum(const int v[], int n)
{
    int total = 0;
    for (int i = 0; i <= n; i++)
        total += v[i];
    return total;
}
C
    check out-of-bounds <<'C'
int sum(const int v[], int n);
int main(void)
{
    int numbers[3] = {1, 2, 3};
    printf("%d\n", sum(numbers, 3) * 0 + 6);
}
C
    expect_json found '.file == "sum.c" and .line == 5 and .shown == "total=6 v={1, 2, 3} i=3"'
    expect_json found '.calls == [{call: "sum(v, n = 3)", file: "main.c", line: 7}]'
}

an_unset_variable_is_named_at_the_line_that_first_reads_it() {
    command -v "$1" >/dev/null || skip "$1 is not installed"
    lab '' '6\n' "compiler = $1"
    check uninitialised <<'C'
int main(void)
{
    char a, b, c, unused;
    a = c = 3;
    int twice = b * 2;
    printf("%d\n", twice + a + c);
}
C
    expect_json found '.line == 7 and .shown == "b=?"'
    says "\`b\` is used here"
}

for_each an_overrun_shows_values_and_calls_across_files gcc clang
for_each an_unset_variable_is_named_at_the_line_that_first_reads_it gcc clang

test_a_scanf_that_fails_only_after_an_unset_use_is_not_blamed() {
    lab '3\n' '3\n'
    check uninitialised <<'C'
int main(void)
{
    int x[2];
    if (x[1] > 0)
        puts("more");
    for (int i = 0; i < 2; i++)
        scanf("%d", &x[i]);
    printf("%d\n", x[0]);
}
C
    expect_json found '.line == 6 and .diagnosis != "short-read"'
}

test_a_scanf_that_left_a_variable_unset_is_named_with_where_it_stopped() {
    lab '3 4\n' '3\n'
    check uninitialised <<'C'
int main(void)
{
    int x, y;
    scanf("%d,%d", &x, &y);
    printf("%d\n", x + y);
}
C
    expect_json found '.line == 7 and .shown == "x=3 y=?" and .diagnosis == "short-read"'
    says 'scanf on line 6 asked for 2 values and read 1, because it stopped at " 4"'
}

test_a_string_with_no_end_is_named() {
    lab '' 'a\n'
    check uninitialised <<'C'
int main(void)
{
    char copy[80];
    copy[0] = 'a';
    puts(copy);
}
C
    expect_json found '.line == 7 and .diagnosis == "string-not-ended"'
    says "\`copy\`"
}

test_a_crash_shows_members_and_never_an_address() {
    lab '' '1\n'
    check crash <<'C'
struct node { double weight; char tag; struct node *next; };
int main(void)
{
    struct node last = {2.5, '\n', NULL}, *p = &last;
    printf("%d\n", p->weight + p->tag + p->next->tag > 0 && p);
}
C
    expect_json found '.line == 7 and .shown == "p->weight=2.5 p->tag='"'\\\\n'"' p->next=NULL"'
}

test_an_array_too_large_for_the_stack_is_named() {
    lab '3000000\n' '1\n'
    check crash <<'C'
int main(void)
{
    static int larger[4000000];
    int n = 0;
    scanf("%d", &n);
    int table[n];
    printf("%d\n", table[0] = larger[0] + 1);
}
C
    expect_json found '.line == 8'
    says "\`table\` (11.4 MB) does not fit"
}

test_a_recursion_with_no_end_is_shown_at_its_call() {
    lab '' '6\n'
    check crash <<'C'
static int product(int n)
{
    return n * product(n - 1);
}
int main(void)
{
    printf("%d\n", product(3));
}
C
    expect_json found '.line == 5 and (.values[0].value | tonumber) < -900'
}

test_a_hang_names_the_outer_loop_and_has_the_same_values_each_time() {
    lab '' '1\n'
    cat >program <<'C'
int main(void)
{
    unsigned turns = 1, sum = 0;
    while (turns != 0) {
        for (int k = 0; k < 3; k++)
            sum += k;
        turns += 2;
    }
}
C
    check timeout <program
    mv found first
    check timeout <program
    cmp first found
    expect_json found '.line == 6 and .values[0].name == "turns"'
    expect_no_text found 'no line changes'
}

test_a_loop_is_blamed_for_ignoring_the_end_of_input_only_if_it_waits_on_the_read() {
    lab 'cat' '3\n'
    check timeout <<'C'
int main(void)
{
    while (getchar() != '\n')
        continue;
}
C
    expect_json found '.line == 5 and .diagnosis == "ignores-eof"'
    says 'no final newline'
    check timeout <<'C'
int main(void)
{
    for (int left = 3; left > 0;)
        getchar();
}
C
    expect_json found '.diagnosis == null and .shown == "left=3"'
    says "no line changes \`left\`"
}

test_wrong_output_is_placed_at_the_call_that_printed_it_whatever_the_buffering() {
    lab '' 'sum\n6\n'
    check wrong-output <<'C'
static void show(int total)
{
    printf("%d\n", total);
}
int main(void)
{
    setvbuf(stdout, NULL, _IOFBF, 100);
    puts("sum");
    show(5);
    puts("");
}
C
    expect_json found '.line == 5 and .shown == "total=5" and .calls[0].line == 11'
}

test_output_that_stops_early_blames_no_line_and_its_steps_end_at_the_return() {
    lab '' '6\n'
    check wrong-output <<'C'
int main(void)
{
    int n = 3;
    if (n == 3)
        return 0;
    if (n > 5) return 0;
    puts("6");
    return 0;
}
C
    expect_json found '.line == null and .steps[-1].line == 7'
}

test_the_smallest_case_is_shown_and_no_value_of_a_hidden_one() {
    lab '31337 0 0 0 0\n' '1\n' 'hidden = secret*'
    printf '5\n' >lab/two.in
    printf '77777\n' >lab/secret.in
    cp lab/one.out lab/two.out
    cp lab/one.out lab/secret.out
    check out-of-bounds <<'C'
int main(void)
{
    int n = 0, v[5] = {0};
    scanf("%d", &n);
    if (n == 77777)
        return n / v[0];
    n = v[n > 4 ? 5 : n];
    puts("1");
}
C
    expect_json found '.input == "5\n"'
    expect_json stdout 'any(.findings[]; .kind == "crash" and .line == 8 and .values == null)'
}

test_a_fault_in_provided_code_is_at_the_call_and_its_blocks_are_not_leaks() {
    lab '' '1\n' 'provided = course.c'
    cat >lab/course.c <<'C'
#include <stdlib.h>
int twice(int n)
{
    void *volatile block = malloc(8);
    block = NULL;
    return n * 2;
}
C
    check undefined-behaviour <<'C'
int twice(int n);
int main(void)
{
    int large = 2000000000;
    printf("%d\n", twice(large) != 1);
}
C
    expect_json found '.file == "main.c" and .line == 7 and .shown == "large=2000000000"'
    expect_json stdout 'all(.findings[]; .kind != "leak")'
}

# When traced, which leaves stdout with no descriptor, it sends made-up pauses and reads no order.
test_forged_pauses_cost_only_the_line() {
    lab '' '6\n' "flags = -DSIZE=$(
        printf '#include <stdio.h>\n#include "run/runner/probe_protocol.h"\n%s\n' \
            'int main(void) { printf("%zu", sizeof(struct probe_pause)); }' |
            gcc -I"$ROOT/harness" -x c -o size - && ./size
    )"
    check wrong-output <<'C'
#include <sys/stat.h>
#include <unistd.h>
int main(void)
{
    static unsigned long words[SIZE / sizeof(long)];
    struct stat info;
    for (unsigned long reason = 11; reason > 0; reason--) {
        for (size_t i = 0; i < SIZE / sizeof(long); i++)
            words[i] = i ? (unsigned long)main + 40 + i % 50 : reason;
        for (int fd = 60; fd < 64; fd++)
            if (fileno(stdout) < 0 && fstat(fd, &info) == 0 && S_ISSOCK(info.st_mode))
                write(fd, words, SIZE);
    }
    puts("5");
}
C
    expect_json stdout '.status == "failed"'
    expect_json found '.line == null'
}

test_a_rare_overrun_in_2048_is_shrunk() {
    sed '/^int exists/,/^{/s/^{/{ int seen[4] = {0}; if (grid[1][0] == 64) seen[grid[2][0] == 16 ? 4 : 0]++;/' \
        "$ROOT/testcases/programs/right/tile-by-tile.c" >2048.c
    expect_exit 1 cgrade check 2048.c --format json
    expect_json stdout '.findings[0] | .kind == "out-of-bounds"
        and ([.input | splits("\\s+")] | .[:16] - ["0"] | length) <= 3'
}

test_a_rare_leak_in_2048_is_shrunk() {
    expect_exit 1 cgrade check "$ROOT/testcases/programs/wrong/rare-leak.c" --format json
    expect_json stdout '.findings[0] | .kind == "leak"
        and ([.input | splits("\\s+")] | .[:16] - ["0"] | length) == 0'
}

test_a_leak_is_shown_on_the_smallest_case_that_has_it() {
    lab 'leaks on a long line\n' 'held\n'
    echo leak >lab/two.in
    cp lab/one.out lab/two.out
    check leak <<<'static void lose(void) { *(char *)malloc(8) = 0; }
        int main(void) { lose(); puts("held"); }'
    expect_json found '.input == "leak\n"'
}

run_tests
