/* layout.c says which parts are whose; then, a student at a time, student.c has search.c open their
 * parts and choose.c pick the files. What is left for here is to keep students and ids apart. */
#include "intake/intake.h"

#include <jansson.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/processes/scratch.h"
#include "intake/blackboard.h"
#include "intake/student.h"
#include "intake/unpack.h"

#define SHARED_ID "two submissions have this id, so it is not known whose this one is"

static bool is_document(const struct tree *tree, const struct part *part)
{
    return part->node->kind == NODE_FILE &&
           file_role(part->node->name, &tree->wanted) == ROLE_DOCUMENT;
}

/* One id under two names may be two people: Moodle numbers groups and participants apart. */
static int compare_owners(const struct part *left, const struct part *right)
{
    const struct lms_name *one = &left->label, *two = &right->label;
    int order = one->lms != two->lms ? (int)one->lms - (int)two->lms : strcmp(one->id, two->id);

    if (order == 0 && one->lms != LMS_BLACKBOARD)
        order = strcmp(one->student ? one->student : "", two->student ? two->student : "");
    if (order == 0 && !one->lms)
        order = left->owner_len != right->owner_len
                    ? (left->owner_len > right->owner_len ? 1 : -1)
                    : strncmp(left->node->path, right->node->path, left->owner_len);
    return order;
}

static int by_student(const void *a, const void *b, void *tree)
{
    const struct part *left = a, *right = b;
    int order = compare_owners(left, right);

    if (order == 0)
        order = part_compare_times(left, right);
    if (order == 0)
        order = is_document(tree, left) - is_document(tree, right);
    if (order == 0)
        order = strcmp(left->node->name, right->node->name);
    return order ? order : (left->order > right->order) - (left->order < right->order);
}

/* Without an LMS or a folder to vouch for it, one id may be two people: only alee.pdf joins
 * alee.c. */
static bool belongs_with(const struct tree *tree, const struct part *first, const struct part *part)
{
    return compare_owners(first, part) == 0 &&
           (part->label.lms || part->owner_len || is_document(tree, part));
}

/* Each file is its path, a NUL, its length, a NUL and its bytes. */
static int store_files(struct tree *tree, struct submission *submission, struct error *err)
{
    struct buf stored = {0};

    for (size_t i = 0; i < submission->rival_count; i++)
        if (store_files(tree, &submission->rivals[i], err) < 0)
            return -1;
    if (submission->state != SUBMISSION_READY)
        return 0;
    for (size_t i = 0; i < submission->files.count; i++) {
        const struct file *file = &submission->files.items[i];

        buf_printf(&stored, "%s%c%zu%c", file->path, '\0', file->contents.len, '\0');
        buf_add(&stored, buf_bytes(&file->contents));
    }
    submission->stored_at = xasprintf("%s/files-%zu", tree->scratch, tree->spools_made++);
    int result = file_write(submission->stored_at, buf_bytes(&stored), 0600, err);
    files_release(&submission->files);
    buf_release(&stored);
    return result;
}

int intake_load(struct submission *submission, struct error *err)
{
    struct buf stored = {0};
    int result = 0;

    if (submission->stored_at && file_read(submission->stored_at, SIZE_MAX, &stored, err) < 0)
        result = fail_grader(err, "lost the copy of a source: %s", err->message);
    for (size_t at = 0; result == 0 && at < stored.len;) {
        char *path = stored.data + at, *end;
        size_t len = strtoul(path + strlen(path) + 1, &end, 10);

        at = (size_t)(end + 1 - stored.data);
        files_put(&submission->files, path, bytes_slice(buf_bytes(&stored), at, len));
        at += len;
    }
    buf_release(&stored);
    return result;
}

