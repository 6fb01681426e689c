#include "explain/compiler/match.h"

#include <regex.h>
#include <stdlib.h>

#include "base/file.h"
#include "base/text.h"
#include "source/clues.h"

enum { LONGEST_LINE = 400, MOST_GROUPS = 24 };

struct unit {
    const struct file *file;
    struct c_tokens tokens;
    struct c_tree tree;
    bool of_course; /* the instructor's */
};

const struct compiler_rule *compiler_rule_at(size_t index)
{
    static const struct compiler_rule *const tables[] = {rules_of_setting, rules_of_syntax,
                                                         rules_of_meaning, rules_of_warnings};

    for (size_t i = 0; i < COUNT_OF(tables); i++)
        for (const struct compiler_rule *rule = tables[i]; rule->said; rule++)
            if (index-- == 0)
                return rule;
    return NULL;
}

struct matcher {
    const struct compiler_messages *messages;
    struct unit *units;
    size_t unit_count;
    regex_t *said; /* for the rules that have been reached so far */
    size_t said_count;
};

/* One rule, held against one message. */
struct match_attempt {
    const struct compiler_message *message;
    const struct unit *unit; /* that the message is about, or NULL */
    char *line;              /* its text */
    regmatch_t said[MOST_GROUPS], written[MOST_GROUPS];
    char *subject;
    const struct unit *course; /* the instructor's file that met the proviso */
};

static void add_units(struct matcher *matcher, const struct files *files, bool of_course)
{
    for (size_t i = 0; i < files->count; i++)
        *APPEND(matcher->units, matcher->unit_count) =
            (struct unit){&files->items[i], c_tokenise(buf_bytes(&files->items[i].contents)),
                          c_tree_of(buf_bytes(&files->items[i].contents)), of_course};
}

static const struct unit *unit_at(const struct matcher *matcher, const struct place *place)
{
    for (size_t i = 0; place->line && i < matcher->unit_count; i++)
        if (strcmp(path_base(matcher->units[i].file->path), place->file) == 0)
            return &matcher->units[i];
    return NULL;
}

static void compile_pattern(regex_t *regex, const char *pattern)
{
    /* The patterns are ours and the tests use each one, so only memory can run out. */
    if (regcomp(regex, pattern, REG_EXTENDED) != 0)
        abort();
}

static bool is_written(struct match_attempt *attempt, const char *pattern)
{
    regex_t regex;

    compile_pattern(&regex, pattern);
    bool matches = regexec(&regex, attempt->line, MOST_GROUPS, attempt->written, 0) == 0;
    regfree(&regex);
    return matches;
}

static struct bytes group_of(const char *text, const regmatch_t *group)
{
    return group->rm_so < 0
               ? bytes_of("")
               : (struct bytes){text + group->rm_so, (size_t)(group->rm_eo - group->rm_so)};
}

static struct bytes last_group(const char *text, const regmatch_t *groups)
{
    size_t last = MOST_GROUPS - 1;

    while (last && groups[last].rm_so < 0)
        last--;
    return group_of(text, &groups[last]);
}

/* `word`, unless it is NULL, must come before the function's name. */
static const struct unit *unit_defining(const struct matcher *matcher, bool of_course,
                                        const char *name, const char *word)
{
    for (const struct unit *unit = matcher->units; unit < matcher->units + matcher->unit_count;
         unit++) {
        const struct c_node *it = c_function_named(&unit->tree, bytes_of(name));

        if (it && unit->of_course == of_course &&
            (!word ||
             c_span_has(&unit->tree.tokens, (struct c_span){it->span.first, it->at}, word)))
            return unit;
    }
    return NULL;
}

static const struct unit *course_unit(const struct matcher *matcher, enum proviso proviso,
                                      const struct match_attempt *attempt)
{
    const struct unit *unit = attempt->unit;

    if (proviso == IF_COURSE_DEFINES)
        return unit_defining(matcher, true, attempt->subject, NULL);
    if (proviso == IF_COURSE_NOTED)
        unit = unit && !unit->of_course ? unit_at(matcher, &attempt->message->noted) : NULL;
    for (size_t i = 0; proviso == IF_COURSE_CALLS && !unit && i < matcher->unit_count; i++)
        if (clue_first_use(&matcher->units[i].tokens, attempt->subject))
            unit = &matcher->units[i];
    return unit && unit->of_course ? unit : NULL;
}

static bool proviso_holds(const struct matcher *matcher, enum proviso proviso,
                          struct match_attempt *attempt)
{
    static const struct c_tokens none;
    const struct c_tokens *tokens = attempt->unit ? &attempt->unit->tokens : &none;
    const struct place *place = &attempt->message->place;
    const struct c_token *function;

