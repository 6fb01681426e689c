/* Each pitfall is found where it is, and not in the right code that looks most like it. */
#include <stdlib.h>

#include "source/pitfalls/pitfalls.h"
#include "tests/support/unit.h"

#define BODY(text) "int main(void) { " text " }"
#define EACH "for (i = 0; i < n; i++) "
#define EACH_LETTER "for (i = 0; s[i] != '\\0'; i++) "
#define EACH_READ "while ((c = getchar()) != EOF) "
#define NEXT_DIGIT "if (isdigit(c)) n = n * 10 + c - '0'; "
#define READ_X "scanf(\"%d\", &x); "
#define SHIFT_DOWN "for (j = i; j < n; j++) v[j] = v[j + 1];"
#define PUSH "node *push(node *head) { head = make(head); return head; } "

/* clang-format off */
static const struct {
    const char *subject, *wrong, *right;
} rows[PITFALL_KIND_COUNT] = {
    [PITFALL_USED_BEFORE_READ] = {"n", BODY("int i, n, v[n]; scanf(\"%d\", &n);"),
        BODY("int n, m = 0; scanf(\"%d\", &n); int v[n]; f(m); scanf(\"%d %d\", &n, &m);"
             "struct p a, b; b.x = 0; scanf(\"%d\", &b.y);")},
    [PITFALL_CHANGES_LITERAL] = {"s", BODY("char *s = \"a\"; s[0] = 'b';"),
        BODY("char s[] = \"a\", *t = \"b\"; t = s; t[0] = 'c'; s[0] = 'b';")},
    [PITFALL_DANGLING_ELSE] = {"else", "void f(void) {\nif (a)\n if (b) g();\nelse h(); }",
        "void f(void) {\nif (a)\n if (b) g();\n else h(); }"},
    [PITFALL_FALLS_THROUGH] = {"case 1:", BODY("switch (n) { case 1: if (x) break; puts(a); case 2: puts(b); }"),
        BODY("switch (n) { case 0: case 1: puts(a); break; case 2: n += 2; case 3: n++; }")},
    [PITFALL_EXACT_FRACTION] = {"== 0.1", BODY("if (x == 0.1) n++;"),
        BODY("if (x == 0.5 || y == 2.0 || z < 0.1) n++;")},
    [PITFALL_BARE_CONSTANT] = {"'e'", BODY("if (c == 'a' || 'e') n++;"),
        BODY("if (c == 'a' || done) n++; assert(n == 1 && \"why\");")},
    [PITFALL_NEVER_TRUE] = {"x < 0 && x > 9", BODY("if (x < 0 && x > 9) n++;"),
        BODY("if (x > 0 && x < 1) n++; if (f() < 0 && f() > 9) n++;")},
    [PITFALL_ALWAYS_TRUE] = {"x != 1 || x != 2", BODY("while (x != 1 || x != 2) x++;"),
        BODY("while (x != 1 || x != 2 && y) x++;")},
    [PITFALL_EQUALS_PLUS] = {"=+", BODY("sum =+ x;"), BODY("sum =-x; sum = - x; sum =- 1;")},
    [PITFALL_WHOLE_DIVISION] = {"5 / 9", BODY("c = 5 / 9 * f;"),
        BODY("c = f * 5 / 9; c = 5.0 / 9 * f; c = 8 / 2;")},
    [PITFALL_WHOLE_QUOTIENT] = {"(a + b) / 2", BODY("int a, b; double mean = (a + b) / 2;"),
        BODY("int a, b; double m, n; m = a / 2.0; m = (double)a / b; m = n / a; a = b / 2; m = N / a;" 
"int v[9]; m = v[a / 2];")},
    [PITFALL_STORED_AS_WHOLE] = {"sum", BODY("int i, sum = 0; float x; sum += x;"),
        BODY("int n; float x; n = (int)x; n = round(x); n = x > 0; x = n; p.n = x;")},
    [PITFALL_LOST_SWAP] = {"v[i]", BODY("v[i] = v[j]; v[j] = v[i];"),
        BODY("t = v[i]; v[i] = v[j]; v[j] = t;")},
    [PITFALL_ZERO_PRODUCT] = {"p", BODY("int p = 0; " EACH "p *= i;"),
        BODY("int p = 0; " EACH "{ p *= 10; p += i; }")},
    [PITFALL_SAME_BRANCHES] = {"a > b", BODY("if (a > b) f(a); else { f(a); }"),
        BODY("if (a > b) f(b); else if (a == b) f(a); else f(a);")},
    [PITFALL_ONE_TURN] = {"for", BODY(EACH "{ if (v[i]) return 1; else return 0; }"),
        BODY(EACH "{ if (!v[i]) continue; return 1; }")},
    [PITFALL_UNREACHABLE] = {"continue", BODY("while (n) { continue; n--; }"),
        BODY("switch (n) { case 1: return 1; break; case 2: n++; }")},
    [PITFALL_COVERED_BRANCH] = {"x > 80", BODY("if (x > 50) f(); else if (x > 80) g();"),
        BODY("if (x > 80) f(); else if (x > 50) g();")},
    [PITFALL_MISSING_ELSE] = {"g", BODY("if (x > 80) g = 'A'; if (x > 50) g = 'B';"),
        BODY("if (x > 50) g = 'B'; if (x > 80) g = 'A';")},
    [PITFALL_CHANGES_COPY] = {"n", "void twice(int n) { n = 2 * n; }",
        "void twice(int n, int *out) { n = 2 * n; *out = n; }"},
    [PITFALL_SHADOWED] = {"best", BODY("int best = 1; if (x) { int best = x; } f(best);"),
        BODY("int best = 1; if (x) { int best = x; g(best); } f(best);")},
    [PITFALL_RESULT_DROPPED] = {"push", PUSH BODY("push(list);"), PUSH BODY("list = push(list);")},
    [PITFALL_SCANF_AS_VALUE] = {"n", BODY("n = scanf(\"%d\", &n); x = n * 2;"),
        BODY("n = scanf(\"%d\", &x); if (n != 1) x = n;")},
    [PITFALL_FIRST_READ_LOST] = {"c", BODY("c = getchar(); while ((c = getchar()) != EOF) n++;"),
        BODY("scanf(\"%d\", &n); c = getchar(); while ((c = getchar()) != EOF) n++;")},
    [PITFALL_FEOF_LOOP] = {"!feof(f)", BODY("while (!feof(f)) { fgets(s, 9, f); n++; if (x) continue; }"),
        BODY("while (!feof(f)) { n++; fgets(s, 9, f); }")},
    [PITFALL_USED_UP] = {"n", BODY("while (n > 0) n /= 10; f(r == n);"),
        BODY("while (n > 0) n /= 10; n = copy; f(r == n);")},
    [PITFALL_OVERWRITTEN] = {"sum", BODY("sum = 0; " EACH "sum = v[i]; f(sum);"),
        BODY("sum = 0; " EACH "sum = sum + v[i]; f(sum);")},
    [PITFALL_STALE_BEST] = {"max", BODY("max = first; " EACH "if (x > first) max = x;"),
        BODY("max = first; " EACH "if (x > max) max = x;")},
    [PITFALL_BEST_FROM_ZERO] = {"max", BODY("max = 0; " EACH "if (v[i] > max) max = v[i];"),
        BODY("max = v[0]; " EACH "if (v[i] > max) max = v[i];")},
    [PITFALL_NOT_RESET] = {"sum", BODY("sum = 0; while (r--) { " EACH "sum += i; f(sum); }"),
        BODY("while (r--) { sum = 0; " EACH "sum += i; f(sum); }")},
    [PITFALL_UNENDED_STRING] = {"s", BODY(EACH_LETTER "if (s[i] != c) s[j++] = tolower(s[i]);"),
        BODY(EACH_LETTER "if (s[i] != c) s[j++] = s[i]; s[j] = 0;")},
    [PITFALL_SKIPS_NEXT] = {"i", BODY(EACH "if (v[i] == x) " SHIFT_DOWN),
        BODY(EACH "if (v[i] == x) { " SHIFT_DOWN " i--; }"
             "for (i = n; i >= 0; i--) if (v[i] == x) " SHIFT_DOWN)},
    [PITFALL_CASE_OF_ALL] = {"s[i] += 'A' - 'a';", BODY(EACH_LETTER "s[i] += 'A' - 'a';"),
        BODY(EACH_LETTER "if (islower(s[i])) s[i] += 'A' - 'a';")},
    [PITFALL_NEWLINE_AS_DIGIT] = {"c - '0'", BODY(EACH_READ "sum += c - '0';"),
        BODY(EACH_READ "if (c != '\\n') sum += c - '0';" EACH_READ "if (isdigit(c)) n = c - '0';")},
    [PITFALL_NUMBER_RUNS_ON] = {"n", BODY(EACH_READ NEXT_DIGIT "else sum += n;"),
        BODY(EACH_READ NEXT_DIGIT "else { sum += n; n = 0; }" EACH_READ NEXT_DIGIT "else return n;")},
    [PITFALL_SKIPPED_STEP] = {"i", BODY("while (i < n) { if (v[i]) continue; i++; }"),
        BODY("while (i < n) { if (v[i]) { i++; continue; } i++; }")},
    [PITFALL_WRONG_WAY] = {"i", BODY("for (i = n; i >= 0; i++) f(i);"),
        BODY("for (i = n; i >= 0; i--) f(i); for (i = 0; n > i; i++) f(i); for (i = 0; i >= 0; i++) if (f(i)) break;")},
    [PITFALL_READ_TWICE] = {"getchar", BODY("while (getchar() != EOF) f(getchar());"),
        BODY("while (getchar() != EOF) n++; c = getchar();")},
    [PITFALL_SHARED_COUNTER] = {"i", BODY(EACH EACH "f(i);"),
        BODY(EACH "for (int i = 0; i < n; i++) f(i);" EACH "for (i = i + 1; i < n; i++) f(i);")},
    [PITFALL_SMEAR] = {"v", BODY(EACH "v[i + 1] = v[i];"),
        BODY(EACH "v[i] = v[i + 1]; for (i = n; i; i--) v[i] = v[i - 1];" EACH "w[i + 1] = v[i];")},
    [PITFALL_LAST_TURN_DECIDES] = {"ok", BODY(EACH "if (v[i]) ok = YES; else ok = 0; f(ok);"),
        BODY(EACH "{ if (v[i]) ok = 1; else ok = 0; f(ok); } f(ok);")},
    [PITFALL_END_MARK_USED] = {"x != -1", BODY("do { " READ_X "sum += x; } while (x != -1);"),
        BODY("do { " READ_X "sum += x; } while (x != 0); while (x != -1) { sum += x; " READ_X "}"
             "do { " READ_X "if (x > 0) sum += x; } while (x != -1);")},
    [PITFALL_CUT_NOT_ROUNDED] = {"cents", BODY("float d; int cents = d * 100;"),
        BODY("float d; int cents = round(d * 100), n; n = cents * 100;")},
    [PITFALL_SAME_TEST] = {"a > b", BODY("if (a > b && a > b) n++;"),
        BODY("if (f() && f()) n++; if (x && a || a && y) n++;")},
    [PITFALL_NO_LAST_LETTER] = {"c >= 'a'", BODY("if (c >= 'a') n++;"),
        BODY("if (c >= 'a') if (c <= 'z') n++;")},
    [PITFALL_DIGIT_CODE] = {"c", BODY("while ((c = getchar()) != EOF) sum += c;"),
        BODY("while ((c = getchar()) != EOF) { sum += c; sum -= '0'; }")},
    [PITFALL_CARET] = {"^ 2", BODY("y = x ^ 2;"), BODY("y = (x << 1) ^ 2;")},
    [PITFALL_AMPERSAND] = {"& 10", BODY("y = x & 10;"), BODY("y = x & 1;")},
    [PITFALL_STRCMP_AS_TRUTH] = {"strcmp", BODY("if (strcmp(s, \"yes\")) n++;"),
        BODY("if (!strcmp(s, \"yes\")) n++; if (strcmp(s, t)) n++;")},
};
/* clang-format on */

