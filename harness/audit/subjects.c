#include "audit/subjects.h"

#include <stdlib.h>

#include "base/file.h"
#include "base/text.h"
#include "source/edits/changes.h"
#include "source/edits/rules.h"

/* An example's opening comment has lines such as " * reading: classic". */
static bool declares(struct bytes example, const char *key, const char *value)
{
    char *line = xasprintf("\n * %s: %s\n", key, value);
    bool found = bytes_find(example, line) != NULL;

    free(line);
    return found;
}

static bool is_right(const struct embedded_file *example)
{
    return bytes_start_with(bytes_of(example->path), "right/");
}

/* Whether the settings are meant to accept this right example. */
static bool is_acceptable(const struct assignment *assignment, struct bytes example)
{
    const char *pinned = assignment->accepts_either ? NULL : assignment_reading_name(assignment);

    if (pinned && !declares(example, "reading", pinned))
        return false;
    if (assignment->function_points > 0 && declares(example, "functions", "other"))
        return false;
    return assignment->comparison == COMPARE_TOKENS || !declares(example, "compare", "tokens");
}

/* For the kit's programs, which are one file each. */
static const char *source_name(const struct audit_request *request)
{
    return request->assignment->sources.items[0];
}

static void add_examples(const struct audit_request *request, struct audit *audit)
{
    for (const struct embedded_file *file = request->kit->examples; file->path; file++) {
        struct subject *subject = APPEND(audit->examples.items, audit->examples.count);
        bool skipped = is_right(file) && !is_acceptable(request->assignment, file->contents);

        subject->name = xstrdup(file->path);
        subject->is_right = is_right(file);
        subject->fate = skipped ? FATE_SKIPPED : FATE_UNDECIDED;
        files_put_all(&subject->files, &audit->original.files);
        files_put(&subject->files, source_name(request), file->contents);
    }
}

/* The model answer follows the first reading. For another, the shortest right example serves. */
static const struct embedded_file *kit_original(const struct audit_request *request)
{
    const struct embedded_file *shortest = NULL;

    if (request->assignment->reading == 0)
        return request->kit->model_answer;
    for (const struct embedded_file *file = request->kit->examples; file->path; file++)
        if (is_right(file) && is_acceptable(request->assignment, file->contents) &&
            !declares(file->contents, "functions", "other") &&
            (!shortest || file->contents.len < shortest->contents.len))
            shortest = file;
    return shortest;
}

static int find_original(const struct audit_request *request, struct subject *original,
                         struct error *err)
{
    const struct assignment *assignment = request->assignment;

    if (assignment->solution_files.count) {
        bool is_one_file = assignment->solution_files.count == 1;

        files_put_all(&original->files, &assignment->solution_files);
        original->name = text_printable(
            bytes_of(is_one_file ? path_base(assignment->solution) : "the solution"));
        return 0;
    }
    const struct embedded_file *file = request->kit ? kit_original(request) : NULL;
    if (!file)
        return fail_input(err, "an audit plants faults in a right program, and this assignment has "
                               "none: add `solution = FILE.c` to its assignment.ini");
    original->name = xstrdup(file->path);
    files_put(&original->files, source_name(request), file->contents);
    return 0;
}

static void add_mutant(const struct edit_claim *claim, const struct file *file, struct audit *audit)
{
    const struct subject *original = &audit->original;
    struct subject *subject = APPEND(audit->mutants.items, audit->mutants.count);
    struct bytes source = buf_bytes(&file->contents);

    *subject = (struct subject){
        .fate = FATE_UNDECIDED,
        .change = claim->rule->mutation,
        .file = text_printable(bytes_of(original->files.count == 1 ? original->name : file->path)),
        .line = bytes_line_number(source, claim->edits->original.data),
        .column = claim->column};
    files_put_all(&subject->files, &original->files);

    struct buf *mutant = &files_put(&subject->files, file->path, bytes_of(""))->contents;
    claim_apply(claim, source, mutant);

    struct change change = change_between(source, buf_bytes(mutant), subject->line);
    subject->before = change.before;
    subject->after = change.after;
    free(change.lines);
}

/* Each file has its share of the most that may be tried. */
static void add_mutants(const struct audit_request *request, struct audit *audit)
{
    const struct files *original = &audit->original.files;
    struct {
        struct c_tree tree;
        struct claims claims;
    } *of_file = xcalloc(original->count, sizeof *of_file);
    size_t so_far = 0;

    /* The instructor's copy of a provided file wins, so a change to the solution's would do
     * nothing. */
    for (size_t i = 0; i < original->count; i++) {
        if (!files_find(&request->assignment->provided, original->items[i].path))
            of_file[i].tree = c_tree_of(buf_bytes(&original->items[i].contents));
        of_file[i].claims = claims_of_mutation(&of_file[i].tree);
        audit->possible_mutants += of_file[i].claims.count;
    }
    for (size_t i = 0; i < original->count; i++) {
        struct claims *claims = &of_file[i].claims;

        so_far += claims->count;
        if (audit->possible_mutants > request->most_mutants)
            claims_thin(claims, request->most_mutants * so_far / audit->possible_mutants -
                                    audit->mutants.count);
        for (size_t k = 0; k < claims->count; k++)
            add_mutant(&claims->items[k], &original->items[i], audit);
        claims_release(claims);
        c_tree_release(&of_file[i].tree);
    }
    free(of_file);
}

int audit_gather(const struct audit_request *request, struct audit *audit, struct error *err)
{
    audit->title = text_printable(bytes_of(request->assignment->title));
    if (find_original(request, &audit->original, err) < 0)
        return -1;
    if (request->with_examples && request->kit && audit->original.files.count == 1)
        add_examples(request, audit);
    add_mutants(request, audit);
    return 0;
}

static void subject_release(struct subject *subject)
{
    files_release(&subject->files);
    free(subject->file);
    free(subject->arguments);
    free(subject->name);
    free(subject->before);
    free(subject->after);
    free(subject->fault);
    free(subject->input);
}

static void subjects_release(struct subjects *subjects)
{
    for (size_t i = 0; i < subjects->count; i++)
        subject_release(&subjects->items[i]);
    free(subjects->items);
}

void audit_release(struct audit *audit)
{
    free(audit->title);
    subject_release(&audit->original);
    subjects_release(&audit->examples);
    subjects_release(&audit->mutants);
}

size_t subjects_count(const struct subjects *subjects, enum fate fate)
{
    size_t count = 0;

    for (size_t i = 0; i < subjects->count; i++)
        count += subjects->items[i].fate == fate;
    return count;
}

bool audit_is_clean(const struct audit *audit)
{
    return subjects_count(&audit->mutants, FATE_CAUGHT) &&
           !subjects_count(&audit->examples, FATE_RIGHT_REJECTED) &&
           !subjects_count(&audit->examples, FATE_HOLE) &&
           !subjects_count(&audit->mutants, FATE_HOLE);
}
