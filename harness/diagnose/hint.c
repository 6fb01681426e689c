#include "diagnose/hint.h"

#include <stdlib.h>

#include "base/file.h"
#include "compile/objects.h"
#include "diagnose/edit_search.h"
#include "explain/compiler/messages.h"
#include "judge/passes.h"
#include "source/c_queries.h"

enum { MOST_REPAIRS_RUN = 6 };

static void describe(const struct file *file, const struct mutant *edit, struct hint *hint)
{
    hint->place = place_at(file->path, edit->line, 0);
    hint->offset = (size_t)(edit->original.data - file->contents.data);
    hint->length = edit->original.len;
    hint->replacement = xstrdup(edit->replacement);
    mutant_describe(edit, buf_bytes(&file->contents), &hint->before, &hint->after);
}

static unsigned kinds_of_fault(const struct trial *trial)
{
    unsigned kinds = 0;

    for (size_t i = 0; i < trial->faults.count; i++)
        kinds |= 1U << fault_kind(&trial->faults.items[i]);
    return kinds & ~(1U << FINDING_NOTE);
}

/* The search runs a build of its own, so the edit is judged again as a submission would be. It must
 * pass every case and bring no new kind of fault; where faults were all that was wrong, one must
 * go. */
static int mends_program(const struct trial *original, const struct files *edited,
                         struct error *err)
{
    struct trial trial;
    int result = trial_open(&trial, original->build.toolchain, original->assignment,
                            original->options, edited, err) < 0
                     ? -1
                     : trial_run(&trial, err);

    if (result == 0 && !trial.unbuilt && plain_pass_is_flawless(&trial.plain)) {
        unsigned before = kinds_of_fault(original), after = kinds_of_fault(&trial);

        result =
            !(after & ~before) && (after != before || !plain_pass_is_flawless(&original->plain));
    }
    trial_release(&trial);
    return result;
}

/* A build in which the program, as it is, fails: only then can passing tell one edit from another.
 */
static enum program_kind kind_to_search(const struct trial *trial)
{
    if (plain_pass_is_flawless(&trial->plain) && trial->sanitizers.faults.count)
        return PROGRAM_SANITIZED;
    return plain_pass_is_flawless(&trial->plain) == (trial->filling == FILLING_PATTERN)
               ? PROGRAM_ZEROED
               : PROGRAM_PATTERNED;
}

/* An unset variable that never changes the output shows only under Valgrind, so each starting value
 * takes a whole trial. Those of the variables on the fault's line are tried first. */
static int search_starting_values(const struct edit_search *search, const struct fault *unset,
                                  size_t *found, struct error *err)
{
    struct c_tokens tokens = c_tokenise(buf_bytes(&search->file->contents));
    struct c_tree tree = c_tree_of(buf_bytes(&search->file->contents));
    struct c_span line = c_span_of_line(&tree, unset->place.line);
    size_t count = search->edits->count;
    int result = 0;

    for (size_t i = 0; result == 0 && i < 2 * count && !budget_is_spent(search->budget); i++) {
        const struct mutant *edit = &search->edits->items[ *found = i % count];
        char *name = mends_zeroed_variable(&tokens, edit);

        if (name && c_span_has(&tree.tokens, line, name) == (i < count)) {
            struct files files = files_with_edit(search->trial, search->file, edit);

            result = mends_program(search->trial, &files, err);
            files_release(&files);
        }
        free(name);
    }
    c_tree_release(&tree);
    free(tokens.items);
    return result;
}

static int search_behaviour(const struct trial *trial, const struct file *file,
                            struct budget budget, struct hint *hint, struct files *edited,
                            struct error *err)
{
    struct mutants edits = mends_of_behaviour(buf_bytes(&file->contents));
    struct edit_search search = {trial, file, &edits, kind_to_search(trial), budget, mends_program};
    size_t found;
    int result = edit_search_run(&search, &found, err);
    const struct fault *unset = faults_find(&trial->faults, FINDING_UNINITIALISED);

