#include "assignment/export.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "assignment/case_files.h"
#include "assignment/groups.h"
#include "assignment/ini_file.h"

#define CASES_FOLDER "cases"

/* The part of an assignment that a form holds. Both arrays borrow what their elements point to. */
struct selection {
    const struct assignment *assignment;
    struct test_case *cases;
    size_t case_count;
    struct group *groups;
    size_t group_count;
};

bool assignment_case_is_public(const struct assignment *assignment, const struct test_case *test)
{
    return !test->hidden && !(assignment->private_seed && case_is_random(test));
}

static bool needs_files(const struct assignment *assignment, const struct test_case *test)
{
    return test->path || !assignment->exercise->generate;
}

static size_t count_in_group(const struct selection *chosen, const char *group)
{
    size_t count = 0;

    for (size_t i = 0; i < chosen->case_count; i++)
        count += strcmp(chosen->cases[i].group, group) == 0;
    return count;
}

/* Where only hidden cases earn points, the visible ones stand in for them. */
static void ensure_points(struct selection *chosen)
{
    const struct assignment *assignment = chosen->assignment;
    tenths left = 0;

    for (size_t i = 0; i < chosen->group_count; i++)
        if (chosen->groups[i].points > 0)
            return;
    for (size_t i = 0; i < assignment->group_count; i++)
        left += assignment->groups[i].points;
    for (size_t i = 0; i < chosen->group_count; i++) {
        chosen->groups[i].points = left / (tenths)(chosen->group_count - i);
        left -= chosen->groups[i].points;
    }
}

static struct selection select_for(const struct assignment *assignment, enum export_form form)
{
    struct selection chosen = {.assignment = assignment};

    for (size_t i = 0; i < assignment->suite.count; i++) {
        const struct test_case *test = &assignment->suite.cases[i];
        bool made_anew = !test->hidden && !needs_files(assignment, test);

        if (form == EXPORT_WHOLE || made_anew || assignment_case_is_public(assignment, test))
            *APPEND(chosen.cases, chosen.case_count) = *test;
    }
    for (size_t i = 0; i < assignment->group_count; i++)
        if (count_in_group(&chosen, assignment->groups[i].name) > 0)
            *APPEND(chosen.groups, chosen.group_count) = assignment->groups[i];
    ensure_points(&chosen);
    return chosen;
}

/* Adds the pattern that matches this case and no other. */
static void add_exact_pattern(struct strlist *patterns, const char *name)
{
    struct buf pattern = {0};

    buf_add_char(&pattern, '/');
    for (; *name; name++)
        buf_printf(&pattern, "%s%c", strchr("*?[\\", *name) ? "\\" : "", *name);
    strlist_take(patterns, buf_detach(&pattern));
}

/* Releases the patterns. */
static void write_patterns(struct buf *out, const char *key, struct strlist *patterns)
{
    if (patterns->count)
        ini_write_words(out, key, patterns);
    strlist_release(patterns);
}

/* A bare word also matches cases of that name, so it can stand for a group only if none has it. */
static bool names_only_the_group(const struct selection *chosen, const char *group)
{
    for (size_t i = 0; i < chosen->case_count; i++)
        if (strcmp(chosen->cases[i].group, group) != 0 && strstr(chosen->cases[i].name, group))
            return false;
    return true;
}

static void write_hidden(const struct selection *chosen, struct buf *out)
{
    struct strlist groups = {0}, patterns = {0};

    for (size_t i = 0; i < chosen->group_count; i++)
        if (chosen->groups[i].hidden && names_only_the_group(chosen, chosen->groups[i].name))
            strlist_add(&groups, chosen->groups[i].name);
    strlist_add_all(&patterns, &groups);
    for (size_t i = 0; i < chosen->case_count; i++)
        if (chosen->cases[i].hidden && !strlist_has(&groups, chosen->cases[i].group))
            add_exact_pattern(&patterns, chosen->cases[i].name);
    write_patterns(out, "hidden", &patterns);
    strlist_release(&groups);
}

static int by_name(const void *left, const void *right)
{
    const struct test_case *a = left, *b = right;

    return strcmp(a->name, b->name);
}

/* Names what the exercise makes and the selection lacks. The cases must be in order of name. */
static void write_skip(const struct selection *chosen, struct buf *out)
{
    const struct assignment *assignment = chosen->assignment;
    struct strlist groups = {0}, patterns = {0};
    struct suite made = {0};

    assignment->exercise->generate(
        &(struct generate_request){assignment->seed, assignment->random_count}, &made);
    for (size_t i = 0; i < made.count; i++) {
        const struct test_case *test = &made.cases[i];

        if (strlist_has(&groups, test->group) ||
            bsearch(test, chosen->cases, chosen->case_count, sizeof *test, by_name))
            continue;
        if (count_in_group(chosen, test->group) == 0 && names_only_the_group(chosen, test->group))
            strlist_add(&groups, test->group);
        else
            add_exact_pattern(&patterns, test->name);
    }
    strlist_add_all(&groups, &patterns);
    write_patterns(out, "skip", &groups);
    strlist_release(&patterns);
    suite_release(&made);
}

