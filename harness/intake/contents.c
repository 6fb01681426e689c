#include "intake/contents.h"

#include <string.h>

#include "base/text.h"
#include "intake/tree.h"
#include "lms/lms_name.h"

/* A part is a C file of a project that is no program by itself, as in lib/. */
enum holding { HOLDS_NOTHING, HOLDS_HEADER, HOLDS_PART, HOLDS_PROGRAM, HOLDS_SOURCE };

/* Of a file in a folder, which is asked for. */
static enum holding holding_of_source(const struct tree *tree, const struct node *node)
{
    if (wanted_only_name(&tree->wanted) || node->kind != NODE_FILE)
        return HOLDS_SOURCE;
    if (bytes_end_with(bytes_of(node->name), ".h"))
        return HOLDS_HEADER;
    return tree->wanted.is_library || tree_is_program(tree, node) ? HOLDS_SOURCE : HOLDS_PART;
}

static enum holding holding_of(struct tree *tree, struct node *node, struct allowance *allowance,
                               size_t depth)
{
    enum file_role role = file_role(node->name, &tree->wanted);
    struct error unused; /* listing a folder cannot fail */
    enum holding most = HOLDS_NOTHING;

    if (node->kind == NODE_ARCHIVE || (depth && lms_name_fits(node->name)))
        return HOLDS_SOURCE;
    if (node->kind != NODE_FOLDER) {
        if (role <= ROLE_RENAMED)
            return depth ? holding_of_source(tree, node) : HOLDS_SOURCE;
        if ((depth && role == ROLE_OTHER_EXERCISE) ||
            (tree->wanted.is_library && role <= ROLE_OTHER_C))
            return HOLDS_PROGRAM;
        return role <= ROLE_TEXT && tree_is_program(tree, node) ? HOLDS_PROGRAM : HOLDS_NOTHING;
    }
    if (depth < DEEPEST_FOLDER && tree_open(tree, node, allowance, &unused) == 0 &&
        (node->problem || node->is_repository))
        most = HOLDS_SOURCE;
    for (size_t i = 0; most != HOLDS_SOURCE && i < node->count; i++) {
        enum holding child = holding_of(tree, &node->children[i], allowance, depth + 1);

        most = child > most ? child : most;
    }
    node_close(node);
    return most;
}

static void count_lms_students(const struct strlist *roster, const struct node *node,
                               struct contents *contents)
{
    struct lms_name first = {0}, other = {0};

    for (size_t i = 0; contents->lms_students < 2 && i < node->count; i++) {
        struct lms_name *label = contents->lms_students ? &other : &first;

        if (lms_name_parse(node->children[i].name, roster, label))
            contents->lms_students += label == &first || strcmp(first.id, other.id) != 0;
        lms_name_release(&other);
    }
    contents->lms_doubtful = first.doubtful;
    lms_name_release(&first);
}

/* ex2.pdf or ex3.c, where ex2.c is asked for: no student is called that. */
static bool is_coursework(const struct wanted *wanted, const struct node *node)
{
    enum file_role role = file_role(node->name, wanted);

    return !node_is_container(node) &&
           (role == ROLE_OTHER_EXERCISE ||
            (role == ROLE_DOCUMENT &&
             bytes_equal(file_stem(node->name), file_stem(wanted->sources->items[0]))));
}

/* Such a folder lies in a student's own, and is no student's. */
static bool is_folder_of_work(const struct wanted *wanted, const struct node *node)
{
    for (size_t i = 0; wanted->sheet && i < wanted->sheet->part_count; i++)
        if (text_equal_but_for_case(file_stem(node->name), bytes_of(wanted->sheet->parts[i].part)))
            return true;
    return strcmp(node->name, "src") == 0;
}

struct contents contents_of(struct tree *tree, const struct strlist *roster, struct node *node)
{
    struct contents contents = {0};
    bool has_headers_apart = false;

    count_lms_students(roster, node, &contents);
    for (size_t i = 0; i < node->count; i++) {
        struct node *child = &node->children[i];
        struct allowance allowance = allowance_for_student();
        bool is_file = !node_is_container(child);

        if (lms_name_fits(child->name))
            continue;
        enum holding holding = holding_of(tree, child, &allowance, 0);
        has_headers_apart |= holding == HOLDS_HEADER;
        if (is_file ? holding == HOLDS_SOURCE || is_coursework(&tree->wanted, child)
                    : holding && is_folder_of_work(&tree->wanted, child)) {
            contents.has_source = true;
        } else if (holding > HOLDS_PART) {
            /* NOLINTNEXTLINE(bugprone-sizeof-expression) */
            *APPEND(contents.holders, contents.count) = child;
            contents.programs += is_file;
            contents.named_folders += holding == HOLDS_SOURCE;
        }
    }
    contents.has_source |= has_headers_apart && contents.count == 1;
    return contents;
}

bool contents_are_one_project(const struct contents *contents, const struct node *node)
{
    return (contents->has_source || node->is_repository) && contents->programs < 2 &&
           contents->named_folders < 2;
}

bool contents_are_download(const struct contents *contents, bool among_others)
{
    bool several = contents->lms_students > 1;

    if (contents->has_source)
        return several && !among_others;
    return several || (contents->lms_students == 1 && !(among_others && contents->lms_doubtful));
}
