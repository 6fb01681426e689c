#include "assignment/cases/groups.h"

#include <ctype.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#include "assignment/settings/value.h"
#include "base/file.h"
#include "model/unit_case.h"

enum { USUAL_TOTAL = 100 * TENTHS_PER_POINT };

/* True if the pattern fits a run of whole parts of the path, or a folder that holds them. */
static bool fits_within(const char *pattern, const char *path)
{
    for (;; path++) {
        if (fnmatch(pattern, path, FNM_LEADING_DIR) == 0)
            return true;
        path = strchr(path, '/');
        if (!path)
            return false;
    }
}

/* Where the assignment itself is kept must not change what a pattern matches. */
static const char *below_assignment(const struct suite_plan *plan, const char *path)
{
    size_t len = (size_t)(path_base(plan->path) - plan->path);

    return strncmp(path, plan->path, len) == 0 ? path + len : path;
}

static bool fits_case(const struct suite_plan *plan, const char *pattern,
                      const struct test_case *test)
{
    if (*pattern == '/')
        return fnmatch(pattern + 1, test->name, 0) == 0;
    pattern = path_without_dot(pattern);

    char *bare = xstrndup(pattern, strlen(pattern) - bytes_end_with(bytes_of(pattern), "/"));
    bool fits = fits_within(bare, test->name);

    /* A pattern that looks like a path may also name what the case's name leaves out. */
    if (!fits && test->path && strpbrk(pattern, "/."))
        fits = fits_within(bare, below_assignment(plan, test->path));
    free(bare);
    return fits;
}

static bool fits_group(const char *pattern, const char *group)
{
    return group && fnmatch(pattern, group, 0) == 0;
}

static bool selects(const struct suite_plan *plan, const struct patterns *patterns,
                    const struct test_case *test, bool by_group)
{
    for (size_t i = 0; i < patterns->words.count; i++)
        if ((by_group && fits_group(patterns->words.items[i], test->group)) ||
            fits_case(plan, patterns->words.items[i], test))
            return true;
    return false;
}

static bool is_used(const char *pattern, const struct suite_plan *plan, const struct suite *suite,
                    bool by_group)
{
    if (by_group && (fits_group(pattern, RANDOM_GROUP) || fits_group(pattern, plan->default_group)))
        return true;
    for (size_t i = 0; i < suite->count; i++) {
        const struct test_case *test = &suite->cases[i];

        if (by_group ? fits_group(pattern, test->group) || fits_case(plan, pattern, test)
                     : (test->path || is_unit_case(test)) && fits_case(plan, pattern, test))
            return true;
    }
    return false;
}

/* A slip in `hidden` would otherwise publish the cases that it was meant to hide. */
static int check_patterns(const struct patterns *patterns, const struct suite_plan *plan,
                          const struct suite *suite, bool by_group, struct error *err)
{
    for (size_t i = 0; i < patterns->words.count; i++)
        if (!is_used(patterns->words.items[i], plan, suite, by_group))
            return fail_input(err, "%s: '%s' matches no %s; cases have names like '%s'",
                              patterns->place, patterns->words.items[i],
                              by_group ? "group and no case" : "case file",
                              suite->cases[suite->count - 1].name);
    return 0;
}

/* "edge" takes edge-1, edge2 and edge/empty, but not edgeways. */
static bool is_named_after(const char *name, const char *group)
{
    size_t len = strlen(group);

    for (;; name++) {
        if (strncasecmp(name, group, len) == 0 &&
            !(isalpha((unsigned char)group[len - 1]) ? isalpha((unsigned char)name[len])
                                                     : isalnum((unsigned char)name[len])))
            return true;
        name = strchr(name, '/');
        if (!name)
            return false;
    }
}

static const char *group_by_pattern(const struct suite_plan *plan, const struct test_case *test)
{
    const struct group_rule *first = NULL;

    for (size_t i = 0; i < plan->rule_count; i++)
        if ((!first || plan->rules[i].rank < first->rank) &&
            selects(plan, &plan->rules[i].patterns, test, false))
            first = &plan->rules[i];
    return first ? first->name : NULL;
}

static const char *group_by_name(const struct suite_plan *plan, const struct test_case *test)
{
    const struct group_rule *by_name = NULL;

    for (size_t i = 0; i < plan->rule_count; i++) {
        const struct group_rule *rule = &plan->rules[i];

        if (!rule->patterns.words.count && is_named_after(test->name, rule->name) &&
            (!by_name || strlen(rule->name) > strlen(by_name->name)))
            by_name = rule;
    }
    return by_name ? by_name->name : NULL;
}

