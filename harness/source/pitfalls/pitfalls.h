/* Code that compiles without a warning, and almost never does what a beginner means by it. */
#ifndef SOURCE_PITFALLS_PITFALLS_H
#define SOURCE_PITFALLS_PITFALLS_H

#include "base/buf.h"

/* The surer come first. */
enum pitfall_kind {
    PITFALL_USED_BEFORE_READ,  /* int n, v[n]; scanf("%d", &n); */
    PITFALL_CHANGES_LITERAL,   /* char *s = "a"; s[0] = 'b'; */
    PITFALL_DANGLING_ELSE,     /* an `else` in line with the outer of two `if`s */
    PITFALL_BARE_CONSTANT,     /* c == 'a' || 'e' */
    PITFALL_NEVER_TRUE,        /* x < 0 && x > 9 */
    PITFALL_ALWAYS_TRUE,       /* x != 1 || x != 2 */
    PITFALL_SAME_TEST,         /* a > b && a > b */
    PITFALL_EQUALS_PLUS,       /* sum =+ x */
    PITFALL_WHOLE_DIVISION,    /* 5 / 9 */
    PITFALL_WHOLE_QUOTIENT,    /* mean = sum / n; of two ints, into a double */
    PITFALL_STORED_AS_WHOLE,   /* sum += x; of a double, into an int */
    PITFALL_LOST_SWAP,         /* a = b; b = a; */
    PITFALL_ZERO_PRODUCT,      /* p = 0; p *= x; */
    PITFALL_SAME_BRANCHES,     /* if (c) f(); else f(); */
    PITFALL_ONE_TURN,          /* a loop that is always left in its first turn */
    PITFALL_UNREACHABLE,       /* continue; n++; */
    PITFALL_COVERED_BRANCH,    /* if (x > 1) ... else if (x > 2) ... */
    PITFALL_MISSING_ELSE,      /* if (x > 2) g = 'A'; if (x > 1) g = 'B'; */
    PITFALL_CHANGES_COPY,      /* of a parameter, and the caller never sees it */
    PITFALL_SHADOWED,          /* a declaration where an assignment was meant */
    PITFALL_RESULT_DROPPED,    /* push(head, x); */
    PITFALL_SCANF_AS_VALUE,    /* n = scanf("%d", &x); */
    PITFALL_FIRST_READ_LOST,   /* c = getchar(); while ((c = getchar()) != EOF) */
    PITFALL_READ_TWICE,        /* while (getchar() != EOF) sum += getchar(); */
    PITFALL_SHARED_COUNTER,    /* for (i = 0; ...) for (i = 0; ...) */
    PITFALL_SMEAR,             /* for (i = 1; i < n; i++) v[i] = v[i - 1]; */
    PITFALL_LAST_TURN_DECIDES, /* for (...) if (c) found = 1; else found = 0; */
    PITFALL_FEOF_LOOP,         /* while (!feof(f)) */
    PITFALL_USED_UP,           /* while (n > 0) n /= 10; if (r == n) */
    PITFALL_OVERWRITTEN,       /* sum = 0; for (...) sum = x; */
    PITFALL_STALE_BEST,        /* max = first; for (...) if (x > first) max = x; */
    PITFALL_BEST_FROM_ZERO,    /* max = 0; for (...) if (x > max) max = x; */
    PITFALL_NOT_RESET,         /* a row's total that goes on from the last row's */
    PITFALL_UNENDED_STRING,    /* s[kept++] = s[i]; and no s[kept] = '\0' */
    PITFALL_SKIPS_NEXT,        /* after closing a gap at i, i++ */
    PITFALL_CASE_OF_ALL,       /* s[i] += 'A' - 'a'; with no test for a letter */
    PITFALL_NO_LAST_LETTER,    /* c >= 'a', and no test for 'z' */
    PITFALL_DIGIT_CODE,        /* c = getchar(); sum += c; */
    PITFALL_NEWLINE_AS_DIGIT,  /* while ((c = getchar()) != EOF) sum += c - '0'; */
    PITFALL_NUMBER_RUNS_ON,    /* n = n * 10 + digit; for one number after another */
    PITFALL_SKIPPED_STEP,      /* while (i < n) { if (x) continue; i++; } */
    PITFALL_WRONG_WAY,         /* for (i = n; i >= 0; i++) */
    PITFALL_END_MARK_USED,     /* do { scanf("%d", &x); sum += x; } while (x != -1); */
    PITFALL_CUT_NOT_ROUNDED,   /* cents = dollars * 100; */
    PITFALL_FALLS_THROUGH,     /* case 1: puts("a"); case 2: */
    PITFALL_EXACT_FRACTION,    /* x == 0.1 */
    PITFALL_CARET,             /* x ^ 2 */
    PITFALL_AMPERSAND,         /* n & 10 */
    PITFALL_STRCMP_AS_TRUTH,   /* if (strcmp(s, "yes")) */
};
enum { PITFALL_KIND_COUNT = PITFALL_STRCMP_AS_TRUTH + 1 };

/* The first of each kind. */
struct pitfalls {
    struct pitfall {
        size_t line;       /* 0 if there is none */
        size_t other_line; /* that it goes wrong with, for some kinds */
        char *subject;     /* the variable or expression at fault, printable */
    } of[PITFALL_KIND_COUNT];
};

/* For a source that compiles. A function that a whole program never calls is passed over. */
struct pitfalls pitfalls_find(struct bytes source);
void pitfalls_release(struct pitfalls *pitfalls);

#endif
