#include "explain/compiler_advice.h"

#include <regex.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "explain/compiler_messages.h"
#include "explain/compiler_rules.h"
#include "source/clues.h"

enum { MOST_FINDINGS = 3, LONGEST_DETAIL = 300, LONGEST_RAW_DETAIL = 1000, LONGEST_LINE = 400 };

struct adviser {
    const struct compiler_output *output;
    struct compiler_messages messages;
    struct c_tokens tokens;
    regex_t *said; /* for each rule */
    struct findings found;
    bool not_portable;
};

/* One message, explained. The strings are owned. */
struct advice {
    const struct compiler_rule *rule;
    char *message, *hint;
    size_t line, column;
};

static void compile_pattern(regex_t *regex, const char *pattern)
{
    /* The patterns are ours and the tests use each one, so only memory can run out. */
    if (regcomp(regex, pattern, REG_EXTENDED) != 0)
        abort();
}

/* Its `data` is NULL if the source has no such line. */
static struct bytes source_line(struct bytes source, size_t number)
{
    struct bytes line = {0};

    while (number--)
        if (!bytes_next_line(&source, &line))
            return (struct bytes){0};
    return line;
}

static bool line_matches(struct bytes line, const char *pattern)
{
    char *text = xstrndup(line.data ? line.data : "", bytes_slice(line, 0, LONGEST_LINE).len);
    regex_t regex;

    compile_pattern(&regex, pattern);
    bool matches = regexec(&regex, text, 0, NULL, 0) == 0;
    regfree(&regex);
    free(text);
    return matches;
}

/* The subject, which the caller frees, or NULL if the rule does not apply. */
static char *match_rule(const struct adviser *adviser, size_t rule, const char *text,
                        struct bytes line)
{
    enum { MOST_GROUPS = 8 };
    regmatch_t groups[MOST_GROUPS];
    const char *written = compiler_rules[rule].written;

    if (regexec(&adviser->said[rule], text, MOST_GROUPS, groups, 0) != 0 ||
        (written && !line_matches(line, written)))
        return NULL;
    size_t last = MOST_GROUPS - 1;
    while (groups[last].rm_so < 0)
        last--;
    return xstrndup(text + groups[last].rm_so, (size_t)(groups[last].rm_eo - groups[last].rm_so));
}

static char *fill_in(const char *wording, const char *subject)
{
    const char *mark = wording ? strchr(wording, '$') : NULL;

    if (!mark)
        return xstrdup(wording);
    return xasprintf("%.*s%s%s", (int)(mark - wording), wording, subject, mark + 1);
}

/* For the linker's errors, the suggestion is in an earlier warning about the same name. */
static char *suggestion(const struct compiler_messages *messages, const char *subject)
{
    static const char lead[] = "; did you mean '";
    char *quoted = xasprintf("'%s'", subject);
    char *hint = NULL;

    for (size_t i = 0; i < messages->count && !hint; i++) {
        const char *name = strstr(messages->items[i].text, quoted);
        const char *meant = name ? strstr(name, lead) : NULL;

        if (meant) {
            meant += strlen(lead);
            hint = xasprintf("Did you mean '%.*s'? If not, declare and define '%s'.",
                             (int)strcspn(meant, "'\n"), meant, subject);
        }
    }
    free(quoted);
    return hint;
}

static const struct c_token *blamed_token(const struct c_tokens *tokens,
                                          const struct compiler_message *message, enum blame blame,
                                          const char *subject)
{
    switch (blame) {
    case BLAME_FIRST_USE:
        return clue_first_use(tokens, subject);
    case BLAME_PREVIOUS_TOKEN:
        return clue_before_line(tokens, message->line, message->column);
    case BLAME_UNCLOSED_BRACE:
        return clue_unclosed_brace(tokens);
    case BLAME_UNFINISHED_PROTOTYPE:
        return clue_unfinished_prototype(tokens);
    case BLAME_AS_REPORTED:
        break;
    }
    return NULL;
}

/* gcc and clang count columns differently past a tab or a wide character. */
static size_t trusted_column(struct bytes line, size_t column)
{
    if (column > line.len + 1)
        return 0;
    for (size_t i = 0; i + 1 < column; i++)
        if (line.data[i] == '\t' || (line.data[i] & 0x80))
            return 0;
    return column;
}

static struct advice explain_by_rule(const struct adviser *adviser,
                                     const struct compiler_message *message)
{
    struct bytes line = source_line(adviser->output->source, message->line);
    size_t index = 0;
    char *subject;

    while (!(subject = match_rule(adviser, index, message->text, line)))
        index++;
    const struct compiler_rule *rule = &compiler_rules[index];
    struct advice advice = {.rule = rule, .message = fill_in(rule->message, subject)};

    if (rule->suggests)
        advice.hint = suggestion(&adviser->messages, subject);
    if (!advice.hint)
        advice.hint = fill_in(rule->hint, subject);

    const struct c_token *blamed = blamed_token(&adviser->tokens, message, rule->blame, subject);
    if (blamed) {
        advice.line = blamed->line;
        advice.column = blamed->column;
    } else if (line.data) {
        advice.line = message->line;
        advice.column = trusted_column(line, message->column);
    }
    free(subject);
    return advice;
}

