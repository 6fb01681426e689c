/* Cases that crashed, reached a limit or were not run. */
#include "explain/parts.h"

#include <stdlib.h>

#include "base/text.h"
#include "explain/causes/fault_causes.h"
#include "explain/causes/proof_words.h"

enum { LONGEST_OUTPUT = 400 };

struct wording {
    const char *cause, *hint;
};

static struct wording crash_wording(int signal_number, const struct example *example)
{
    const struct fault *fault = example->has_fault ? &example->fault : NULL;
    struct bytes errors = buf_bytes(&example->outcome.output.errors);
    static const char check_indexes[] = "Check each array index and pointer on that line, and that "
                                        "every number given to scanf has an &.";

    if (example->in_recursion)
        return (struct wording){
            "this call goes ever deeper, until the stack (8 MB) runs out",
            "Check that the function has a case in which it stops calling "
            "itself, and that each call comes closer to it. If it does, use a loop."};
    if (fault && fault->type == FAULT_STACK_EXHAUSTED)
        return (struct wording){"it ran out of stack (the limit is 8 MB)",
                                "Check that a function that calls itself always stops, and that no "
                                "local array is huge."};
    if (fault && fault->type == FAULT_NULL_POINTER)
        return (struct wording){"it used a NULL pointer (segmentation fault)", check_indexes};
    if (fault && (fault->type == FAULT_BAD_INDEX || fault->type == FAULT_OVERRUN))
        return (struct wording){"it went outside an array", check_indexes};
    if (fault && fault->type == FAULT_USE_AFTER_FREE)
        return (struct wording){"it used a block of memory after it was freed",
                                "Call free only after the last use of the block."};
    if (fault && fault->type == FAULT_BAD_FREE)
        return (struct wording){
            "it freed memory that was already freed, or did not come from malloc",
            "Free each block once, with the pointer that malloc gave you."};
    if (signal_number == SIGFPE)
        return (struct wording){"it divided by zero",
                                "Make sure that the number after each / and % cannot be 0."};
    if (signal_number == SIGSEGV || signal_number == SIGBUS)
        return (struct wording){"it used memory that is not its own (segmentation fault)",
                                check_indexes};
    if (signal_number == SIGABRT && bytes_find(errors, "Assertion"))
        return (struct wording){"an assert failed",
                                "Find out why the condition is false on the input shown."};
    if (signal_number == SIGABRT)
        return (struct wording){"it was aborted",
                                "Look for a call of abort, a wrong call of free, or a write past "
                                "the end of an array."};
    return (struct wording){
        strsignal(signal_number),
        "Run your program on the input shown, and find the last line it reaches."};
}

static struct finding *add_limit(const struct evidence *evidence, const struct case_result *result,
                                 const char *where, struct findings *findings)
{
    const struct limits *limits = &evidence->assignment->limits;

    if (result->end == END_CPU_LIMIT)
        return explain_add(findings, FINDING_TIMEOUT,
                           "Look for a loop whose condition never becomes false. One that reads "
                           "input must also stop at the end of the input.",
                           "your program did not finish %s: it was still running at the time limit "
                           "(%g s of CPU time)",
                           where, limits->cpu_ms / 1000.0);
    if (result->end == END_WALL_LIMIT && result->signal_number == SIGNAL_WALL_LIMIT)
        return explain_add(findings, FINDING_TIMEOUT,
                           "Check what should end the loop. The sleeps themselves cost nothing.",
                           "your program did not finish %s: it sleeps again and again, in a loop "
                           "that does not end",
                           where);
    if (result->end == END_WALL_LIMIT)
        return explain_add(findings, FINDING_TIMEOUT,
                           "Take out any call that waits for a signal or for more input.",
                           "your program did not finish %s: it waited past the time limit (%g s of "
                           "wall-clock time)",
                           where, limits->wall_ms / 1000.0);
    if (result->end == END_OUTPUT_LIMIT)
        return explain_add(findings, FINDING_OUTPUT_LIMIT,
                           "Look for a loop that prints and never ends.",
                           "your program printed too much %s: the output limit is %u KB for each "
                           "stream or file, and %u files",
                           where, limits->output_kb, MOST_FILES + limits->more_files);
    return explain_add(
        findings, FINDING_MEMORY_LIMIT,
        result->refusal.weight == REFUSED_BLOCK
            ? "Check the size that is asked for. If it can be this large, you get NULL, so check "
              "for that."
            : "Check the size given to malloc, and look for a loop that allocates and never ends.",
        "your program asked for too much memory %s: the memory limit is %u MB", where,
        limits->memory_mb);
}

static void name_loop(const struct limits *limits, const struct example *example, const char *where,
                      struct finding *finding)
{
    char *names = strlist_join(&example->unchanged, "` or `");

