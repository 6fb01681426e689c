#include "report/phrases.h"

#include <ctype.h>
#include <string.h>

#include "base/file.h"
#include "base/text.h"

static const struct {
    const char *title, *clause;
    bool fails_cases;
} kinds[FINDING_KIND_COUNT] = {
    [FINDING_WRONG_OUTPUT] = {"Wrong output", "the text around the answers is wrong", true},
    [FINDING_CRASH] = {"Crash", "the program can crash", true},
    [FINDING_TIMEOUT] = {"Out of time", "the program can run out of time", true},
    [FINDING_OUTPUT_LIMIT] = {"Too much output", "the program prints too much", true},
    [FINDING_MEMORY_LIMIT] = {"Too much memory", "the program takes too much memory", true},
    [FINDING_OUT_OF_BOUNDS] = {"Out of bounds", "there is a memory error", false},
    [FINDING_UNINITIALISED] = {"Uninitialised value", "a value is used before it is set", false},
    [FINDING_LEAK] = {"Memory leak", "there is a memory leak", false},
    [FINDING_UNDEFINED_BEHAVIOUR] = {"Undefined behaviour", "there is undefined behaviour", false},
    [FINDING_COMPILE_ERROR] = {"Compile error", "the compiler objects", true},
    [FINDING_FUNCTION] = {"Function check", "a function fails its check", false},
    [FINDING_RULE] = {"Rule broken", "the program breaks a rule", false},
    [FINDING_BLOCKED_CALL] = {"Call not allowed", "the program makes a call that is not allowed",
                              true},
    [FINDING_NOTE] = {"Note", NULL, false},
};

const char *phrase_kind(enum finding_kind kind)
{
    return kinds[kind].title;
}

static bool asks_for_pattern(const struct record *record)
{
    return record->source_name && strpbrk(record->source_name, "*?[");
}

const char *phrase_heading(const struct record *record)
{
    return record->assignment && (record_is_of_sheet(record) || asks_for_pattern(record))
               ? record->assignment
               : phrase_source(record);
}

const char *phrase_source(const struct record *record)
{
    if (asks_for_pattern(record) && record->source_path)
        return path_base(record->source_path);
    return record->source_name ? record->source_name : "your program";
}

char *phrase_place(const struct record *record, const struct place *place)
{
    char *text =
        text_printable_line(bytes_of(*place->file ? place->file : phrase_source(record)), SIZE_MAX);

    append_printf(&text, ":%zu", place->line);
    return text;
}

char *phrase_mark(const struct record *record)
{
    bool awaited = false;

    if (!record_has_score(record))
        return xstrdup("no mark");
    for (size_t i = 0; i < record->group_count; i++)
        awaited |= record->groups[i].awaited;
    return xasprintf("%s / %s%s", tenths_text(record->score).text,
                     tenths_text(record->max_score).text, awaited ? " so far" : "");
}

static char *tally(const char *noun, size_t passed, size_t total)
{
    if (total == 1)
        return xasprintf("the one %s %s", noun, passed ? "passes" : "fails");
    if (total == 2 && passed != 1)
        return xasprintf("both %ss %s", noun, passed ? "pass" : "fail");
    if (passed == 0 || passed >= total)
        return xasprintf("all %zu %ss %s", total, noun, passed ? "pass" : "fail");
    return xasprintf("%zu of %zu %ss fail%s", total - passed, total, noun,
                     total - passed == 1 ? "s" : "");
}

const char *phrase_fault(const struct record *record)
{
    for (size_t i = 0; i < record->findings.count; i++)
        if (record->findings.items[i].kind != FINDING_NOTE)
            return kinds[record->findings.items[i].kind].clause;
    if (record->attention[ATTENTION_BREAKS_RULE])
        return kinds[FINDING_RULE].clause;
    return record->status == STATUS_FAILED ? "something else cost marks" : NULL;
}

bool phrase_is_unjudged(const struct record *record)
{
    return record->status == STATUS_INCOMPLETE && record->group_count == 0;
}

static char *verdict_on_run(const struct record *record)
{
    const char *fault = phrase_fault(record);
    const char *clean = record->cases.under_valgrind ? "no memory error was found"
                                                     : "the memory check is incomplete";

    return xasprintf("%s; the output was not judged", fault ? fault : clean);
}