    switch (proviso) {
    case IF_SAID:
        return true;
    case IF_IN_MAIN:
        function = attempt->unit ? clue_function_at(&attempt->unit->tree, place->line) : NULL;
        return function && bytes_equal(function->text, bytes_of("main"));
    case IF_RESULT_USED:
        function = attempt->unit ? clue_function_at(&attempt->unit->tree, place->line) : NULL;
        for (size_t i = 0; function && i < matcher->unit_count; i++)
            if (clue_result_used(&matcher->units[i].tokens, function)) {
                replace_string(&attempt->subject,
                               xstrndup(function->text.data, function->text.len));
                return true;
            }
        return false;
    case IF_IN_MID_LINE:
        return clue_in_mid_line(tokens, place->line, place->column);
    case IF_BODY_UNOPENED:
        function = clue_unfinished_prototype(tokens);
        return function && function->line <= place->line && clue_spare_brace(tokens);
    case IF_DEFINED:
        return unit_defining(matcher, false, attempt->subject, NULL);
    case IF_STATIC:
        return unit_defining(matcher, false, attempt->subject, "static");
    case IF_INLINE:
        return unit_defining(matcher, false, attempt->subject, "inline");
    case IF_COURSE_CODE:
    case IF_COURSE_NOTED:
    case IF_COURSE_CALLS:
    case IF_COURSE_DEFINES:
        attempt->course = course_unit(matcher, proviso, attempt);
        break;
    }
    return attempt->course != NULL;
}

static bool applies(struct matcher *matcher, size_t index, struct match_attempt *attempt)
{
    const struct compiler_rule *rule = compiler_rule_at(index);
    const char *text = attempt->message->text;

    if (index == matcher->said_count)
        compile_pattern(APPEND(matcher->said, matcher->said_count), rule->said);
    if (regexec(&matcher->said[index], text, 0, NULL, 0) != 0 ||
        regexec(&matcher->said[index], text, MOST_GROUPS, attempt->said, 0) != 0 ||
        (rule->written && !is_written(attempt, rule->written)))
        return false;

    struct bytes subject = last_group(text, attempt->said);
    replace_string(&attempt->subject, xstrndup(subject.data, subject.len));
    return proviso_holds(matcher, rule->proviso, attempt);
}

static char *fill_in(const char *wording, const struct match_attempt *attempt)
{
    struct buf filled = {0};

    if (!wording)
        return NULL;
    for (const char *at = wording; *at; at++) {
        if (*at == '$' && at[1] >= '1' && at[1] <= '9') {
            struct bytes group = group_of(attempt->message->text, &attempt->said[*++at - '0']);

            /* Of a pointer's type, a beginner needs only what it points to. */
            buf_add(&filled, bytes_slice(group, 0, group.len - 2 * bytes_end_with(group, " *")));
        } else if (*at == '$') {
            buf_add_string(&filled, attempt->subject);
        } else if (*at == '@') {
            buf_add(&filled, last_group(attempt->line, attempt->written));
        } else if (*at == '~') {
            buf_add_string(&filled, attempt->course->file->path);
        } else {
            buf_add_char(&filled, *at);
        }
    }
    char *printable = text_printable(buf_bytes(&filled));
    buf_release(&filled);
    return printable;
}

static char *misnamed_function(const struct c_tree *tree, const char *subject)
{
    EACH_NODE (it, tree) {
        struct bytes name = tree->tokens.items[it->at].text;

        if (c_is_definition(it) && text_equal_but_for_case(name, bytes_of(subject)) &&
            !bytes_equal(name, bytes_of(subject)))
            return xasprintf("Capital letters matter: your function is called '%.*s', not '%s'.",
                             (int)name.len, name.data, subject);
    }
    return NULL;
}

/* For the linker's errors, the suggestion is in an earlier warning about the same name. */
static char *suggestion(const struct matcher *matcher, const char *subject)
{
    const struct compiler_messages *messages = matcher->messages;
    static const char lead[] = "; did you mean '";
    char *quoted = xasprintf("'%s'", subject), *hint = NULL;

    for (size_t i = 0; i < matcher->unit_count && !hint; i++)
        if (!matcher->units[i].of_course)
            hint = misnamed_function(&matcher->units[i].tree, subject);
    for (size_t i = 0; i < messages->count && !hint; i++) {
        const char *name = strstr(messages->items[i].text, quoted);
        const char *meant = name ? strstr(name, lead) : NULL;

        if (meant) {
            meant += strlen(lead);
            hint = xasprintf("Did you mean '%.*s'? If not, declare '%s' before you use it.",
                             (int)strcspn(meant, "'\n"), meant, subject);
        }
    }
    free(quoted);
    return hint;
}

