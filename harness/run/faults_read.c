#include "run/tool_reports.h"

#include "run/debug_info.h"

/* Where the last line of one file and the first of the next have the same number, Valgrind takes
 * them for one. */
static void locate_again(const struct program *program, struct faults *faults)
{
    struct debug_info info;

    debug_info_open(program, &info);
    for (struct fault *it = faults->items; it < faults->items + faults->count; it++) {
        struct place told = it->place;

        it->place = (struct place){0};
        fault_locate_in(&info, it);
        it->place = it->place.line ? it->place : told;
    }
    debug_info_close(&info);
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
    if (spec->under_valgrind && faults->count && spec->program->build->unit_count > 1)
        locate_again(spec->program, faults);
}
