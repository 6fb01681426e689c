#include "intake/choose/share_out.h"

#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/text.h"

/* How well a file fits a part, from least to most. */
enum fit {
    FIT_NONE,
    FIT_MENTION,    /* ex1_final.c */
    FIT_COPY,       /* sum-1.c */
    FIT_NAME,       /* sum.c */
    FIT_FOLDER,     /* ex1/anything.c */
    FIT_BOTH_COPY,  /* ex1-1.c, where ex1 asks for ex1.c */
    FIT_BOTH,       /* ex1.c */
    FIT_NAME_THERE, /* ex1/sum.c */
};

/* The part that the innermost folder or archive with a part's name is for, or else the count. */
static size_t part_by_folder(const struct assignment *sheet, const char *path)
{
    size_t found = sheet->part_count;

    for (const char *slash; (slash = strchr(path, '/')); path = slash + 1) {
        struct bytes name = {path, (size_t)(slash - path)};
        size_t named = 0, count = 0;

        for (size_t i = 0; i < sheet->part_count; i++) {
            const struct assignment *part = &sheet->parts[i];

            if (text_equal_but_for_case(name, bytes_of(part->part))) {
                named = i;
                count = 1;
                break;
            }
            if (name_has_word(name, bytes_of(part->part))) {
                named = i;
                count++;
            }
        }
        found = count == 1 ? named : found;
    }
    return found;
}

/* A pattern such as *.c fits any file, so it says nothing of which part one is for. */
static enum fit fit_by_name(const struct assignment *part, const char *name)
{
    enum fit fit = name_has_word(file_stem(name), bytes_of(part->part)) ? FIT_MENTION : FIT_NONE;

    if (strlist_has(&part->sources, name) || assignment_own_file(part, name))
        return FIT_NAME;
    for (size_t i = 0; i < part->sources.count; i++) {
        const char *source = part->sources.items[i];

        if (file_is_copy_of(name, source))
            return FIT_COPY;
        if (!wanted_is_pattern(source) && name_has_word(bytes_of(name), file_stem(source)))
            fit = FIT_MENTION;
    }
    return fit;
}

static enum fit fit_of(const struct assignment *part, const char *name, bool is_in_folder)
{
    enum fit fit = fit_by_name(part, name);

    if (is_in_folder)
        return fit >= FIT_COPY || assignment_asks_for(part, name) ? FIT_NAME_THERE : FIT_FOLDER;
    if (fit >= FIT_COPY && name_has_word(file_stem(name), bytes_of(part->part)))
        return fit == FIT_NAME ? FIT_BOTH : FIT_BOTH_COPY;
    return fit;
}

/* How many parts the file is offered to, or 0 if the one at `index` is none of them. Those are the
 * parts that it fits best, and if that is only by its folder, any that asks for its name too. */
static size_t count_offers(const struct assignment *sheet, const char *path, size_t index,
                           enum fit *own)
{
    size_t home = part_by_folder(sheet, path);
    enum fit *fits = xcalloc(sheet->part_count, sizeof *fits), best = FIT_NONE;
    size_t count = 0;

    for (size_t i = 0; i < sheet->part_count; i++) {
        fits[i] = fit_of(&sheet->parts[i], path_base(path), i == home);
        best = fits[i] > best ? fits[i] : best;
    }

    enum fit least = best == FIT_FOLDER ? FIT_COPY : best;
    for (size_t i = 0; i < sheet->part_count; i++)
        count += fits[i] >= least;
    *own = fits[index];
    free(fits);
    return *own >= least ? count : 0;
}

/* `check` is given a file or folder by its whole path, all of which the user chose. The caller
 * frees it. */
static char *path_of(const struct tree *tree, const struct found *found)
{
    const char *path = found->node->path;
    int folders = tree->is_users_own ? (int)(path_base(path) - path) : 0;

    return xasprintf("%.*s%s", folders, path, folders ? path_base(found->shown) : found->shown);
}

static bool is_c_file(const struct found *found)
{
    return file_role_by_ending(found->shown) == ROLE_OTHER_C;
}

/* As a header, it can be included by any part, and is never taken for the source. */
static void offer(struct share *share, struct found found, enum fit fit, bool is_own)
{
    found.role = is_own ? file_role(path_base(found.shown), &share->tree.wanted) : ROLE_HEADER;
    if (fit && (found.role == ROLE_OTHER_C || found.role == ROLE_OTHER_EXERCISE))
        found.role = ROLE_SIMILAR;
    *APPEND(share->search.items, share->search.count) = found;
}

struct share share_out(const struct tree *tree, const struct search *search, size_t index)
{
    const struct assignment *sheet = tree->wanted.sheet;
    struct share share = {&sheet->parts[index], .tree = *tree};
    struct search mains = {0};
    bool has_c = false, has_own_c = false;

    share.tree.wanted = intake_wanted(share.part);
    for (size_t i = 0; i < search->count; i++)
        has_c |= is_c_file(&search->items[i]);
    for (const struct found *found = search->items; found < search->items + search->count;
         found++) {
        enum file_role role = file_role_by_ending(found->shown);
        char *path = path_of(tree, found);
        enum fit fit;
        size_t offers = count_offers(sheet, path, index, &fit);

        if (offers == 1)
            strlist_add(&share.sure, found->node->path);
        has_own_c |= offers == 1 && is_c_file(found);
        /* Beside programs, a document is a report, and no mistake. */
        if (offers > 1 ? role != ROLE_DOCUMENT || !has_c : offers || role == ROLE_HEADER)
            offer(&share, *found, fit, offers);
        else if (file_is_copy_of(path_base(path), "main.c") &&
                 part_by_folder(sheet, path) == sheet->part_count)
            *APPEND(mains.items, mains.count) = *found;
        free(path);
    }
    /* Editors call any program main.c, even if only another part asks for that. */
    for (size_t i = 0; !has_own_c && i < mains.count; i++)
        offer(&share, mains.items[i], FIT_NONE, true);
    free(mains.items);
    return share;
}

void share_keep_sure(struct share *share)
{
    size_t kept = 0;

    for (size_t i = 0; i < share->search.count; i++)
        if (strlist_has(&share->sure, share->search.items[i].node->path))
            share->search.items[kept++] = share->search.items[i];
    share->search.count = kept;
}

void share_release(struct share *share)
{
    free(share->search.items);
    strlist_release(&share->sure);
}

void share_label(const struct share *share, struct submission *version)
{
    bool is_sure = false;

    version->part = xstrdup(share->part->part);
    for (size_t i = 0; i < version->read_from.count; i++)
        is_sure |= strlist_has(&share->sure, version->read_from.items[i]) &&
                   file_role_by_ending(version->read_from.items[i]) != ROLE_HEADER;
    if (version->state == SUBMISSION_READY && !is_sure)
        version->claim = CLAIM_IF_MOSTLY_RIGHT;
    if (version->state == SUBMISSION_MISSING && !version->path)
        replace_string(&version->problem, xstrdup(PART_IS_MISSING));
}