static int add_students(struct scan *scan, struct layout *layout, struct error *err)
{
    struct part *parts = layout->parts;

    qsort_r(parts, layout->count, sizeof *parts, by_student, &scan->tree);
    for (size_t start = 0, end = 1; start < layout->count; start = end++) {
        struct submission *latest = APPEND(scan->class->items, scan->class->count);

        while (end < layout->count && belongs_with(&scan->tree, &parts[start], &parts[end]))
            end++;
        if (student_read(scan, parts + start, end - start, latest, err) < 0 ||
            store_files(&scan->tree, latest, err) < 0)
            return -1;
        for (size_t i = 0; i < latest->earlier_count; i++)
            if (store_files(&scan->tree, &latest->earlier[i], err) < 0)
                return -1;
    }
    return 0;
}

static const char *place_of(const struct submission *submission)
{
    return submission->path ? submission->path : submission->download_name;
}

/* The first to be found keeps an id; the next gets "-2" added, or whatever number is free. */
static void separate_ids(struct submissions *class)
{
    json_t *taken = json_object(); /* for each id, the index of the first that has it */

    for (size_t i = class->count; i--;)
        json_object_set_new_nocheck(taken, class->items[i].id, json_integer((json_int_t)i));
    for (size_t i = 0, number = 2; i < class->count; i++) {
        struct submission *twin = &class->items[i];
        struct submission *first =
            &class->items[json_integer_value(json_object_get(taken, twin->id))];

        if (first == twin) {
            number = 2;
            continue;
        }
        do
            replace_printf(&twin->id, "%s-%zu", first->id, number++);
        while (json_object_get(taken, twin->id));
        json_object_set_new_nocheck(taken, twin->id, json_integer((json_int_t)i));
        for (size_t j = 0; j < twin->earlier_count; j++)
            replace_string(&twin->earlier[j].id, xstrdup(twin->id));
        first->several_files = twin->several_files = true;
        replace_string(&first->doubt, xstrdup(SHARED_ID));
        replace_string(&twin->doubt, xstrdup(SHARED_ID));
        strlist_take(&class->doubts,
                     xasprintf("'%s' and '%s' would both have the id %s, so the second is %s.",
                               place_of(first), place_of(twin), first->id, twin->id));
    }
    json_decref(taken);
}

static bool any_time_known(const struct submissions *class)
{
    for (size_t i = 0; i < class->count; i++)
        if (class->items[i].submitted_at || class->items[i].late || class->items[i].lms)
            return true;
    return false;
}

static int read_depth(const char *text, size_t *depth, struct error *err)
{
    if (text && (strlen(text) != 1 || *text < '0' || *text > '9'))
        return fail_input(err, "--student-depth takes a number from 0 to 9, not '%s'", text);
    *depth = text ? (size_t)(*text - '0') : 0;
    return 0;
}

int intake_scan(const struct strlist *paths, const struct intake_options *options,
                struct submissions *class, struct error *err)
{
    struct scan scan = {.tree = {.wanted = options->wanted, .unpack = unpack_archive},
                        .class = class};
    struct deadline deadline;
    size_t depth;
    struct layout layout = {.tree = &scan.tree,
                            .roster = options->roster,
                            .class = class,
                            .student_depth = options->student_depth ? &depth : NULL};
    int result = -1;

    *class = (struct submissions){0};
    if ((options->deadline && deadline_parse(options->deadline, &deadline, err) < 0) ||
        read_depth(options->student_depth, &depth, err) < 0 ||
        !(class->scratch = scratch_create(err)))
        goto out;
    scan.deadline = options->deadline ? &deadline : NULL;
    scan.tree.scratch = class->scratch;
    scan.tree.skipped_folder = options->skip_dir ? realpath(options->skip_dir, NULL) : NULL;
    if (layout_find(&layout, paths, err) < 0)
        goto out;
    blackboard_settle(&layout);
    if (layout.count && add_students(&scan, &layout, err) < 0)
        goto out;
    separate_ids(class);
    submissions_sort(class);
    if (scan.deadline && !any_time_known(class))
        strlist_add(&class->notes, "The deadline changed nothing: no submission has a time.");
    result = 0;
out:
    layout_release(&layout);
    free(scan.tree.skipped_folder);
    return result;
}
