#include "intake/survey.h"

#include <stdlib.h>
#include <string.h>

#include "intake/file_name.h"
#include "intake/tree.h"
#include "lms/lms_name.h"

enum { DEEPEST_WRAPPER = 4, ROSTER_SAMPLE = 3 };

/* Where a node stands, which decides how much it takes to call it a class. */
enum position {
    ONLY_PATH,
    ONE_OF_PATHS,
    ONLY_CHILD,          /* the one thing with a source in its folder */
    ONLY_CHILD_OF_CLASS, /* the same, in a folder that is named like a class */
    ONE_OF_CHILDREN,
    AMONG_STUDENTS,
};

/* What is at the top of a folder. A holder is a child that is a source or may hold one. */
struct census {
    size_t lms_students; /* counted up to 2 */
    bool lms_doubtful;   /* of the first */
    bool has_named_source, has_source_file, has_known_student;
    size_t holders;
    size_t personal_holders, personal_others; /* children whose names could be a student's */
    bool *is_holder;                          /* for each child */
};

static bool holds_source(struct tree *tree, struct node *node, struct allowance *allowance,
                         size_t depth)
{
    enum file_role role = file_role(node->name, tree->source_name);
    struct error unused; /* listing a folder cannot fail */
    bool found = false;

    if (node->kind == NODE_ARCHIVE)
        return true;
    if (node->kind != NODE_FOLDER)
        return role <= ROLE_RENAMED || (role <= ROLE_TEXT && tree_is_program(tree, node));
    if (depth < DEEPEST_FOLDER && tree_open(tree, node, allowance, &unused) == 0)
        found = node->problem || node->is_repository;
    for (size_t i = 0; !found && i < node->count; i++)
        found = lms_name_fits(node->children[i].name) ||
                holds_source(tree, &node->children[i], allowance, depth + 1);
    node_close(node);
    return found;
}

static void count_lms_students(const struct survey *survey, const struct node *node,
                               struct census *census)
{
    struct lms_name first = {0}, other = {0};

    for (size_t i = 0; census->lms_students < 2 && i < node->count; i++) {
        struct lms_name *label = census->lms_students ? &other : &first;

        if (lms_name_parse(node->children[i].name, survey->roster, label))
            census->lms_students += label == &first || strcmp(first.id, other.id) != 0;
        lms_name_release(&other);
    }
    census->lms_doubtful = first.doubtful;
    lms_name_release(&first);
}

static bool is_on_roster(const struct survey *survey, const struct node *node)
{
    struct bytes stem = file_stem(node->name);
    char *id = xstrndup(stem.data, stem.len);
    bool known = survey->roster && strlist_has(survey->roster, id);

    free(id);
    return known;
}

static struct census take_census(const struct survey *survey, struct node *node)
{
    struct census census = {.is_holder = xcalloc(node->count, sizeof(bool))};

    count_lms_students(survey, node, &census);
    for (size_t i = 0; i < node->count; i++) {
        struct node *child = &node->children[i];
        enum file_role role = file_role(child->name, survey->tree->source_name);
        bool personal = !name_is_generic(child->name, survey->tree->source_name);
        struct allowance allowance = allowance_for_student();

        if (lms_name_fits(child->name))
            continue;
        if (!holds_source(survey->tree, child, &allowance, 0)) {
            census.personal_others +=
                personal && (child->kind == NODE_FOLDER || role == ROLE_SIMILAR ||
                             role == ROLE_OTHER_C || role == ROLE_DOCUMENT);
            continue;
        }
        census.is_holder[i] = true;
        census.personal_holders += personal;
        census.has_source_file |= !node_is_container(child);
        census.has_named_source |= !node_is_container(child) && role <= ROLE_RENAMED;
        if (census.holders++ < ROSTER_SAMPLE)
            census.has_known_student |= is_on_roster(survey, child);
    }
    return census;
}

static bool is_download(const struct census *census, enum position position)
{
    bool several = census->lms_students > 1, among_students = position == AMONG_STUDENTS;

    /* A student's own folder may hold a name that an LMS gave, or one that only looks so. */
    if (census->has_named_source)
        return several && !among_students;
    return several || (census->lms_students == 1 && !(among_students && census->lms_doubtful));
}

