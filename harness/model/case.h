/* Test cases. */
#ifndef MODEL_CASE_H
#define MODEL_CASE_H

#include <stdint.h>

#include "base/strlist.h"
#include "model/files.h"

/* A statement can allow two readings, each with its own right answers. */
enum { MAX_READINGS = 2 };

enum { WHOLE_CREDIT = 100 };

enum comparison {
    COMPARE_TOKENS, /* white space does not matter */
    COMPARE_LINES,  /* line breaks matter; spaces at line ends and blank lines at the end do not */
    COMPARE_EXACT,
    /* These look for the answer among other text (assignment/compare/loose.h). */
    COMPARE_NUMBERS,
    COMPARE_CONTAINS,
    COMPARE_REGEX,
};
enum { COMPARISON_COUNT = COMPARE_REGEX + 1 };
extern const char *const comparison_names[COMPARISON_COUNT];

/* What a program is given. `{0}` is empty. */
struct input {
    struct strlist arguments; /* after the program's name */
    struct buf text;          /* stdin */
    struct files files;       /* put into its folder */
};

/* A read of stdin. */
struct read_point {
    uint32_t printed; /* how much of stdout came before it */
    uint32_t site;    /* tells the calls in the program apart */
    uint32_t turn;    /* how often it has read there before */
};

/* Parts of a text, in order and with no overlap. `{0}` is empty; the owner frees `items`. */
struct spans {
    struct span {
        size_t from, to;
    } * items;
    size_t count;
};

/* What a program produced, or what a case accepts. */
struct output {
    struct buf text, errors; /* stdout and stderr */
    int status;
    struct files files; /* all in its folder at the end; or those that must be there */
    /* The first read at each site, and each later one that came after new text. */
    struct read_point *reads;
    size_t read_count;
    bool has_more_reads; /* than were watched */
    /* Only in what a case accepts. */
    struct spans prompts; /* the solution's, in `text` */
    bool any_text, checks_errors, checks_status;
    bool has_comparison; /* of its own, in place of the assignment's */
    enum comparison comparison;
    bool may_hold_others; /* the solution too prints this answer among others, or before it reads */
};

struct test_case {
    char *name;        /* unique in the suite, and printable */
    char *group;       /* the name of the group that gives its marks */
    char *description; /* what it tests; may be NULL */
    bool named;        /* written for a purpose, rather than generated in bulk */
    bool hidden;       /* nothing of it may reach a student */
    bool is_bonus;     /* failing it, or a fault in it, costs no other group anything */
    char *refusal;     /* why it cannot be run, so that it must be skipped; or NULL */
    char *path;        /* the file that the input was read from; NULL if it was generated */
    /* Both are 0 once examine/solution.h has completed the suite. */
    bool lacks_expected;
    size_t awaited_number; /* from 1: the assignment's generator has yet to make this input */
    struct input input;
    struct output expected;
    struct buf other_answer; /* its text under the other reading, where there are two */
};

/* Cases in the order that they run. `{0}` is empty. */
struct suite {
    struct test_case *cases;
    size_t count;
};

/* Copies its arguments; `group` may be NULL for now. The pointer lasts until the next call. */
struct test_case *suite_add(struct suite *suite, const char *name, const char *group,
                            struct bytes input);
/* NULL if there is none. */
const struct test_case *suite_find(const struct suite *suite, const char *name);
struct test_case test_case_copy(const struct test_case *test);
/* Exchanges the two answers. It works on a shallow copy too. */
void test_case_swap_answers(struct test_case *test);
struct output output_copy(const struct output *output);
bool input_equal(const struct input *a, const struct input *b);
void input_release(struct input *input);
void output_release(struct output *output);
void test_case_release(struct test_case *test);
void suite_release(struct suite *suite);

#endif
