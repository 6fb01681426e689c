/* An assignment: the settings of assignment.ini, and the cases that go with them. */
#ifndef ASSIGNMENT_ASSIGNMENT_H
#define ASSIGNMENT_ASSIGNMENT_H

#include "assignment/compare/answers.h"
#include "assignment/exercise.h"
#include "assignment/rubric.h"
#include "model/limits.h"
#include "model/tenths.h"

#define SETTINGS_FILE "assignment.ini"
#define STATEMENT_FILE "starter/README.md"
#define RANDOM_GROUP "random"
#define RULES_GROUP "rules"

enum { MOST_CASE_BYTES = 16 * 1024 * 1024, MOST_SUITE_BYTES = 256 * 1024 * 1024 };

/* The white space that carries the answer, from least to most. Bundles store these numbers. */
enum text_layout {
    LAYOUT_FREE,
    LAYOUT_ROWS,  /* where a table's lines break */
    LAYOUT_DRAWN, /* and where a drawing's marks stand in them */
    LAYOUT_LINES, /* all that COMPARE_LINES compares */
    LAYOUT_EXACT,
};

/* What the cases show of the exercise (see shown.h). */
struct shown {
    enum text_layout layout;
    bool capitals; /* they carry the answer, even in words that the input lacks */
    char *opening; /* starts every expected output, and nothing says whether it is a prompt */
};

/* Which blocks count as leaked. */
enum leak_rule {
    LEAKS_LOST,    /* those that nothing points to at exit */
    LEAKS_UNFREED, /* those still held too */
    LEAKS_IGNORE,
};

/* `{0}` takes nothing off. */
struct late_rule {
    char *deadline; /* as deadline_parse() reads it, or NULL */
    tenths amount;  /* of a point, or of a per cent of the maximum */
    bool is_percent, per_day;
};

struct group {
    char *name;
    tenths points;
    bool hidden;
    bool is_bonus;   /* its points are not in the maximum */
    size_t credited; /* further cases, which are not run, and which everyone passes */
};

struct assignment {
    char *dir;      /* as the user named it; NULL for the built-in assignment */
    bool is_bundle; /* it was read from one, so its reader is likely a student */
    char *title;
    bool lacks_title; /* so `title` was made from the source's name; no bundle says so */
    /* The names or patterns of the files that students hand in: at least one. */
    struct strlist sources;
    const struct exercise *exercise; /* `plain_exercise`, unless it is the built-in one */

    uint64_t seed;     /* at most INT64_MAX, so that JSON can hold it */
    bool private_seed; /* it must reach no student; so is any seed from the command line */
    size_t random_count;
    size_t reading;      /* of the exercise's readings, the one that the cases expect */
    bool accepts_either; /* their other answers are right too */
    enum comparison comparison;
    double tolerance; /* for numbers in the output, absolute or relative; 0 for none */

    bool verbatim; /* case files are bytes, and not text in some encoding */
    bool ignore_case, ignore_prompts, ignore_punctuation;
    struct strlist prompts; /* those of the expected outputs that the instructor listed */
    /* The instructor gave the setting, if only as it would have been. No bundle says so. */
    bool sets_comparison, sets_prompts;
    struct shown shown;
    struct answers answers;     /* of the whole suite, even once that is cut down */
    struct strlist checker;     /* the command that judges stdout in our place; empty for none */
    struct files checker_files; /* all that its folder holds when it runs */

    enum leak_rule leaks;
    struct strlist forbid, require;
    bool hints;                   /* whether `--hint` works for students */
    struct strlist suggester;     /* the command that proposes a repair under `--hint`, or empty */
    struct files suggester_files; /* all that its folder holds when it runs, with the statement */

    /* The instructor's C, by file name. `driver` holds one file, or none. */
    struct files provided, driver, tests;
    struct strlist test_list; /* of each test, skipped or not: its group, a tab and its name */
    char *compiler;
    struct strlist flags; /* given after the pinned ones, when compiling and when linking */
    struct limits limits;

    struct group *groups; /* each holds a case of `suite`, or a credited one */
    size_t group_count;
    struct group *hand_groups; /* marked by a person */
    size_t hand_group_count;
    struct rubric rubric; /* no public bundle holds it */
    tenths memory_points;
    tenths function_points; /* above 0, the exercise's functions are required */
    tenths rule_points;
    tenths format_penalty;   /* for right answers in the wrong text */
    bool has_format_penalty; /* without one, wrong text fails the case */

    tenths repair_penalty;
    struct late_rule late;

    /* The program that makes what the cases lack: its path or paths for messages, or NULL, and its
     * files, under the names that students hand in. No bundle holds these three. */
    char *solution;
    struct files solution_files;
    char *generator; /* a command that makes random inputs, or NULL */

    struct suite suite;      /* visible cases before hidden ones */
    struct suite further;    /* small changes of the public ones, which give no marks */
    struct suite left_out;   /* all that it had, once it has been cut down to one */
    struct strlist warnings; /* for the instructor */

    /* A sheet has no cases. It has a group for each part, in the same order, and all their sources.
     */
    struct assignment *parts;
    size_t part_count;
    char *part; /* its name, if it is a part of a sheet */
};

void assignment_release(struct assignment *assignment);
void groups_release(struct group *groups, size_t count);

/* What is judged: each part of a sheet, or else the assignment itself. NULL after the last. */
struct assignment *assignment_part(const struct assignment *assignment, size_t index);
size_t assignment_part_count(const struct assignment *assignment);

/* The index of the part with that name, which is NULL for an assignment that is no sheet. If there
 * is none, it is the count. */
size_t assignment_find_part(const struct assignment *assignment, const char *name);

/* The group marked by hand that a person means, who may leave it out if there is only one. */
const struct group *assignment_hand_group(const struct assignment *assignment, const char *name,
                                          struct error *err);

/* Where a name in the settings leads. The caller frees it. */
char *assignment_path(const struct assignment *assignment, const char *name);
/* Whether students hand in a file of this name. */
bool assignment_asks_for(const struct assignment *assignment, const char *name);
/* The provided file, driver or tests of that name, or NULL. */
const struct file *assignment_own_file(const struct assignment *assignment, const char *name);

/* Nothing gave an answer to the one input that was kept, so any output is accepted. */
bool assignment_lacks_answer(const struct assignment *assignment);

/* Of the groups of cases, and of everything. Neither counts a bonus. */
tenths assignment_case_points(const struct assignment *assignment);
tenths assignment_max_score(const struct assignment *assignment);
enum comparison assignment_comparison_of(const struct assignment *assignment,
                                         const struct test_case *test);
/* Whether the case was made from the seed. */
bool case_is_random(const struct test_case *test);
/* Whether anyone may be shown the case: it is not hidden, nor made from a private seed. */
bool assignment_case_is_public(const struct assignment *assignment, const struct test_case *test);

/* See `struct exercise`. */
bool assignment_knows_answers(const struct assignment *assignment);
bool assignment_finds_answers(const struct assignment *assignment);
bool assignment_explains_answers(const struct assignment *assignment);
/* Where it knows the answers: fills them in for the case's input, which is tidy. */
void assignment_work_out(const struct assignment *assignment, struct test_case *test);
/* Rewrites the case's input as the exercise wants it, or fails with the line and the cause. */
int assignment_tidy_input(const struct assignment *assignment, struct test_case *test,
                          struct error *err);

/* NULL if the exercise has only one. */
const char *assignment_reading_name(const struct assignment *assignment);
/* Makes the other reading the one that the cases expect. */
void assignment_swap_readings(struct assignment *assignment);

#endif
