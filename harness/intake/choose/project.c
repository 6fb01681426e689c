#include "intake/choose/project.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "intake/choose/included.h"
#include "source/linkage.h"

enum { MOST_MEMBERS = 200, MOST_BYTES = 4 * 1024 * 1024 };

/* A C file that could be part of the program. */
struct member {
    const struct found *found;
    struct source_file file;
    struct linkage linkage;
};

struct project {
    struct choice *choice;
    struct member *members; /* the likeliest first */
    size_t count;
    json_t *exporters; /* for each name, the indexes of the members that export it */

    /* Of the files taken so far, and the instructor's. */
    size_t noted;
    json_t *defined, *claimed; /* sets */
    struct strlist called, declared;
};

/* In the order in which they are met, so that a file that must be there is not shut out by a copy
 * that only might. */
enum need { ONLY_DEFINER_OF_CALL, ANY_DEFINER_OF_CALL, DEFINER_OF_DECLARED };

static bool fits_a_pattern(const struct choice *choice, const struct found *found)
{
    return found->role == ROLE_EXACT && !node_is_container(found->node) &&
           !strlist_has(choice->tree->wanted.sources, path_base(found->shown));
}

/* A copy's name is the original's and more, and main.c is seldom a test. */
static size_t oddness(const struct found *found)
{
    const char *name = path_base(found->shown);

    return strcmp(name, "main.c") == 0 ? 0 : strlen(name);
}

static int likeliest_first(const void *a, const void *b)
{
    const struct found *left = ((const struct member *)a)->found;
    const struct found *right = ((const struct member *)b)->found;
    bool are_peers = left->depth == right->depth &&
                     left->part->is_nearby == right->part->is_nearby && !left->part->label.upload &&
                     !right->part->label.upload;

    if (are_peers && oddness(left) != oddness(right))
        return oddness(left) < oddness(right) ? -1 : 1;
    return found_compare(left, right);
}

static void list_exports(struct project *project, size_t index)
{
    const struct strlist *names = &project->members[index].linkage.exported;

    for (size_t i = 0; i < names->count; i++) {
        if (!json_object_get(project->exporters, names->items[i]))
            json_object_set_new(project->exporters, names->items[i], json_array());

        json_t *list = json_object_get(project->exporters, names->items[i]);
        json_t *last = json_array_get(list, json_array_size(list) - 1);
        if (!last || (size_t)json_integer_value(last) != index)
            json_array_append_new(list, json_integer((json_int_t)index));
    }
}

static int read_members(struct project *project)
{
    struct choice *choice = project->choice;
    size_t listed = 0, bytes = 0;

    for (size_t i = 0; i < choice->search->count; i++)
        if (path_is_c(choice->search->items[i].shown) &&
            fits_a_pattern(choice, &choice->search->items[i]))
            APPEND(project->members, listed)->found = &choice->search->items[i];
    if (listed)
        qsort(project->members, listed, sizeof *project->members, likeliest_first);
    while (project->count < listed && project->count < MOST_MEMBERS && bytes < MOST_BYTES) {
        struct member *member = &project->members[project->count++];

        if (found_read(choice->tree, member->found, &member->file, choice->err) < 0)
            return -1;
        bytes += member->file.text.len;
        member->linkage = linkage_of(buf_bytes(&member->file.text));
        list_exports(project, project->count - 1);
    }
    if (project->count < listed)
        replace_string(&choice->submission->unread, xstrdup("there are too many C files to read"));
    return 0;
}

static void add_to_set(json_t *set, const struct strlist *names)
{
    for (size_t i = 0; i < names->count; i++)
        json_object_set_new(set, names->items[i], json_true());
}

/* A driver keeps its own functions to itself, so it does not `share` them. */
static void note_file(struct project *project, const struct file *file, bool shares)
{
    struct linkage linkage = linkage_of(buf_bytes(&file->contents));

    for (size_t i = 0; i < linkage.called.count; i++)
        if (shares || !strlist_has(&linkage.defined, linkage.called.items[i]))
            strlist_add(&project->called, linkage.called.items[i]);
    strlist_add_all(&project->declared, &linkage.declared);
    if (shares) {
        add_to_set(project->defined, &linkage.defined);
        add_to_set(project->claimed, &linkage.claimed);
    }
    linkage_release(&linkage);
}