static const struct c_token *blamed_token(const struct unit *unit, enum blame blame,
                                          const struct match_attempt *attempt)
{
    const struct c_tokens *tokens = &unit->tokens;
    const struct place *place = &attempt->message->place;

    switch (blame) {
    case BLAME_FIRST_USE:
        return clue_first_use(tokens, attempt->subject);
    case BLAME_DECLARATION:
        return clue_declaration(&unit->tree, attempt->subject);
    case BLAME_PREVIOUS_TOKEN:
        return clue_before_line(tokens, place->line, place->column);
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

/* A message about the student's file is blamed within it; any other, in any of their files. */
static struct place place_to_blame(const struct matcher *matcher, enum blame blame,
                                   const struct match_attempt *attempt)
{
    const struct unit *own = attempt->unit && !attempt->unit->of_course ? attempt->unit : NULL;
    const struct unit *definer =
        blame == BLAME_DECLARATION ? unit_defining(matcher, false, attempt->subject, NULL) : NULL;
    const struct unit *only = own ? own : definer;
    const struct place *place = &attempt->message->place;

    for (size_t i = 0; i < matcher->unit_count; i++) {
        const struct unit *unit = &matcher->units[i];
        const struct c_token *token =
            (only ? unit == only : !unit->of_course) ? blamed_token(unit, blame, attempt) : NULL;

        if (token)
            return place_at(unit->file->path, token->line, token->column);
    }
    struct bytes source = own ? buf_bytes(&own->file->contents) : bytes_of("");
    struct bytes line = bytes_line(source, place->line);
    if (!own || line.data == source.data + source.len)
        return (struct place){0};
    return place_at(own->file->path, place->line, trusted_column(line, place->column));
}

static struct advice explain_by_rule(struct matcher *matcher, const struct unit *unit,
                                     const struct compiler_message *message)
{
    struct bytes line =
        bytes_line(unit ? buf_bytes(&unit->file->contents) : bytes_of(""), message->place.line);
    struct match_attempt attempt = {.message = message, .unit = unit};
    size_t index = 0;

    attempt.line = xstrndup(line.data, bytes_slice(line, 0, LONGEST_LINE).len);
    while (!applies(matcher, index, &attempt))
        index++;
    const struct compiler_rule *rule = compiler_rule_at(index);
    struct advice advice = {rule, fill_in(rule->message, &attempt),
                            rule->suggests ? suggestion(matcher, attempt.subject) : NULL,
                            place_to_blame(matcher, rule->blame, &attempt)};

    if (!advice.hint)
        advice.hint = fill_in(rule->hint, &attempt);
    free(attempt.subject);
    free(attempt.line);
    return advice;
}

/* Compilers take some look-alikes for letters, so any error on a line with one is put down to it.
 */
static struct advice explain(struct matcher *matcher, const struct compiler_message *message)
{
    static const struct compiler_rule look_alike = {.derails = true};
    const struct unit *unit = unit_at(matcher, &message->place);
    const char *name, *cure;
    const struct c_token *token =
        unit && !unit->of_course ? clue_look_alike(&unit->tokens, message->place.line, &name, &cure)
                                 : NULL;

    if (!token || !(message->is_error || strstr(message->text, "Unicode")))
        return explain_by_rule(matcher, unit, message);
    return (struct advice){
        .rule = &look_alike,
        .message = xasprintf("there is %s here, which C does not accept", name),
        .hint = xasprintf("Delete the character in column %zu and %s. Such characters come with "
                          "text pasted from a PDF, a web page or a word processor.",
                          token->column, cure),
        .place = place_at(unit->file->path, token->line, token->column)};
}

struct advice *compiler_match(const struct compiler_output *output,
                              const struct compiler_messages *messages)
{
    struct matcher matcher = {.messages = messages};

    if (messages->count == 0)
        return NULL;
    /* The instructor's come first, since they win over a student's copy. */
    if (output->assignment) {
        add_units(&matcher, &output->assignment->provided, true);
        add_units(&matcher, &output->assignment->driver, true);
        add_units(&matcher, &output->assignment->tests, true);
    }
    add_units(&matcher, output->files, false);

    struct advice *advice = xcalloc(messages->count, sizeof *advice);
    for (size_t i = 0; i < messages->count; i++)
        advice[i] = explain(&matcher, &messages->items[i]);
    for (size_t i = 0; i < matcher.unit_count; i++) {
        free(matcher.units[i].tokens.items);
        c_tree_release(&matcher.units[i].tree);
    }
    for (size_t i = 0; i < matcher.said_count; i++)
        regfree(&matcher.said[i]);
    free(matcher.units);
    free(matcher.said);
    return advice;
}
