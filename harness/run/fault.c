#include "run/fault.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/file.h"
#include "sandbox/tool.h"

struct fault *faults_add(struct faults *faults, enum fault_type type)
{
    if (faults->count == MOST_FAULTS)
        return NULL;
    struct fault *fault = APPEND(faults->items, faults->count);
    fault->type = type;
    return fault;
}

enum finding_kind fault_kind(const struct fault *fault)
{
    switch (fault->type) {
    case FAULT_BAD_INDEX:
    case FAULT_OVERRUN:
    case FAULT_WILD_ACCESS:
        return FINDING_OUT_OF_BOUNDS;
    case FAULT_NULL_POINTER:
    case FAULT_MISALIGNED:
    case FAULT_USE_AFTER_FREE:
    case FAULT_USE_AFTER_SCOPE:
    case FAULT_BAD_FREE:
    case FAULT_OVERLAP:
    case FAULT_OVERFLOW:
    case FAULT_DIVISION:
    case FAULT_OTHER_UNDEFINED:
        return FINDING_UNDEFINED_BEHAVIOUR;
    case FAULT_UNINITIALISED:
        return FINDING_UNINITIALISED;
    case FAULT_LEAK:
        return FINDING_LEAK;
    case FAULT_NEVER_FREED:
    case FAULT_STACK_EXHAUSTED:
    case FAULT_STOPPED:
        break;
    }
    return FINDING_NOTE;
}

const struct fault *faults_find(const struct faults *faults, enum finding_kind kind)
{
    for (size_t i = 0; i < faults->count; i++)
        if (fault_kind(&faults->items[i]) == kind)
            return &faults->items[i];
    return NULL;
}

bool faults_can_sway_output(const struct faults *faults)
{
    return faults_find(faults, FINDING_OUT_OF_BOUNDS) ||
           faults_find(faults, FINDING_UNINITIALISED) ||
           faults_find(faults, FINDING_UNDEFINED_BEHAVIOUR);
}

void faults_release(struct faults *faults)
{
    free(faults->items);
    *faults = (struct faults){0};
}

void faults_read(const struct launch_spec *spec, const struct outcome *outcome,
                 struct faults *faults)
{
    const struct files *files = spec->program->build->files;

    faults_release(faults);
    if (spec->under_valgrind)
        valgrind_xml_parse(buf_bytes(&outcome->report), files, faults);
    else
        sanitizer_report_parse(buf_bytes(&outcome->report), files, faults);
}

int fault_locate(const struct program *program, struct fault *fault, struct error *err)
{
    const struct build *build = program->build;
    struct strlist argv = {0};
    struct tool_result places = {0};

    if (fault->place.line || !fault->frames[0])
        return 0;
    strlist_add(&argv, build->toolchain->addr2line);
    strlist_add_words(&argv, "--basenames -e");
    strlist_add(&argv, path_base(program->path));
    for (size_t i = 0; i < FAULT_MOST_FRAMES && fault->frames[i]; i++)
        strlist_take(&argv, xasprintf("%#" PRIx64, fault->frames[i]));

    int result = tool_run(&build->workspace, &argv, build->limits.compile_seconds, &places, err);
    char *rest = places.messages.data;
    for (char *line; !fault->place.line && (line = strsep(&rest, "\n"));) {
        const char *file = strsep(&line, ":");

        if (line && files_find(build->files, file))
            fault->place = place_at(file, strtoul(line, NULL, 10), 0);
    }
    buf_release(&places.messages);
    strlist_release(&argv);
    return result;
}
