#include "intake/survey.h"

#include <stdlib.h>
#include <string.h>

#include "intake/contents.h"
#include "intake/tree.h"
#include "lms/lms_name.h"

enum { DEEPEST_LEVEL = 5 };

#define CURE "give --student-depth"

/* Where something lies. */
enum position { ONLY_PATH, ONE_OF_PATHS, IN_A_CLASS };

/* What a folder or an archive holds, past any folders that only wrap it. */
struct inside {
    enum { ONE_STUDENT, SEVERAL_PROGRAMS, DOWNLOAD } kind;
    size_t wrappers;      /* how many levels down that is */
    struct strlist names; /* of the several programs */
    bool has_source;      /* beside them */
    bool dated;           /* a name on the way, or one of those */
};

static void add_member(struct survey *survey, struct node *node)
{
    *APPEND(survey->members, survey->count) = node; /* NOLINT(bugprone-sizeof-expression) */
}

static bool is_on_roster(const struct survey *survey, const struct node *node)
{
    struct bytes stem = node->kind == NODE_FOLDER ? bytes_of(node->name) : file_stem(node->name);
    char *id = xstrndup(stem.data, stem.len);
    bool known = survey->roster && strlist_has(survey->roster, id);

    free(id);
    return known;
}

static bool holds_known_student(const struct survey *survey, const struct contents *contents)
{
    for (size_t i = 0; i < contents->count; i++)
        if (is_on_roster(survey, contents->holders[i]))
            return true;
    return false;
}

/* Were archives in archives taken for sections, a small bomb would make thousands of students. */
static void list_names(const struct node *node, const struct contents *contents,
                       enum position position, struct inside *inside)
{
    for (size_t i = 0; i < contents->count; i++) {
        const struct node *holder = contents->holders[i];

        if (position == IN_A_CLASS && holder->kind == NODE_ARCHIVE && node->kind == NODE_ARCHIVE)
            continue;
        strlist_add(&inside->names, holder->name);
        inside->dated |= name_has_date(holder->name);
    }
    if (inside->names.count > 1)
        inside->kind = SEVERAL_PROGRAMS;
}

static bool is_one_students(const struct node *node, const struct contents *contents,
                            enum position position, size_t wrappers)
{
    if (position != ONLY_PATH)
        return contents->has_source || contents_are_one_project(contents, node);
    /* In a class of one, subs/alee/ looks like a wrapper. A few loose files do not make it one. */
    if (wrappers && node->kind == NODE_FOLDER && !node->spool &&
        contents->count == contents->programs && (contents->count == 2 || contents->has_source))
        return true;
    return contents_are_one_project(contents, node);
}

/* Leaves `node` open. The caller releases the names even on failure. */
static int look_inside(struct survey *survey, struct node *node, enum position position,
                       struct inside *inside, struct error *err)
{
    /* Every student's archive is looked into, so one that is a bomb must be given up quickly. */
    struct allowance allowance =
        position == IN_A_CLASS ? allowance_for_student() : allowance_for_class();

    *inside = (struct inside){0};
    for (struct node *next = node; next && inside->wrappers < DEEPEST_LEVEL;) {
        node = next;
        next = NULL;
        if (!node_is_container(node) || lms_name_fits(node->name) || is_on_roster(survey, node))
            return 0;
        if (tree_open(survey->tree, node, &allowance, err) < 0)
            return -1;
        struct contents contents = contents_of(survey->tree, survey->roster, node);
        bool is_one = is_one_students(node, &contents, position, inside->wrappers);

        inside->has_source = contents.has_source;
        if (contents_are_download(&contents, position == IN_A_CLASS)) {
            inside->kind = DOWNLOAD;
        } else if (position != IN_A_CLASS && holds_known_student(survey, &contents)) {
            list_names(node, &contents, position, inside);
            inside->kind = SEVERAL_PROGRAMS;
        } else if (contents.count == 1 && !is_one) {
            next = contents.holders[0];
            inside->dated |= name_has_date(next->name);
            inside->wrappers++;
        } else if (!is_one) {
            list_names(node, &contents, position, inside);
        }
        free(contents.holders);
    }
    return 0;
}

static int add_level(struct survey *survey, struct node **nodes, size_t count,
                     enum position position, size_t depth, struct error *err);

/* All that is in `node`, `wrappers` levels down. What lies beside a wrapper is a member too. */
static int add_children(struct survey *survey, struct node *node, size_t wrappers, size_t depth,
                        struct error *err)
{
    struct allowance allowance = allowance_for_class();

    if (tree_open(survey->tree, node, &allowance, err) < 0)
        return -1;
    struct contents contents = contents_of(survey->tree, survey->roster, node);
    int result = 0;

