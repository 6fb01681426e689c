/* One file is asked for, and students call it all sorts of things. */
#include <stdlib.h>

#include "base/file.h"
#include "intake/choose/choice.h"

enum { MOST_READ = 64 };

/* A file that could be the source. */
struct option {
    const struct found *found;
    struct source_file file;
    bool is_program;
};

struct options {
    struct option *items; /* the likeliest first */
    size_t count;
};

static int likeliest_first(const void *a, const void *b)
{
    const struct found *left = ((const struct option *)a)->found;
    const struct found *right = ((const struct option *)b)->found;
    int order = file_is_copy_of(path_base(right->shown), "main.c") -
                file_is_copy_of(path_base(left->shown), "main.c");

    return order && left->role == right->role ? order : found_compare(left, right);
}

static bool could_be_meant(const struct found *found)
{
    if (node_is_container(found->node) || found->part->is_nearby)
        return false;
    return found->role <= ROLE_DOCUMENT ||
           (found->node->kind != NODE_FILE && (found->depth == 0 || found->role == ROLE_ARCHIVE));
}

/* Text files that are not programs are left out. */
static int read_options(const struct choice *choice, struct options *options)
{
    size_t listed = 0;

    for (size_t i = 0; i < choice->search->count; i++)
        if (could_be_meant(&choice->search->items[i]))
            APPEND(options->items, listed)->found = &choice->search->items[i];
    if (listed)
        qsort(options->items, listed, sizeof *options->items, likeliest_first);
    for (size_t i = 0; i < listed && options->count < MOST_READ; i++) {
        struct option *option = &options->items[options->count++];

        option->found = options->items[i].found;
        if (found_read(choice->tree, option->found, &option->file, choice->err) < 0)
            return -1;
        option->is_program = source_has_main(buf_bytes(&option->file.text));
        if (choice->tree->wanted.is_library && option->found->role != ROLE_TEXT)
            option->is_program = option->file.state == SUBMISSION_READY;
        if (option->found->role == ROLE_TEXT && !option->is_program) {
            source_file_release(&option->file);
            options->count--;
        }
    }
    return 0;
}

static bool could_be_source(const struct option *option)
{
    enum file_role role = option->found->role;

    return option->file.state == SUBMISSION_READY &&
           (role <= ROLE_RENAMED || (role <= ROLE_TEXT && option->is_program));
}

/* Failing a file that could be the source, one that shows what is wrong. NULL if all that can be
 * graded belongs to other exercises. */
static const struct option *pick(struct choice *choice, const struct options *options)
{
    const struct option *sources[MOST_READ];
    size_t count = 0;
    bool has_other_exercise = false;

    for (size_t i = 0; i < options->count; i++) {
        const struct option *option = &options->items[i];

        if (could_be_source(option))
            sources[count++] = option;
        has_other_exercise |= option->found->role == ROLE_OTHER_EXERCISE;
    }
    if (count == 0)
        return has_other_exercise && options->items->found->role > ROLE_SIMILAR ? NULL
                                                                                : options->items;
    const struct option *picked = sources[choice_fork(choice, count)];
    if (sources[0]->found->role <= ROLE_RENAMED && picked->found->role > ROLE_SIMILAR)
        choice->submission->claim = CLAIM_IF_MOSTLY_RIGHT;
    return picked;
}

static void explain(struct choice *choice, const struct options *options,
                    const struct option *chosen, const char *name)
{
    struct submission *submission = choice->submission;
    const struct found *found = chosen->found;
    bool named_for_student =
        found->depth == 0 && (!found->part->label.lms || found->part->is_source);
    struct name_list others = {0};

    for (const struct option *other = options->items; other < options->items + options->count;
         other++) {
        if (other == chosen || other->found->role > ROLE_TEXT)
            continue;
        if (other < chosen && other->file.problem)
            strlist_add(&submission->notes, other->file.problem);
        name_list_add(&others, other->found->shown);
        submission->several_files |= other->found->role <= ROLE_SIMILAR && other->file.problem;
    }
    if (others.count)
        strlist_take(&submission->notes,
                     xasprintf("Graded '%s', and not %s.", found->shown, others.text.data));
    else if (found->role != ROLE_EXACT && !named_for_student)
        strlist_take(&submission->notes, xasprintf("Graded '%s' as %s.", found->shown, name));
    buf_release(&others.text);
}

static enum naming naming_of(const struct choice *choice, const struct found *found)
{
    const char *id = found->part->label.id;

    if (folder_role(found->shown, &choice->tree->wanted) == ROLE_SIMILAR)
        return NAMED_FOR_IT;
    if (found->part->is_source || bytes_equal(file_stem(found->shown), bytes_of(id ? id : "")))
        return NAMED_NEITHER;
    return NAMED_OTHERWISE;
}

static char *describe_other_programs(const struct options *options, const char *name)
{
    struct name_list others = {0};

    for (size_t i = 0; i < options->count; i++)
        if (options->items[i].found->role < ROLE_DOCUMENT)
            name_list_add(&others, options->items[i].found->shown);
    char *text = xasprintf("There is no %s, only %s. If this exercise is there, call its file %s.",
                           name, buf_string(&others.text), name);
    buf_release(&others.text);
    return text;
}

int choose_one(struct choice *choice)
{
    const char *name = wanted_only_name(&choice->tree->wanted);
    struct options options = {0};
    int result = read_options(choice, &options);
    const struct option *best = result == 0 && options.count ? pick(choice, &options) : NULL;

    if (best) {
        choice->first = best->found;
        choice->submission->naming = naming_of(choice, best->found);
        choice_take(choice, best->found, &best->file, name);
        if (best->file.state == SUBMISSION_READY)
            explain(choice, &options, best, name);
    } else if (options.count) {
        choice->submission->problem = describe_other_programs(&options, name);
    }
    for (size_t i = 0; i < options.count; i++)
        source_file_release(&options.items[i].file);
    free(options.items);
    return result;
}
