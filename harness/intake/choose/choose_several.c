/* Several files are asked for. Those with names are taken a folder at a time, so that two versions
 * of a project are never mixed. project.c adds those that fit a pattern. */
#include "base/file.h"
#include "intake/choose/project.h"

static bool is_asked_for(const struct found *found)
{
    return found->role <= ROLE_RENAMED && !node_is_container(found->node) &&
           !found->part->is_nearby;
}

static bool answers(const struct found *found, const char *source)
{
    if (wanted_is_pattern(source))
        return found->role == ROLE_EXACT && file_fits_pattern(found->name, source);
    return file_is_copy_of(found->name, source) || (found->part->is_source && path_is_c(source));
}

/* The first C file that is asked for by name. With none, NULL if a pattern gives the C files. */
static const char *leading_name(const struct wanted *wanted)
{
    const char *lead = wanted->sources->items[0];

    for (size_t i = 0; i < wanted->sources->count; i++) {
        const char *source = wanted->sources->items[i];

        if (path_is_c(source) && wanted_is_pattern(source))
            lead = NULL;
        else if (path_is_c(source) && file_role(source, wanted) != ROLE_SUPPLIED)
            return source;
    }
    return lead && !wanted_is_pattern(lead) ? lead : NULL;
}

/* Every version has that file, so each copy of it starts one. With none, any file will do to say
 * what is lacking beside it. */
static const struct found *pick_first(const struct choice *choice, const char *lead)
{
    const struct found *end = choice->search->items + choice->search->count, *found;
    size_t copies = 0;

    for (found = choice->search->items; lead && found < end; found++)
        copies += is_asked_for(found) && answers(found, lead);

    size_t way = choice_fork(choice, copies);
    for (found = choice->search->items; found < end; found++)
        if (is_asked_for(found) && (!copies || answers(found, lead)) && way-- == 0)
            return found;
    return NULL;
}

/* With no `neighbour`, anywhere. */
static bool is_answered(const struct choice *choice, const char *source,
                        const struct found *neighbour)
{
    for (size_t i = 0; i < choice->search->count; i++) {
        const struct found *found = &choice->search->items[i];

        if ((!neighbour || (is_asked_for(found) && found_is_beside(found, neighbour))) &&
            answers(found, source))
            return true;
    }
    return false;
}

/* Beside a file that is taken; or from another folder, if that is no second version of the first's.
 */
static const struct found *find_named(const struct choice *choice, const char *name)
{
    const struct found *from = choice->first;

    if (name == leading_name(&choice->tree->wanted) && answers(from, name))
        return from;
    for (size_t i = 0; i < choice->taken_count && !is_answered(choice, name, from); i++)
        if (is_answered(choice, name, choice->taken[i].found))
            from = choice->taken[i].found;

    const struct found *found = choice_locate(choice, from, name);
    if (!found || found_is_beside(found, choice->first))
        return found;
    for (size_t i = 0; i < choice->search->count; i++) {
        const struct found *other = &choice->search->items[i];

        if (other->role <= ROLE_RENAMED && found_is_beside(other, found) &&
            is_answered(choice, other->name, choice->first))
            return NULL;
    }
    return found;
}

/* Whether it is the only file of its folder that is asked for, and so no part of another version.
 */
static bool stands_alone(const struct choice *choice, const struct found *found)
{
    for (const struct found *other = choice->search->items;
         other < choice->search->items + choice->search->count; other++)
        if (other != found && other->role <= ROLE_RENAMED && !node_is_container(other->node) &&
            found_is_beside(other, found))
            return false;
    return true;
}

/* `named`, or a file that may be a later version of it: add_final.c or v2/add.c. */
static const struct found *or_stand_in(struct choice *choice, const struct found *named,
                                       const char *name)
{
    enum { MOST = 4 };
    const struct found *ways[MOST] = {named};
    size_t count = 1;

    for (size_t i = 0; i < choice->search->count && count < MOST && !choice->submission->claim;
         i++) {
        const struct found *found = &choice->search->items[i];
        bool is_listed = found->role == ROLE_RENAMED || found->role == ROLE_SUPPLIED ||
                         strlist_has(choice->tree->wanted.sources, found->name);
        bool is_beside = found_is_beside(found, named);

        if (found->node->kind == NODE_FILE && !found->part->is_nearby && path_is_c(found->name) &&
            path_is_c(name) && name_mentions(file_stem(found->name), file_stem(name)) &&
            (is_beside ? !is_listed : found->role <= ROLE_RENAMED && stands_alone(choice, found)))
            ways[count++] = found;
    }
    size_t way = choice_fork(choice, count);
    if (way)
        choice->submission->claim = CLAIM_IF_MOSTLY_RIGHT;
    return ways[way];
}

static int take_named(struct choice *choice)
{
    const struct wanted *wanted = &choice->tree->wanted;
    struct submission *submission = choice->submission;
    struct name_list absent = {0}, present = {0};
    int result = 0;

    for (size_t i = 0; result == 0 && i < wanted->sources->count; i++) {
        const char *source = wanted->sources->items[i];

        if (wanted_is_pattern(source)) {
            if (path_is_c(source) && !is_answered(choice, source, NULL))
                name_list_add(&absent, source);
        } else if (file_role(source, wanted) != ROLE_SUPPLIED &&
                   !files_find(&submission->files, source)) {
            const struct found *found = find_named(choice, source);

            if (found)
                result = choice_read(choice, or_stand_in(choice, found, source), source,
                                     path_is_c(source));
            else
                name_list_add(&absent, source);
        }
    }
    if (absent.count && !submission->problem) {
        for (const struct found *found = choice->search->items;
             found < choice->search->items + choice->search->count; found++)
            if (is_asked_for(found) && found_is_beside(found, choice->first))
                name_list_add(&present, found->shown);
        submission->state = SUBMISSION_MISSING;
        submission->problem = xasprintf("There is no %s beside %s. Hand in all the files together.",
                                        absent.text.data, buf_string(&present.text));
    }
    buf_release(&absent.text);
    buf_release(&present.text);
    return result;
}

int choose_several(struct choice *choice)
{
    const char *lead = leading_name(&choice->tree->wanted);
    const struct found *first = pick_first(choice, lead);

    if (!first)
        return 0;
    choice->submission->naming = NAMED_FOR_IT;
    if (!lead && project_take(choice) < 0)
        return -1;
    if (!choice->first)
        choice->first = first;
    if (take_named(choice) < 0)
        return -1;
    for (size_t i = 0; lead && i < choice->tree->wanted.sources->count; i++)
        if (wanted_is_pattern(choice->tree->wanted.sources->items[i]) &&
            !choice->submission->problem)
            return project_take(choice);
    return 0;
}
