#include "explain/compiler/advice.h"

#include <stdlib.h>

#include "base/text.h"
#include "explain/compiler/match.h"
#include "source/clues.h"

enum { MOST_FINDINGS = 3, LONGEST_DETAIL = 300, LONGEST_RAW_DETAIL = 1000 };

struct adviser {
    struct compiler_messages messages;
    struct advice *advice; /* for each message */
    struct findings found;
    bool derailed;
};

/* Folds a repeat into the finding that it repeats. A second message on a line is an echo. */
static bool fold(struct findings *found, const struct advice *advice, const char *whole)
{
    for (size_t i = 0; i < found->count; i++) {
        struct finding *earlier = &found->items[i];

        if (advice->place.line && place_same_line(&earlier->place, &advice->place))
            return true;
        if (!bytes_start_with(bytes_of(earlier->message), advice->message))
            continue;
        if (strlen(earlier->detail) < LONGEST_DETAIL && !strstr(earlier->detail, whole))
            append_printf(&earlier->detail, "\n%s", whole);
        return true;
    }
    return false;
}

static void add_finding(struct adviser *adviser, size_t index)
{
    const struct compiler_message *message = &adviser->messages.items[index];
    const struct advice *advice = &adviser->advice[index];
    bool needs_reason =
        message->is_promoted && !advice->rule->names_course && !advice->rule->derails;
    struct finding *finding = findings_add(
        &adviser->found, message->is_error ? FINDING_COMPILE_ERROR : FINDING_NOTE,
        xasprintf("%s%s", advice->message,
                  needs_reason ? ". This course makes that warning an error (-Werror)." : ""));

    finding->hint = xstrdup(advice->hint);
    finding->place = advice->place;
    finding->detail = xstrdup(message->whole);
}

enum selection { ERRORS, PROMOTED_WARNINGS, MINOR_PROMOTED, WARNINGS, MINOR_WARNINGS };

static enum selection selection_of(const struct compiler_message *message,
                                   const struct advice *advice)
{
    if (message->is_promoted && !advice->rule->derails)
        return advice->rule->minor ? MINOR_PROMOTED : PROMOTED_WARNINGS;
    if (message->is_error)
        return ERRORS;
    return advice->rule->minor ? MINOR_WARNINGS : WARNINGS;
}

static void advise_on(struct adviser *adviser, enum selection selection)
{
    for (size_t i = 0; i < adviser->messages.count; i++) {
        const struct compiler_message *message = &adviser->messages.items[i];
        const struct advice *advice = &adviser->advice[i];

        /* A warning in the instructor's code is none of the student's business. */
        if (selection_of(message, advice) != selection ||
            (!message->is_error && advice->rule->proviso == IF_COURSE_CODE && !advice->place.line))
            continue;
        if (!fold(&adviser->found, advice, message->whole) && !adviser->derailed &&
            adviser->found.count < MOST_FINDINGS)
            add_finding(adviser, i);
        adviser->derailed |= message->is_error && advice->rule->derails;
    }
}

static void add_unexplained_failure(const struct compiler_output *output, struct findings *found)
{
    struct bytes said = bytes_trim(bytes_slice(output->messages, 0, LONGEST_RAW_DETAIL));
    struct finding *finding =
        findings_add(found, FINDING_COMPILE_ERROR, xstrdup("your program could not be compiled"));

    finding->detail = said.len ? text_printable(said) : NULL;
}

static bool note_windows_command(const struct file *file, struct findings *found)
{
    struct c_tokens tokens = c_tokenise(buf_bytes(&file->contents));
    const char *command;
    const struct c_token *call = clue_windows_command(&tokens, &command);

    if (call) {
        struct finding *finding = findings_add(
            found, FINDING_NOTE,
            xasprintf("system(\"%s\") works only on Windows, and does nothing here", command));

        finding->hint = xstrdup("Delete the call: nobody watches the screen while the tests run.");
        finding->place = place_at(file->path, call->line, call->column);
    }
    free(tokens.items);
    return call != NULL;
}

bool compiler_advise(const struct compiler_output *output, struct findings *findings)
{
    struct compiler_messages messages = compiler_messages_parse(output->messages);
    struct adviser adviser = {messages, .advice = compiler_match(output, &messages)};
    bool not_portable = false, noted = false;

    /* Beside errors, most warnings are echoes, and the rest can wait. */
    for (int selection = ERRORS; selection <= MINOR_WARNINGS; selection++)
        if (output->failed == (selection < WARNINGS))
            advise_on(&adviser, (enum selection)selection);
    if (output->failed && adviser.found.count == 0)
        add_unexplained_failure(output, &adviser.found);
    for (size_t i = 0; i < messages.count; i++) {
        not_portable |= adviser.advice[i].rule->not_portable;
        free(adviser.advice[i].message);
        free(adviser.advice[i].hint);
    }
    for (size_t i = 0; i < output->files->count && !noted; i++)
        noted = note_windows_command(&output->files->items[i], &adviser.found);
    findings_take_all(findings, &adviser.found);
    free(adviser.advice);
    compiler_messages_release(&messages);
    return not_portable || noted;
}
