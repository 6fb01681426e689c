/* layout.c says which parts are whose; then, a student at a time, search.c opens their parts and
 * choose.c picks the source. What is left for here is the student's id, attempt and lateness. */
#include "intake/intake.h"

#include <search.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/scratch.h"
#include "intake/choose.h"
#include "lms/blackboard.h"

struct scan {
    struct tree tree;
    const struct deadline *deadline; /* or NULL */
    struct intake *intake;
};

/* One student's parts, the latest attempt first. */
struct student {
    struct part *parts;
    size_t count;
};

static bool is_document(const struct tree *tree, const struct part *part)
{
    return part->node->kind == NODE_FILE &&
           file_role(part->node->name, tree->source_name) == ROLE_DOCUMENT;
}

/* Moodle numbers groups and participants apart, so there the name must agree too. */
static int compare_owners(const struct lms_name *left, const struct lms_name *right)
{
    int order =
        left->lms != right->lms ? (int)left->lms - (int)right->lms : strcmp(left->id, right->id);

    return order || left->lms != LMS_MOODLE ? order : strcmp(left->student, right->student);
}

static int by_student(const void *a, const void *b, void *tree)
{
    const struct part *left = a, *right = b;
    int order = compare_owners(&left->label, &right->label);

    if (order == 0)
        order = strcmp(right->label.time.text, left->label.time.text);
    if (order == 0)
        order = is_document(tree, left) - is_document(tree, right);
    if (order == 0)
        order = strcmp(left->node->name, right->node->name);
    return order ? order : (left->order > right->order) - (left->order < right->order);
}

/* Without an LMS to vouch for it, one id may be two people: only alee.pdf joins alee.c. */
static bool belongs_with(const struct tree *tree, const struct part *first, const struct part *part)
{
    return compare_owners(&first->label, &part->label) == 0 &&
           (part->label.lms || is_document(tree, part));
}

static void note_attempts(struct student student, const struct part *chosen,
                          struct submission *submission)
{
    const char *time = chosen->label.time.text, *latest = student.parts[0].label.time.text;
    size_t attempts = 1;

    for (size_t i = 1; i < student.count; i++)
        attempts +=
            strcmp(student.parts[i].label.time.text, student.parts[i - 1].label.time.text) != 0;
    if (strcmp(time, latest) != 0) {
        submission->several_candidates = true;
        strlist_take(&submission->notes,
                     xasprintf("The latest attempt (%s) has no source to grade, so the one of %s "
                               "was used.",
                               latest, time));
    } else if (attempts > 1) {
        strlist_take(&submission->notes,
                     xasprintf("Of %zu attempts, the latest (%s) was used.", attempts, time));
    }
}

static void record_lms_time(const struct scan *scan, const struct part *chosen,
                            struct submission *submission)
{
    const char *time = chosen->label.time.text;

    submission->late = chosen->label.late;
    if (*time) {
        submission->submitted_at = xstrdup(time);
        submission->late = scan->deadline && strcmp(time, scan->deadline->clock.text) > 0;
    }
}

static void record_snapshot(const struct snapshot *snapshot, struct submission *submission)
{
    size_t later = snapshot->later_commits;

    if (*snapshot->commit) {
        submission->submitted_at = xstrdup(snapshot->committed_at);
        strlist_take(&submission->notes,
                     xasprintf("Used commit %.10s, the last before the deadline; %zu later "
                               "commit%s left out.",
                               snapshot->commit, later, later == 1 ? " was" : "s were"));
    }
    submission->late = later > 0 && submission->state == SUBMISSION_MISSING;
}

static int store_source(const struct scan *scan, struct intake_entry *entry, struct error *err)
{
    int result = 0;

    if (entry->submission.state == SUBMISSION_READY) {
        entry->stored_at = xasprintf("%s/source-%zu/%s", scan->tree.scratch, scan->intake->count,
                                     scan->tree.source_name);
        result = file_write(entry->stored_at, submission_source(&entry->submission), 0600, err);
    }
    files_release(&entry->submission.files);
    return result;
}

static int add_student(struct scan *scan, struct student student, struct error *err)
{
    struct intake_entry *entry = APPEND(scan->intake->entries, scan->intake->count);
    struct submission *submission = &entry->submission;
    const struct part *chosen = NULL;
    struct search search;
    int result =
        search_parts(&scan->tree, student.parts, student.count, scan->deadline, &search, err);

    if (result == 0)
        result = choose_source(&scan->tree, &search, submission, &chosen, err);
    if (!chosen)
        chosen = &student.parts[0];
    submission->id = xstrdup(*chosen->label.id ? chosen->label.id : chosen->node->name);
    submission->name = xstrdup(chosen->label.student);
    entry->lms = chosen->label.lms;
    entry->download_name = xstrdup(chosen->node->name);
    note_attempts(student, chosen, submission);
    if (search.packed_clone)
        strlist_take(&scan->intake->notes, xasprintf("The deadline was not applied to %s, whose "
                                                     "clone is in an archive: unpack it first.",
                                                     submission->id));
    if (search.rewound)
        record_snapshot(&search.snapshot, submission);
    else
        record_lms_time(scan, chosen, submission);

    search_release(&search);
    for (size_t i = 0; i < student.count; i++)
        node_close(student.parts[i].node);
    return result < 0 ? -1 : store_source(scan, entry, err);
}