    for (size_t i = 0, next = 0; i < node->count; i++) {
        if (next < contents.count && contents.holders[next] == &node->children[i])
            next++;
        else
            add_member(survey, &node->children[i]);
    }
    if (wrappers && contents.count == 1)
        result = add_children(survey, contents.holders[0], wrappers - 1, depth, err);
    else if (depth < DEEPEST_LEVEL)
        result = add_level(survey, contents.holders, contents.count, IN_A_CLASS, depth + 1, err);
    else
        for (size_t i = 0; i < contents.count; i++)
            add_member(survey, contents.holders[i]);
    free(contents.holders);
    return result;
}

/* A name that more than one folder holds, if most names are such; else NULL. The caller frees it.
 */
static char *repeated_name(const struct inside *insides, size_t count)
{
    struct strlist all = {0};
    const char *example = NULL;
    size_t repeats = 0;

    for (size_t i = 0; i < count; i++)
        if (insides[i].kind == SEVERAL_PROGRAMS)
            strlist_add_all(&all, &insides[i].names);
    strlist_sort(&all);
    for (size_t i = all.count; i--;)
        if ((i > 0 && strcmp(all.items[i], all.items[i - 1]) == 0) ||
            (i + 1 < all.count && strcmp(all.items[i], all.items[i + 1]) == 0)) {
            example = all.items[i];
            repeats++;
        }
    char *name = 2 * repeats > all.count ? xstrdup(example) : NULL;
    strlist_release(&all);
    return name;
}

static bool are_numbered(const struct strlist *names)
{
    for (size_t i = 1; i < names->count; i++)
        if (!names_differ_in_number(bytes_of(names->items[0]), bytes_of(names->items[i])))
            return false;
    return names->count > 1;
}

struct level {
    struct node **nodes;
    struct inside *insides;
    size_t count;
    enum position position;
    size_t rivals;  /* those that are not downloads; among paths, not files either */
    size_t several; /* those with several programs, under names that could be students' */
    char *repeated;
};

/* Folders are sections if all are. A class may also be given beside a few students. */
static bool is_section(const struct level *level, const struct inside *inside)
{
    if (inside->kind != SEVERAL_PROGRAMS || level->repeated)
        return false;
    if (level->position == ONLY_PATH)
        return true;
    if (inside->dated)
        return false;
    if (level->position == IN_A_CLASS)
        return level->several == level->rivals && level->rivals > 1;
    return level->several == level->rivals ||
           (2 * level->several >= level->rivals && !are_numbered(&inside->names));
}

/* subs/alee/v1 and subs/alee/v2 look just like download/class/s1 and download/class/s2. */
static bool could_be_attempts(const struct inside *inside)
{
    enum { MOST_ATTEMPTS = 9 };
    const struct strlist *names = &inside->names;

    return inside->kind == SEVERAL_PROGRAMS && names->count > 1 &&
           ((inside->wrappers && names->count <= MOST_ATTEMPTS && are_numbered(names)) ||
            (name_has_date(names->items[0]) && name_has_date(names->items[1])));
}

static void doubt_level(struct survey *survey, const struct level *level)
{
    const struct node *example = NULL;
    const struct strlist *names = NULL;
    size_t count = 0;

    for (size_t i = 0; i < level->count; i++) {
        const struct inside *inside = &level->insides[i];

        if (inside->kind == SEVERAL_PROGRAMS && !inside->dated && !is_section(level, inside) &&
            count++ == 0) {
            example = level->nodes[i];
            names = &inside->names;
        }
    }
    if (level->position == ONLY_PATH && could_be_attempts(level->insides))
        strlist_take(&survey->class->doubts,
                     xasprintf("Took '%s', '%s' and the like for students. If they are one "
                               "student's attempts, " CURE " %zu.",
                               level->insides->names.items[0], level->insides->names.items[1],
                               level->insides->wrappers));
    if (level->position == ONLY_PATH && level->insides->kind == SEVERAL_PROGRAMS &&
        level->insides->has_source)
        strlist_take(&survey->class->doubts,
                     xasprintf("Read '%s' as a class, though it has a source of its own. If it is "
                               "one student's work, " CURE " %zu.",
                               level->nodes[0]->path, level->insides->wrappers));
    if (example && level->repeated)
        strlist_take(
            &survey->class->doubts,
            xasprintf("Names such as '%s' repeat under different folders, so they were "
                      "not taken for ids, and '%s' is one student. If they are students, " CURE ".",
                      level->repeated, example->path));
    else if (example)
        strlist_take(&survey->class->doubts,
                     xasprintf("Read '%s' as one student's work%s, though it holds '%s' and '%s'. "
                               "If those are students, give it as a path, or " CURE ".",
                               example->path, count > 1 ? ", and others like it" : "",
                               names->items[0], names->items[1]));
}

static int add_level(struct survey *survey, struct node **nodes, size_t count,
                     enum position position, size_t depth, struct error *err)
{
    struct level level = {nodes, xcalloc(count, sizeof *level.insides), count, position, 0, 0,
                          NULL};
    int result = 0;