    if (result == 0 && unset && plain_pass_is_flawless(&trial->plain))
        result = search_starting_values(&search, unset, &found, err);
    if (result > 0) {
        describe(file, &edits.items[found], hint);
        *edited = files_with_edit(trial, file, &edits.items[found]);
    }
    mutants_release(&edits);
    return result;
}

/* Returns 1 if the files build, and then how much credit the cases give them. */
static int builds_and_earns(const struct trial *original, const struct files *files, size_t *credit,
                            struct error *err)
{
    struct trial trial;
    struct buf messages = {0};
    int result = trial_open(&trial, original->build.toolchain, original->assignment,
                            original->options, files, err) < 0
                     ? -1
                     : build_accepts(&trial.build, &messages, err);

    if (result > 0)
        result = build_once(&trial.build, PROGRAM_PLAIN, &trial.as_written, err) < 0
                     ? -1
                     : trial.as_written.end == BUILD_DONE;
    if (result > 0) {
        trial.plain = trial_plain_pass(&trial, &trial.as_written);
        /* Only to rank the edits, so a program that hangs need not be waited for on every case. */
        trial.plain.stop_at_first_fault = true;
        plain_pass_prepare(&trial.plain);
        result = plain_pass_run(&trial.plain, err) < 0 ? -1 : 1;
        *credit = plain_pass_credit(&trial.plain);
    }
    buf_release(&messages);
    trial_release(&trial);
    return result;
}

/* Several edits can make a file compile. The one that passes most is likeliest to be what was
 * meant. */
static int search_syntax(const struct trial *trial, const struct file *file, size_t line,
                         struct budget budget, struct hint *hint, struct files *edited,
                         struct error *err)
{
    struct mutants edits = mends_of_syntax(buf_bytes(&file->contents), line);
    size_t flawless = trial->assignment->suite.count * WHOLE_CREDIT, best_credit = 0, built = 0;
    const struct mutant *best = NULL;
    int result = 0;

    for (size_t i = 0; result >= 0 && i < edits.count && best_credit < flawless &&
                       built < MOST_REPAIRS_RUN && !budget_is_spent(budget);
         i++) {
        struct files files = files_with_edit(trial, file, &edits.items[i]);
        size_t credit = 0;

        result = builds_and_earns(trial, &files, &credit, err);
        built += result > 0;
        if (result > 0 && (!best || credit > best_credit)) {
            best = &edits.items[i];
            best_credit = credit;
        }
        files_release(&files);
    }
    if (result >= 0 && best) {
        describe(file, best, hint);
        hint->makes_it_compile = true;
        *edited = files_with_edit(trial, file, best);
    }
    mutants_release(&edits);
    return result < 0 ? -1 : best != NULL;
}

/* The line of the first error in that file; for a name that the linker lacks, of its first use. */
static size_t line_of_first_error(const struct program *program, const struct file *file)
{
    struct compiler_messages messages = compiler_messages_parse(buf_bytes(&program->messages));
    size_t line = 0;

    for (size_t i = 0; !line && i < messages.count; i++)
        if ((messages.items[i].is_error || program->end == BUILD_UNLINKED) &&
            strcmp(messages.items[i].place.file, path_base(file->path)) == 0)
            line = messages.items[i].place.line;
    compiler_messages_release(&messages);
    return line;
}

int hint_search(const struct trial *trial, struct budget budget, struct hint *hint,
                struct files *edited, struct error *err)
{
    const struct files *files = trial->build.files;
    int found = 0;

    if (!trial->unbuilt && plain_pass_is_flawless(&trial->plain) && !kinds_of_fault(trial))
        return 0;
    for (size_t i = 0; found == 0 && i < files->count; i++) {
        size_t line = trial->unbuilt ? line_of_first_error(trial->unbuilt, &files->items[i]) : 0;

        if (line)
            found = search_syntax(trial, &files->items[i], line, budget, hint, edited, err);
        else if (!trial->unbuilt)
            found = search_behaviour(trial, &files->items[i], budget, hint, edited, err);
    }
    return found < 0 ? -1 : 0;
}
