#include "report/phrases.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"

const char *phrase_source(const struct record *record)
{
    return record->source_name ? record->source_name : "your program";
}

char *phrase_mark(const struct record *record)
{
    if (!record_has_score(record))
        return xstrdup("no mark");
    return xasprintf("%s / %s", tenths_text(record->score).text,
                     tenths_text(record->max_score).text);
}

static char *case_tally(size_t passed, size_t total)
{
    if (total == 1)
        return xstrdup(passed ? "the one case passes" : "the one case fails");
    if (passed == 0 || passed >= total)
        return xasprintf("all %zu cases %s", total, passed ? "pass" : "fail");
    return xasprintf("%zu of %zu cases fail%s", total - passed, total,
                     total - passed == 1 ? "s" : "");
}

static char *verdict_with_tally(const struct record *record, const char *before)
{
    char *tally = case_tally(record->cases.passed, record->cases.total);
    char *verdict = xasprintf("%s%s", before, tally);

    free(tally);
    return verdict;
}

char *phrase_verdict(const struct record *record)
{
    switch (record->status) {
    case STATUS_PASSED:
        return verdict_with_tally(record, "passed: ");
    case STATUS_FAILED:
        if (record->cases.passed < record->cases.total)
            return case_tally(record->cases.passed, record->cases.total);
        return xstrdup("right answers, but something else cost marks");
    case STATUS_COMPILE_ERROR:
        return xstrdup("it does not compile, so no case was run");
    case STATUS_MISSING:
        return xstrdup("the file is missing");
    case STATUS_INCOMPLETE:
        return verdict_with_tally(record, "the check is incomplete; so far, ");
    case STATUS_GRADER_ERROR:
        break;
    }
    return xstrdup("the grader failed, which says nothing about your program");
}

bool phrase_is_scaled(const struct record *record, const struct group_result *group)
{
    static const enum finding_kind faults[] = {FINDING_OUT_OF_BOUNDS, FINDING_UNINITIALISED,
                                               FINDING_LEAK, FINDING_UNDEFINED_BEHAVIOUR};

    for (size_t i = 0; i < COUNT_OF(faults); i++)
        if (findings_find(&record->findings, faults[i]))
            return false;
    return strcmp(group->name, "memory") == 0 && group->score < group->max_score &&
           record->cases.passed < record->cases.total;
}

char *phrase_group(const struct record *record, const struct group_result *group)
{
    if (record->status == STATUS_COMPILE_ERROR || record->status == STATUS_MISSING)
        return xstrdup("not run");
    if (group->total)
        return case_tally(group->passed, group->total);
    if (record->status == STATUS_INCOMPLETE)
        return xstrdup("not fully checked");
    if (phrase_is_scaled(record, group))
        return xstrdup("these points rise as more cases pass");
    return xstrdup(group->score < group->max_score ? "marks lost" : "no fault found");
}

const char *phrase_kind(enum finding_kind kind)
{
    static const char *const titles[FINDING_KIND_COUNT] = {
        [FINDING_WRONG_OUTPUT] = "Wrong output",
        [FINDING_CRASH] = "Crash",
        [FINDING_TIMEOUT] = "Out of time",
        [FINDING_OUTPUT_LIMIT] = "Too much output",
        [FINDING_MEMORY_LIMIT] = "Too much memory",
        [FINDING_OUT_OF_BOUNDS] = "Out of bounds",
        [FINDING_UNINITIALISED] = "Uninitialised value",
        [FINDING_LEAK] = "Memory leak",
        [FINDING_UNDEFINED_BEHAVIOUR] = "Undefined behaviour",
        [FINDING_COMPILE_ERROR] = "Compile error",
        [FINDING_FUNCTION] = "Function check",
        [FINDING_RULE] = "Rule broken",
        [FINDING_NOTE] = "Note",
    };

    return titles[kind];
}

char *phrase_method(const struct record *record)
{
    bool ran = record->status != STATUS_COMPILE_ERROR;
    struct buf line = {0};

    /* A file that was refused unread went through no tool, so there are no layers to name. */
    if (record->status == STATUS_MISSING || record->status == STATUS_GRADER_ERROR ||
        (!ran && record->containment.count == 0))
        return NULL;
    char *layers = strlist_join(&record->containment, ", ");
    if (ran) {
        buf_printf(&line, "%zu case%s, %zu under Valgrind; ", record->cases.total,
                   plural(record->cases.total), record->cases.under_valgrind);
        if (record->reading)
            buf_printf(&line, "%s reading; ", record->reading);
    }
    buf_printf(&line, "containment: %s", *layers ? layers : "none");
    free(layers);
    return buf_detach(&line);
}
