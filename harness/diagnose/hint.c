#include "diagnose/hint.h"

#include <stdlib.h>

#include "base/file.h"
#include "diagnose/edited.h"
#include "explain/compiler/messages.h"
#include "judge/passes.h"
#include "source/edits/changes.h"
#include "source/edits/syntax.h"

enum { MOST_REPAIRS_RUN = 6 };

static void describe(const struct file *file, struct bytes contents, size_t line, struct hint *hint)
{
    struct change change = change_between(buf_bytes(&file->contents), contents, line);

    hint->place = place_at(file->path, line ? line : change.lines[0], 0);
    hint->lines = change.lines;
    hint->line_count = change.line_count;
    hint->offset = change.offset;
    hint->length = change.length;
    hint->replacement = xstrndup(change.replacement.data, change.replacement.len);
    hint->before = change.before;
    hint->after = change.after;
}

static int further_inputs_agree(const struct yardstick *stick, const struct program *program,
                                struct error *err)
{
    struct launch_spec spec = plain_launch(program, false);
    struct session *session = session_open(&spec, err);

    if (!session)
        return -1;

    struct showing showing = yardstick_measure(stick, session, &spec, stick->count, 0);
    session_close(session);
    return showing_agrees(&showing);
}

int hint_try(const struct yardstick *stick, const struct file *file, struct bytes contents,
             size_t line, struct hint *hint, struct error *err)
{
    const struct trial *original = stick->trial;
    struct files files = files_with(original, file, contents);
    struct trial trial;
    int result = trial_open(&trial, original->build.toolchain, original->assignment,
                            original->options, &files, err) < 0
                     ? -1
                     : trial_run(&trial, err);

    if (result == 0 && !trial.unbuilt && plain_pass_is_flawless(&trial.plain)) {
        unsigned before = kinds_of_fault(&original->faults), after = kinds_of_fault(&trial.faults);

        result =
            !(after & ~before) && (after != before || !plain_pass_is_flawless(&original->plain));
    }
    if (result > 0 && trial.assignment->further.count)
        result = further_inputs_agree(stick, &trial.as_written, err);
    if (result > 0)
        describe(file, contents, line, hint);
    trial_release(&trial);
    files_release(&files);
    return result;
}

/* Returns 1 if the files build, and then how much credit the cases give them. */
static int builds_and_earns(const struct trial *original, const struct files *files, size_t *credit,
                            struct error *err)
{
    struct trial trial;
    int result = trial_open(&trial, original->build.toolchain, original->assignment,
                            original->options, files, err) < 0
                     ? -1
                     : build_once(&trial.build, PROGRAM_PLAIN, &trial.as_written, err);

    if (result == 0 && trial.as_written.end == BUILD_DONE) {
        trial.plain = trial_plain_pass(&trial, &trial.as_written);
        /* Only to rank the edits, so a program that hangs need not be waited for on every case. */
        trial.plain.stop_at_first_fault = true;
        plain_pass_prepare(&trial.plain);
        result = plain_pass_run(&trial.plain, err) < 0 ? -1 : 1;
        *credit = plain_pass_credit(&trial.plain);
    }
    trial_release(&trial);
    return result;
}

/* Several edits can make a file compile. The one that passes most is likeliest to be what was
 * meant. */
static int search_syntax(const struct trial *trial, const struct file *file, size_t line,
                         struct budget budget, struct hint *hint, struct files *edited,
                         struct error *err)
{
    struct c_tree tree = c_tree_of(buf_bytes(&file->contents));
    struct claims claims = claims_of_syntax(&tree, line);
    size_t flawless = trial->assignment->suite.count * WHOLE_CREDIT, best_credit = 0, built = 0;
    const struct edit_claim *best = NULL;
    int result = 0;

    for (size_t i = 0; result >= 0 && i < claims.count && best_credit < flawless &&
                       built < MOST_REPAIRS_RUN && !budget_is_spent(budget);
         i++) {
        struct files files = files_with(trial, file, bytes_of(""));
        size_t credit = 0;

        claim_apply(&claims.items[i], tree.source,
                    &files_put(&files, file->path, bytes_of(""))->contents);
        result = builds_and_earns(trial, &files, &credit, err);
        built += result > 0;
        if (result > 0 && (!best || credit > best_credit)) {
            best = &claims.items[i];
            best_credit = credit;
            files_put_all(edited, &files);
        }
        files_release(&files);
    }
    if (result >= 0 && best) {
        describe(file, buf_bytes(&files_find(edited, file->path)->contents), best->line, hint);
        hint->makes_it_compile = true;
    }
    claims_release(&claims);
    c_tree_release(&tree);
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

int hint_for_syntax(const struct trial *trial, struct budget budget, struct hint *hint,
                    struct files *edited, struct error *err)
{
    const struct files *files = trial->build.files;
    int found = 0;

    for (size_t i = 0; found == 0 && i < files->count; i++) {
        size_t line = line_of_first_error(trial->unbuilt, &files->items[i]);

        if (line)
            found = search_syntax(trial, &files->items[i], line, budget, hint, edited, err);
    }
    return found < 0 ? -1 : 0;
}