    if (finding->kind == FINDING_TIMEOUT)
        replace_printf(&finding->message,
                       "your program did not finish %s within the time limit (%g s of CPU time)",
                       where, limits->cpu_ms / 1000.0);
    else
        replace_printf(&finding->message,
                       "your program printed too much %s (the output limit is %u KB)", where,
                       limits->output_kb);
    append_printf(&finding->message, ": it keeps going round this loop");
    if (*names)
        append_printf(&finding->message, ", in which no line changes `%s`", names);
    replace_printf(&finding->hint,
                   *names
                       ? "Make each turn change the variable that the condition depends on."
                       : "Check what should end this loop, and that each turn brings that closer.");
    if (!*names && finding->kind == FINDING_TIMEOUT)
        append_printf(&finding->hint, " If it would end at last, it needs a quicker method.");
    free(names);
}

/* Its size may come from the input, so is left out for a hidden one. */
static void name_large_array(const struct example *example, const char *where,
                             struct finding *finding)
{
    const struct culprit *culprit = &example->culprit;
    char size[40] = "";

    if (!example->test.hidden)
        snprintf(size, sizeof size, " (%.1f MB)", (double)culprit->size / (1 << 20));
    finding->diagnosis = xstrdup("large-array");
    replace_printf(&finding->message,
                   "your program crashed %s: `%s`%s does not fit on the stack, which has 8 MB for "
                   "all local variables",
                   where, culprit->name, size);
    replace_printf(&finding->hint,
                   "Get the memory for `%s` from malloc, or make it smaller; an array of fixed "
                   "size can also be `static`.",
                   culprit->name);
}

static bool is_shown_as_fault(const struct evidence *evidence, const struct example *example)
{
    for (size_t i = 0; i < evidence->examples.fault_count; i++) {
        const struct example *other = &evidence->examples.of_faults[i];

        if (other->scene.place.line && other->case_index == example->case_index &&
            place_same_line(&other->scene.place, &example->scene.place))
            return true;
    }
    return false;
}

static void add_finding(const struct evidence *evidence, const struct example *example,
                        size_t count, struct findings *findings)
{
    const struct case_result *result = &evidence->results[example->case_index];
    struct bytes errors = buf_bytes(&example->outcome.output.errors),
                 output = buf_bytes(&example->outcome.output.text);
    struct case_phrase where = on_cases(evidence, count);
    struct wording crash = crash_wording(result->signal_number, example);
    struct finding *finding =
        result->end == END_CRASHED
            ? explain_add(findings, FINDING_CRASH, crash.hint, "your program crashed %s: %s",
                          where.text, crash.cause)
            : add_limit(evidence, result, where.text, findings);

    finding->count = count;
    finding->place = example->fault.place.line || !example->fault.was_freed ? example->fault.place
                                                                            : example->fault.origin;
    if (result->end == END_MEMORY_LIMIT && result->refusal.weight == REFUSED_BLOCK)
        finding->place = result->refused_at;
    if (example->in_loop)
        name_loop(&evidence->assignment->limits, example, where.text, finding);
    if (example->culprit.size)
        name_large_array(example, where.text, finding);
    explain_with_example(evidence, example, "", finding);
    if (!is_shown_as_fault(evidence, example))
        explain_scene(evidence, example, finding);
    explain_proof(example, SAID_SYMPTOM, finding);
    if (result->end == END_CRASHED && errors.len)
        finding->detail = text_printable(bytes_trim(bytes_slice(errors, 0, LONGEST_OUTPUT)));
    if (result->end == END_OUTPUT_LIMIT && output.len)
        finding->detail = text_printable(bytes_slice(output, 0, LONGEST_OUTPUT / 2));
    explain_draw(evidence, example, NULL, finding);
}

/* They go with the ending that they were taken to share, so that one finding has the whole cost. */
static void add_cases_cut_short(size_t count, struct finding *finding)
{
    finding->count += count;
    append_printf(&finding->message,
                  ". %zu more %s as failed, after not finishing in a short trial", count,
                  count == 1 ? "case like these was stopped early and counts"
                             : "cases like these were stopped early and count");
    if (finding->public_form)
        add_cases_cut_short(count, finding->public_form);
}

void explain_endings(const struct evidence *evidence, struct findings *findings)
{
    size_t counts[CASE_END_COUNT] = {0};

    for (size_t i = 0; i < evidence->assignment->suite.count; i++)
        counts[evidence->results[i].end]++;
    size_t not_run = counts[END_NOT_RUN];
    for (enum case_end end = END_CRASHED; end <= END_MEMORY_LIMIT; end++) {
        if (!evidence->examples.endings[end].test.name)
            continue;
        add_finding(evidence, &evidence->examples.endings[end], counts[end], findings);
        if (end == evidence->cut_like && not_run) {
            add_cases_cut_short(not_run, &findings->items[findings->count - 1]);
            not_run = 0;
        }
    }
    if (not_run)
        explain_add(findings, FINDING_TIMEOUT,
                    "Look for a loop that runs far more often than it needs to.",
                    "your program used up the time limit for all the cases together (%u s of CPU "
                    "time), so %zu %s not run",
                    evidence->assignment->limits.total_seconds, not_run,
                    not_run == 1 ? "case was" : "cases were")
            ->count = not_run;
}