static bool looks_like_class(const struct node *node, const struct census *census,
                             enum position position)
{
    size_t personal = census->personal_holders;
    bool named_as_class = name_suggests_class(node->name);

    if (position == AMONG_STUDENTS)
        return named_as_class && personal >= 2 && !census->has_named_source;
    if (census->has_known_student)
        return true;
    if (named_as_class && (personal || !census->has_named_source))
        return true;
    if (node->is_repository)
        return personal >= 2 && personal == census->holders;
    if (position == ONLY_PATH && !census->has_named_source)
        return personal || census->holders >= 3 || (!census->holders && census->personal_others);
    return personal >= (position == ONLY_CHILD_OF_CLASS ? 3 : 2);
}

static int survey_node(struct survey *survey, struct node *node, enum position position,
                       size_t depth, struct error *err);

static enum position position_in(const struct node *node, const struct node *child,
                                 const struct census *census, enum position position)
{
    /* Were archives of archives taken for sections, a small bomb would make thousands of students.
     */
    if (position == AMONG_STUDENTS || (census->holders > 1 && child->kind == NODE_ARCHIVE))
        return AMONG_STUDENTS;
    if (census->holders > 1)
        return ONE_OF_CHILDREN;
    return name_suggests_class(node->name) && node->kind == NODE_FOLDER ? ONLY_CHILD_OF_CLASS
                                                                        : ONLY_CHILD;
}

/* A wrapper's holders are all classes: a download in a folder, or a folder for each section. */
static int add_if_wrapper(struct survey *survey, struct node *node, const struct census *census,
                          enum position position, size_t depth, struct error *err)
{
    size_t count_before = survey->count;
    int found =
        census->holders > 0 && !census->has_source_file && census->lms_students == 0 &&
        (position != AMONG_STUDENTS || (census->holders == 1 && name_suggests_class(node->name)));

    for (size_t i = 0; found == 1 && i < node->count; i++) {
        if (census->is_holder[i])
            found = survey_node(survey, &node->children[i],
                                position_in(node, &node->children[i], census, position), depth + 1,
                                err);
        else
            APPEND(survey->members, survey->count)->node = &node->children[i];
    }
    if (found == 0) {
        survey->count = count_before;
        for (size_t i = 0; i < node->count; i++)
            node_close(&node->children[i]);
    }
    return found;
}

static int add_class(struct survey *survey, struct node *node, const struct census *census,
                     enum position position, size_t depth, struct error *err)
{
    for (size_t i = 0; i < node->count; i++) {
        struct node *child = &node->children[i];
        int found = 0;

        if (position != AMONG_STUDENTS && census->is_holder[i] && node_is_container(child))
            found = survey_node(survey, child, AMONG_STUDENTS, depth + 1, err);
        if (found < 0)
            return -1;
        if (found == 0) {
            node_close(child);
            APPEND(survey->members, survey->count)->node = child;
        } else {
            strlist_take(survey->notes,
                         xasprintf("Read '%s' as several students' work.", child->path));
        }
    }
    return 1;
}

static int survey_node(struct survey *survey, struct node *node, enum position position,
                       size_t depth, struct error *err)
{
    /* Every student's archive is looked into, so one that is a bomb must be given up quickly. */
    bool likely_student = position == AMONG_STUDENTS && node->kind == NODE_ARCHIVE &&
                          !name_suggests_class(node->name);
    struct allowance allowance = likely_student ? allowance_for_student() : allowance_for_class();

    if (depth > DEEPEST_WRAPPER)
        return 0;
    if (tree_open(survey->tree, node, &allowance, err) < 0)
        return -1;
    if (node->problem)
        return 0;

    struct census census = take_census(survey, node);
    bool is_class = is_download(&census, position) || looks_like_class(node, &census, position);
    /* The roster has the last word, but is not searched for every plain student. */
    bool is_known = (is_class || position != AMONG_STUDENTS) && is_on_roster(survey, node);
    int found = is_known ? 0 : add_if_wrapper(survey, node, &census, position, depth, err);
    if (found == 0 && is_class && !is_known)
        found = add_class(survey, node, &census, position, depth, err);
    free(census.is_holder);
    return found;
}

int survey_path(struct survey *survey, struct node *root, bool alone, struct error *err)
{
    return survey_node(survey, root, alone ? ONLY_PATH : ONE_OF_PATHS, 0, err);
}