    for (size_t i = 0; result == 0 && i < count; i++) {
        struct inside *inside = &level.insides[i];

        result = look_inside(survey, nodes[i], position, inside, err);
        level.several += inside->kind == SEVERAL_PROGRAMS && !inside->dated;
        level.rivals +=
            inside->kind != DOWNLOAD && (position == IN_A_CLASS || node_is_container(nodes[i]));
        if (position == ONE_OF_PATHS && nodes[i]->problem)
            strlist_take(&survey->class->doubts,
                         xasprintf("'%s' %s, and was taken for one student's. If it is a download, "
                                   "fetch it again.",
                                   nodes[i]->path, nodes[i]->problem));
        if (inside->kind != DOWNLOAD && position != ONLY_PATH)
            node_close(nodes[i]);
    }
    level.repeated = repeated_name(level.insides, count);
    doubt_level(survey, &level);
    for (size_t i = 0; i < count; i++) {
        struct inside *inside = &level.insides[i];

        if (result == 0 && (inside->kind == DOWNLOAD || is_section(&level, inside))) {
            if (position == IN_A_CLASS)
                strlist_take(&survey->class->notes,
                             xasprintf("Read '%s' as several students' work.", nodes[i]->path));
            result = add_children(survey, nodes[i], inside->wrappers, depth, err);
        } else {
            add_member(survey, nodes[i]);
        }
        strlist_release(&inside->names);
    }
    free(level.insides);
    free(level.repeated);
    return result;
}

/* With no second student to compare with, only the names say which folder is the student's. */
static bool is_named_for_student(struct survey *survey, struct node *root,
                                 const struct contents *contents)
{
    if (contents_are_one_project(contents, root) || is_on_roster(survey, root))
        return true;
    if (contents->count != 1)
        return false;
    const char *inner = contents->holders[0]->name;
    return (node_is_container(contents->holders[0]) &&
            folder_role(inner, &survey->tree->wanted) != ROLE_OTHER_C) ||
           (root->kind == NODE_ARCHIVE &&
            (!node_is_container(contents->holders[0]) || strpbrk(inner, "0123456789") != NULL));
}

static int add_only_path(struct survey *survey, struct node *root, struct error *err)
{
    struct contents contents = contents_of(survey->tree, survey->roster, root);

    if (add_level(survey, &root, 1, ONLY_PATH, 0, err) < 0) {
        free(contents.holders);
        return -1;
    }
    bool is_class = survey->count != 1 || survey->members[0] != root;
    if (!is_class && is_named_for_student(survey, root, &contents)) {
        strlist_take(&survey->class->notes,
                     xasprintf("Read '%s' as one student's work. If it is a class, " CURE " 1.",
                               root->path));
    } else if (!is_class) {
        survey->count = 0;
        for (size_t i = 0; i < root->count; i++)
            add_member(survey, &root->children[i]);
        if (contents.count == 1 && node_is_container(contents.holders[0]))
            strlist_take(&survey->class->notes,
                         xasprintf("Read '%s' as one student's work. For another level, " CURE ".",
                                   contents.holders[0]->path));
    }
    free(contents.holders);
    return 0;
}

/* A whole download that cannot be read must not pass for one student's bad file. */
static int open_class(struct survey *survey, struct node *node, struct error *err)
{
    struct allowance allowance = allowance_for_class();

    if (tree_open(survey->tree, node, &allowance, err) < 0)
        return -1;
    return node->problem ? fail_input(err, "'%s' %s", node->path, node->problem) : 0;
}

int survey_by_rule(struct survey *survey, struct node *roots, size_t count, struct error *err)
{
    struct node **nodes = NULL, *container = NULL;
    size_t listed = 0, containers = 0;

    for (size_t i = 0; i < count; i++) {
        *APPEND(nodes, listed) = &roots[i]; /* NOLINT(bugprone-sizeof-expression) */
        if (node_is_container(&roots[i]) && !lms_name_fits(roots[i].name) && containers++ == 0)
            container = &roots[i];
    }
    int result = containers == 1 ? open_class(survey, container, err) : 0;
    if (result == 0)
        result = count == 1 && container ? add_only_path(survey, roots, err)
                                         : add_level(survey, nodes, count, ONE_OF_PATHS, 0, err);
    free(nodes);
    return result;
}

int survey_at_depth(struct survey *survey, struct node *roots, size_t count, size_t depth,
                    struct error *err)
{
    for (struct node *node = roots; node < roots + count; node++) {
        if (depth == 0)
            add_member(survey, node);
        else if (!node_is_container(node))
            strlist_take(&survey->class->notes,
                         xasprintf("Skipped '%s': it lies above the students.", node->path));
        else if (open_class(survey, node, err) < 0 ||
                 (node->count &&
                  survey_at_depth(survey, node->children, node->count, depth - 1, err) < 0))
            return -1;
    }
    return 0;
}
