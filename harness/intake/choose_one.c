/* One file is asked for, and students call it all sorts of things. */
#include <stdlib.h>

#include "base/file.h"
#include "intake/choice.h"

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
    return found_compare(((const struct option *)a)->found, ((const struct option *)b)->found);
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

static bool are_versions(const struct option *a, const struct option *b)
{
    const char *one = path_base(a->found->shown), *two = path_base(b->found->shown);

    return file_is_copy_of(one, two) || file_is_copy_of(two, one) ||
           bytes_equal(buf_bytes(&a->file.text), buf_bytes(&b->file.text));
}

/* Of programs whose names say nothing, main.c, or else the only one. NULL if there are several. */
static const struct option *pick_unnamed(const struct options *options, const struct option *first)
{
    const struct option *end = options->items + options->count;
    bool alone = true;

    for (const struct option *other = first; other < end; other++) {
        if (!other->is_program || other->found->role != first->found->role)
            continue;
        if (file_is_copy_of(path_base(other->found->shown), "main.c"))
            return other;
        alone &= are_versions(first, other) || name_is_set_aside(other->found->shown);
    }
    return alone ? first : NULL;
}

/* NULL if there is nothing, or only the programs of other exercises. */
static const struct option *pick(const struct options *options)
{
    const struct option *first = options->items, *end = first + options->count;

    for (const struct option *option = first; option < end; option++) {
        enum file_role role = option->found->role;

        if (option->file.state != SUBMISSION_READY || (role > ROLE_RENAMED && !option->is_program))
            continue;
        const struct option *best = role <= ROLE_SIMILAR ? option
                                    : role <= ROLE_TEXT  ? pick_unnamed(options, option)
                                                         : NULL;
        return best || first->found->role > ROLE_SIMILAR ? best : first;
    }
    return options->count && first->found->role != ROLE_OTHER_EXERCISE ? first : NULL;
}

/* Could the student have meant this file, and would it matter? */
static bool is_rival(const struct option *other, const struct option *chosen)
{
    if (bytes_equal(buf_bytes(&other->file.text), buf_bytes(&chosen->file.text)))
        return false;
    return other->found->role <= ROLE_SIMILAR ||
           (chosen->found->role > ROLE_RENAMED && other->is_program);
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
        submission->several_files |= is_rival(other, chosen);
    }
    if (others.count)
        strlist_take(&submission->notes,
                     xasprintf("Graded '%s', and not %s.", found->shown, others.text.data));
    else if (found->role != ROLE_EXACT && !named_for_student)
        strlist_take(&submission->notes, xasprintf("Graded '%s' as %s.", found->shown, name));
    buf_release(&others.text);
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
    const struct option *best = result == 0 && options.count ? pick(&options) : NULL;

    if (best) {
        choice->first = best->found;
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