START_TEST(each_pitfall_is_found_and_no_other)
{
    struct pitfalls found = pitfalls_find(bytes_of(rows[_i].wrong));

    for (int kind = 0; kind < PITFALL_KIND_COUNT; kind++)
        ck_assert_pstr_eq(found.of[kind].subject, kind == _i ? rows[_i].subject : NULL);
    pitfalls_release(&found);
}

START_TEST(the_right_code_that_looks_like_it_has_none)
{
    struct pitfalls found = pitfalls_find(bytes_of(rows[_i].right));

    for (int kind = 0; kind < PITFALL_KIND_COUNT; kind++)
        ck_assert_pstr_eq(found.of[kind].subject, NULL);
    pitfalls_release(&found);
}

START_TEST(a_function_that_is_never_called_is_not_blamed)
{
    struct pitfalls found = pitfalls_find(bytes_of("void f(void) { sum =+ x; }\n"
                                                   "void g(void) { sum =+ x; }\n" BODY("g();")));

    ck_assert_uint_eq(found.of[PITFALL_EQUALS_PLUS].line, 2);
    pitfalls_release(&found);
}

/* Macros can make a program that compiles look like anything. */
START_TEST(a_source_with_a_piece_cut_out_is_read_within_its_bounds)
{
    enum { LONGEST_CUT = 8 };
    const char *whole = rows[_i].wrong;

    for (size_t start = 0; whole[start]; start++) {
        for (size_t len = 1; len <= LONGEST_CUT && whole[start + len - 1]; len++) {
            char *source = xasprintf("%.*s%s", (int)start, whole, whole + start + len);
            struct pitfalls found = pitfalls_find(bytes_of(source));

            for (int kind = 0; kind < PITFALL_KIND_COUNT; kind++)
                if (found.of[kind].line > 4)
                    ck_abort_msg("%s", source);
            pitfalls_release(&found);
            free(source);
        }
    }
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, each_pitfall_is_found_and_no_other, 0, COUNT_OF(rows));
    tcase_add_loop_test(tests, the_right_code_that_looks_like_it_has_none, 0, COUNT_OF(rows));
    tcase_add_test(tests, a_function_that_is_never_called_is_not_blamed);
    tcase_add_loop_test(tests, a_source_with_a_piece_cut_out_is_read_within_its_bounds, 0,
                        COUNT_OF(rows));
}