/* A bonus that is missed is no failure, so its cases are counted apart. */
static char *verdict_on_cases(const struct record *record)
{
    size_t passed = record->cases.passed, total = record->cases.total, missed = 0, earned = 0;

    for (const struct group_result *it = record->groups; it < record->groups + record->group_count;
         it++) {
        missed += it->is_bonus ? it->total - it->passed : 0;
        earned += it->is_bonus && it->passed < it->total ? it->passed : 0;
    }

    char *verdict = tally("case", passed - earned, total - missed - earned);
    const char *fault = passed >= total ? phrase_fault(record) : NULL;
    if (fault)
        replace_printf(&verdict, "right answers, but %s", fault);
    else if (record->status == STATUS_PASSED)
        replace_printf(&verdict, "passed: %s", verdict);
    if (missed)
        append_printf(&verdict, "; %zu bonus case%s still to earn", missed,
                      missed == 1 ? " is" : "s are");
    return verdict;
}

static char *verdict_on_parts(const struct record *record)
{
    size_t passed = 0, total = 0;
    bool misses_bonus = false;

    for (size_t i = 0; i < record->group_count && record->groups[i].part; i++) {
        const struct group_result *group = &record->groups[i];
        bool passes = record_exit_status(group->part) != EXIT_MARKS_LOST;

        total += !group->is_bonus;
        passed += !group->is_bonus && passes;
        misses_bonus |= group->is_bonus && !passes;
    }

    char *verdict = tally("part", passed, total);
    if (record->status == STATUS_PASSED)
        replace_printf(&verdict, "passed: %s%s", verdict,
                       misses_bonus ? "; a bonus is still to earn" : "");
    return verdict;
}

static char *verdict_on_work(const struct record *record)
{
    char *verdict =
        record_is_of_sheet(record) ? verdict_on_parts(record) : verdict_on_cases(record);

    if (record->status == STATUS_INCOMPLETE)
        replace_printf(&verdict, "the check is incomplete; so far, %s", verdict);
    return verdict;
}

char *phrase_verdict(const struct record *record)
{
    if (record_is_of_sheet(record) && record->group_count == 1)
        return phrase_verdict(record->groups->part);
    switch (record->status) {
    case STATUS_PASSED:
    case STATUS_FAILED:
    case STATUS_INCOMPLETE:
        return phrase_is_unjudged(record) ? verdict_on_run(record) : verdict_on_work(record);
    case STATUS_COMPILE_ERROR:
        return xstrdup("it does not compile, so no case was run");
    case STATUS_MISSING:
        return xstrdup(record_is_of_sheet(record) ? "every part is missing"
                                                  : "the file is missing");
    case STATUS_GRADER_ERROR:
        break;
    }
    return xstrdup("the grader failed, which says nothing about your program");
}

static tenths charged_to(const struct finding *finding, const struct group_result *group)
{
    tenths points = 0;

    for (size_t i = 0; i < finding->charge_count; i++)
        if (finding->charges[i].group && strcmp(finding->charges[i].group, group->name) == 0)
            points += finding->charges[i].points;
    return points;
}

bool phrase_charge_is_scaled(const struct finding *finding, const struct group_result *group)
{
    return group->total == 0 && kinds[finding->kind].fails_cases;
}

static tenths lost_to_failed_cases(const struct record *record, const struct group_result *group)
{
    tenths points = 0;

    for (size_t i = 0; i < record->findings.count; i++)
        if (phrase_charge_is_scaled(&record->findings.items[i], group))
            points += charged_to(&record->findings.items[i], group);
    return points;
}

bool phrase_is_scaled(const struct record *record, const struct group_result *group)
{
    tenths lost = group->max_score - group->score;

    return lost > 0 && lost_to_failed_cases(record, group) == lost;
}

static char *losses_of(const struct record *record, const struct group_result *group)
{
    tenths scaled = lost_to_failed_cases(record, group);
    struct buf text = {0};

    for (size_t i = 0; i < record->findings.count; i++) {
        const struct finding *finding = &record->findings.items[i];
        tenths points = charged_to(finding, group);

        if (!points || phrase_charge_is_scaled(finding, group))
            continue;
        buf_printf(&text, "%s%s: -%s", text.len ? "; " : "", kinds[finding->kind].title,
                   tenths_text(points).text);
    }
    if (scaled)
        buf_printf(&text, "%sFailed cases: -%s", text.len ? "; " : "", tenths_text(scaled).text);
    for (char *at = text.data; at && *at; at++)
        *at = (char)tolower((unsigned char)*at);
    return text.len ? buf_detach(&text) : xstrdup("marks lost");
}