static int note_taken(struct project *project)
{
    struct choice *choice = project->choice;
    int result = included_take(choice);

    for (; project->noted < choice->taken_count; project->noted++)
        note_file(project,
                  files_find(&choice->submission->files, choice->taken[project->noted].name), true);
    return result;
}

static int note_instructors(struct project *project)
{
    const struct wanted *wanted = &project->choice->tree->wanted;
    int result = 0;

    for (size_t set = 0; set < COUNT_OF(wanted->supplied); set++) {
        for (size_t i = 0; result == 0 && wanted->supplied[set] && i < wanted->supplied[set]->count;
             i++) {
            note_file(project, &wanted->supplied[set]->items[i], set == SUPPLIED_PROVIDED);
            result = included_take_for(project->choice, &wanted->supplied[set]->items[i]);
        }
    }
    return result < 0 ? -1 : note_taken(project);
}

static bool is_free(const struct project *project, const struct member *member)
{
    return !choice_name_of(project->choice, member->found) && !project->choice->submission->problem;
}

static int take(struct project *project, const struct member *member)
{
    struct source_file file = member->file;

    if (!is_free(project, member))
        return 0;
    if (file.is_empty)
        file.state = SUBMISSION_READY;

    char *name = choice_free_name(project->choice, member->found, path_base(member->found->shown));
    choice_take(project->choice, member->found, &file, name);
    free(name);
    return note_taken(project);
}

static bool clashes(const struct project *project, const struct member *member)
{
    for (size_t i = 0; i < member->linkage.claimed.count; i++)
        if (json_object_get(project->claimed, member->linkage.claimed.items[i]))
            return true;
    return false;
}

/* Fills `best` with the members that export `name` and have the least against them. */
static size_t list_definers(const struct project *project, const char *name,
                            const struct member **best)
{
    json_t *indexes = json_object_get(project->exporters, name);
    size_t count = 0;
    int least = 0;

    for (size_t i = 0; !json_object_get(project->defined, name) && i < json_array_size(indexes);
         i++) {
        const struct member *member =
            &project->members[json_integer_value(json_array_get(indexes, i))];
        int against = 4 * member->found->part->is_nearby + 2 * clashes(project, member) +
                      choice_is_of_other_version(project->choice, member->found);

        if (count && against < least)
            count = 0;
        if (count == 0 || against == least) {
            least = against;
            best[count++] = member;
        }
    }
    return count;
}

/* 1 if it has settled a name, and 0 if there is no such need. */
static int meet_need(struct project *project, enum need need)
{
    const struct strlist *names =
        need == DEFINER_OF_DECLARED ? &project->declared : &project->called;
    const struct member *definers[MOST_MEMBERS];

    for (size_t i = 0; i < names->count && !project->choice->submission->problem; i++) {
        size_t count = list_definers(project, names->items[i], definers);
        bool must_clash = count && clashes(project, definers[0]);

        if (count == 0 || (need == ONLY_DEFINER_OF_CALL && (count > 1 || must_clash)) ||
            (need == DEFINER_OF_DECLARED && must_clash))
            continue;
        json_object_set_new(project->defined, names->items[i], json_true());
        /* Another program may have its own `abs`, where this one means the library's. */
        if (must_clash && choice_fork(project->choice, 2) == 0)
            return 1;
        return take(project, definers[choice_fork(project->choice, count)]) < 0 ? -1 : 1;
    }
    return 0;
}

static int meet_needs(struct project *project)
{
    for (int need = 0; need <= DEFINER_OF_DECLARED;) {
        int met = meet_need(project, (enum need)need);

        if (met < 0)
            return -1;
        need = met ? 0 : need + 1;
    }
    return 0;
}

/* Fills `starts` with the members that have a `main`; or if none will serve, one of each folder. */
static size_t list_starts(const struct project *project, const struct member **starts,
                          bool *are_mains)
{
    const struct choice *choice = project->choice;
    const struct member *end = project->members + project->count;
    size_t count = 0;

    for (const struct member *member = project->members; member < end; member++)
        if (!choice->tree->wanted.is_library && !member->found->part->is_nearby &&
            strlist_has(&member->linkage.exported, "main") &&
            !(choice->first && choice_is_of_other_version(choice, member->found)))
            starts[count++] = member;
    *are_mains = count > 0;
    for (const struct member *member = project->members;
         !*are_mains && !choice->first && member < end; member++) {
        bool is_new = !member->found->part->is_nearby;

        for (size_t i = 0; i < count; i++)
            is_new &= !bytes_equal(found_folder(starts[i]->found), found_folder(member->found));
        if (is_new)
            starts[count++] = member;
    }
    return count;
}

