#include "run/fault.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/file.h"
#include "sandbox/tool.h"

struct fault *faults_add(struct faults *faults, enum fault_type type)
{
    if (faults->count == MOST_FAULTS)
        return NULL;
    faults->items[faults->count] = (struct fault){.type = type};
    return &faults->items[faults->count++];
}

void faults_read(const struct launch_spec *spec, const struct outcome *outcome,
                 struct faults *faults)
{
    const char *source_name = spec->program->build->source_name;

    faults->count = 0;
    if (spec->under_valgrind)
        valgrind_xml_parse(buf_bytes(&outcome->report), source_name, faults);
    else
        sanitizer_report_parse(buf_bytes(&outcome->report), source_name, faults);
}

int fault_locate(const struct program *program, struct fault *fault, struct error *err)
{
    const struct build *build = program->build;
    struct strlist argv = {0};
    struct tool_result places = {0};

    if (fault->line || !fault->frames[0])
        return 0;
    strlist_add(&argv, build->toolchain->addr2line);
    strlist_add_words(&argv, "--basenames -e");
    strlist_add(&argv, path_base(program->path));
    for (size_t i = 0; i < FAULT_MOST_FRAMES && fault->frames[i]; i++)
        strlist_take(&argv, xasprintf("%#" PRIx64, fault->frames[i]));

    int result = tool_run(&build->workspace, &argv, build->limits.compile_seconds, &places, err);
    size_t name_len = strlen(build->source_name);
    struct bytes rest = buf_bytes(&places.messages), place;
    while (!fault->line && bytes_next_line(&rest, &place))
        if (bytes_start_with(place, build->source_name) && place.data[name_len] == ':')
            fault->line = strtoul(place.data + name_len + 1, NULL, 10);
    buf_release(&places.messages);
    strlist_release(&argv);
    return result;
}
