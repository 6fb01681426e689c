#include "audit/programs.h"

#include <stdlib.h>

#include "base/encoding.h"
#include "base/file.h"
#include "base/text.h"
#include "source/mutants.h"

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
    const char *pinned = assignment->reading == ANY_READING
                             ? NULL
                             : assignment->exercise->readings[assignment->reading];

    if (pinned && !declares(example, "reading", pinned))
        return false;
    if (assignment->function_points > 0 && declares(example, "functions", "other"))
        return false;
    return assignment->comparison == COMPARE_TOKENS || !declares(example, "compare", "tokens");
}

static void add_examples(const struct audit_request *request, struct subjects *examples)
{
    for (const struct embedded_file *file = request->kit->examples; file->path; file++) {
        struct subject *subject = APPEND(examples->items, examples->count);
        bool skipped = is_right(file) && !is_acceptable(request->assignment, file->contents);

        subject->name = xstrdup(file->path);
        subject->is_right = is_right(file);
        subject->fate = skipped ? FATE_SKIPPED : FATE_UNDECIDED;
        buf_add(&subject->source, file->contents);
    }
}

/* The model answer follows the first reading. For another, the shortest right example serves. */
static const struct embedded_file *kit_original(const struct audit_request *request)
{
    const struct embedded_file *shortest = NULL;

    if (request->assignment->reading <= 0)
        return request->kit->model_answer;
    for (const struct embedded_file *file = request->kit->examples; file->path; file++)
        if (is_right(file) && is_acceptable(request->assignment, file->contents) &&
            !declares(file->contents, "functions", "other") &&
            (!shortest || file->contents.len < shortest->contents.len))
            shortest = file;
    return shortest;
}

static int read_original(const struct audit_request *request, struct audit *audit,
                         struct buf *original, struct error *err)
{
    const struct assignment *assignment = request->assignment;

    if (assignment->solution) {
        struct buf raw = {0};
        int result =
            file_read(assignment->solution, (size_t)assignment->limits.source_kb * 1024, &raw, err);

        encoding_normalise(buf_bytes(&raw), original);
        buf_release(&raw);
        audit->original = text_printable(bytes_of(path_base(assignment->solution)));
        return result;
    }
    const struct embedded_file *file = request->kit ? kit_original(request) : NULL;
    if (!file)
        return fail_input(err, "an audit plants faults in a right program, and this assignment has "
                               "none: add `solution = FILE.c` to its assignment.ini");
    audit->original = xstrdup(file->path);
    buf_add(original, file->contents);
    return 0;
}

static void add_mutants(struct bytes original, size_t most, struct audit *audit)
{
    struct mutants mutants = mutants_make(original);

    audit->possible_mutants = mutants.count;
    mutants_thin(&mutants, most);
    for (const struct mutant *it = mutants.items; it < mutants.items + mutants.count; it++) {
        struct subject *subject = APPEND(audit->mutants.items, audit->mutants.count);

        *subject = (struct subject){
            .fate = FATE_UNDECIDED, .change = it->kind, .line = it->line, .column = it->column};
        mutant_apply(it, original, &subject->source);
        mutant_describe(it, original, &subject->before, &subject->after);
    }
    mutants_release(&mutants);
}

int audit_gather_programs(const struct audit_request *request, struct audit *audit,
                          struct buf *original, struct error *err)
{
    if (read_original(request, audit, original, err) < 0)
        return -1;
    if (request->with_examples && request->kit)
        add_examples(request, &audit->examples);
    add_mutants(buf_bytes(original), request->most_mutants, audit);
    return 0;
}
