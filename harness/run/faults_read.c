#include "run/tool_reports.h"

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
