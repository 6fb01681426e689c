#!/bin/bash
# Each named mistake is proved at its line.
# shellcheck disable=SC2016 # nothing in the rows is for the shell
. harness/tests/support/lead.sh

# Each row has the diagnosis, the line, a right program and the sed script that spoils it. The
# program's lines are parted by @. They follow line 2, which reads `n` and starts `main`, unless
# they have a `main` of their own. Its inputs are 2, 3, 6 and 9, each followed by the word "abca1".
mapfile -t ROWS <<'ROWS'
off-by-one#3#for (i = 1; i <= n; i++) t += i;@SAY(t);#s/<=/</
equal-case#3#if (n >= 6) t = 1;@SAY(t);#s/>=/>/
integer-division#3#double h = n / 2.0;@printf("%.1f\n", h);#s/2.0/2/
wrong-operator#3#t = n * n + 1;@SAY(t);#s/n \* n/n ^ 2/
constant-condition#3#if (n < 3 || n > 6) t = 1;@SAY(t);#s/||/\&\&/
constant-condition#3#if (n == 2 || n == 6) t = 1;@SAY(t);#s/|| n ==/||/
chained-comparison#3#if (2 < n && n < 8) t = 1;@SAY(t);#s/&& n //
assignment-in-condition#3#if (n == 3) t = 1;@SAY(t);#s/n == 3/n = 3/
reversed-operator#3#for (i = 0; i < n; i++) t += n;@SAY(t);#s/+= n/=+ n/
overwritten#3#for (i = 0; i < n; i++) t += n;@SAY(t);#s/+= n/= n/
string-comparison#4#scanf("%s", s);@if (strcmp(s, "abca1") == 0) t = n;@SAY(t);#s/strcmp(s, "abca1") == 0/s == "abca1"/
string-comparison#4#scanf("%s", s);@if (!strcmp(s, "abca1")) t = n;@SAY(t);#s/!strcmp/strcmp/
precedence#3#t = (n + 4) / 2;@SAY(t);#s/(n + 4)/n + 4/
precedence#3#%:define TWICE(x) 2 * x@int main(void) { READ; SAY(TWICE((n + 1))); }#s/((n + 1))/(n + 1)/
not-rounded#3#int c = n / 4.0 + 0.5;@SAY(c * c);#s/ + 0.5//
zero-product#3#int p = 1;@for (i = 1; i <= n; i++) p *= i;@SAY(p);#s/p = 1/p = 0/
starts-at-zero#3#int b = -99;@for (i = 1; i <= n; i++) if (-i - n > b) b = -i - n;@SAY(b);#s/-99/0/
digit-code#4#scanf("%s", s);@t = s[4] == '1' ? n : 0;@SAY(t);#s/'1'/1/
wrong-sign#3#SAY(abs(n * n - 10));#s/abs(n \* n - 10)/n * n - 10/
no-starting-value#3#int p = 1;@for (i = 1; i <= n; i++) p *= i;@SAY(p);#s/p = 1/p/
changes-a-literal#3#char p[] = "cat";@p[0] += n;@puts(p);#s/p\[\]/*p/
shadowed-variable#4#if (n > 2) {@t = n * 7;@}@SAY(t);#s/t = n/int t = n/
used-before-read#3#int main(void) { int n = 0, t;@scanf("%d", &n); t = n * n;@SAY(t); }#s/\(scanf.*n);\) \(t = n . n;\)/\2 \1/
lost-swap#4#int k = n; t = 5;@n = t; t = k;@SAY(n * 100 + t);#s/t = k/t = n/
wrong-type#3#long p = 1;@for (i = 0; i < n; i++) p *= 100;@printf("%ld\n", p);#s/long/int/; s/%ld/%d/
missing-return#3#int f(int n, int t) { if (!n) return t;@return f(n - 1, t + n);@return 0; }@int main(void) { READ; SAY(f(n, 0)); }#s/return f/f/
result-dropped#3#int f(int n) { return n * n; } int main(void) { READ;@n = f(n);@SAY(n); }#s/n = f/f/
changes-a-copy#3#void f(int *n) {@*n = *n * 7;@} int main(void) { READ; f(&n); SAY(n); }#s/\*n/n/g; s/&n/n/
missing-case#2#int f(int n) { if (n == 1) return 0; return n + 20; }@int main(void) { READ; for (int i = 0; i < n; i++) SAY(f(i)); }#s/if (n == 1) return 0;//
empty-body#3#for (i = 0; i < n; i++)@t += 2 * i;@SAY(t);#s/i++)/i++);/
missing-braces#3#for (i = 0; i < n; i++) {@  t += i;@  SAY(t); }#s/i++) {/i++)/; s/SAY(t); }/SAY(t);/
missing-else#4#if (n > 5) t = 8;@else if (n > 2) t = 4;@SAY(t);#s/else //
missing-break#4#switch (n % 3) {@case 0: t = 7; break;@case 2: t = 4; }@SAY(t);#s/break;//
missing-break#4#switch (n % 3) {@case 0: if (n > 3) t = 7; else t = 5; break;@case 2: t = 4; }@SAY(t);#s/break;//
not-reset#3#for (i = 0; i < n; i++) { t = 0;@for (int k = 0; k <= i; k++) t += k * k;@SAY(t); }#s/{ t = 0;/{/
used-up#4#int k = n;@while (k > 0) t += k--;@SAY(t * n);#s/while (k > 0) t += k--/while (n > 0) t += n--/; s/int k = n;//
shared-counter#4#for (i = 0; i < n; i++)@for (int k = 0; k < n; k++) t++;@SAY(t);#s/int k = 0; k < n; k++/i = 0; i < n; i++/
wrong-way#3#for (i = n; i > 0; i--) t ^= i;@SAY(t);#s/i--/i++/
skipped-step#4#i = 0; while (i < n) {@if (i == 2) { i++; continue; }@t += i; i++; }@SAY(t);#s/{ i++; continue; }/continue;/
one-turn-loop#4#int f(int n) { for (int i = 2; i < n; i++) {@if (n % i == 0) return 0;@} return 1; } int main(void) { READ; SAY(f(n)); SAY(f(n + 9)); }#s/^} return 1;/else return 1; } return 1;/
unended-string#4#scanf("%s", s);@for (i = 0; s[i]; i++) if (s[i] != 'a') s[t++] = s[i];@s[t] = 0; puts(s);#s/s\[t\] = 0;//
unguarded-case-change#5#scanf("%s", s);@for (i = 0; s[i]; i++)@if (s[i] >= 'a') s[i] -= 32;@puts(s);#s/if (s\[i\] >= 'a')//
unread-newline#3#scanf(" %c", s);@SAY(s[0] + n);#s/" %c"/"%c"/
missing-ampersand#2#int main(void) { int n = 0; scanf("%d", &n);@SAY(n); }#s/&n/n/
format-mismatch#2#int main(void) { double n = 0; scanf("%lf", &n);@SAY((int)n); }#s/%lf/%f/
character-code#3#printf("%c\n", 'a' + n);#s/%c/%d/
scanf-as-value#2#int main(void) { int n; scanf("%d", &n);@SAY(n); }#s/scanf/n = scanf/
short-read#2#int main(void) { int n = 0; scanf("%d", &n);@SAY(n); }#s/"%d", &/"n=%d", \&/
ROWS

write_program() {
    [[ $1 == *main* ]] || set -- "int main(void) { READ; int i, t = 0; char s[9];@$1 }"
    tr @ '\n' <<<"$1" | sed 's/^%:/#/; s/READ/int n = 0; scanf("%d", \&n)/; s/SAY(/printf("%d\\n", /g'
}

is_proved() {
    local name line right spoil cases=() n
    IFS='#' read -r name line right spoil <<<"${ROWS[${1##*-}]}"
    write_program "$right" >right.c
    gcc -w -include stdio.h -include stdlib.h -include string.h right.c -o right
    for n in 2 3 6 9; do
        cases+=("$n\nabca1\n" "$(printf '%s\nabca1\n' $n | ./right)\n")
    done
    write_program "$(tr @ '\n' <<<"$right" | sed "$spoil" | tr '\n' @)" >wrong.c
    SETTING='flags = -include stdlib.h -include string.h' lead_of "${cases[@]}" <wrong.c
    expect_text lead "$name at $line:"
    expect_json stdout '.findings[0].proved'
}

for row in "${!ROWS[@]}"; do
    for_each is_proved "${ROWS[row]%%#*}-$row"
done
run_tests