static const char *largest_group(const struct selection *chosen)
{
    const char *largest = chosen->groups[0].name;

    for (size_t i = 1; i < chosen->group_count; i++)
        if (count_in_group(chosen, chosen->groups[i].name) > count_in_group(chosen, largest))
            largest = chosen->groups[i].name;
    return largest;
}

static void write_groups(const struct selection *chosen, const char *unlisted, struct buf *out)
{
    buf_add_string(out, "\n[groups]\n");
    for (size_t group = 0; group < chosen->group_count; group++) {
        const char *name = chosen->groups[group].name;
        struct strlist patterns = {0};

        for (size_t i = 0; i < chosen->case_count && strcmp(name, unlisted) != 0; i++)
            if (needs_files(chosen->assignment, &chosen->cases[i]) &&
                strcmp(chosen->cases[i].group, name) == 0)
                add_exact_pattern(&patterns, chosen->cases[i].name);
        write_patterns(out, name, &patterns);
    }
}

static struct buf *add_file(struct exported_files *files, char *path)
{
    struct exported_file *file = APPEND(files->items, files->count);

    file->path = path;
    return &file->contents;
}

/* Returns true if reading the files back in the usual way would change the case. */
static bool add_case_files(const struct test_case *test, struct exported_files *files)
{
    struct bytes input = buf_bytes(&test->input.text),
                 expected = buf_bytes(&test->expected[0].text);
    struct test_case copy = {0};

    buf_add(add_file(files, xasprintf(CASES_FOLDER "/%s.in", test->name)), input);
    buf_add(add_file(files, xasprintf(CASES_FOLDER "/%s.out", test->name)), expected);
    buf_add(&copy.input.text, input);
    buf_add(&copy.expected[0].text, expected);
    case_files_convert(&copy);
    bool changes = !bytes_equal(buf_bytes(&copy.input.text), input) ||
                   !bytes_equal(buf_bytes(&copy.expected[0].text), expected);
    test_case_release(&copy);
    return changes;
}

static void write_all(const struct selection *chosen, enum export_form form,
                      struct exported_files *files)
{
    const struct assignment *assignment = chosen->assignment;
    const char *default_group = assignment->exercise->generate ? "" : largest_group(chosen);
    struct buf settings = {0};
    bool has_files = false, verbatim = false;

    for (size_t i = 0; i < chosen->case_count; i++) {
        if (needs_files(assignment, &chosen->cases[i])) {
            has_files = true;
            verbatim |= add_case_files(&chosen->cases[i], files);
        }
    }
    settings_write_common(assignment, &settings);
    if (form == EXPORT_WHOLE || !assignment->private_seed)
        buf_printf(&settings, "seed = %" PRIu64 "\n", assignment->seed);
    if (form == EXPORT_WHOLE && assignment->private_seed)
        buf_add_string(&settings, "private_seed = yes\n");
    if (has_files)
        buf_add_string(&settings, "cases = " CASES_FOLDER "\n");
    if (verbatim)
        buf_add_string(&settings, "verbatim = yes\n");
    write_hidden(chosen, &settings);
    if (assignment->exercise->generate)
        write_skip(chosen, &settings);
    else
        buf_printf(&settings, "default_group = %s\n", default_group);
    /* [points] comes first, since groups keep the order in which they are first named. */
    settings_write_points(assignment, chosen->groups, chosen->group_count, &settings);
    if (has_files)
        write_groups(chosen, default_group, &settings);
    *add_file(files, xstrdup(SETTINGS_FILE)) = settings;
}

int assignment_export(const struct assignment *assignment, enum export_form form,
                      struct exported_files *files, struct error *err)
{
    struct selection chosen = select_for(assignment, form);
    int result = 0;

    if (chosen.group_count == 0) {
        result = fail_input(err, "every case is hidden or comes from a private seed, so students "
                                 "would have none to test with; leave at least one visible");
    } else {
        qsort(chosen.cases, chosen.case_count, sizeof *chosen.cases, by_name);
        write_all(&chosen, form, files);
    }
    free(chosen.cases);
    free(chosen.groups);
    return result;
}

void exported_files_release(struct exported_files *files)
{
    for (size_t i = 0; i < files->count; i++) {
        free(files->items[i].path);
        buf_release(&files->items[i].contents);
    }
    free(files->items);
    *files = (struct exported_files){0};
}