char *phrase_group(const struct record *record, const struct group_result *group)
{
    if (group->part)
        return phrase_verdict(group->part);
    if (group->awaited)
        return xstrdup("still to be marked by hand");
    if (group->by_hand)
        return xasprintf("marked by hand%s%s", group->comment ? ": " : "",
                         group->comment ? group->comment : "");
    if (record->status == STATUS_COMPILE_ERROR || record->status == STATUS_MISSING)
        return xstrdup("not run");
    if (group->total)
        return tally("case", group->passed, group->total);
    if (record->status == STATUS_INCOMPLETE)
        return xstrdup("not fully checked");
    if (phrase_is_scaled(record, group))
        return xstrdup("these points rise as more cases pass");
    return group->score < group->max_score ? losses_of(record, group) : xstrdup("no fault found");
}

char *phrase_cost(const struct record *record, const struct finding *finding)
{
    tenths cost = finding_cost(finding), of_all = 0, of_its_kind = 0;

    if (!record_has_score(record))
        return NULL;
    if (cost)
        return xasprintf("costs %s point%s", tenths_text(cost).text,
                         cost == TENTHS_PER_POINT ? "" : "s");
    if (finding->kind == FINDING_NOTE || record->status == STATUS_PASSED)
        return xstrdup("costs nothing");
    for (size_t i = 0; i < record->findings.count; i++) {
        const struct finding *other = &record->findings.items[i];

        of_all += finding_cost(other);
        of_its_kind += other->kind == finding->kind && strings_equal(other->part, finding->part)
                           ? finding_cost(other)
                           : 0;
    }
    if (of_its_kind)
        return xstrdup("no further cost: this kind is charged once");
    /* Marks were lost, so a record in which nothing cost any is one from before costs were kept. */
    if (!of_all)
        return NULL;
    return xstrdup(finding->kind == FINDING_FUNCTION ? "costs nothing" : "no further cost");
}

char *phrase_value(const struct value *value)
{
    return value->text ? xasprintf("%s = %s", value->name, value->text)
                       : xasprintf("%s has no value yet", value->name);
}

static void add_values(struct buf *text, const char *gap, const char *opening,
                       const struct value *values, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        char *value = phrase_value(&values[i]);

        if (text->len)
            buf_printf(text, ",%s", gap);
        buf_printf(text, "%s%s", i ? "" : opening, value);
        free(value);
    }
}

char *phrase_step(const struct step *step, const char *gap)
{
    static const char *const verbs[] = {
        [STEP_SWITCH] = "is ", [STEP_CALL] = "called", [STEP_RETURN] = "returns "};
    struct buf text = {0};

    if (step->result || step->kind == STEP_CALL)
        buf_add_string(&text, verbs[step->kind]);
    buf_add_string(&text, step->result);
    add_values(&text, gap, "sets ", step->sets, step->set_count);
    add_values(&text, gap, "with ", step->values, step->value_count);
    if (step->turns)
        buf_printf(&text, "%s(turn %zu of %zu)", text.len ? gap : "", step->turn, step->turns);
    return buf_detach(&text);
}

char *phrase_call(const struct record *record, const struct call *call)
{
    if (!call->place.line)
        return xasprintf("In %s", call->text);

    char *text = phrase_place(record, &call->place);
    replace_printf(&text, "In %s, called from %s", call->text, text);
    return text;
}

char *phrase_hint(const struct record *record)
{
    const struct hint *hint = &record->hint;

    char *text = phrase_place(record, &hint->place);
    size_t others = 0;

    for (size_t i = 0; i < hint->line_count; i++)
        if (hint->lines[i] != hint->place.line)
            append_printf(&text, "%s%zu", others++ ? ", " : ", and line ", hint->lines[i]);
    replace_printf(&text, "Look at %s. %s makes %s.", text,
                   others ? "A small change there" : "One small change on that line",
                   hint->makes_it_compile ? "it compile" : "every case pass");
    if (hint->why)
        append_printf(&text, " A language model found it%s%s%s",
                      *hint->why ? ", and says (unchecked): \"" : ".", hint->why,
                      *hint->why ? "\"" : "");
    return text;
}

char *phrase_method(const struct record *record)
{
    if (record->status == STATUS_MISSING || record->status == STATUS_GRADER_ERROR ||
        record->status == STATUS_COMPILE_ERROR)
        return NULL;

    char *line = xasprintf("%zu case%s, %zu under Valgrind", record->cases.total,
                           plural(record->cases.total), record->cases.under_valgrind);
    if (record->reading)
        append_printf(&line, "; %s reading", record->reading);
    return line;
}