/* A TCase may have any name, such as "Memory", and the settings may spell it in other capitals. */
static char *group_of_tcase(const struct suite_plan *plan, const char *tcase)
{
    char *name = value_as_group_name(tcase);
    struct error reserved;

    if (value_group_name(name, &reserved) < 0)
        replace_printf(&name, "%.30s%stests", name, *name ? "-" : "");
    for (size_t i = 0; i < plan->rule_count; i++)
        if (strcasecmp(plan->rules[i].name, name) == 0)
            replace_string(&name, xstrdup(plan->rules[i].name));
    return name;
}

static void choose_group(const struct suite_plan *plan, struct test_case *test)
{
    if (test->group && !is_unit_case(test))
        return;

    const char *chosen = group_by_pattern(plan, test);
    replace_string(&test->group, chosen        ? xstrdup(chosen)
                                 : test->group ? group_of_tcase(plan, test->group)
                                               : xstrdup(group_by_name(plan, test)));
}

/* A case with no group yet is bound for the default one. */
static const struct test_case *first_in_group(const struct suite_plan *plan,
                                              const struct suite *suite, const char *name)
{
    for (size_t i = 0; i < suite->count; i++)
        if (strcmp(suite->cases[i].group ? suite->cases[i].group : plan->default_group, name) == 0)
            return &suite->cases[i];
    return NULL;
}

static int check_plan(const struct suite_plan *plan, const struct suite *suite, struct error *err)
{
    for (size_t i = 0; i < plan->rule_count; i++) {
        const struct group_rule *rule = &plan->rules[i];

        if (check_patterns(&rule->patterns, plan, suite, false, err) < 0)
            return -1;
        if (rule->inherited || strcmp(rule->name, RANDOM_GROUP) == 0 ||
            first_in_group(plan, suite, rule->name))
            continue;
        if (strcasecmp(rule->name, RULES_GROUP) == 0 && !rule->patterns.words.count)
            return fail_input(err, "%s: '%s' needs `forbid` or `require` under [assignment]",
                              rule->place, rule->name);
        return fail_input(err, "%s: the group '%s' has no cases; %s", rule->place, rule->name,
                          rule->patterns.words.count
                              ? "earlier lines of [groups] take all that it matches"
                              : "check its spelling, or give it patterns under [groups]");
    }
    for (size_t i = 0; i < plan->compare_rule_count; i++)
        if (check_patterns(&plan->compare_rules[i].patterns, plan, suite, true, err) < 0)
            return -1;
    if (check_patterns(&plan->hidden, plan, suite, true, err) < 0 ||
        check_patterns(&plan->credit, plan, suite, true, err) < 0)
        return -1;
    return check_patterns(&plan->skip, plan, suite, true, err);
}

static void choose_comparison(const struct suite_plan *plan, struct test_case *test)
{
    for (size_t i = 0; !test->expected.has_comparison && i < plan->compare_rule_count; i++) {
        if (selects(plan, &plan->compare_rules[i].patterns, test, true)) {
            test->expected.has_comparison = true;
            test->expected.comparison = plan->compare_rules[i].comparison;
        }
    }
}

static void skip_and_hide(const struct suite_plan *plan, struct suite *suite)
{
    struct suite kept = {0};

    for (size_t i = 0; i < suite->count; i++) {
        struct test_case *test = &suite->cases[i];

        /* Skipping comes first, so that an instructor's own cases outlive the default group's. */
        if (selects(plan, &plan->skip, test, true)) {
            test_case_release(test);
            continue;
        }
        if (!test->group)
            test->group = xstrdup(plan->default_group);
        test->hidden = selects(plan, &plan->hidden, test, true);
        choose_comparison(plan, test);
    }
    for (int hidden = 0; hidden <= 1; hidden++)
        for (size_t i = 0; i < suite->count; i++)
            if (suite->cases[i].name && suite->cases[i].hidden == hidden)
                *APPEND(kept.cases, kept.count) = suite->cases[i];
    free(suite->cases);
    *suite = kept;
}

/* `first` is the group's first case, which is hidden only if they all are. */
static void add_group(struct assignment *assignment, const struct test_case *first, tenths points,
                      bool is_bonus)
{
    for (size_t i = 0; i < assignment->group_count; i++)
        if (strcmp(assignment->groups[i].name, first->group) == 0)
            return;
    *APPEND(assignment->groups, assignment->group_count) =
        (struct group){.name = xstrdup(first->group),
                       .points = points,
                       .hidden = first->hidden,
                       .is_bonus = is_bonus};
}