static int add_students(struct scan *scan, struct layout *layout, struct error *err)
{
    struct part *parts = layout->parts;

    qsort_r(parts, layout->count, sizeof *parts, by_student, &scan->tree);
    for (size_t start = 0, end = 1; start < layout->count; start = end++) {
        while (end < layout->count && belongs_with(&scan->tree, &parts[start], &parts[end]))
            end++;
        if (add_student(scan, (struct student){parts + start, end - start}, err) < 0)
            return -1;
    }
    return 0;
}

static int by_id(const void *a, const void *b)
{
    return strverscmp(((const struct intake_entry *)a)->submission.id,
                      ((const struct intake_entry *)b)->submission.id);
}

static void keep_entry(void *entry)
{
    (void)entry;
}

static const char *place_of(const struct intake_entry *entry)
{
    return entry->submission.path ? entry->submission.path : entry->download_name;
}

/* The first to be found keeps an id; the next gets "-2" added, or whatever number is free. */
static void separate_ids(struct intake *intake)
{
    struct intake_entry *entries = intake->entries;
    void *taken = NULL;

    for (size_t i = 0; i < intake->count; i++)
        tsearch(&entries[i], &taken, by_id);
    for (size_t i = 0, number = 2; i < intake->count; i++) {
        struct intake_entry *first = *(struct intake_entry **)tfind(&entries[i], &taken, by_id);
        struct submission *twin = &entries[i].submission;

        if (first == &entries[i]) {
            number = 2;
            continue;
        }
        do
            replace_string(&twin->id, xasprintf("%s-%zu", first->submission.id, number++));
        while (*(struct intake_entry **)tsearch(&entries[i], &taken, by_id) != &entries[i]);
        first->submission.several_candidates = twin->several_candidates = true;
        strlist_take(&intake->notes,
                     xasprintf("'%s' and '%s' would both have the id %s, so the second is %s.",
                               place_of(first), place_of(&entries[i]), first->submission.id,
                               twin->id));
    }
    tdestroy(taken, keep_entry);
}

static bool any_time_known(const struct intake *intake)
{
    for (size_t i = 0; i < intake->count; i++)
        if (intake->entries[i].submission.submitted_at || intake->entries[i].submission.late)
            return true;
    return false;
}

int intake_scan(const struct strlist *paths, const struct intake_options *options,
                struct intake *intake, struct error *err)
{
    struct deadline deadline;

    *intake = (struct intake){0};
    if (options->deadline && deadline_parse(options->deadline, &deadline, err) < 0)
        return -1;
    intake->scratch = scratch_create(err);
    if (!intake->scratch)
        return -1;

    struct scan scan = {
        .tree = {.source_name = options->source_name,
                 .source_limit = options->source_limit,
                 .scratch = intake->scratch,
                 .skipped_folder = options->skip_dir ? realpath(options->skip_dir, NULL) : NULL},
        .deadline = options->deadline ? &deadline : NULL,
        .intake = intake,
    };
    struct layout layout = {.tree = &scan.tree, .roster = options->roster, .notes = &intake->notes};
    int result = layout_find(&layout, paths, err);
    if (result == 0 && layout.count > 0) {
        blackboard_settle(&layout);
        result = add_students(&scan, &layout, err);
    }
    if (result == 0) {
        separate_ids(intake);
        intake_sort(intake);
    }
    if (result == 0 && scan.deadline && !any_time_known(intake))
        strlist_add(&intake->notes, "The deadline changed nothing: no submission has a time.");
    layout_release(&layout);
    free(scan.tree.skipped_folder);
    return result;
}

int intake_load(struct intake_entry *entry, struct error *err)
{
    files_release(&entry->submission.files);
    if (entry->stored_at &&
        file_read(entry->stored_at, SIZE_MAX,
                  &files_put(&entry->submission.files, path_base(entry->stored_at), bytes_of(""))
                       ->contents,
                  err) < 0)
        return fail_grader(err, "lost the copy of a source: %s", err->message);
    return 0;
}

void intake_sort(struct intake *intake)
{
    if (intake->count)
        qsort(intake->entries, intake->count, sizeof *intake->entries, by_id);
}

void intake_release(struct intake *intake)
{
    for (size_t i = 0; i < intake->count; i++) {
        submission_release(&intake->entries[i].submission);
        free(intake->entries[i].download_name);
        free(intake->entries[i].stored_at);
    }
    free(intake->entries);
    strlist_release(&intake->notes);
    scratch_remove(intake->scratch);
    *intake = (struct intake){0};
}
