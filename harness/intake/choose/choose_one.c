/* One file is asked for, and students call it all sorts of things. */
#include "intake/choose/choice.h"

enum { MOST_READ = 64 };

static bool could_be_meant(const struct found *found)
{
    if (node_is_container(found->node) || found->part->is_nearby)
        return false;
    return found->role <= ROLE_DOCUMENT ||
           (found->node->kind != NODE_FILE && (found->depth == 0 || found->role == ROLE_ARCHIVE));
}

static int could_be_source(const struct choice *choice, const struct found *found, bool *could)
{
    struct source_file file;
    int result = found_read(choice->tree, found, &file, choice->err);
    bool needs_no_main =
        found->role <= (choice->tree->wanted.is_library ? ROLE_OTHER_C : ROLE_RENAMED);

    *could = file.state == SUBMISSION_READY && found->role <= ROLE_TEXT &&
             (needs_no_main || source_has_main(buf_bytes(&file.text)));
    source_file_release(&file);
    return result;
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

int choose_one(struct choice *choice)
{
    const struct found *sources[MOST_READ], *likeliest = NULL;
    size_t count = 0, read = 0;
    bool has_other_exercise = false, is_source;

    for (size_t i = 0; i < choice->search->count && read < MOST_READ; i++) {
        const struct found *found = &choice->search->items[i];

        if (!could_be_meant(found))
            continue;
        if (could_be_source(choice, found, &is_source) < 0)
            return -1;
        if (is_source)
            sources[count++] = found;
        if ((is_source || found->role != ROLE_TEXT) && read++ == 0)
            likeliest = found;
        has_other_exercise |= found->role == ROLE_OTHER_EXERCISE;
    }
    /* Failing a source, the likeliest file shows what is wrong, unless it is another exercise's. */
    if (!count && (!likeliest || (has_other_exercise && likeliest->role > ROLE_SIMILAR)))
        return 0;
    choice->first = count ? sources[choice_fork(choice, count)] : likeliest;
    if (count && sources[0]->role <= ROLE_RENAMED && choice->first->role > ROLE_SIMILAR)
        choice->submission->claim = CLAIM_IF_MOSTLY_RIGHT;
    choice->submission->naming = naming_of(choice, choice->first);
    return choice_read(choice, choice->first, wanted_only_name(&choice->tree->wanted), true);
}