const struct group *groups_share_points(struct assignment *assignment)
{
    tenths left =
        USUAL_TOTAL - (assignment_max_score(assignment) - assignment_case_points(assignment));
    int sharers = 0;

    for (size_t i = 0; i < assignment->group_count; i++) {
        if (assignment->groups[i].points == POINTS_UNSET)
            sharers++;
        else if (!assignment->groups[i].is_bonus)
            left -= assignment->groups[i].points;
    }
    for (size_t i = 0; i < assignment->group_count && sharers > 0; i++) {
        struct group *group = &assignment->groups[i];

        if (group->points != POINTS_UNSET)
            continue;
        if (left < sharers)
            return group;
        group->points = left / sharers--;
        left -= group->points;
    }
    return NULL;
}

static int share_points(const struct suite_plan *plan, struct assignment *assignment,
                        struct error *err)
{
    const struct group *group = groups_share_points(assignment);

    if (group)
        return fail_input(err,
                          "%s: none of the 100 points is left for the group '%s', which holds "
                          "the case '%s'; add `%s = POINTS` under [points]",
                          plan->path, group->name,
                          first_in_group(plan, &assignment->suite, group->name)->name, group->name);
    if (assignment_case_points(assignment) == 0)
        return fail_input(err, "%s: no group of cases has any points that are no bonus",
                          plan->path);
    return 0;
}

/* A record's groups are told apart by name. */
static int check_group_names(const struct suite_plan *plan, const struct assignment *assignment,
                             struct error *err)
{
    for (size_t i = 0; i < assignment->group_count; i++) {
        const char *name = assignment->groups[i].name;
        bool is_taken = strcasecmp(name, RULES_GROUP) == 0 &&
                        (assignment->forbid.count || assignment->require.count);

        for (size_t hand = 0; hand < assignment->hand_group_count; hand++)
            is_taken |= strcasecmp(name, assignment->hand_groups[hand].name) == 0;
        if (is_taken)
            return fail_input(err,
                              "%s: '%s' names a group of cases, so it cannot also earn points "
                              "for rules or by hand; rename one",
                              plan->path, name);
    }
    return 0;
}

/* A credited case keeps its share of the points, so that no mark can fall. It is not run, since
 * whatever is wrong with it could also cost time or memory points. */
static int credit_and_mark_bonus(const struct suite_plan *plan, struct assignment *assignment,
                                 struct error *err)
{
    struct suite *suite = &assignment->suite;
    size_t kept = 0;

    for (size_t i = 0; i < suite->count; i++) {
        struct test_case *test = &suite->cases[i];
        struct group *group = assignment->groups;

        while (strcmp(group->name, test->group) != 0)
            group++;
        test->is_bonus = group->is_bonus;
        if (selects(plan, &plan->credit, test, true)) {
            group->credited++;
            test_case_release(test);
        } else {
            suite->cases[kept++] = *test;
        }
    }
    suite->count = kept;
    return kept ? 0 : fail_input(err, "%s: `credit` leaves no case to run", plan->credit.place);
}

int groups_form(const struct suite_plan *plan, struct assignment *assignment, struct error *err)
{
    struct suite *suite = &assignment->suite;

    for (size_t i = 0; i < suite->count; i++)
        choose_group(plan, &suite->cases[i]);
    if (check_plan(plan, suite, err) < 0)
        return -1;
    skip_and_hide(plan, suite);
    if (suite->count == 0)
        return fail_input(err, "%s: `skip` leaves no cases", plan->skip.place);

    for (size_t i = 0; i < plan->rule_count; i++) {
        const struct test_case *first = first_in_group(plan, suite, plan->rules[i].name);

        if (first)
            add_group(assignment, first, plan->rules[i].points, plan->rules[i].is_bonus);
    }
    for (size_t i = 0; i < suite->count; i++)
        add_group(assignment, &suite->cases[i], POINTS_UNSET, false);
    /* Whoever had the seed could make the hidden cases again. */
    for (size_t i = 0; i < suite->count; i++)
        if (suite->cases[i].hidden && case_is_random(&suite->cases[i]))
            assignment->private_seed = true;
    if (check_group_names(plan, assignment, err) < 0 || share_points(plan, assignment, err) < 0)
        return -1;
    return credit_and_mark_bonus(plan, assignment, err);
}
