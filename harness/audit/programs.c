#include "audit/programs.h"

#include <stdlib.h>

#include "base/file.h"
#include "base/text.h"
#include "source/edits/mutants.h"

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

static void add_examples(const struct audit_request *request, struct subjects *examples)
{
    for (const struct embedded_file *file = request->kit->examples; file->path; file++) {
        struct subject *subject = APPEND(examples->items, examples->count);
        bool skipped = is_right(file) && !is_acceptable(request->assignment, file->contents);

        subject->name = xstrdup(file->path);
        subject->is_right = is_right(file);
        subject->fate = skipped ? FATE_SKIPPED : FATE_UNDECIDED;
        files_put(&subject->changed, source_name(request), file->contents);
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

static int find_original(const struct audit_request *request, struct audit *audit,
                         struct files *original, struct error *err)
{
    const struct assignment *assignment = request->assignment;

    if (assignment->solution_files.count) {
        bool is_one_file = assignment->solution_files.count == 1;

        files_put_all(original, &assignment->solution_files);
        audit->original = text_printable(
            bytes_of(is_one_file ? path_base(assignment->solution) : "the solution"));
        return 0;
    }
    const struct embedded_file *file = request->kit ? kit_original(request) : NULL;
    if (!file)
        return fail_input(err, "an audit plants faults in a right program, and this assignment has "
                               "none: add `solution = FILE.c` to its assignment.ini");
    audit->original = xstrdup(file->path);
    files_put(original, source_name(request), file->contents);
    return 0;
}

/* The instructor's copy of a provided file wins, so a change to the solution's would do nothing. */
static struct mutants mutants_of(const struct assignment *assignment, const struct file *file)
{
    return files_find(&assignment->provided, file->path) ? (struct mutants){0}
                                                         : mutants_make(buf_bytes(&file->contents));
}

static void add_mutant(const struct mutant *mutant, const struct file *file, const char *shown_name,
                       struct subjects *subjects)
{
    struct subject *subject = APPEND(subjects->items, subjects->count);
    struct bytes source = buf_bytes(&file->contents);

    *subject = (struct subject){.fate = FATE_UNDECIDED,
                                .change = mutant->kind,
                                .file = text_printable(bytes_of(shown_name)),
                                .line = mutant->line,
                                .column = mutant->column};
    mutant_apply(mutant, source, &files_put(&subject->changed, file->path, bytes_of(""))->contents);
    mutant_describe(mutant, source, &subject->before, &subject->after);
}

/* Each file has its share of the most that may be tried. */
static void add_mutants(const struct audit_request *request, const struct files *original,
                        struct audit *audit)
{
    struct mutants *of_file = xcalloc(original->count, sizeof *of_file);
    size_t so_far = 0;

    for (size_t i = 0; i < original->count; i++) {
        of_file[i] = mutants_of(request->assignment, &original->items[i]);
        audit->possible_mutants += of_file[i].count;
    }
    for (size_t i = 0; i < original->count; i++) {
        const struct file *file = &original->items[i];

        so_far += of_file[i].count;
        if (audit->possible_mutants > request->most_mutants)
            mutants_thin(&of_file[i], request->most_mutants * so_far / audit->possible_mutants -
                                          audit->mutants.count);
        for (size_t k = 0; k < of_file[i].count; k++)
            add_mutant(&of_file[i].items[k], file,
                       original->count == 1 ? audit->original : file->path, &audit->mutants);
        mutants_release(&of_file[i]);
    }
    free(of_file);
}

int audit_gather_programs(const struct audit_request *request, struct audit *audit,
                          struct files *original, struct error *err)
{
    if (find_original(request, audit, original, err) < 0)
        return -1;
    if (request->with_examples && request->kit && original->count == 1)
        add_examples(request, &audit->examples);
    add_mutants(request, original, audit);
    return 0;
}
