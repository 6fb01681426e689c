#!/usr/bin/env bash
# `forbid` and `require`.
. harness/tests/support/e2e.sh
. harness/tests/support/hosts.sh

RULES=$'forbid = goto globals recursion arrays qsort puts strlen isdigit index\nrequire = merge'
POINTS=$'\n[points]\nrules = 25'

breaches() {
    jq -c '[.findings[] | select(.kind == "rule") | .line]' stdout
}

test_what_only_looks_like_a_breach_is_none() {
    lab one <<<"$RULES$POINTS"
    cat >main.c <<'C'
#include <stdio.h>
/* goto, qsort(), a[0] */
static const char *const word = "goto qsort() a[0]";
struct pair { int qsort; };
static int strlen(const char *text) { return *text != 0; }
static int merge(int index) { static int calls; return calls += index; }
#if 0
int total; void again(void) { again(); goto end; }
#endif
int main(int argc, char *argv[])
{
    struct pair pair = {argv[argc] != 0};
    printf("held\n");
    return merge(pair.qsort) * strlen(word);
}
C
    check 0 main.c
    expect_json stdout '.score == .max_score and .attention == []'
}

test_each_breach_is_found_with_its_line_and_charged_once() {
    lab one <<<"$RULES$POINTS"
    cat >main.c <<'C'
#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#define JUMP goto
int puts(const char *), odd(int total);
int total;
int even(int n) { return n ? odd(n - 1) : 1; }
int odd(int n) { return n ? even(n - 1) : 0; }
int main(void)
{
    int cells[2] = {0};
    void (*sort)() = qsort;
    JUMP end;
end:
    total = strlen("worked out by the compiler");
    total = isdigit(cells[0]) && sort;
    return puts("held") < 0;
}
C
    check 1 main.c
    expect_equal "$(breaches)" '[13,6,7,11,12,17,15,16,null]'
    expect_json stdout '.max_score - .score == 25 and .attention == ["breaks-rule"]'
}

test_with_no_points_a_breach_is_a_note_and_a_flag() {
    lab one <<<'forbid = printf'
    printf '#include <stdio.h>\nint main(void) { printf("held\\n"); }\n' >main.c
    check 0 main.c
    expect_json stdout '.attention == ["breaks-rule"] and .findings[0].kind == "note" and .findings[0].line == 2'
}

test_the_optimiser_breaks_no_rule() {
    lab one <<<$'flags = -O2\nforbid = strlen memset memcpy puts\nrequire = measure clear'"$POINTS"
    cat >main.c <<'C'
#include <stdio.h>
static int measure(const char *text) { int n = 0; while (text[n]) n++; return n; }
static inline void clear(char *text, int strlen) { for (int i = 0; i < strlen; i++) text[i] = 0; }
static void memcpy(char *to, const char *from) { *to = *from; }
int main(void)
{
    char word[40] = "", copy;
    int memset = scanf("%39s", word), puts = measure(word);
    clear(word, puts);
    memcpy(&copy, word);
    printf("held\n");
    return word[memset] + copy;
}
C
    check 0 main.c
    expect_json stdout '.score == .max_score and .attention == []'
}

test_the_optimiser_hides_no_breach() {
    lab one <<<$'flags = -O2\nforbid = strlen abs globals recursion assert isnan'"$POINTS"
    cat >main.c <<'C'
#include <assert.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
static int limit = 3;
static int count(int n) { return n ? 1 + count(n - 1) : 0; }
int main(void)
{
    size_t (*measure)(const char *) = strlen;
    int size = (abs)(-4);
    assert(size == 4);
    if (!isnan(1.0) && count(limit) + (int)measure("a") == size)
        puts("held");
}
C
    check 1 main.c
    expect_equal "$(breaches)" '[10,11,6,7,12,13]'
}

test_a_keyword_can_be_forbidden() {
    lab one <<<'forbid = break while float'
    printf '#include <stdio.h>\nint main(void) { for (;;) { if (puts("held")) {}\nbreak; } }\n' >main.c
    check 0 main.c
    expect_json stdout '[.findings[] | [.line, (.message | test("keyword .break"))]] == [[3, true]]'
}

run_tests