static bool lies_with_taken(const struct choice *choice, const struct found *found)
{
    bool lies = bytes_equal(found_folder(found), found_folder(choice->first));

    for (size_t i = 0; i < choice->taken_count; i++)
        lies |= bytes_equal(found_folder(found), found_folder(choice->taken[i].found));
    return lies && !found->part->is_nearby;
}

static bool is_spare(const struct project *project, const struct member *member)
{
    const struct choice *choice = project->choice;

    return is_free(project, member) && lies_with_taken(choice, member->found) &&
           !clashes(project, member) &&
           !(choice->tree->wanted.is_library && strlist_has(&member->linkage.claimed, "main"));
}

/* Tokens do not show every need, so the files that fit in are tried with the program; and since
 * one may be a scrap that does not compile, without it too. One that we could not read may be
 * needed, so it is never left out. */
static int take_spares(struct project *project, bool may_leave_out)
{
    const struct member *end = project->members + project->count;
    bool any = false;

    for (const struct member *member = project->members; member < end; member++) {
        any |= is_spare(project, member);
        may_leave_out &= !is_spare(project, member) || member->file.state != SUBMISSION_MISSING;
    }
    if (!any || (may_leave_out && choice_fork(project->choice, 2)))
        return 0;
    for (const struct member *member = project->members; member < end; member++)
        if (is_spare(project, member) && take(project, member) < 0)
            return -1;
    return meet_needs(project);
}

/* Those that nothing includes are still the student's work, for a marker to read. */
static int take_other_headers(struct choice *choice)
{
    int result = 0;

    for (const struct found *found = choice->search->items;
         result == 0 && found < choice->search->items + choice->search->count; found++) {
        const char *name = path_base(found->shown);
        bool is_new =
            !path_is_c(name) && fits_a_pattern(choice, found) && lies_with_taken(choice, found);

        for (size_t i = 0; is_new && i < choice->taken_count; i++)
            is_new =
                choice->taken[i].found != found && !file_is_copy_of(name, choice->taken[i].name);
        if (is_new)
            result = choice_read(choice, found, name, false);
    }
    choice->followed = choice->taken_count;
    return result;
}

static bool has_c_file(const struct choice *choice)
{
    for (size_t i = 0; i < choice->taken_count; i++)
        if (path_is_c(choice->taken[i].name))
            return true;
    return false;
}

static int take_program(struct project *project)
{
    struct choice *choice = project->choice;
    const struct member *starts[MOST_MEMBERS], *start = NULL;
    bool are_mains = false;

    if (note_taken(project) < 0)
        return -1;
    size_t count =
        json_object_get(project->defined, "main") ? 0 : list_starts(project, starts, &are_mains);
    if (count)
        start = starts[choice_fork(choice, count)];
    if (!choice->first && !start)
        return 0;
    if (!choice->first)
        choice->first = start->found;
    if ((are_mains && take(project, start) < 0) || note_instructors(project) < 0 ||
        meet_needs(project) < 0)
        return -1;

    bool is_grounded = has_c_file(choice);
    if ((!is_grounded && start && take(project, start) < 0) ||
        take_spares(project, is_grounded) < 0)
        return -1;
    return take_other_headers(choice);
}

int project_take(struct choice *choice)
{
    struct project project = {.choice = choice,
                              .exporters = json_object(),
                              .defined = json_object(),
                              .claimed = json_object()};
    int result = read_members(&project) < 0 ? -1 : take_program(&project);

    for (size_t i = 0; i < project.count; i++) {
        source_file_release(&project.members[i].file);
        linkage_release(&project.members[i].linkage);
    }
    free(project.members);
    json_decref(project.exporters);
    json_decref(project.defined);
    json_decref(project.claimed);
    strlist_release(&project.called);
    strlist_release(&project.declared);
    return result;
}
