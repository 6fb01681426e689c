/* The exercise's functions, as each fared when it was called on its own. */
#include "explain/parts.h"

#include "source/c_queries.h"
#include "source/c_tree.h"

static struct place definition_of(const struct files *files, const char *name)
{
    struct place place = {0};

    for (const struct file *file = files->items; file < files->items + files->count; file++) {
        struct c_tree tree = c_tree_of(buf_bytes(&file->contents));

        EACH_NODE (it, &tree)
            if (c_is_definition(it) && c_token_is(&tree.tokens, it->at, name))
                place = place_at(file->path, c_line(&tree, it), 0);
        c_tree_release(&tree);
    }
    return place;
}

static struct finding *explain_wrong(const struct evidence *evidence, size_t index,
                                     struct findings *findings)
{
    const struct function_tests *suite = evidence->assignment->exercise->functions;
    const char *name = suite->names[index];
    const char *complaint = evidence->functions[index].complaint;
    enum case_end end = evidence->functions[index].end;
    size_t sentence_len = complaint ? strcspn(complaint, "\n") : 0;
    struct buf message = {0};

    for (size_t other = 0; other < suite->count; other++)
        if (evidence->functions[other].state == FUNCTION_RIGHT)
            buf_printf(&message, "`%s` is right; ", suite->names[other]);
    if (message.len)
        buf_printf(&message, "the fault is in `%s`. ", name);
    if (complaint)
        buf_add(&message, (struct bytes){complaint, sentence_len});
    else
        buf_printf(&message, "`%s` %s when it is called on its own", name,
                   end == END_CRASHED  ? "crashes"
                   : end == END_EXITED ? "ends the program"
                                       : "does not finish");

    struct finding *finding = findings_add(findings, FINDING_FUNCTION, buf_detach(&message));
    finding->place = definition_of(evidence->files, name);
    if (complaint && complaint[sentence_len])
        finding->detail = xstrdup(complaint + sentence_len + 1);
    return finding;
}

static void explain_absent(const struct evidence *evidence, size_t index, struct findings *findings)
{
    const struct function_tests *suite = evidence->assignment->exercise->functions;
    struct finding *finding = explain_add(findings, FINDING_FUNCTION, NULL,
                                          "the assignment asks for a function `%s`, and your file "
                                          "has none with that name and those types",
                                          suite->names[index]);

    finding->hint = xasprintf("Define it exactly as `%s`.", suite->signatures[index]);
    finding->only_if_marked = true;
    finding->place = definition_of(evidence->files, suite->names[index]);
}

void explain_functions(const struct evidence *evidence, struct findings *findings)
{
    const struct function_tests *suite = evidence->assignment->exercise->functions;

    for (size_t i = 0; evidence->functions && i < suite->count; i++) {
        const struct function_result *result = &evidence->functions[i];

        /* A program that fails every case shows no reading, so its functions may follow either. */
        if (result->state == FUNCTION_WRONG)
            explain_wrong(evidence, i, findings)->only_if_marked =
                evidence->functions_otherwise[i].state == FUNCTION_RIGHT;
        if (result->state == FUNCTION_ABSENT)
            explain_absent(evidence, i, findings);
    }
}