/* Compilers take some look-alikes for letters, so any error on a line with one is put down to it.
 */
static struct advice explain(const struct adviser *adviser, const struct compiler_message *message)
{
    static const struct compiler_rule look_alike = {.derails = true};
    const char *name, *cure;
    const struct c_token *token = clue_look_alike(&adviser->tokens, message->line, &name, &cure);

    if (!token || !(message->is_error || strstr(message->text, "Unicode")))
        return explain_by_rule(adviser, message);
    return (struct advice){
        .rule = &look_alike,
        .message = xasprintf("there is %s here, which C does not accept", name),
        .hint = xasprintf("Delete the character in column %zu and %s. Such characters come with "
                          "text pasted from a PDF, a web page or a word processor.",
                          token->column, cure),
        .line = token->line,
        .column = token->column};
}

/* Folds a repeat into the finding that it repeats. A second message on a line is an echo. */
static bool fold(struct findings *found, const struct advice *advice, const char *whole)
{
    for (size_t i = 0; i < found->count; i++) {
        struct finding *earlier = &found->items[i];

        if (advice->line && earlier->place.line == advice->line)
            return true;
        if (strcmp(earlier->message, advice->message) != 0)
            continue;
        if (strlen(earlier->detail) < LONGEST_DETAIL && !strstr(earlier->detail, whole))
            replace_string(&earlier->detail, xasprintf("%s\n%s", earlier->detail, whole));
        return true;
    }
    return false;
}

enum selection { ERRORS, WARNINGS, MINOR_WARNINGS };

static void advise_on(struct adviser *adviser, enum selection selection)
{
    enum finding_kind kind = selection == ERRORS ? FINDING_COMPILE_ERROR : FINDING_NOTE;
    bool derailed = false;

    for (size_t i = 0; i < adviser->messages.count; i++) {
        const struct compiler_message *message = &adviser->messages.items[i];

        if (message->is_error != (selection == ERRORS))
            continue;
        struct advice advice = explain(adviser, message);
        bool selected = message->is_error || advice.rule->minor == (selection == MINOR_WARNINGS);

        adviser->not_portable |= advice.rule->not_portable;
        if (selected && !fold(&adviser->found, &advice, message->whole) && !derailed &&
            adviser->found.count < MOST_FINDINGS) {
            struct finding *finding = findings_add(&adviser->found, kind, xstrdup(advice.message));

            finding->hint = xstrdup(advice.hint);
            finding->place = place_at(advice.line ? adviser->output->source_name : NULL,
                                      advice.line, advice.column);
            finding->detail = xstrdup(message->whole);
        }
        derailed |= message->is_error && advice.rule->derails;
        free(advice.message);
        free(advice.hint);
    }
}

static void advise_on_messages(struct adviser *adviser)
{
    adviser->said = xcalloc(compiler_rule_count, sizeof *adviser->said);
    for (size_t i = 0; i < compiler_rule_count; i++)
        compile_pattern(&adviser->said[i], compiler_rules[i].said);

    /* Beside errors, most warnings are echoes, and the rest can wait. */
    if (adviser->output->failed) {
        advise_on(adviser, ERRORS);
    } else {
        advise_on(adviser, WARNINGS);
        advise_on(adviser, MINOR_WARNINGS);
    }
    for (size_t i = 0; i < compiler_rule_count; i++)
        regfree(&adviser->said[i]);
    free(adviser->said);
}

static void add_unexplained_failure(struct adviser *adviser)
{
    struct bytes said = bytes_trim(bytes_slice(adviser->output->messages, 0, LONGEST_RAW_DETAIL));
    struct finding *finding = findings_add(&adviser->found, FINDING_COMPILE_ERROR,
                                           xstrdup("your program could not be compiled"));

    finding->detail = said.len ? text_printable(said) : NULL;
}

static void note_windows_command(struct adviser *adviser)
{
    const char *command;
    const struct c_token *call = clue_windows_command(&adviser->tokens, &command);

    if (!call)
        return;
    struct finding *finding = findings_add(
        &adviser->found, FINDING_NOTE,
        xasprintf("system(\"%s\") works only on Windows, and does nothing here", command));
    finding->hint = xstrdup("Delete the call: nobody watches the screen while the tests run.");
    finding->place = place_at(adviser->output->source_name, call->line, call->column);
    adviser->not_portable = true;
}

bool compiler_advise(const struct compiler_output *output, struct findings *findings)
{
    struct adviser adviser = {
        .output = output,
        .messages = compiler_messages_parse(output->messages, output->source_name),
        .tokens = c_tokenise(output->source),
    };

    if (adviser.messages.count)
        advise_on_messages(&adviser);
    if (output->failed && adviser.found.count == 0)
        add_unexplained_failure(&adviser);
    note_windows_command(&adviser);

    findings_take_all(findings, &adviser.found);
    compiler_messages_release(&adviser.messages);
    free(adviser.tokens.items);
    return adviser.not_portable;
}
