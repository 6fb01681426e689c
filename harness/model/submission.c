#include "model/submission.h"

#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/processes/scratch.h"

static const char *const state_names[] = {
    [SUBMISSION_READY] = "ready",
    [SUBMISSION_MISSING] = "missing",
    [SUBMISSION_UNUSABLE] = "unusable",
};
static const char *const claim_names[] = {
    [CLAIM_ALWAYS] = "always",
    [CLAIM_IF_MOSTLY_RIGHT] = "if-mostly-right",
    [CLAIM_NEVER] = "never",
};
static const char *const lms_names[] = {
    [LMS_NONE] = "none",
    [LMS_CANVAS] = "canvas",
    [LMS_MOODLE] = "moodle",
    [LMS_BLACKBOARD] = "blackboard",
    [LMS_BRIGHTSPACE] = "brightspace",
};

const struct field submission_fields[] = {
    {"state", FIELD_CHOICE, MEMBER(submission, state), NAMES(state_names), .always = true},
    {"lms", FIELD_CHOICE, MEMBER(submission, lms), NAMES(lms_names), .always = true},
    {"part", FIELD_STRING, MEMBER(submission, part)},
    {"problem", FIELD_STRING, MEMBER(submission, problem)},
    {"path", FIELD_STRING, MEMBER(submission, path)},
    {"read_from", FIELD_STRINGS, MEMBER(submission, read_from)},
    {"read_as", FIELD_STRINGS, MEMBER(submission, read_as)},
    {"download_name", FIELD_STRING, MEMBER(submission, download_name)},
    {"commit", FIELD_STRING, MEMBER(submission, commit)},
    {"submitted_at", FIELD_STRING, MEMBER(submission, submitted_at)},
    {"due_at", FIELD_STRING, MEMBER(submission, due_at)},
    {"late", FIELD_FLAG, MEMBER(submission, late)},
    {"late_seconds", FIELD_NUMBER, MEMBER(submission, late_seconds)},
    {"draft", FIELD_FLAG, MEMBER(submission, draft)},
    {"locked", FIELD_FLAG, MEMBER(submission, locked)},
    {"several_candidates", FIELD_FLAG, MEMBER(submission, several_files)},
    {"doubt", FIELD_STRING, MEMBER(submission, doubt)},
    {"claim", FIELD_CHOICE, MEMBER(submission, claim), NAMES(claim_names)},
    {"unread", FIELD_STRING, MEMBER(submission, unread)},
    {"notes", FIELD_STRINGS, MEMBER(submission, notes)},
    {0},
};

struct bytes submission_source(const struct submission *submission)
{
    const struct file *first = files_first_source(&submission->files);

    return first ? buf_bytes(&first->contents) : bytes_of("");
}

/* A student's own test program is often longer than their main.c, and a skeleton is shorter. */
bool version_seems_meant(const struct files *one, const struct files *other)
{
    bool has_main = files_find(one, "main.c"), other_has_main = files_find(other, "main.c");

    return has_main != other_has_main ? has_main : files_size(one) > files_size(other);
}

struct submission submission_copy(const struct submission *submission)
{
    struct submission copy = {.id = xstrdup(submission->id), .name = xstrdup(submission->name)};

    fields_copy(submission_fields, submission, &copy);
    return copy;
}

struct submission *submission_version(const struct submission *submission, size_t index)
{
    if (index > submission->rival_count)
        return NULL;
    return index ? &submission->rivals[index - 1] : (struct submission *)submission;
}

struct submission *submission_find_version(const struct submission *submission,
                                           const struct submission *other)
{
    struct submission *version;

    for (size_t i = 0; (version = submission_version(submission, i)); i++)
        if (strings_equal(version->part, other->part) &&
            files_equal(&version->files, &other->files))
            break;
    return version;
}

void submission_release(struct submission *submission)
{
    for (size_t i = 0; i < submission->rival_count; i++)
        submission_release(&submission->rivals[i]);
    free(submission->rivals);
    for (size_t i = 0; i < submission->earlier_count; i++)
        submission_release(&submission->earlier[i]);
    free(submission->earlier);
    free(submission->id);
    free(submission->name);
    free(submission->stored_at);
    strlist_release(&submission->known_as);
    files_release(&submission->files);
    fields_release(submission_fields, submission);
    *submission = (struct submission){0};
}

static int by_id(const void *a, const void *b)
{
    return strverscmp(((const struct submission *)a)->id, ((const struct submission *)b)->id);
}

void submissions_sort(struct submissions *class)
{
    if (class->count)
        qsort(class->items, class->count, sizeof *class->items, by_id);
}

struct submission *submissions_find(const struct submissions *class, const char *id)
{
    const struct submission wanted = {.id = (char *)id};

    return class->count ? bsearch(&wanted, class->items, class->count, sizeof wanted, by_id) : NULL;
}

void submissions_release(struct submissions *class)
{
    for (size_t i = 0; i < class->count; i++)
        submission_release(&class->items[i]);
    free(class->items);
    strlist_release(&class->notes);
    strlist_release(&class->doubts);
    scratch_remove(class->scratch);
    *class = (struct submissions){0};
}
